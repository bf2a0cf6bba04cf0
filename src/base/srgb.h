// The sRGB curve, which shaders' colours are taken to have. It goes on past 0 and 1.
#ifndef RW_BASE_SRGB_H
#define RW_BASE_SRGB_H

#include <math.h>

static inline float rw_decode_srgb(float value) {
    return value <= 0.04045F ? value / 12.92F : powf((value + 0.055F) / 1.055F, 2.4F);
}

static inline float rw_encode_srgb(float light) {
    return light <= 0.0031308F ? light * 12.92F : 1.055F * powf(light, 1 / 2.4F) - 0.055F;
}

#endif
