// Writes Y4M, with colour for every pixel. The format names no matrix, and ffmpeg takes it to be
// BT.601's.
#include "media/encoder.h"

#include <math.h>
#include <string.h>

enum {
    LARGEST_TERM = 1 << 24
};

typedef struct {
    rw_encoder base;
    uint8_t *row;
    uint8_t *planes;
} y4m_encoder;

// As a ratio of whole numbers, by continued fractions.
static const char *spell_rate(rw_arena *arena, double fps) {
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
    return rw_arena_printf(arena, "%.0f:%.0f", above[1], below[1]);
}

static void put_text(rw_encoder *encoder, const char *text) {
    rw_encoder_put(encoder, (const uint8_t *)text, strlen(text));
}

static void write_row(rw_encoder *encoder, rw_rows row) {
    y4m_encoder *state = (y4m_encoder *)encoder;
    size_t width = encoder->desc.width;
    size_t plane = width * encoder->desc.height;
    uint8_t *line = state->planes + row.first * width;
    rw_pack_row(&encoder->desc, row, state->row);
    for (size_t x = 0; x < width; x++) {
        float red = state->row[3 * x];
        float blue = state->row[3 * x + 2];
        float luma = 0.299F * red + 0.587F * (float)state->row[3 * x + 1] + 0.114F * blue;
        line[x] = (uint8_t)(16.5F + luma * (219.0F / 255));
        line[plane + x] = (uint8_t)(128.5F + (blue - luma) * (224.0F / 255 / 1.772F));
        line[2 * plane + x] = (uint8_t)(128.5F + (red - luma) * (224.0F / 255 / 1.402F));
    }
    if (row.first + 1 == encoder->desc.height) {
        put_text(encoder, "FRAME\n");
        rw_encoder_put(encoder, state->planes, 3 * plane);
    }
}

rw_encoder *rw_start_y4m(const rw_encoder *base) {
    const rw_output_desc *desc = &base->desc;
    y4m_encoder *state = RW_NEW(base->arena, y4m_encoder);
    *state = (y4m_encoder){
        *base, RW_NEW_ARRAY(base->arena, uint8_t, rw_packed_size(desc)),
        rw_arena_adopt(base->arena, g_try_malloc_n(desc->height, rw_packed_size(desc)), g_free)};
    state->base.write_row = write_row;
    if (!state->planes) {
        rw_encoder_fail(&state->base, "there is not enough memory for a frame");
    }
    put_text(&state->base,
             rw_arena_printf(base->arena,
                             "YUV4MPEG2 W%u H%u F%s Ip A1:1 C444 XCOLORRANGE=LIMITED\n",
                             desc->width, desc->height, spell_rate(base->arena, desc->fps)));
    return &state->base;
}
