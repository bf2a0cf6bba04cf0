// Reads JPEG.
#include "base/limits.h"
#include "media/reading.h"

#include <stdio.h>

#include <jpeglib.h>

#include <glib.h>
#include <jerror.h>
#include <setjmp.h>

typedef struct {
    struct jpeg_decompress_struct jpeg;
    struct jpeg_error_mgr errors;
    struct jpeg_progress_mgr progress;
    rw_reading *reading;
    jmp_buf escape;
} decoder;

static void on_error(j_common_ptr jpeg) {
    decoder *state = (decoder *)jpeg;
    char message[JMSG_LENGTH_MAX];
    jpeg->err->format_message(jpeg, message);
    if (jpeg->err->msg_code == JWRN_JPEG_EOF) {
        rw_reading_fail(state->reading, RW_CODE_CUT_SHORT, "the file is cut short");
    }
    rw_reading_fail(state->reading, RW_CODE_BAD_MEDIA, "%s", message);
    longjmp(state->escape, 1);
}

// The library only warns of missing or broken data, and would paint it grey.
static void on_message(j_common_ptr jpeg, int level) {
    int code = jpeg->err->msg_code;
    if (level < 0 && (((decoder *)jpeg)->reading->is_strict || code == JWRN_JPEG_EOF ||
                      code == JWRN_HIT_MARKER || code == JWRN_HUFF_BAD_CODE)) {
        on_error(jpeg);
    }
}

static void on_progress(j_common_ptr jpeg) {
    decoder *state = (decoder *)jpeg;
    if (state->jpeg.input_scan_number > RW_MAX_JPEG_SCANS) {
        rw_reading_fail(state->reading, RW_CODE_LIMIT, "it passes the limit of %d scans",
                        RW_MAX_JPEG_SCANS);
    } else if (rw_is_cancelled(state->reading->budget)) {
        rw_reading_fail(state->reading, RW_CODE_CANCELLED, "it was cancelled");
    }
    if (state->reading->has_failed) {
        longjmp(state->escape, 1);
    }
}

static uint32_t find_orientation(const struct jpeg_decompress_struct *jpeg) {
    static const char label[] = "Exif\0";
    for (jpeg_saved_marker_ptr marker = jpeg->marker_list; marker; marker = marker->next) {
        if (marker->data_length > sizeof label &&
            memcmp(marker->data, label, strlen(label) + 1) == 0) {
            return rw_exif_orientation(marker->data + sizeof label,
                                       marker->data_length - sizeof label);
        }
    }
    return 0;
}

// As browsers do it: the inks are taken to be inverted, as Photoshop writes them, and to multiply.
static void mix_inks(rw_pixel *row, size_t width) {
    for (rw_pixel *ink = row; ink < row + width; ink++) {
        uint32_t black = ink->alpha;
        *ink = (rw_pixel){(uint8_t)(ink->red * black / UINT8_MAX),
                          (uint8_t)(ink->green * black / UINT8_MAX),
                          (uint8_t)(ink->blue * black / UINT8_MAX), UINT8_MAX};
    }
}

// With many scans, the library holds all the coefficients.
static bool make_room(decoder *state) {
    struct jpeg_decompress_struct *jpeg = &state->jpeg;
    uint64_t coefficients =
        jpeg_has_multiple_scans(jpeg)
            ? (uint64_t)jpeg->image_width * jpeg->image_height * (uint64_t)jpeg->num_components
            : 0;
    return rw_reserve_picture(state->reading, jpeg->image_width, jpeg->image_height, false) &&
           rw_reading_take(state->reading, coefficients * sizeof(JCOEF));
}

static void read_rows(decoder *state) {
    struct jpeg_decompress_struct *jpeg = &state->jpeg;
    const rw_picture *picture = state->reading->picture;
    rw_pixel *spare =
        jpeg->mem->alloc_large((j_common_ptr)jpeg, JPOOL_IMAGE, jpeg->output_width * sizeof *spare);
    for (size_t y = 0; y < jpeg->output_height; y++) {
        rw_pixel *row = picture ? picture->pixels + y * picture->width : spare;
        jpeg_read_scanlines(jpeg, &(JSAMPROW){&row->red}, 1);
        if (jpeg->out_color_space == JCS_CMYK) {
            mix_inks(row, jpeg->output_width);
        }
    }
}

static void decode(decoder *state) {
    struct jpeg_decompress_struct *jpeg = &state->jpeg;
    if (setjmp(state->escape)) {
        return;
    }
    jpeg_create_decompress(jpeg);
    jpeg->progress = &state->progress;
    jpeg_mem_src(jpeg, state->reading->bytes, state->reading->size);
    jpeg_save_markers(jpeg, JPEG_APP0 + 1, UINT16_MAX);
    jpeg_read_header(jpeg, TRUE);
    if (state->reading->picture && !make_room(state)) {
        return;
    }
    state->reading->orientation = find_orientation(jpeg);
    jpeg->out_color_space = jpeg->out_color_space == JCS_CMYK ? JCS_CMYK : JCS_EXT_RGBA;
    jpeg_start_decompress(jpeg);
    read_rows(state);
    // Data that is left over shows only here.
    if (state->reading->is_strict) {
        jpeg_finish_decompress(jpeg);
    }
}

void rw_decode_jpeg(rw_reading *reading) {
    decoder state = {.progress.progress_monitor = on_progress, .reading = reading};
    state.jpeg.err = jpeg_std_error(&state.errors);
    state.errors.error_exit = on_error;
    state.errors.emit_message = on_message;
    decode(&state);
    jpeg_destroy_decompress(&state.jpeg);
}
