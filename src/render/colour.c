#include "render/colour.h"

#include <math.h>

enum {
    LANES_AT_ONCE = 4
};

typedef float floats __attribute__((vector_size(LANES_AT_ONCE * sizeof(float)), may_alias));
typedef int32_t words __attribute__((vector_size(LANES_AT_ONCE * sizeof(int32_t)), may_alias));
typedef uint32_t loose_words __attribute__((vector_size(sizeof(words)), aligned(1), may_alias));

// In vectors, because for a simple shader this is most of the work.
void rw_quantize(const rw_packet *packet, uint32_t lanes, rw_pixel *pixels) {
    const bool is_little = G_BYTE_ORDER == G_LITTLE_ENDIAN;
    for (uint32_t lane = 0; lane < lanes; lane += LANES_AT_ONCE) {
        words is_kept = ~*(const words *)&packet->outputs[RW_IR_DISCARDED][lane];
        loose_words packed = (loose_words){0} + (is_little ? 0xFF000000 : 0xFF);
        for (uint32_t channel = RW_IR_RED; channel < RW_IR_ALPHA; channel++) {
            floats value = *(const floats *)&packet->outputs[channel][lane];
            floats within = (floats)((words)value & (value > 0) & (value < 1));
            words level = __builtin_convertvector(within * UINT8_MAX + 0.5F, words) |
                          ((value >= 1) & UINT8_MAX);
            packed |= (loose_words)(level & is_kept)
                      << 8 * (is_little ? channel : RW_IR_ALPHA - channel);
        }
        *(loose_words *)&pixels[lane] = packed;
    }
}

static uint8_t to_byte(float value) {
    return (uint8_t)((value > 0 ? MIN(value, 1) : 0) * UINT8_MAX + 0.5F);
}

void rw_quantize_texels(const rw_texel *texels, size_t count, rw_pixel *pixels) {
    for (size_t i = 0; i < count; i++) {
        pixels[i] = (rw_pixel){to_byte(texels[i].channels[RW_IR_RED]),
                               to_byte(texels[i].channels[RW_IR_GREEN]),
                               to_byte(texels[i].channels[RW_IR_BLUE]), UINT8_MAX};
    }
}

// A half has 13 bits less of fraction, and ends at 65504.
static float round_to_half(rw_word value) {
    if (!(fabsf(value.f) < 65520)) {
        return value.f * INFINITY;
    }
    value.u = (value.u + 0xFFF + (value.u >> 13 & 1)) & ~0x1FFFU;
    return value.f;
}

// Four lanes that are all kept as they are, which is the usual case, turned from rows into columns.
static bool keep_four(const rw_packet *packet, uint32_t first, rw_texel *texels) {
    const rw_word *discarded = &packet->outputs[RW_IR_DISCARDED][first];
    if (discarded[0].u | discarded[1].u | discarded[2].u | discarded[3].u) {
        return false;
    }
    loose_words rows[LANES_AT_ONCE];
    for (uint32_t channel = RW_IR_RED; channel <= RW_IR_ALPHA; channel++) {
        rows[channel] = *(const loose_words *)&packet->outputs[channel][first];
    }
    loose_words front = __builtin_shufflevector(rows[0], rows[1], 0, 4, 1, 5);
    loose_words back = __builtin_shufflevector(rows[2], rows[3], 0, 4, 1, 5);
    *(loose_words *)&texels[0] = __builtin_shufflevector(front, back, 0, 1, 4, 5);
    *(loose_words *)&texels[1] = __builtin_shufflevector(front, back, 2, 3, 6, 7);
    front = __builtin_shufflevector(rows[0], rows[1], 2, 6, 3, 7);
    back = __builtin_shufflevector(rows[2], rows[3], 2, 6, 3, 7);
    *(loose_words *)&texels[2] = __builtin_shufflevector(front, back, 0, 1, 4, 5);
    *(loose_words *)&texels[3] = __builtin_shufflevector(front, back, 2, 3, 6, 7);
    return true;
}

void rw_keep_floats(const rw_packet *packet, uint32_t first, uint32_t count,
                    const rw_canvas *canvas, size_t at) {
    uint32_t lane = first;
    while (canvas->precision == RW_PRECISION_FLOAT && lane + LANES_AT_ONCE <= first + count &&
           keep_four(packet, lane, canvas->texels + at)) {
        lane += LANES_AT_ONCE;
        at += LANES_AT_ONCE;
    }
    for (; lane < first + count; lane++, at++) {
        rw_texel texel = {{packet->outputs[RW_IR_RED][lane].f, packet->outputs[RW_IR_GREEN][lane].f,
                           packet->outputs[RW_IR_BLUE][lane].f,
                           packet->outputs[RW_IR_ALPHA][lane].f}};
        for (uint32_t channel = RW_IR_RED;
             canvas->precision != RW_PRECISION_FLOAT && channel <= RW_IR_ALPHA; channel++) {
            rw_word value = packet->outputs[channel][lane];
            texel.channels[channel] = canvas->precision == RW_PRECISION_HALF
                                          ? round_to_half(value)
                                          : (float)to_byte(value.f) / UINT8_MAX;
        }
        canvas->texels[at] = packet->outputs[RW_IR_DISCARDED][lane].u ? canvas->earlier[at] : texel;
    }
}

static float decode_srgb(float value) {
    return value <= 0.04045F ? value / 12.92F : powf((value + 0.055F) / 1.055F, 2.4F);
}

static float encode_srgb(float light) {
    return light <= 0.0031308F ? light * 12.92F : 1.055F * powf(light, 1 / 2.4F) - 0.055F;
}

void rw_add_light(rw_light_sum *sum, const rw_packet *packet, uint32_t lanes) {
    for (uint32_t channel = RW_IR_RED; channel < RW_IR_ALPHA; channel++) {
        for (uint32_t lane = 0; lane < lanes; lane++) {
            float value = packet->outputs[channel][lane].f;
            if (value > 0 && !packet->outputs[RW_IR_DISCARDED][lane].u) {
                sum->channels[channel][lane] += value < 1 ? decode_srgb(value) : 1;
            }
        }
    }
}

void rw_mean_light(const rw_light_sum *sum, uint32_t samples, uint32_t lanes, rw_packet *packet) {
    for (uint32_t lane = 0; lane < lanes; lane++) {
        for (uint32_t channel = RW_IR_RED; channel < RW_IR_ALPHA; channel++) {
            packet->outputs[channel][lane].f =
                encode_srgb((float)(sum->channels[channel][lane] / samples));
        }
        packet->outputs[RW_IR_DISCARDED][lane].u = 0;
    }
}
