// Music as each host puts it in a texture. It repeats.
#ifndef RW_MEDIA_SPECTRUM_H
#define RW_MEDIA_SPECTRUM_H

#include "media/decode.h"

enum {
    RW_SPECTRUM_WIDTH = 512,
    RW_SCOPE_WIDTH = 256,
    RW_BIN_COUNT = 1024
};

// A frame, for the hosts that blend it with those before.
typedef struct rw_music_frame {
    const rw_music *music;
    double time, fps;
    uint32_t earlier_frames;
} rw_music_frame;

// Shadertoy's two rows, the spectrum and the wave.
void rw_analyse_music(rw_music_frame frame, rw_pixel rows[2][RW_SPECTRUM_WIDTH]);
// glslViewer's row.
void rw_scope_music(rw_music_frame frame, rw_pixel *row);

// Bonzomatic's three, in red. With a `memory` of 0 there is no smoothing.
void rw_smooth_spectrum(rw_music_frame frame, double memory, rw_colour *row);

// The third is a sum from time 0, which goes on from where it was. It starts as zeros.
typedef struct rw_spectrum_sum {
    uint32_t frame_count;
    float smoothed[RW_BIN_COUNT], sums[RW_BIN_COUNT];
} rw_spectrum_sum;

// If the budget is cancelled it stops short.
void rw_sum_spectrum(rw_music_frame frame, rw_spectrum_sum *sum, const rw_budget *budget,
                     rw_colour *row);

#endif
