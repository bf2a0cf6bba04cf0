// Takes the noise out of a path-traced picture with Open Image Denoise, which is opened at run
// time.
#ifndef RW_MEDIA_DENOISE_H
#define RW_MEDIA_DENOISE_H

#include "base/budget.h"
#include "raywalk/render.h"

typedef struct rw_denoiser rw_denoiser;

// What the first surface in a pixel is like.
typedef struct rw_guide {
    float colour[3], normal[3];
} rw_guide;

// It lives in the arena. If the library is missing, the log says how to get it.
rw_denoiser *rw_denoiser_open(rw_arena *arena, uint32_t threads, rw_budget *budget, rw_log *log);
// In place. The picture's colours are linear light, and their alpha is left as it is.
bool rw_denoise(rw_denoiser *denoiser, rw_picture *picture, rw_guide *guides, rw_log *log);

#endif
