// Writes JPEG.
#include "media/encoder.h"
#include "media/seal.h"

#include <stdio.h>

#include <jpeglib.h>

#include <setjmp.h>
#include <string.h>

// From here up, colour is kept for every pixel.
enum {
    FULL_COLOUR_QUALITY = 90
};

typedef struct {
    rw_encoder base;
    struct jpeg_compress_struct jpeg;
    struct jpeg_error_mgr errors;
    jmp_buf escape;
    uint8_t *row;
    struct jpeg_destination_mgr sink;
    uint8_t block[1 << 16];
} jpeg_encoder;

static void on_error(j_common_ptr jpeg) {
    jpeg_encoder *state = jpeg->client_data;
    char message[JMSG_LENGTH_MAX];
    jpeg->err->format_message(jpeg, message);
    rw_encoder_fail(&state->base, message);
    longjmp(state->escape, 1);
}

static void start_block(j_compress_ptr jpeg) {
    jpeg_encoder *state = jpeg->client_data;
    state->sink.next_output_byte = state->block;
    state->sink.free_in_buffer = sizeof state->block;
}

static boolean put_full_block(j_compress_ptr jpeg) {
    jpeg_encoder *state = jpeg->client_data;
    rw_encoder_put(&state->base, state->block, sizeof state->block);
    start_block(jpeg);
    return TRUE;
}

static void put_last_block(j_compress_ptr jpeg) {
    jpeg_encoder *state = jpeg->client_data;
    rw_encoder_put(&state->base, state->block, sizeof state->block - state->sink.free_in_buffer);
}

static void begin(jpeg_encoder *state) {
    const rw_output_desc *desc = &state->base.desc;
    struct jpeg_compress_struct *jpeg = &state->jpeg;
    if (setjmp(state->escape)) {
        return;
    }
    jpeg_create_compress(jpeg);
    state->sink = (struct jpeg_destination_mgr){.init_destination = start_block,
                                                .empty_output_buffer = put_full_block,
                                                .term_destination = put_last_block};
    jpeg->dest = &state->sink;
    jpeg->image_width = desc->width;
    jpeg->image_height = desc->height;
    jpeg->input_components = 3;
    jpeg->in_color_space = JCS_RGB;
    jpeg_set_defaults(jpeg);
    jpeg_set_quality(jpeg, (int)desc->quality, TRUE);
    if (desc->quality >= FULL_COLOUR_QUALITY) {
        jpeg->comp_info[0].h_samp_factor = jpeg->comp_info[0].v_samp_factor = 1;
    }
    jpeg_start_compress(jpeg, TRUE);
    // Programs that show one comment show the last.
    if (desc->comment) {
        jpeg_write_marker(jpeg, JPEG_COM, (const JOCTET *)RW_BLANK_SEAL, strlen(RW_BLANK_SEAL));
        jpeg_write_marker(jpeg, JPEG_COM, (const JOCTET *)desc->comment,
                          (unsigned)strlen(desc->comment));
    }
}

static void write_row(rw_encoder *encoder, rw_rows row) {
    jpeg_encoder *state = (jpeg_encoder *)encoder;
    rw_pack_row(&encoder->desc, row, state->row);
    if (!setjmp(state->escape)) {
        jpeg_write_scanlines(&state->jpeg, &state->row, 1);
    }
}

static void finish(rw_encoder *encoder) {
    jpeg_encoder *state = (jpeg_encoder *)encoder;
    if (!setjmp(state->escape)) {
        jpeg_finish_compress(&state->jpeg);
    }
}

static void release(gpointer item) {
    jpeg_encoder *state = item;
    jpeg_destroy_compress(&state->jpeg);
}

rw_encoder *rw_start_jpeg(const rw_encoder *base) {
    jpeg_encoder *state = rw_arena_adopt(base->arena, RW_NEW(base->arena, jpeg_encoder), release);
    state->base = *base;
    state->base.write_row = write_row;
    state->base.finish = finish;
    state->row = RW_NEW_ARRAY(base->arena, uint8_t, rw_packed_size(&base->desc));
    state->jpeg.err = jpeg_std_error(&state->errors);
    state->jpeg.client_data = state;
    state->errors.error_exit = on_error;
    begin(state);
    return &state->base;
}
