#include "cpu/average.h"

#include "base/float_mode.h"
#include "base/srgb.h"
#include "cpu/colour.h"

#include <math.h>

static rw_float4 choose(rw_int4 holds, rw_float4 yes, rw_float4 no) {
    return (rw_float4)((holds & (rw_int4)yes) | (~holds & (rw_int4)no));
}

static rw_float4 within_unit(rw_float4 values) {
    const rw_float4 zero = {0};
    return choose(values >= 1, zero + 1, choose(values > 0, values, zero));
}

// From 0 to 1 the curve is a polynomial in a square root, right to a fifth of a 16-bit step. The C
// library's would take as long as a sample of a simple scene.
static rw_float4 decode_four(rw_float4 values, rw_values range) {
    static const float series[] = {0.0796856756F, -0.343172561F, 0.638214548F,
                                   -0.726983878F, 1.3139614F,    0.0383006586F};
    if (range == RW_VALUES_UNCLAMPED) {
        return (rw_float4){rw_decode_srgb(values[0]), rw_decode_srgb(values[1]),
                           rw_decode_srgb(values[2]), rw_decode_srgb(values[3])};
    }
    rw_float4 base = (values + 0.055F) * (1 / 1.055F);
    rw_float4 root = {sqrtf(base[0]), sqrtf(base[1]), sqrtf(base[2]), sqrtf(base[3])};
    rw_float4 sum = {0};
    for (size_t i = 0; i < G_N_ELEMENTS(series); i++) {
        sum = sum * root + series[i];
    }
    return choose(values <= 0.04045F, values * (1 / 12.92F), base * base * sum);
}

void rw_add_four_samples(rw_means *means, rw_float4 *outputs, size_t stride, rw_finish finish,
                         uint32_t sample, bool is_last) {
    const rw_float4 zero = {0};
    rw_int4 *is_discarded = (rw_int4 *)&outputs[RW_IR_DISCARDED * stride];
    rw_float4 *alpha = &outputs[RW_IR_ALPHA * stride];
    rw_float4 cover = zero + 1;
    if (finish.keeps_alpha) {
        cover = choose(*is_discarded, zero, within_unit(*alpha));
    }
    float count = (float)sample + 1;
    *means = sample ? *means : (rw_means){0};
    means->channels[RW_IR_ALPHA] += (cover - means->channels[RW_IR_ALPHA]) / count;
    rw_float4 share =
        (cover + RW_LEAST_WEIGHT) / ((means->channels[RW_IR_ALPHA] + RW_LEAST_WEIGHT) * count);
    for (uint32_t channel = RW_IR_RED; channel < RW_IR_ALPHA; channel++) {
        rw_float4 *output = &outputs[channel * stride];
        rw_float4 values =
            choose(*is_discarded, zero,
                   finish.values == RW_VALUES_UNCLAMPED ? *output : within_unit(*output));
        rw_float4 light = decode_four(values, finish.values);
        rw_float4 *mean = &means->channels[channel];
        // An infinite mean stays so, and does not become a NaN.
        *mean += choose(*mean * 0 == 0, (light - *mean) * share, zero);
        for (uint32_t i = 0; is_last && i < RW_SIMD_LANES; i++) {
            (*output)[i] = (*mean)[i] == light[i] ? values[i] : rw_encode_srgb((*mean)[i]);
        }
    }
    *alpha = means->channels[RW_IR_ALPHA];
    *is_discarded = (rw_int4){0};
}

void rw_add_sample(rw_means *means, rw_packet *packet, uint32_t lanes, rw_finish finish,
                   uint32_t sample, uint32_t samples) {
    for (uint32_t lane = 0; lane < lanes; lane += RW_SIMD_LANES) {
        rw_add_four_samples(&means[lane / RW_SIMD_LANES], (rw_float4 *)&packet->outputs[0][lane],
                            RW_MAX_LANES / RW_SIMD_LANES, finish, sample, sample + 1 == samples);
    }
}

static float blend_channel(float own, float other, float share) {
    return own == other
               ? own
               : rw_encode_srgb((1 - share) * rw_decode_srgb(own) + share * rw_decode_srgb(other));
}

static rw_colour blend(rw_colour own, rw_colour other, float share) {
    float own_weight = (1 - share) * (CLAMP(own.alpha, 0, 1) + RW_LEAST_WEIGHT);
    float weight = share * (CLAMP(other.alpha, 0, 1) + RW_LEAST_WEIGHT);
    weight /= weight + own_weight;
    return (rw_colour){
        blend_channel(own.red, other.red, weight), blend_channel(own.green, other.green, weight),
        blend_channel(own.blue, other.blue, weight), own.alpha + share * (other.alpha - own.alpha)};
}

void rw_rows_blend(rw_rows rows, rw_rows other, uint32_t width, double share) {
    RW_USE_DEFAULT_FLOATS();
    for (size_t i = 0; i < (size_t)rows.count * width; i++) {
        if (rows.colours) {
            rows.colours[i] = blend(rows.colours[i], other.colours[i], (float)share);
        } else {
            rw_colour mixed = blend(rw_colour_of_pixel(rows.pixels[i]),
                                    rw_colour_of_pixel(other.pixels[i]), (float)share);
            rw_finish_texels(&(rw_texel){{mixed.red, mixed.green, mixed.blue, mixed.alpha}}, 1,
                             (rw_finish){.keeps_alpha = true}, (rw_word *)&rows.pixels[i]);
        }
    }
}
