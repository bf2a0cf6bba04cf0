// Shares a picture out among threads, a tile at a time.
#ifndef RW_RENDER_TILES_H
#define RW_RENDER_TILES_H

#include "render/colour.h"
#include "render/crew.h"

typedef struct rw_tiled_pipeline {
    rw_pipeline base;
    const rw_kernel *kernel;
    rw_precision precision;
    bool has_derivatives;
    bool keeps_denormals;
    rw_crew *crew;
    uint64_t loop_limit;
} rw_tiled_pipeline;

rw_outcome rw_draw_tiles(const rw_drawing *drawing);

#endif
