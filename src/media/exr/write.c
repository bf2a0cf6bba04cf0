// Writes OpenEXR, each row compressed by itself.
#include "base/srgb.h"
#include "base/texture.h"
#include "media/encoder.h"
#include "media/exr/channels.h"
#include "media/seal.h"

#include <errno.h>
#include <unistd.h>

typedef struct {
    rw_encoder base;
    exr_context_t context;
    exr_encode_pipeline_t pipeline;
    rw_colour *row;
} exr_encoder;

static bool did(exr_encoder *state, exr_result_t result) {
    if (result != EXR_ERR_SUCCESS) {
        rw_encoder_fail(&state->base, exr_get_default_error_message(result));
    }
    return !state->base.cause;
}

static int64_t write_bytes(G_GNUC_UNUSED exr_const_context_t context, void *data, const void *bytes,
                           uint64_t size, uint64_t offset,
                           G_GNUC_UNUSED exr_stream_error_func_ptr_t complain) {
    rw_encoder *encoder = data;
    if (lseek(encoder->file, (off_t)offset, SEEK_SET) < 0) {
        rw_encoder_fail(encoder, g_strerror(errno));
    }
    rw_encoder_put(encoder, bytes, size);
    return encoder->cause ? -1 : (int64_t)size;
}

static void write_header(exr_encoder *state) {
    const rw_output_desc *desc = &state->base.desc;
    exr_context_initializer_t setup = EXR_DEFAULT_CONTEXT_INITIALIZER;
    setup.error_handler_fn = rw_exr_ignore;
    setup.user_data = state;
    setup.write_fn = write_bytes;
    bool is_well =
        did(state, exr_start_write(&state->context, "output", EXR_WRITE_FILE_DIRECTLY, &setup)) &&
        did(state, exr_add_part(state->context, NULL, EXR_STORAGE_SCANLINE, &(int){0})) &&
        did(state,
            exr_initialize_required_attr_simple(state->context, 0, (int32_t)desc->width,
                                                (int32_t)desc->height, EXR_COMPRESSION_ZIPS));
    for (size_t i = 0; is_well && i < 3U + desc->has_alpha; i++) {
        is_well = did(state, exr_add_channel(state->context, 0, rw_exr_channel_names[i],
                                             desc->bits == 16 ? EXR_PIXEL_HALF : EXR_PIXEL_FLOAT,
                                             EXR_PERCEPTUALLY_LOGARITHMIC, 1, 1));
    }
    if (is_well && desc->has_depth) {
        is_well = did(state, exr_add_channel(state->context, 0, "Z", EXR_PIXEL_FLOAT,
                                             EXR_PERCEPTUALLY_LINEAR, 1, 1));
    }
    const char *const texts[][2] = {
        {"comments", desc->comment},
        {"raywalkSeal", desc->comment ? RW_BLANK_SEAL : NULL},
        {RW_EXR_COLOUR_SPACE, desc->is_linear ? "lin_rec709_scene" : NULL}};
    for (size_t i = 0; is_well && i < G_N_ELEMENTS(texts); i++) {
        is_well = !texts[i][1] ||
                  did(state, exr_attr_set_string(state->context, 0, texts[i][0], texts[i][1]));
    }
    if (is_well) {
        did(state, exr_write_header(state->context));
    }
}

static rw_colour to_linear(rw_colour colour, bool has_alpha) {
    float cover = has_alpha ? fminf(fmaxf(colour.alpha, 0), 1) : 1;
    if (cover == 0) {
        return (rw_colour){0};
    }
    return (rw_colour){rw_decode_srgb(colour.red) * cover, rw_decode_srgb(colour.green) * cover,
                       rw_decode_srgb(colour.blue) * cover, cover};
}

static void aim_at_row(exr_encoder *state) {
    for (int16_t i = 0; i < state->pipeline.channel_count; i++) {
        exr_coding_channel_info_t *channel = &state->pipeline.channels[i];
        channel->user_data_type = EXR_PIXEL_FLOAT;
        channel->user_bytes_per_element = sizeof(float);
        channel->user_pixel_stride = sizeof(rw_colour);
        channel->user_line_stride = (int32_t)(state->base.desc.width * sizeof(rw_colour));
        for (size_t place = 0; place < G_N_ELEMENTS(rw_exr_channel_names); place++) {
            if (strcmp(channel->channel_name, rw_exr_channel_names[place]) == 0) {
                channel->encode_from_ptr = (const uint8_t *)state->row + place * sizeof(float);
            }
        }
        if (strcmp(channel->channel_name, "Z") == 0) {
            channel->user_pixel_stride = sizeof(float);
            channel->encode_from_ptr = (const uint8_t *)state->base.depths;
        }
    }
}

static void write_row(rw_encoder *encoder, rw_rows row) {
    exr_encoder *state = (exr_encoder *)encoder;
    exr_encode_pipeline_t *pipeline = &state->pipeline;
    for (size_t x = 0; x < encoder->desc.width; x++) {
        rw_colour colour = row.colours ? row.colours[x] : rw_colour_of_pixel(row.pixels[x]);
        state->row[x] =
            encoder->desc.is_linear ? to_linear(colour, encoder->desc.has_alpha) : colour;
    }
    exr_chunk_info_t chunk;
    if (!did(state, exr_write_scanline_chunk_info(state->context, 0, (int)row.first, &chunk)) ||
        !did(state, (row.first ? exr_encoding_update
                               : exr_encoding_initialize)(state->context, 0, &chunk, pipeline))) {
        return;
    }
    aim_at_row(state);
    if (did(state, exr_encoding_choose_default_routines(state->context, 0, pipeline))) {
        did(state, exr_encoding_run(state->context, 0, pipeline));
    }
}

static void finish(rw_encoder *encoder) {
    exr_encoder *state = (exr_encoder *)encoder;
    if (state->context) {
        exr_encoding_destroy(state->context, &state->pipeline);
        did(state, exr_finish(&state->context));
    }
}

// With a cause, nothing more is written.
static void release(gpointer item) {
    rw_encoder *encoder = item;
    encoder->cause = "it is closed";
    finish(encoder);
}

rw_encoder *rw_start_exr(const rw_encoder *base) {
    exr_encoder *state = rw_arena_adopt(base->arena, RW_NEW(base->arena, exr_encoder), release);
    state->base = *base;
    state->base.write_row = write_row;
    state->base.finish = finish;
    state->row = RW_NEW_ARRAY(base->arena, rw_colour, base->desc.width);
    write_header(state);
    return &state->base;
}
