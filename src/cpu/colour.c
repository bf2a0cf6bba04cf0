#include "cpu/colour.h"

#include "cpu/simd.h"

#include <math.h>

// In vectors, because for a simple shader this is most of the work.
void rw_quantize(const rw_packet *packet, uint32_t lanes, bool keeps_alpha, rw_pixel *pixels) {
    const bool is_little = G_BYTE_ORDER == G_LITTLE_ENDIAN;
    for (uint32_t lane = 0; lane < lanes; lane += RW_SIMD_LANES) {
        rw_int4 is_kept = ~*(const rw_int4 *)&packet->outputs[RW_IR_DISCARDED][lane];
        rw_unaligned_uint4 packed =
            (rw_unaligned_uint4){0} + (keeps_alpha ? 0 : GUINT32_TO_BE(UINT8_MAX));
        for (uint32_t channel = RW_IR_RED; channel < (uint32_t)RW_IR_ALPHA + keeps_alpha;
             channel++) {
            rw_float4 value = *(const rw_float4 *)&packet->outputs[channel][lane];
            rw_float4 within = (rw_float4)((rw_int4)value & (value > 0) & (value < 1));
            rw_int4 level = __builtin_convertvector(within * UINT8_MAX + 0.5F, rw_int4) |
                            ((value >= 1) & UINT8_MAX);
            packed |= (rw_unaligned_uint4)(level & is_kept)
                      << 8 * (is_little ? channel : RW_IR_ALPHA - channel);
        }
        *(rw_unaligned_uint4 *)&pixels[lane] = packed;
    }
}

static float within_unit(float value) {
    return value > 0 ? MIN(value, 1) : 0;
}

static rw_colour finish_texel(rw_texel texel, rw_finish finish) {
    float *channels = texel.channels;
    for (uint32_t i = RW_IR_RED; finish.values != RW_VALUES_UNCLAMPED && i <= RW_IR_ALPHA; i++) {
        channels[i] = within_unit(channels[i]);
    }
    return (rw_colour){channels[RW_IR_RED], channels[RW_IR_GREEN], channels[RW_IR_BLUE],
                       finish.keeps_alpha ? channels[RW_IR_ALPHA] : 1};
}

static rw_texel texel_of(const rw_packet *packet, uint32_t lane) {
    return (rw_texel){{packet->outputs[RW_IR_RED][lane].f, packet->outputs[RW_IR_GREEN][lane].f,
                       packet->outputs[RW_IR_BLUE][lane].f, packet->outputs[RW_IR_ALPHA][lane].f}};
}

rw_colour rw_finish_lane(const rw_packet *packet, uint32_t lane, rw_finish finish) {
    return finish_texel(
        packet->outputs[RW_IR_DISCARDED][lane].u ? (rw_texel){0} : texel_of(packet, lane), finish);
}

void rw_finish_texels(const rw_texel *texels, size_t count, rw_finish finish, rw_word *words) {
    rw_rows row = rw_rows_in(words, finish.values, 0, 1);
    for (size_t i = 0; i < count; i++) {
        rw_colour colour = finish_texel(texels[i], finish);
        if (finish.values == RW_VALUES_BYTES) {
            row.pixels[i] = rw_pixel_of_colour(colour);
        } else {
            row.colours[i] = colour;
        }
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
    rw_unaligned_uint4 rows[RW_SIMD_LANES];
    for (uint32_t channel = RW_IR_RED; channel <= RW_IR_ALPHA; channel++) {
        rows[channel] = *(const rw_unaligned_uint4 *)&packet->outputs[channel][first];
    }
    rw_unaligned_uint4 front = __builtin_shufflevector(rows[0], rows[1], 0, 4, 1, 5);
    rw_unaligned_uint4 back = __builtin_shufflevector(rows[2], rows[3], 0, 4, 1, 5);
    *(rw_unaligned_uint4 *)&texels[0] = __builtin_shufflevector(front, back, 0, 1, 4, 5);
    *(rw_unaligned_uint4 *)&texels[1] = __builtin_shufflevector(front, back, 2, 3, 6, 7);
    front = __builtin_shufflevector(rows[0], rows[1], 2, 6, 3, 7);
    back = __builtin_shufflevector(rows[2], rows[3], 2, 6, 3, 7);
    *(rw_unaligned_uint4 *)&texels[2] = __builtin_shufflevector(front, back, 0, 1, 4, 5);
    *(rw_unaligned_uint4 *)&texels[3] = __builtin_shufflevector(front, back, 2, 3, 6, 7);
    return true;
}

void rw_keep_floats(const rw_packet *packet, uint32_t first, uint32_t count,
                    const rw_canvas *canvas, size_t at) {
    uint32_t lane = first;
    while (canvas->precision == RW_PRECISION_FLOAT && lane + RW_SIMD_LANES <= first + count &&
           keep_four(packet, lane, canvas->texels + at)) {
        lane += RW_SIMD_LANES;
        at += RW_SIMD_LANES;
    }
    for (; lane < first + count; lane++, at++) {
        rw_texel texel = texel_of(packet, lane);
        for (uint32_t channel = RW_IR_RED;
             canvas->precision != RW_PRECISION_FLOAT && channel <= RW_IR_ALPHA; channel++) {
            rw_word value = packet->outputs[channel][lane];
            texel.channels[channel] = canvas->precision == RW_PRECISION_HALF
                                          ? round_to_half(value)
                                          : (float)rw_byte_of(value.f) / UINT8_MAX;
        }
        canvas->texels[at] = packet->outputs[RW_IR_DISCARDED][lane].u ? canvas->earlier[at] : texel;
    }
}
