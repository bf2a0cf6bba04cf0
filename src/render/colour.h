// From the floats that a packet gives to the bytes of a picture.
#ifndef RW_RENDER_COLOUR_H
#define RW_RENDER_COLOUR_H

#include "ir/kernel.h"
#include "raywalk/render.h"

// Clamps and rounds, with no curve. A NaN and a discarded pixel are black, and all are opaque.
void rw_quantize(const rw_packet *packet, uint32_t lanes, rw_pixel *pixels);

// Samples are averaged in linear light, taking the shader's colours as sRGB.
typedef struct rw_light_sum {
    double channels[RW_IR_ALPHA][RW_MAX_LANES];
} rw_light_sum;

void rw_add_light(rw_light_sum *sum, const rw_packet *packet, uint32_t lanes);
// Puts the mean in the packet's outputs.
void rw_mean_light(const rw_light_sum *sum, uint32_t samples, uint32_t lanes, rw_packet *packet);

#endif
