// Writes sin, exp2 and the rest as polynomials, since a library call would spill every register.
// The coefficients are minimax fits, lowest power first. A NaN passes through all of them.
#include "ir/builder.h"
#include "ir/passes/passes.h"

#include <float.h>
#include <math.h>

#define FLOAT(value) rw_ir_float(builder, (float)(value))
#define INT(value) rw_ir_int(builder, value)
#define POLYNOMIAL(x, ...)                                                                         \
    polynomial(builder, x, (const float[]){__VA_ARGS__},                                           \
               sizeof((float[]){__VA_ARGS__}) / sizeof(float))

// Adding this rounds a float to a whole number, and leaves that in the low bits of the sum.
#define ROUNDER 0x1.8p23F

enum {
    FRACTION_BITS = 23,
    EXPONENT_BIAS = 127,
    SIGN_BIT = 31
};

static rw_ir_node *polynomial(rw_ir_builder *builder, rw_ir_node *x, const float *coefficients,
                              size_t count) {
    rw_ir_node *sum = FLOAT(coefficients[count - 1]);
    for (size_t i = count - 1; i-- > 0;) {
        sum = RW_IR(builder, FMA, sum, x, FLOAT(coefficients[i]));
    }
    return sum;
}

// Unlike FMIN and FMAX these give their second operand if either is a NaN, as one instruction does.
static rw_ir_node *lesser(rw_ir_builder *builder, rw_ir_node *a, rw_ir_node *b) {
    return RW_IR(builder, SELECT, RW_IR(builder, FLT, a, b), a, b);
}
static rw_ir_node *greater(rw_ir_builder *builder, rw_ir_node *a, rw_ir_node *b) {
    return RW_IR(builder, SELECT, RW_IR(builder, FLT, b, a), a, b);
}

// With x = n pi + r, both are a polynomial in r, negated for an odd n. The sine and cosine of one
// angle share everything up to that. Pi is taken off in parts, the first so short that its product
// with n is exact without fusing.
static rw_ir_node *expand_wave(rw_ir_builder *builder, rw_ir_op op, rw_ir_node *x) {
    const float pi_high = 3.140625F;
    const float pi_low = (float)(G_PI - pi_high);
    rw_ir_node *rounded = RW_IR(builder, FMA, x, FLOAT(1 / G_PI), FLOAT(ROUNDER));
    rw_ir_node *n = RW_IR(builder, FSUB, rounded, FLOAT(ROUNDER));
    rw_ir_node *r =
        RW_IR(builder, FMA, n, FLOAT(-pi_low), RW_IR(builder, FMA, n, FLOAT(-pi_high), x));
    // Keeps the result within 1 for angles too large to reduce.
    r = lesser(builder, FLOAT(1.575), greater(builder, FLOAT(-1.575), r));
    rw_ir_node *square = RW_IR(builder, FMUL, r, r);
    rw_ir_node *cube = RW_IR(builder, FMUL, square, r);
    // The sine's last coefficient is a little low, so that rounding never takes it above 1.
    rw_ir_node *wave = op == RW_OP_COS ? POLYNOMIAL(square, 1, -0.499999315F, 0.0416639484F,
                                                    -0.00138556038F, 2.31865979e-05F)
                                       : RW_IR(builder, FMA, cube,
                                               POLYNOMIAL(square, -0.166666567F, 0.00833301246F,
                                                          -0.000198062742F, 2.59879721e-06F),
                                               r);
    rw_ir_node *sign = RW_IR(builder, SHL, RW_IR(builder, TO_BITS, rounded), INT(SIGN_BIT));
    return RW_IR(builder, FROM_BITS, RW_IR(builder, XOR, RW_IR(builder, TO_BITS, wave), sign));
}

static rw_ir_node *exp2_of_fraction(rw_ir_builder *builder, rw_ir_node *fraction) {
    return POLYNOMIAL(fraction, 1, 0.693151295F, 0.240164444F, 0.0557999127F, 0.00901703071F,
                      0.00186713005F);
}

// Exact for whole numbers. At the ends of the range the power of two is zero and infinity.
static rw_ir_node *expand_exp2(rw_ir_builder *builder, rw_ir_node *x) {
    x = lesser(builder, FLOAT(EXPONENT_BIAS + 1), greater(builder, FLOAT(-EXPONENT_BIAS), x));
    rw_ir_node *whole = RW_IR(builder, FLOOR, x);
    rw_ir_node *exponent =
        RW_IR(builder, TO_BITS, RW_IR(builder, FADD, whole, FLOAT(ROUNDER + EXPONENT_BIAS)));
    rw_ir_node *power =
        RW_IR(builder, FROM_BITS, RW_IR(builder, SHL, exponent, INT(FRACTION_BITS)));
    return RW_IR(builder, FMUL, exp2_of_fraction(builder, RW_IR(builder, FSUB, x, whole)), power);
}

// With x = 2^n (1 + f) and 1 + f within a factor of root two of 1. Exact for powers of two.
static rw_ir_node *expand_log2(rw_ir_builder *builder, rw_ir_node *x) {
    const rw_word root_half = {.f = (float)(G_SQRT2 / 2)};
    rw_ir_node *bits = RW_IR(builder, SUB, RW_IR(builder, TO_BITS, x), INT(root_half.u));
    rw_ir_node *n = RW_IR(builder, STOF, RW_IR(builder, SSHR, bits, INT(FRACTION_BITS)));
    rw_ir_node *near_one = RW_IR(
        builder, ADD, RW_IR(builder, AND, bits, INT((1U << FRACTION_BITS) - 1)), INT(root_half.u));
    rw_ir_node *f = RW_IR(builder, FSUB, RW_IR(builder, FROM_BITS, near_one), FLOAT(1));
    rw_ir_node *slope = POLYNOMIAL(f, 1.4426949F, -0.721352458F, 0.480931163F, -0.360263467F,
                                   0.28686887F, -0.248322815F, 0.235709623F, -0.149733216F);
    rw_ir_node *edge =
        RW_IR(builder, SELECT, RW_IR(builder, FLT, x, FLOAT(0)), FLOAT(NAN), FLOAT(-INFINITY));
    n = RW_IR(builder, SELECT, RW_IR(builder, FLT, x, FLOAT(INFINITY)), n, x);
    n = RW_IR(builder, SELECT, RW_IR(builder, FLT, x, FLOAT(FLT_MIN)), edge, n);
    return RW_IR(builder, FMA, slope, f, n);
}

// `angle`, or `about` less the angle if `mirrored`.
static rw_ir_node *mirror(rw_ir_builder *builder, rw_ir_node *mirrored, double about,
                          rw_ir_node *angle) {
    return RW_IR(builder, SELECT, mirrored, RW_IR(builder, FSUB, FLOAT(about), angle), angle);
}

// The angle in the first eighth of the circle, mirrored into place.
static rw_ir_node *expand_atan2(rw_ir_builder *builder, rw_ir_node *y, rw_ir_node *x) {
    rw_ir_node *across = RW_IR(builder, FABS, x);
    rw_ir_node *up = RW_IR(builder, FABS, y);
    rw_ir_node *longer = greater(builder, FLOAT(FLT_MIN), greater(builder, up, across));
    rw_ir_node *slope = RW_IR(builder, FDIV, lesser(builder, across, up), longer);
    rw_ir_node *series =
        POLYNOMIAL(RW_IR(builder, FMUL, slope, slope), 1, -0.33325395F, 0.198618561F, -0.133988023F,
                   0.0821678117F, -0.0355199277F, 0.00737402076F);
    rw_ir_node *angle = RW_IR(builder, FMUL, slope, series);
    angle = mirror(builder, RW_IR(builder, FLT, across, up), G_PI / 2, angle);
    angle = mirror(builder, RW_IR(builder, FLT, x, FLOAT(0)), G_PI, angle);
    return mirror(builder, RW_IR(builder, FLT, y, FLOAT(0)), 0, angle);
}

static rw_ir_node *expand_acos(rw_ir_builder *builder, rw_ir_node *x) {
    rw_ir_node *size = RW_IR(builder, FABS, x);
    rw_ir_node *root = RW_IR(builder, SQRT, RW_IR(builder, FSUB, FLOAT(1), size));
    rw_ir_node *series = POLYNOMIAL(size, (float)(G_PI / 2), -0.21459423F, 0.0888658762F,
                                    -0.0493161678F, 0.0279867649F, -0.0122030126F, 0.00267941621F);
    return mirror(builder, RW_IR(builder, FLT, x, FLOAT(0)), G_PI,
                  RW_IR(builder, FMUL, root, series));
}

static rw_ir_node *expand(rw_ir_builder *builder, const rw_ir_node *node) {
    rw_ir_node *x = rw_ir_operand(node, 0);
    switch (node->op) {
    case RW_OP_FRACT:
        return RW_IR(builder, FSUB, x, RW_IR(builder, FLOOR, x));
    case RW_OP_RSQRT:
        return RW_IR(builder, FDIV, FLOAT(1), RW_IR(builder, SQRT, x));
    case RW_OP_SIN:
    case RW_OP_COS:
        return expand_wave(builder, node->op, x);
    case RW_OP_EXP2:
        return expand_exp2(builder, x);
    case RW_OP_LOG2:
        return expand_log2(builder, x);
    case RW_OP_POW:
        return expand_exp2(builder,
                           RW_IR(builder, FMUL, expand_log2(builder, x), rw_ir_operand(node, 1)));
    default:
        return NULL;
    }
}

static rw_ir_node *exp2_for_avx512(rw_ir_builder *builder, rw_ir_node *x) {
    return RW_IR(builder, SCALE, exp2_of_fraction(builder, RW_IR(builder, REDUCE, x)), x);
}

static rw_ir_node *log2_for_avx512(rw_ir_builder *builder, rw_ir_node *x) {
    rw_ir_node *near_one = RW_IR(builder, MANTISSA, x);
    rw_ir_node *n =
        RW_IR(builder, FSUB, RW_IR(builder, EXPONENT, x), RW_IR(builder, EXPONENT, near_one));
    rw_ir_node *f = RW_IR(builder, FSUB, near_one, FLOAT(1));
    return RW_IR(builder, FMA,
                 POLYNOMIAL(f, 1.44269526F, -0.72135061F, 0.480846852F, -0.360338926F, 0.290097594F,
                            -0.250628233F, 0.203879774F, -0.095882386F),
                 f, n);
}

static rw_ir_node *expand_for_avx512(rw_ir_builder *builder, const rw_ir_node *node) {
    rw_ir_node *x = rw_ir_operand(node, 0);
    rw_ir_node *y = RW_LAST(node->operands);
    switch (node->op) {
    case RW_OP_FMIN:
        return rw_ir_is_literal(y) ? NULL : RW_IR(builder, LEAST, x, y);
    case RW_OP_FMAX:
        return rw_ir_is_literal(y) ? NULL : RW_IR(builder, GREATEST, x, y);
    case RW_OP_EXP2:
        return exp2_for_avx512(builder, x);
    case RW_OP_LOG2:
        return log2_for_avx512(builder, x);
    case RW_OP_POW:
        return exp2_for_avx512(builder, RW_IR(builder, FMUL, log2_for_avx512(builder, x), y));
    default:
        return NULL;
    }
}

// No machine has these, and Vulkan allows its own to be 4,096 ULP out.
static rw_ir_node *expand_angle(rw_ir_builder *builder, const rw_ir_node *node) {
    if (node->op == RW_OP_ATAN2) {
        return expand_atan2(builder, rw_ir_operand(node, 0), rw_ir_operand(node, 1));
    }
    return node->op == RW_OP_ACOS ? expand_acos(builder, rw_ir_operand(node, 0)) : NULL;
}

typedef rw_ir_node *expansion(rw_ir_builder *builder, const rw_ir_node *node);

static bool expand_function(rw_ir_module *module, rw_ir_function *function, expansion *rule) {
    bool changed = false;
    RW_IR_EACH_WITHIN (node, function->body) {
        rw_ir_refresh(node);
        rw_ir_builder builder = rw_ir_builder_before(module, node);
        rw_ir_node *expanded = rw_ir_is_pure(node) ? rule(&builder, node) : NULL;
        if (expanded) {
            rw_ir_replace(node, expanded);
            changed = true;
        }
    }
    return changed;
}

static bool expand_module(rw_ir_module *module, expansion *rule) {
    bool changed = module->setup && expand_function(module, module->setup, rule);
    RW_EACH (function, module->functions) {
        changed |= expand_function(module, function, rule);
    }
    return changed;
}

bool rw_ir_expand_angles(rw_ir_module *module) {
    return expand_module(module, expand_angle);
}

bool rw_ir_expand_math(rw_ir_module *module) {
    return expand_module(module, expand);
}

bool rw_ir_use_avx512(rw_ir_module *module) {
    return expand_module(module, expand_for_avx512);
}
