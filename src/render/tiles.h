// Shares a picture out among threads, a tile at a time.
#ifndef RW_RENDER_TILES_H
#define RW_RENDER_TILES_H

#include "ir/kernel.h"
#include "raywalk/render.h"

typedef struct rw_drawing {
    const rw_kernel *kernel;
    const rw_word *uniforms;
    const rw_renderer_desc *settings; // with the defaults filled in
    bool has_derivatives;
    rw_rows rows;
} rw_drawing;

// A pixel that passed the loop limit.
typedef struct rw_overrun {
    uint32_t x, y;
    rw_position loop;
} rw_overrun;

// On failure, the pixel named does not depend on the number of threads.
bool rw_draw_tiles(const rw_drawing *drawing, rw_overrun *overrun);

#endif
