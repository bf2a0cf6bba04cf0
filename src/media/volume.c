// Shadertoy's volume files.
#include "base/limits.h"
#include "media/texture.h"

#include <string.h>

enum {
    WIDTH_AT = 4,
    HEIGHT_AT = 8,
    DEPTH_AT = 12,
    CHANNELS_AT = 16,
    FORMAT_AT = 18,
    HEADER_SIZE = 20,
    FLOAT_FORMAT = 10
};

static uint32_t little_endian(const uint8_t *bytes) {
    return bytes[0] | (uint32_t)bytes[1] << 8 | (uint32_t)bytes[2] << 16 | (uint32_t)bytes[3] << 24;
}

static const char *find_fault(rw_arena *arena, const uint8_t *data, size_t size,
                              rw_texture_shape *shape) {
    if (size < HEADER_SIZE) {
        return "the file is cut short";
    }
    shape->width = little_endian(data + WIDTH_AT);
    shape->height = little_endian(data + HEIGHT_AT);
    shape->depth = little_endian(data + DEPTH_AT);
    shape->is_float = data[FORMAT_AT] == FLOAT_FORMAT;
    if (!shape->width || !shape->height || !shape->depth) {
        return "a side of it is 0";
    }
    if (MAX(shape->width, MAX(shape->height, shape->depth)) > RW_MAX_TEXTURE_SIDE) {
        return rw_arena_printf(arena, "a side of it passes the limit of %d", RW_MAX_TEXTURE_SIDE);
    }
    if (data[CHANNELS_AT] < 1 || data[CHANNELS_AT] > 4) {
        return "it must have 1 to 4 channels";
    }
    if ((data[FORMAT_AT] && !shape->is_float) || data[FORMAT_AT + 1]) {
        return "its format is neither bytes (0) nor floats (10)";
    }
    uint64_t needed = (uint64_t)shape->width * shape->height * shape->depth * data[CHANNELS_AT] *
                      (shape->is_float ? sizeof(float) : 1);
    return needed > size - HEADER_SIZE ? "the file is cut short" : NULL;
}

rw_texture *rw_parse_volume(rw_arena *arena, rw_budget *budget, GBytes *file, bool has_levels,
                            const char *name, rw_log *log) {
    gsize size = 0;
    const uint8_t *data = g_bytes_get_data(file, &size);
    rw_texture_shape shape = {.kind = RW_TEXTURE_3D, .has_levels = has_levels};
    const char *fault = find_fault(arena, data, size, &shape);
    if (fault) {
        rw_log_error(log, RW_CODE_BAD_MEDIA, name, "cannot read the volume: %s", fault);
    }
    rw_texture *texture = fault ? NULL : rw_texture_create(arena, budget, shape, name, log);
    for (size_t texel = 0; texture && texel < (size_t)shape.width * shape.height * shape.depth;
         texel++) {
        size_t channels = data[CHANNELS_AT];
        if (shape.is_float) {
            texture->floats[texel] = (rw_texel){{0, 0, 0, 1}};
            for (size_t i = 0; i < channels; i++) {
                memcpy(&texture->floats[texel].channels[i],
                       &(uint32_t){little_endian(data + HEADER_SIZE +
                                                 (texel * channels + i) * sizeof(float))},
                       sizeof(float));
            }
        } else {
            texture->bytes[texel].alpha = UINT8_MAX;
            memcpy(&texture->bytes[texel], data + HEADER_SIZE + texel * channels, channels);
        }
    }
    return texture;
}
