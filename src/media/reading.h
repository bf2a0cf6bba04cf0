// A picture on its way in from one of the formats.
#ifndef RW_MEDIA_READING_H
#define RW_MEDIA_READING_H

#include "raywalk/output.h"

#include <stdio.h>

// It has failed if there is a cause.
typedef struct rw_reading {
    rw_picture *picture;
    bool takes_colours;
    char cause[256];
} rw_reading;

// Checks the size that a decoder has found, and makes room for pixels or colours.
bool rw_reserve_picture(rw_reading *reading, uint32_t width, uint32_t height, bool has_colours);
void rw_decode_png(FILE *file, rw_reading *reading);
void rw_decode_jpeg(FILE *file, rw_reading *reading);
void rw_decode_exr(FILE *file, rw_reading *reading);
// Whether its last rows are there.
bool rw_exr_is_whole(FILE *file);

#endif
