// Reads a picture's bytes as they are stored: no gamma or colour profile is applied.
#include "raywalk/output.h"

#include "base/limits.h"
#include "media/reading.h"

#include <errno.h>
#include <glib.h>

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

static rw_picture *read_picture(const char *path, bool takes_colours, rw_log *log) {
    rw_reading state = {.picture = g_new0(rw_picture, 1), .takes_colours = takes_colours};
    FILE *file = fopen(path, "rbe");
    if (file) {
        // By its first byte, since files are often misnamed.
        int first = ungetc(getc(file), file);
        if (first == EXR_FIRST_BYTE && takes_colours) {
            rw_decode_exr(file, &state);
        } else {
            (first == JPEG_FIRST_BYTE ? rw_decode_jpeg : rw_decode_png)(file, &state);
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
