#include "media/texture.h"

#include "base/limits.h"

#include <string.h>

rw_texture *rw_texture_create(rw_arena *arena, rw_budget *budget, rw_texture_shape shape,
                              const char *name, rw_log *log) {
    size_t words = rw_texture_words(&shape);
    // Generated code counts words in 31 bits.
    if (words > INT32_MAX) {
        rw_log_error(log, RW_CODE_LIMIT, name,
                     "at %ux%u this needs %zu MiB, past the limit of 8 GiB for one texture",
                     shape.width, shape.height, words * sizeof(rw_pixel) / RW_MEBIBYTE);
        return NULL;
    }
    g_autofree char *what =
        g_strdup_printf("%s at %ux%u", name ? name : "an input", shape.width, shape.height);
    rw_texture *texture = RW_NEW(arena, rw_texture);
    texture->shape = shape;
    texture->bytes = rw_arena_adopt(
        arena, rw_budget_allocate(budget, words * sizeof(rw_pixel), what, log), g_free);
    return texture->bytes ? texture : NULL;
}

void rw_texture_fill(rw_texture *texture, uint32_t layer, const rw_picture *picture,
                     bool is_flipped) {
    rw_level level = rw_level_of(&texture->shape, 0);
    for (size_t y = 0; y < level.height; y++) {
        size_t to = level.first + layer * level.layer + y * level.row;
        size_t from = (is_flipped ? level.height - 1 - y : y) * level.width;
        if (texture->shape.is_float) {
            memcpy(texture->floats + to, picture->colours + from, level.width * sizeof(rw_colour));
        } else {
            memcpy(texture->bytes + to, picture->pixels + from, level.width * sizeof(rw_pixel));
        }
    }
}
