#include "media/texture.h"

#include <string.h>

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
