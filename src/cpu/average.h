// Averages in linear light, taking the shader's colours as sRGB.
#ifndef RW_CPU_AVERAGE_H
#define RW_CPU_AVERAGE_H

#include "cpu/simd.h"
#include "engine/engine.h"
#include "engine/kernel.h"

// Of four lanes. A running mean keeps a flat colour exact over any number of samples.
typedef struct rw_means {
    rw_float4 channels[RW_IR_ALPHA + 1];
} rw_means;

// Takes the packet's outputs into the means. After the last sample, the means take their place.
void rw_add_sample(rw_means *means, rw_packet *packet, uint32_t lanes, rw_finish finish,
                   uint32_t sample, uint32_t samples);
// The same for four lanes, whose outputs are `stride` apart.
void rw_add_four_samples(rw_means *means, rw_float4 *outputs, size_t stride, rw_finish finish,
                         uint32_t sample, bool is_last);

#endif
