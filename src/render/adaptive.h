// Draws with only as many of the samples as each 2x2 block of pixels needs.
#ifndef RW_RENDER_ADAPTIVE_H
#define RW_RENDER_ADAPTIVE_H

#include "render/renderer.h"

enum {
    // Rows come out the same however a picture is divided, because this many more are worked on at
    // each side. So bands should be far larger.
    RW_ADAPTIVE_APRON = 24,
    RW_LEAST_ADAPTIVE_BAND = 15 * RW_ADAPTIVE_APRON
};

// Makes the shown pass ready for one of the samples, at its moment.
typedef struct rw_exposer {
    bool (*prepare)(const struct rw_exposer *exposer, uint32_t sample, rw_drawing *drawing,
                    rw_log *log);
    rw_renderer *renderer;
    const rw_frame *step;
    uint32_t moments; // at which the shutter samples the scene
} rw_exposer;

bool rw_draw_adaptively(const rw_exposer *exposer, rw_rows rows, bool *has_alpha, rw_log *log);

#endif
