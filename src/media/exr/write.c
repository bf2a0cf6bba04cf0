// Writes OpenEXR, each row compressed by itself.
#include "base/texture.h"
#include "media/encoder.h"
#include "media/exr/channels.h"

#include <errno.h>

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
    if (fseeko(encoder->stream, (off_t)offset, SEEK_SET) != 0) {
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
    if (is_well && (!desc->comment || did(state, exr_attr_set_string(state->context, 0, "comments",
                                                                     desc->comment)))) {
        did(state, exr_write_header(state->context));
    }
}

static void write_row(rw_encoder *encoder, rw_rows row) {
    exr_encoder *state = (exr_encoder *)encoder;
    exr_encode_pipeline_t *pipeline = &state->pipeline;
    for (size_t x = 0; !row.colours && x < encoder->desc.width; x++) {
        state->row[x] = rw_colour_of_pixel(row.pixels[x]);
    }
    exr_chunk_info_t chunk;
    if (!did(state, exr_write_scanline_chunk_info(state->context, 0, (int)row.first, &chunk)) ||
        !did(state, (row.first ? exr_encoding_update
                               : exr_encoding_initialize)(state->context, 0, &chunk, pipeline))) {
        return;
    }
    rw_exr_aim(pipeline->channels, pipeline->channel_count, row.colours ? row.colours : state->row,
               encoder->desc.width);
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
