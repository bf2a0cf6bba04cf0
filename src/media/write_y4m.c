// Writes Y4M, with colour for every pixel. The format names no matrix, and ffmpeg takes it to be
// BT.601's.
#include "media/encoder.h"

#include <string.h>

typedef struct {
    rw_encoder base;
    uint8_t *row;
} y4m_encoder;

static void put_text(rw_encoder *encoder, const char *text) {
    rw_encoder_put(encoder, (const uint8_t *)text, strlen(text));
}

static void write_row(rw_encoder *encoder, rw_rows row) {
    y4m_encoder *state = (y4m_encoder *)encoder;
    size_t width = encoder->desc.width;
    size_t plane = width * encoder->desc.height;
    uint8_t *line = encoder->frame + row.first * width;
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
        rw_encoder_put(encoder, encoder->frame, 3 * plane);
    }
}

rw_encoder *rw_start_y4m(const rw_encoder *base) {
    const rw_output_desc *desc = &base->desc;
    y4m_encoder *state = RW_NEW(base->arena, y4m_encoder);
    *state = (y4m_encoder){*base, RW_NEW_ARRAY(base->arena, uint8_t, rw_packed_size(desc))};
    state->base.write_row = write_row;
    rw_ratio rate = rw_ratio_of(desc->fps);
    put_text(&state->base,
             rw_arena_printf(base->arena,
                             "YUV4MPEG2 W%u H%u F%u:%u Ip A1:1 C444 XCOLORRANGE=LIMITED\n",
                             desc->width, desc->height, rate.above, rate.below));
    return &state->base;
}
