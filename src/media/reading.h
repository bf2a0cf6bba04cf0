// A picture on its way in from one of the formats.
#ifndef RW_MEDIA_READING_H
#define RW_MEDIA_READING_H

#include "base/budget.h"
#include "raywalk/output.h"

// What of a file comes as colours, and not as pixels.
typedef enum rw_depth {
    RW_DEPTH_BYTES,  // nothing
    RW_DEPTH_FLOATS, // what is stored as floats
    RW_DEPTH_FULL    // that too, and 16-bit integers
} rw_depth;

// The memory counts in the budget, and stays counted.
rw_picture *rw_load_picture(const char *path, rw_depth depth, rw_budget *budget, rw_log *log);
// The same for a file that has been read. ffmpeg's formats are read again by their path.
rw_picture *rw_decode_picture(GBytes *file, const char *path, rw_depth depth, rw_budget *budget,
                              rw_log *log);

typedef struct rw_frame_reading {
    bool keeps_alpha;   // or else premultiplied colours stand on black
    bool is_all_linear; // of OpenEXR, whoever wrote it
} rw_frame_reading;

// At its full depth, with the values that a shader would have written. So linear light gets the
// sRGB curve.
rw_picture *rw_load_frame(const char *path, rw_frame_reading how, rw_log *log);

// The rest is shared with the decoders.

typedef struct rw_reading {
    const uint8_t *bytes;
    size_t size;
    const char *path;
    rw_depth depth;
    rw_picture *picture; // NULL if the file is only checked, at any size
    bool is_strict;      // a flaw that leaves a picture is a failure too
    rw_budget *budget;
    rw_log *log;
    uint32_t orientation; // EXIF's, from 1 to 8; 0 if it has none
    bool is_linear;       // OpenEXR is, unless raywalk wrote it so that it is not
    bool has_failed;
} rw_reading;

// Logs the first failure, and gives false.
bool rw_reading_fail(rw_reading *reading, rw_code code, const char *format, ...) RW_PRINTF(3);
// Counts memory that a library is about to take.
bool rw_reading_take(rw_reading *reading, uint64_t bytes);
// Checks the size that a decoder has found, and makes room for pixels or colours.
bool rw_reserve_picture(rw_reading *reading, uint32_t width, uint32_t height, bool has_colours);

void rw_decode_png(rw_reading *reading);
void rw_decode_jpeg(rw_reading *reading);
void rw_decode_webp(rw_reading *reading);
void rw_decode_dds(rw_reading *reading);
void rw_decode_hdr(rw_reading *reading);
void rw_decode_exr(rw_reading *reading);

// orientation.c
// From a block of EXIF data that starts with its TIFF header; 0 if it gives none.
uint32_t rw_exif_orientation(const uint8_t *tiff, size_t size);
void rw_turn_upright(rw_reading *reading);

#define RW_PNG_SIGNATURE "\x89PNG"
#define RW_JPEG_SIGNATURE "\xFF\xD8"
#define RW_EXR_SIGNATURE "\x76\x2F\x31\x01"

static inline bool rw_holds_at(const rw_reading *reading, size_t at, const char *text) {
    return reading->size >= at + strlen(text) &&
           memcmp(reading->bytes + at, text, strlen(text)) == 0;
}

#endif
