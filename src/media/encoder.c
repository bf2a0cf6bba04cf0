#include "media/encoder.h"

#include "base/io.h"

#include <errno.h>
#include <math.h>
#include <string.h>

enum {
    LARGEST_TERM = 1 << 24
};

void rw_encoder_fail(rw_encoder *encoder, const char *cause) {
    encoder->cause = encoder->cause ? encoder->cause : rw_arena_printf(encoder->arena, "%s", cause);
}

void rw_encoder_put(rw_encoder *encoder, const uint8_t *bytes, size_t size) {
    if (!encoder->cause && !rw_write_fully(encoder->file, bytes, size)) {
        rw_encoder_fail(encoder, g_strerror(errno));
    }
}

// By continued fractions.
rw_ratio rw_ratio_of(double fps) {
    fps = CLAMP(fps, 1.0 / LARGEST_TERM, LARGEST_TERM);
    double above[] = {1, floor(fps)};
    double below[] = {0, 1};
    double rest = fps - floor(fps);
    while (rest > 0 && fabs(above[1] / below[1] - fps) > 1e-12 * fps) {
        double term = floor(1 / rest);
        double next[] = {above[0] + term * above[1], below[0] + term * below[1]};
        if (MAX(next[0], next[1]) > LARGEST_TERM) {
            break;
        }
        rest = 1 / rest - term;
        memcpy(above, (double[]){above[1], next[0]}, sizeof above);
        memcpy(below, (double[]){below[1], next[1]}, sizeof below);
    }
    return (rw_ratio){(uint32_t)above[1], (uint32_t)below[1]};
}

size_t rw_packed_size(const rw_output_desc *desc) {
    return (size_t)desc->width * (3U + desc->has_alpha) * desc->bits / 8;
}

static uint8_t *pack_channel(uint8_t *packed, float value, uint32_t bits) {
    uint32_t level = (uint32_t)((value > 0 ? MIN(value, 1) : 0) * (float)((1U << bits) - 1) + 0.5F);
    if (bits > 8) {
        *packed++ = (uint8_t)(level >> 8);
    }
    *packed++ = (uint8_t)level;
    return packed;
}

void rw_pack_row(const rw_output_desc *desc, rw_rows row, uint8_t *packed) {
    size_t width = desc->width;
    size_t channels = 3U + desc->has_alpha;
    if (row.colours) {
        for (size_t x = 0; x < width; x++) {
            rw_colour colour = row.colours[x];
            const float values[] = {colour.red, colour.green, colour.blue, colour.alpha};
            for (size_t i = 0; i < channels; i++) {
                packed = pack_channel(packed, values[i], desc->bits);
            }
        }
        return;
    }
    // Each alpha that is not wanted is overwritten by the next pixel.
    size_t paired = desc->has_alpha ? 0 : (width - 1) / 2 * 2;
    for (size_t x = 0; x < paired; x += 2) {
        uint64_t both = 0;
        memcpy(&both, &row.pixels[x], sizeof both);
        both = GUINT64_FROM_LE(both);
        both = GUINT64_TO_LE((both & 0xFFFFFF) | both >> 32 << 24);
        memcpy(packed + x * channels, &both, sizeof both);
    }
    for (size_t x = paired; x + 1 < width; x++) {
        memcpy(packed + x * channels, &row.pixels[x], sizeof(rw_pixel));
    }
    memcpy(packed + (width - 1) * channels, &row.pixels[width - 1], channels);
    for (size_t i = width * channels; desc->bits > 8 && i-- > 0;) {
        packed[2 * i] = packed[2 * i + 1] = packed[i];
    }
}
