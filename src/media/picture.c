// Tells a picture's format by its content, since files are often misnamed, and has it decoded.
#include "base/float_mode.h"
#include "base/io.h"
#include "base/limits.h"
#include "base/log.h"
#include "base/srgb.h"
#include "base/texture.h"
#include "media/decode.h"
#include "media/reading.h"

bool rw_reading_fail(rw_reading *reading, rw_code code, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *cause = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    if (!reading->has_failed) {
        rw_log_error(reading->log, code, reading->path, "cannot read the picture: %s", cause);
    }
    reading->has_failed = true;
    return false;
}

bool rw_reading_take(rw_reading *reading, uint64_t bytes) {
    reading->has_failed =
        reading->has_failed || !rw_budget_take(reading->budget, bytes, reading->path, reading->log);
    return !reading->has_failed;
}

bool rw_reserve_picture(rw_reading *reading, uint32_t width, uint32_t height, bool has_colours) {
    if (!width || !height) {
        return rw_reading_fail(reading, RW_CODE_BAD_MEDIA, "a side of it is 0");
    }
    if (MAX(width, height) > RW_MAX_TEXTURE_SIDE) {
        return rw_reading_fail(reading, RW_CODE_LIMIT,
                               "at %ux%u it passes the limit of %d pixels a side", width, height,
                               RW_MAX_TEXTURE_SIDE);
    }
    size_t size = (size_t)width * height * (has_colours ? sizeof(rw_colour) : sizeof(rw_pixel));
    void *memory = rw_budget_allocate(reading->budget, size, reading->path, reading->log);
    *reading->picture = (rw_picture){.width = width,
                                     .height = height,
                                     .pixels = has_colours ? NULL : memory,
                                     .colours = has_colours ? memory : NULL};
    reading->has_failed |= !memory;
    return memory != NULL;
}

static void decode_with_ffmpeg(rw_reading *reading) {
    rw_arena *arena = rw_arena_create();
    rw_video *video = rw_video_open(arena, rw_budget_part_in(arena, reading->budget), reading->path,
                                    reading->log);
    const rw_picture *first = video ? rw_video_frame(video, 0, reading->log) : NULL;
    reading->has_failed = !first;
    if (first && rw_reserve_picture(reading, first->width, first->height, false)) {
        memcpy(reading->picture->pixels, first->pixels,
               (size_t)first->width * first->height * sizeof(rw_pixel));
    }
    rw_arena_destroy(arena);
}

// With the oldest header, browsers take a pixel's fourth byte as padding.
static void decode_bmp(rw_reading *reading) {
    enum {
        HEADER_SIZE_AT = 14,
        OLD_HEADER_SIZE = 40
    };
    decode_with_ffmpeg(reading);
    const rw_picture *picture = reading->picture;
    bool is_opaque = !reading->has_failed && reading->size > HEADER_SIZE_AT &&
                     reading->bytes[HEADER_SIZE_AT] <= OLD_HEADER_SIZE;
    for (size_t i = 0; is_opaque && i < (size_t)picture->width * picture->height; i++) {
        picture->pixels[i].alpha = UINT8_MAX;
    }
}

static void decode(rw_reading *reading) {
    static const struct {
        size_t at;
        const char *signature;
        void (*decode)(rw_reading *reading);
    } formats[] = {{0, RW_PNG_SIGNATURE, rw_decode_png}, {0, RW_JPEG_SIGNATURE, rw_decode_jpeg},
                   {0, RW_EXR_SIGNATURE, rw_decode_exr}, {0, "DDS |", rw_decode_dds},
                   {8, "WEBP", rw_decode_webp},          {0, "BM", decode_bmp},
                   {0, "GIF8", decode_with_ffmpeg},      {0, "#?", rw_decode_hdr}};
    for (size_t i = 0; i < G_N_ELEMENTS(formats); i++) {
        if (rw_holds_at(reading, formats[i].at, formats[i].signature)) {
            formats[i].decode(reading);
            return;
        }
    }
    rw_reading_fail(
        reading, RW_CODE_BAD_MEDIA, "%s",
        reading->size
            ? "it is not PNG, JPEG, WebP, OpenEXR, BMP or GIF, nor a Radiance or DDS file of floats"
            : "the file is empty");
}

static void round_to_bytes(rw_reading *reading) {
    rw_picture *picture = reading->picture;
    g_autofree rw_colour *colours = picture->colours;
    if (rw_reserve_picture(reading, picture->width, picture->height, false)) {
        for (size_t i = 0; i < (size_t)picture->width * picture->height; i++) {
            picture->pixels[i] = rw_pixel_of_colour(colours[i]);
        }
    }
}

static rw_picture *read_picture(rw_reading *reading, GBytes *file) {
    reading->picture = g_new0(rw_picture, 1);
    reading->bytes = g_bytes_get_data(file, &reading->size);
    decode(reading);
    if (!reading->has_failed && reading->picture->colours && reading->depth == RW_DEPTH_BYTES) {
        round_to_bytes(reading);
    }
    if (!reading->has_failed) {
        rw_turn_upright(reading);
    }
    if (reading->has_failed) {
        g_clear_pointer(&reading->picture, rw_picture_destroy);
    }
    return reading->picture;
}

rw_picture *rw_decode_picture(GBytes *file, const char *path, rw_depth depth, rw_budget *budget,
                              rw_log *log) {
    return read_picture(&(rw_reading){.path = path, .depth = depth, .budget = budget, .log = log},
                        file);
}

rw_picture *rw_load_picture(const char *path, rw_depth depth, rw_budget *budget, rw_log *log) {
    RW_USE_DEFAULT_FLOATS();
    g_autoptr(GBytes) file = rw_load_file(path, budget, log);
    return file ? rw_decode_picture(file, path, depth, budget, log) : NULL;
}

rw_picture *rw_picture_read(const char *path, rw_log *log) {
    return RW_IS_GIVEN(path, log) ? rw_load_picture(path, RW_DEPTH_BYTES, NULL, log) : NULL;
}

rw_picture *rw_picture_read_fully(const char *path, rw_log *log) {
    return RW_IS_GIVEN(path, log) ? rw_load_picture(path, RW_DEPTH_FULL, NULL, log) : NULL;
}

rw_picture *rw_load_frame(const char *path, rw_frame_reading how, rw_log *log) {
    rw_reading reading = {.path = path, .depth = RW_DEPTH_FULL, .log = log};
    g_autoptr(GBytes) file = rw_load_file(path, NULL, log);
    rw_picture *picture = file ? read_picture(&reading, file) : NULL;
    bool is_linear =
        reading.is_linear || (how.is_all_linear && rw_holds_at(&reading, 0, RW_EXR_SIGNATURE));
    for (size_t i = 0; picture && is_linear && i < (size_t)picture->width * picture->height; i++) {
        rw_colour *colour = &picture->colours[i];
        float cover = how.keeps_alpha && colour->alpha > 0 ? MIN(colour->alpha, 1) : 1;
        *colour =
            (rw_colour){rw_encode_srgb(colour->red / cover), rw_encode_srgb(colour->green / cover),
                        rw_encode_srgb(colour->blue / cover), colour->alpha};
    }
    return picture;
}

void rw_picture_destroy(rw_picture *picture) {
    if (picture) {
        g_free(picture->pixels);
        g_free(picture->colours);
        g_free(picture);
    }
}
