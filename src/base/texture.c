#include "base/texture.h"

#include <glib.h>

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
