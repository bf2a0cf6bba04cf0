// Reads JPEG.
#include "base/limits.h"
#include "media/reading.h"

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
    jpeg->err->format_message(jpeg, state->reading->cause);
    longjmp(state->escape, 1);
}

// The library only warns of missing or broken data, and would paint it grey.
static void on_message(j_common_ptr jpeg, int level) {
    int code = jpeg->err->msg_code;
    if (level < 0 &&
        (code == JWRN_JPEG_EOF || code == JWRN_HIT_MARKER || code == JWRN_HUFF_BAD_CODE)) {
        on_error(jpeg);
    }
}

static void on_progress(j_common_ptr jpeg) {
    decoder *state = (decoder *)jpeg;
    if (state->jpeg.input_scan_number > RW_MAX_JPEG_SCANS) {
        g_snprintf(state->reading->cause, sizeof state->reading->cause,
                   "it passes the limit of %d scans", RW_MAX_JPEG_SCANS);
        longjmp(state->escape, 1);
    }
}

static void decode(decoder *state, FILE *file) {
    if (setjmp(state->escape)) {
        return;
    }
    jpeg_create_decompress(&state->jpeg);
    state->jpeg.progress = &state->progress;
    jpeg_stdio_src(&state->jpeg, file);
    jpeg_read_header(&state->jpeg, TRUE);
    if (!rw_reserve_picture(state->reading, state->jpeg.image_width, state->jpeg.image_height,
                            false)) {
        return;
    }
    state->jpeg.out_color_space = JCS_EXT_RGBA;
    jpeg_start_decompress(&state->jpeg);
    const rw_picture *picture = state->reading->picture;
    for (size_t row = 0; row < picture->height; row++) {
        jpeg_read_scanlines(&state->jpeg,
                            &(JSAMPROW){(JSAMPROW)(picture->pixels + row * picture->width)}, 1);
    }
}

void rw_decode_jpeg(FILE *file, rw_reading *reading) {
    decoder state = {.progress.progress_monitor = on_progress, .reading = reading};
    state.jpeg.err = jpeg_std_error(&state.errors);
    state.errors.error_exit = on_error;
    state.errors.emit_message = on_message;
    decode(&state, file);
    jpeg_destroy_decompress(&state.jpeg);
}
