// Shares a picture out among threads, a tile at a time.
#ifndef RW_RENDER_TILES_H
#define RW_RENDER_TILES_H

#include "render/colour.h"

typedef struct rw_drawing {
    const rw_kernel *kernel;
    const rw_word *uniforms;
    const rw_word *const *textures;
    uint32_t width, height, samples;
    const rw_renderer_desc *settings; // with the defaults filled in
    bool has_derivatives;
    bool tracks_alpha;
    rw_rows rows;
    rw_canvas canvas; // if it has texels, it takes the place of the rows' pixels
} rw_drawing;

// A pixel that passed the loop limit.
typedef struct rw_overrun {
    uint32_t x, y;
    rw_position loop;
} rw_overrun;

typedef struct rw_outcome {
    rw_overrun overrun; // on failure; which pixel it is does not depend on the number of threads
    bool has_alpha;     // whether any pixel's is above 0
} rw_outcome;

bool rw_draw_tiles(const rw_drawing *drawing, rw_outcome *outcome);

// Shades a small grid on this thread, and gives what the shader gave, from the bottom row up.
bool rw_shade_floats(const rw_drawing *drawing, uint32_t width, uint32_t height, rw_texel *texels);

#endif
