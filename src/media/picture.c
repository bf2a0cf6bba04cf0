// Reads a picture's bytes as they are stored: no gamma or colour profile is applied.
#include "raywalk/output.h"

#include "base/limits.h"

#include <errno.h>
#include <glib.h>
#include <png.h>

typedef struct {
    rw_picture *picture;
    char cause[256];
} reading;

static void on_error(png_structp png, const char *message) {
    reading *state = png_get_error_ptr(png);
    g_snprintf(state->cause, sizeof state->cause, "%s",
               feof(png_get_io_ptr(png)) ? "the file is cut short" : message);
    png_longjmp(png, 1);
}

static void on_warning(G_GNUC_UNUSED png_structp png, G_GNUC_UNUSED const char *message) {
}

static void decode(png_structp png, png_infop info, reading *state) {
    if (setjmp(png_jmpbuf(png))) {
        return;
    }
    rw_picture *picture = state->picture;
    png_read_info(png, info);
    picture->width = png_get_image_width(png, info);
    picture->height = png_get_image_height(png, info);
    if (MAX(picture->width, picture->height) > RW_MAX_TEXTURE_SIDE) {
        g_snprintf(state->cause, sizeof state->cause,
                   "at %ux%u it passes the limit of %d pixels a side", picture->width,
                   picture->height, RW_MAX_TEXTURE_SIDE);
        return;
    }
    png_set_expand(png);
    png_set_scale_16(png);
    png_set_gray_to_rgb(png);
    png_set_add_alpha(png, UINT8_MAX, PNG_FILLER_AFTER);
    int passes = png_set_interlace_handling(png);
    png_read_update_info(png, info);
    picture->pixels = g_try_new(rw_pixel, (size_t)picture->width * picture->height);
    if (!picture->pixels) {
        png_error(png, "there is not enough memory");
    }
    for (int pass = 0; pass < passes; pass++) {
        for (size_t row = 0; row < picture->height; row++) {
            png_read_row(png, &picture->pixels[row * picture->width].red, NULL);
        }
    }
}

rw_picture *rw_picture_read(const char *path, rw_log *log) {
    reading state = {.picture = g_new0(rw_picture, 1)};
    FILE *file = fopen(path, "rbe");
    if (file) {
        png_structp png =
            png_create_read_struct(PNG_LIBPNG_VER_STRING, &state, on_error, on_warning);
        png_infop info = png_create_info_struct(png);
        png_init_io(png, file);
        decode(png, info, &state);
        png_destroy_read_struct(&png, &info, NULL);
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

void rw_picture_destroy(rw_picture *picture) {
    if (picture) {
        g_free(picture->pixels);
        g_free(picture);
    }
}
