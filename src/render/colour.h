// From the floats that a packet gives to the bytes of a picture.
#ifndef RW_RENDER_COLOUR_H
#define RW_RENDER_COLOUR_H

#include "ir/engine.h"
#include "ir/kernel.h"

// Clamps and rounds, with no curve. A NaN and a discarded pixel are black, and all are opaque.
void rw_quantize(const rw_packet *packet, uint32_t lanes, rw_pixel *pixels);

// The same for texels that were kept as floats.
void rw_quantize_texels(const rw_texel *texels, size_t count, rw_pixel *pixels);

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

// Samples are averaged in linear light, taking the shader's colours as sRGB.
typedef struct rw_light_sum {
    double channels[RW_IR_ALPHA][RW_MAX_LANES];
} rw_light_sum;

void rw_add_light(rw_light_sum *sum, const rw_packet *packet, uint32_t lanes);
// Puts the mean in the packet's outputs.
void rw_mean_light(const rw_light_sum *sum, uint32_t samples, uint32_t lanes, rw_packet *packet);

#endif
