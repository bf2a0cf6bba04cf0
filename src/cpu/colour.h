// From the floats that a packet gives to the bytes of a picture.
#ifndef RW_CPU_COLOUR_H
#define RW_CPU_COLOUR_H

#include "engine/engine.h"
#include "engine/kernel.h"

// Clamps and rounds, with no curve. A NaN is 0, and so is all of a discarded pixel.
void rw_quantize(const rw_packet *packet, uint32_t lanes, bool keeps_alpha, rw_pixel *pixels);
rw_colour rw_finish_lane(const rw_packet *packet, uint32_t lane, rw_finish finish);
// The same two for texels that were kept as floats.
void rw_finish_texels(const rw_texel *texels, size_t count, rw_finish finish, rw_word *words);

// Floats to draw into, from the bottom row up.
typedef struct rw_canvas {
    rw_texel *texels;
    const rw_texel *earlier; // what a discarded pixel keeps
    size_t row;
    rw_precision precision; // that they are rounded to
} rw_canvas;

// Copies some lanes to the texels from `at` on.
void rw_keep_floats(const rw_packet *packet, uint32_t first, uint32_t count,
                    const rw_canvas *canvas, size_t at);

#endif
