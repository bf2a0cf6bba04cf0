// Reads PNG.
#include "media/reading.h"

#include <glib.h>
#include <png.h>

typedef struct {
    rw_reading *reading;
    size_t at;
} source;

static void on_error(png_structp png, const char *message) {
    rw_reading_fail(png_get_error_ptr(png), RW_CODE_BAD_MEDIA, "%s", message);
    png_longjmp(png, 1);
}

static void read_bytes(png_structp png, png_bytep bytes, size_t size) {
    source *file = png_get_io_ptr(png);
    size_t left = file->reading->size - file->at;
    // libpng would first take as much memory as a chunk says that it has.
    bool is_header = (png_get_io_state(png) & PNG_IO_CHUNK_HDR) && size <= left;
    if (size > left || (is_header && png_get_uint_32(file->reading->bytes + file->at) > left)) {
        rw_reading_fail(file->reading, RW_CODE_CUT_SHORT, "the file is cut short");
        png_longjmp(png, 1);
    }
    if (rw_is_cancelled(file->reading->budget)) {
        png_error(png, "it was cancelled");
    }
    memcpy(bytes, file->reading->bytes + file->at, size);
    file->at += size;
}

static void on_warning(G_GNUC_UNUSED png_structp png, G_GNUC_UNUSED const char *message) {
}

// The 16-bit values are read into the start of the row that they become.
static void widen(rw_colour *row, size_t width) {
    for (size_t x = width; x-- > 0;) {
        const uint8_t *bytes = (const uint8_t *)row + 8 * x;
        float values[4];
        for (size_t i = 0; i < G_N_ELEMENTS(values); i++) {
            values[i] = (float)png_get_uint_16(bytes + 2 * i) / UINT16_MAX;
        }
        row[x] = (rw_colour){values[0], values[1], values[2], values[3]};
    }
}

static void decode(png_structp png, png_infop info, rw_reading *state) {
    if (setjmp(png_jmpbuf(png))) {
        return;
    }
    rw_picture *picture = state->picture;
    png_read_info(png, info);
    if (!rw_reserve_picture(state, png_get_image_width(png, info), png_get_image_height(png, info),
                            state->depth == RW_DEPTH_FULL && png_get_bit_depth(png, info) > 8)) {
        return;
    }
    png_bytep exif = NULL;
    png_uint_32 exif_size = 0;
    if (png_get_eXIf_1(png, info, &exif_size, &exif)) {
        state->orientation = rw_exif_orientation(exif, exif_size);
    }
    png_set_expand(png);
    if (picture->pixels) {
        png_set_scale_16(png);
    }
    png_set_gray_to_rgb(png);
    png_set_add_alpha(png, UINT16_MAX, PNG_FILLER_AFTER);
    int passes = png_set_interlace_handling(png);
    png_read_update_info(png, info);
    for (int pass = 0; pass < passes; pass++) {
        for (size_t row = 0; row < picture->height; row++) {
            size_t at = row * picture->width;
            png_read_row(
                png, picture->colours ? (png_bytep)&picture->colours[at] : &picture->pixels[at].red,
                NULL);
        }
    }
    for (size_t row = 0; picture->colours && row < picture->height; row++) {
        widen(&picture->colours[row * picture->width], picture->width);
    }
}

void rw_decode_png(rw_reading *reading) {
    png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, reading, on_error, on_warning);
    png_infop info = png_create_info_struct(png);
    source file = {.reading = reading};
    png_set_read_fn(png, &file, read_bytes);
    decode(png, info, reading);
    png_destroy_read_struct(&png, &info, NULL);
}
