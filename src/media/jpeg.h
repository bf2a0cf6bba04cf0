// Reads JPEG.
#ifndef RW_MEDIA_JPEG_H
#define RW_MEDIA_JPEG_H

#include "raywalk/output.h"

#include <stdio.h>

// A picture on its way in. It has failed if there is a cause.
typedef struct rw_reading {
    rw_picture *picture;
    char cause[256];
} rw_reading;

// Checks the size that a decoder has found, and makes room for the pixels.
bool rw_reserve_picture(rw_reading *reading, uint32_t width, uint32_t height);
void rw_decode_jpeg(FILE *file, rw_reading *reading);

#endif
