// Reads a picture's bytes as they are stored: no gamma or colour profile is applied.
#include "raywalk/output.h"

#include "base/limits.h"
#include "media/reading.h"

#include <errno.h>
#include <glib.h>
#include <png.h>

enum {
    JPEG_FIRST_BYTE = 0xFF,
    EXR_FIRST_BYTE = 0x76
};

bool rw_reserve_picture(rw_reading *reading, uint32_t width, uint32_t height, bool has_colours) {
    bool fits = MAX(width, height) <= RW_MAX_TEXTURE_SIDE;
    size_t count = fits ? (size_t)width * height : 0;
    *reading->picture = (rw_picture){width, height, g_try_new(rw_pixel, has_colours ? 0 : count),
                                     g_try_new(rw_colour, has_colours ? count : 0)};
    if (!fits) {
        g_snprintf(reading->cause, sizeof reading->cause,
                   "at %ux%u it passes the limit of %d pixels a side", width, height,
                   RW_MAX_TEXTURE_SIDE);
    } else if (!reading->picture->pixels && !reading->picture->colours) {
        g_strlcpy(reading->cause, "there is not enough memory", sizeof reading->cause);
    }
    return !*reading->cause;
}

static void on_error(png_structp png, const char *message) {
    rw_reading *state = png_get_error_ptr(png);
    g_snprintf(state->cause, sizeof state->cause, "%s",
               feof(png_get_io_ptr(png)) ? "the file is cut short" : message);
    png_longjmp(png, 1);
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
                            state->takes_colours && png_get_bit_depth(png, info) > 8)) {
        return;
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

static void decode_png(FILE *file, rw_reading *state) {
    png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, state, on_error, on_warning);
    png_infop info = png_create_info_struct(png);
    png_init_io(png, file);
    decode(png, info, state);
    png_destroy_read_struct(&png, &info, NULL);
}

static rw_picture *read_picture(const char *path, bool takes_colours, rw_log *log) {
    rw_reading state = {.picture = g_new0(rw_picture, 1), .takes_colours = takes_colours};
    FILE *file = fopen(path, "rbe");
    if (file) {
        // By its first byte, since files are often misnamed.
        int first = ungetc(getc(file), file);
        if (first == EXR_FIRST_BYTE && takes_colours) {
            rw_decode_exr(file, &state);
        } else {
            (first == JPEG_FIRST_BYTE ? rw_decode_jpeg : decode_png)(file, &state);
        }
        (void)fclose(file);
    } else {
        g_strlcpy(state.cause, g_strerror(errno), sizeof state.cause);
    }
    if (!*state.cause) {
        return state.picture;
    }
    rw_log_add(log, RW_SEVERITY_ERROR, path, "cannot read the picture: %s", state.cause);
    rw_picture_destroy(state.picture);
    return NULL;
}

rw_picture *rw_picture_read(const char *path, rw_log *log) {
    return read_picture(path, false, log);
}

rw_picture *rw_picture_read_fully(const char *path, rw_log *log) {
    return read_picture(path, true, log);
}

void rw_picture_destroy(rw_picture *picture) {
    if (picture) {
        g_free(picture->pixels);
        g_free(picture->colours);
        g_free(picture);
    }
}
