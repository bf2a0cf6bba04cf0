// Writes Y4M, with colour for every pixel. The format names no matrix, and ffmpeg takes it to be
// BT.601's.
#include "media/encoder.h"

#include "base/texture.h"
#include "base/thread_pool.h"

#include <string.h>

enum {
    RUN = 16, // pixels that are converted at once
    ROWS_IN_PART = 16
};

typedef uint32_t run_of_pixels __attribute__((vector_size(RUN * sizeof(rw_pixel))));
typedef int32_t run_of_ints __attribute__((vector_size(RUN * sizeof(int32_t))));
typedef float run_of_floats __attribute__((vector_size(RUN * sizeof(float))));
typedef uint8_t run_of_bytes __attribute__((vector_size(RUN)));

typedef struct {
    rw_encoder base;
    rw_thread_pool *pool;
} y4m_encoder;

typedef struct {
    rw_shared_work work;
    const rw_encoder *encoder;
    rw_rows rows;
} conversion;

static void put_text(rw_encoder *encoder, const char *text) {
    rw_encoder_put(encoder, (const uint8_t *)text, strlen(text));
}

static inline void convert_run(const rw_pixel *pixels, size_t count, uint8_t *line, size_t plane) {
    const bool is_little = G_BYTE_ORDER == G_LITTLE_ENDIAN;
    run_of_pixels words = {0};
    memcpy(&words, pixels, count * sizeof *pixels);
    run_of_floats channels[3];
    for (uint32_t i = 0; i < 3; i++) {
        channels[i] = __builtin_convertvector(
            (run_of_ints)(words >> 8 * (is_little ? i : 3 - i) & UINT8_MAX), run_of_floats);
    }
    run_of_floats luma = 0.299F * channels[0] + 0.587F * channels[1] + 0.114F * channels[2];
    const run_of_floats planes[] = {16.5F + luma * (219.0F / 255),
                                    128.5F + (channels[2] - luma) * (224.0F / 255 / 1.772F),
                                    128.5F + (channels[0] - luma) * (224.0F / 255 / 1.402F)};
    for (size_t i = 0; i < 3; i++) {
        run_of_bytes bytes =
            __builtin_convertvector(__builtin_convertvector(planes[i], run_of_ints), run_of_bytes);
        memcpy(line + i * plane, &bytes, count);
    }
}

static void convert_part(rw_shared_work *work, size_t part) {
    const conversion *job = (const conversion *)work;
    const rw_output_desc *desc = &job->encoder->desc;
    size_t plane = (size_t)desc->width * desc->height;
    size_t at = part * ROWS_IN_PART * desc->width;
    size_t end = MIN((part + 1) * ROWS_IN_PART, job->rows.count) * desc->width;
    uint8_t *frame = job->encoder->frame + (size_t)job->rows.first * desc->width;
    for (; job->rows.pixels && at + RUN <= end; at += RUN) {
        convert_run(job->rows.pixels + at, RUN, frame + at, plane);
    }
    for (; at < end; at++) {
        rw_pixel pixel =
            job->rows.pixels ? job->rows.pixels[at] : rw_pixel_of_colour(job->rows.colours[at]);
        convert_run(&pixel, 1, frame + at, plane);
    }
}

static void write_rows(rw_encoder *encoder, rw_rows rows) {
    conversion job = {
        {.run = convert_part, .count = (rows.count + ROWS_IN_PART - 1) / ROWS_IN_PART},
        encoder,
        rows};
    rw_thread_pool_share(((y4m_encoder *)encoder)->pool, &job.work);
    if (rows.first + rows.count == encoder->desc.height) {
        put_text(encoder, "FRAME\n");
        rw_encoder_put(encoder, encoder->frame,
                       (size_t)3 * encoder->desc.width * encoder->desc.height);
    }
}

rw_encoder *rw_start_y4m(const rw_encoder *base) {
    const rw_output_desc *desc = &base->desc;
    y4m_encoder *state = RW_NEW(base->arena, y4m_encoder);
    *state = (y4m_encoder){*base,
                           rw_arena_adopt(base->arena, rw_thread_pool_create(MAX(desc->threads, 1)),
                                          (GDestroyNotify)rw_thread_pool_destroy)};
    state->base.write_row = write_rows;
    state->base.takes_many_rows = true;
    rw_ratio rate = rw_ratio_of(desc->fps);
    put_text(&state->base,
             rw_arena_printf(base->arena,
                             "YUV4MPEG2 W%u H%u F%u:%u Ip A1:1 C444 XCOLORRANGE=LIMITED\n",
                             desc->width, desc->height, rate.above, rate.below));
    return &state->base;
}
