#include "media/texture.h"

#include "base/srgb.h"

#include <string.h>

static void decode_row(const rw_pixel *pixels, size_t count, rw_texel *texels) {
    float light[UINT8_MAX + 1];
    for (size_t i = 0; i < G_N_ELEMENTS(light); i++) {
        light[i] = rw_decode_srgb((float)i / UINT8_MAX);
    }
    for (size_t i = 0; i < count; i++) {
        rw_pixel pixel = pixels[i];
        texels[i] = (rw_texel){{light[pixel.red], light[pixel.green], light[pixel.blue],
                                (float)pixel.alpha / UINT8_MAX}};
    }
}

void rw_texture_fill(rw_texture *texture, uint32_t layer, const rw_picture *picture,
                     bool is_flipped) {
    rw_level level = rw_level_of(&texture->shape, 0);
    for (size_t y = 0; y < level.height; y++) {
        size_t to = level.first + layer * level.layer + y * level.row;
        size_t from = (is_flipped ? level.height - 1 - y : y) * level.width;
        if (texture->shape.is_float && picture->pixels) {
            decode_row(picture->pixels + from, level.width, texture->floats + to);
        } else if (texture->shape.is_float) {
            memcpy(texture->floats + to, picture->colours + from, level.width * sizeof(rw_colour));
        } else {
            memcpy(texture->bytes + to, picture->pixels + from, level.width * sizeof(rw_pixel));
        }
    }
}
