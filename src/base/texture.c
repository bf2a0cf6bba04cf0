#include "base/texture.h"

#include "base/limits.h"

uint32_t rw_level_count(const rw_texture_shape *shape) {
    uint32_t longest =
        MAX(shape->width, MAX(shape->height, shape->kind == RW_TEXTURE_3D ? shape->depth : 1));
    return shape->has_levels ? g_bit_storage(longest) : 1;
}

rw_level rw_level_of(const rw_texture_shape *shape, uint32_t level) {
    size_t border = shape->kind == RW_TEXTURE_CUBE;
    size_t start = level ? rw_level_of(shape, level - 1).end : 0;
    rw_level found = {.width = MAX(shape->width >> level, 1),
                      .height = MAX(shape->height >> level, 1),
                      .depth = border ? RW_CUBE_FACES : MAX(shape->depth >> level, 1)};
    found.row = found.width + 2 * border;
    found.layer = found.row * (found.height + 2 * border);
    found.first = start + border * (found.row + 1);
    found.end = start + found.layer * found.depth;
    return found;
}

size_t rw_texture_words(const rw_texture_shape *shape) {
    return rw_level_of(shape, rw_level_count(shape) - 1).end * (shape->is_float ? 4 : 1);
}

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

bool rw_is_usable_picture(const rw_picture *picture) {
    return !picture->pixels != !picture->colours && MIN(picture->width, picture->height) > 0 &&
           MAX(picture->width, picture->height) <= RW_MAX_TEXTURE_SIDE;
}
