// The rules for operations on floats.
#include "ir/ranges/rules.h"

#include <float.h>

// Relative errors, which cover our polynomials and what Vulkan allows a GPU.
#define ERROR_OF_DIVISION 0x1p-20F
#define ERROR_OF_POWER 0x1p-14F
// Absolute errors. A wave's also grows with its angle, by the error of a division.
#define ERROR_OF_WAVE 0x1p-10F
#define ERROR_OF_ANGLE 0x1p-12F
#define ERROR_OF_LOGARITHM 0x1p-18F

static bool is_finite_number(rw_ir_bound bound) {
    return !bound.value && isfinite(bound.number.f);
}

static bool is_fixed_and_finite(rw_ir_range range) {
    return is_finite_number(range.low) && is_finite_number(range.high);
}

static rw_ir_bound is_endless(const rw_ir_ranger *ranger, rw_ir_range range) {
    return OP(FEQ, rw_ir_magnitude(ranger, range), FLOAT(INFINITY));
}

static rw_ir_bound has_zero(const rw_ir_ranger *ranger, rw_ir_range range) {
    return OP(AND, OP(FLE, range.low, FLOAT(0)), OP(FLE, FLOAT(0), range.high));
}

static rw_ir_bound either_nan(const rw_ir_ranger *ranger, rw_ir_range a, rw_ir_range b) {
    return OP(OR, a.may_be_nan, b.may_be_nan);
}

static rw_ir_range negated(const rw_ir_ranger *ranger, rw_ir_range a) {
    rw_ir_range result = {OP(FNEG, a.high), OP(FNEG, a.low), a.may_be_nan};
    result.low.raw = a.high.raw ? OP(FNEG, rw_ir_raw(a.high)).value : NULL;
    result.high.raw = a.low.raw ? OP(FNEG, rw_ir_raw(a.low)).value : NULL;
    return result;
}

static rw_ir_range absolute(const rw_ir_ranger *ranger, rw_ir_range a) {
    return (rw_ir_range){OP(FMAX, OP(FMAX, OP(FNEG, a.high), a.low), FLOAT(0)),
                         rw_ir_magnitude(ranger, a), a.may_be_nan};
}

static rw_ir_range rising(const rw_ir_ranger *ranger, rw_ir_op op, rw_ir_range a) {
    return (rw_ir_range){rw_ir_apply_to_bounds(ranger, op, (rw_ir_bound[]){a.low, NO, NO}),
                         rw_ir_apply_to_bounds(ranger, op, (rw_ir_bound[]){a.high, NO, NO}),
                         a.may_be_nan};
}

// Widens a range of numbers that are not negative by a share of each end.
static rw_ir_range stretched(const rw_ir_ranger *ranger, rw_ir_range a, float share) {
    return (rw_ir_range){OP(FMUL, OP(FMIN, a.low, FLOAT(FLT_MAX)), FLOAT(1 - share)),
                         OP(FMUL, a.high, FLOAT(1 + share)), a.may_be_nan};
}

// Opposite infinities can meet only in a sum that is endless both ways.
static rw_ir_range with_clashing_infinities(const rw_ir_ranger *ranger, rw_ir_range sum) {
    sum = rw_ir_settled_range(ranger, sum);
    rw_ir_bound may_clash =
        OP(AND, OP(FEQ, sum.low, FLOAT(-INFINITY)), OP(FEQ, sum.high, FLOAT(INFINITY)));
    return (rw_ir_range){sum.low, sum.high,
                         ranger->is_finite ? NO : OP(OR, sum.may_be_nan, may_clash)};
}

static rw_ir_bound end_of_sum(const rw_ir_ranger *ranger, rw_ir_bound a, rw_ir_bound b, float end) {
    bool is_at_end = (!a.value && a.number.f == end) || (!b.value && b.number.f == end);
    return is_at_end ? FLOAT(end) : OP(FADD, rw_ir_raw(a), rw_ir_raw(b));
}

static rw_ir_range sum(const rw_ir_ranger *ranger, rw_ir_range a, rw_ir_range b) {
    rw_ir_range total = {end_of_sum(ranger, a.low, b.low, -INFINITY),
                         end_of_sum(ranger, a.high, b.high, INFINITY), either_nan(ranger, a, b)};
    return is_fixed_and_finite(a) || is_fixed_and_finite(b)
               ? rw_ir_settled_range(ranger, total)
               : with_clashing_infinities(ranger, total);
}

// The least or the greatest of op(x, y, addend), over the corners of x and y.
static rw_ir_bound over_corners(const rw_ir_ranger *ranger, rw_ir_op op, rw_ir_op extreme,
                                rw_ir_range x, rw_ir_range y, rw_ir_bound addend) {
    rw_ir_bound best = {0};
    for (uint32_t corner = 0; corner < 4; corner++) {
        if ((corner & 1 && rw_ir_is_one_bound(x)) || (corner & 2 && rw_ir_is_one_bound(y))) {
            continue;
        }
        rw_ir_bound value =
            rw_ir_apply_to_bounds(ranger, op,
                                  (rw_ir_bound[]){corner & 1 ? x.high : x.low,
                                                  corner & 2 ? y.high : y.low, rw_ir_raw(addend)});
        best = corner ? rw_ir_apply_to_bounds(ranger, extreme, (rw_ir_bound[]){best, value, NO})
                      : value;
    }
    return best;
}

static rw_ir_range corners(const rw_ir_ranger *ranger, rw_ir_op op, rw_ir_range x, rw_ir_range y) {
    return (rw_ir_range){over_corners(ranger, op, RW_OP_FMIN, x, y, NO),
                         over_corners(ranger, op, RW_OP_FMAX, x, y, NO), either_nan(ranger, x, y)};
}

// 1 or -1 if a factor keeps to one side of zero, and otherwise 0.
typedef struct {
    int x, y;
    bool is_square;
} signs;

static int sign_of(const rw_ir_ranger *ranger, const rw_ir_node *value, rw_ir_range range) {
    if ((range.low.value || range.high.value) && ranger->limits_of) {
        range = ranger->limits_of(ranger, value);
    }
    if (!range.low.value && range.low.number.f >= 0) {
        return 1;
    }
    return !range.high.value && range.high.number.f <= 0 ? -1 : 0;
}

// One end of x y + addend. A factor of known sign says which end of the other gives it.
static rw_ir_bound end_of_product(const rw_ir_ranger *ranger, rw_ir_op op, int end, rw_ir_range x,
                                  rw_ir_range y, signs known, rw_ir_bound addend) {
    if (known.y) {
        x.low = x.high = end * known.y > 0 ? x.high : x.low;
    }
    if (known.x) {
        y.low = y.high = end * known.x > 0 ? y.high : y.low;
    }
    if (rw_ir_is_one_bound(x) && rw_ir_is_one_bound(y)) {
        return rw_ir_apply_to_bounds(
            ranger, op, (rw_ir_bound[]){rw_ir_raw(x.low), rw_ir_raw(y.low), rw_ir_raw(addend)});
    }
    return over_corners(ranger, op, end > 0 ? RW_OP_FMAX : RW_OP_FMIN, x, y, addend);
}

// x y + addend, rounded once, or with no addend just the product.
static rw_ir_range product(const rw_ir_ranger *ranger, rw_ir_range x, rw_ir_range y, signs known,
                           const rw_ir_range *addend) {
    rw_ir_op op = addend ? RW_OP_FMA : RW_OP_FMUL;
    rw_ir_range rest = addend ? *addend : (rw_ir_range){NO, NO, NO};
    rw_ir_bound may_be_nan = OP(OR, either_nan(ranger, x, y), rest.may_be_nan);
    if (known.is_square) {
        x = y = absolute(ranger, x);
        known.x = known.y = 1;
    } else if (!ranger->is_finite) {
        may_be_nan = OP(OR, may_be_nan,
                        OP(OR, OP(AND, has_zero(ranger, x), is_endless(ranger, y)),
                           OP(AND, has_zero(ranger, y), is_endless(ranger, x))));
    }
    if (addend && !ranger->is_finite) {
        rw_ir_bound is_infinite = OP(OR, is_endless(ranger, x), is_endless(ranger, y));
        may_be_nan = OP(OR, may_be_nan, OP(AND, is_infinite, is_endless(ranger, rest)));
    }
    rw_ir_range result = {end_of_product(ranger, op, -1, x, y, known, rest.low),
                          end_of_product(ranger, op, 1, x, y, known, rest.high), may_be_nan};
    if (known.x && known.y && !addend && !result.low.value && !result.high.value) {
        result = rw_ir_narrowed(ranger, result,
                                known.x == known.y ? rw_ir_range_between(0, INFINITY)
                                                   : rw_ir_range_between(-INFINITY, 0));
    }
    return rw_ir_settled_range(ranger, result);
}

// The first half of a mix is x + w x, or x + w (-x). With one such factor of at least -1, it rises
// with x.
static bool is_rest_of_mix(const rw_ir_ranger *ranger, const rw_ir_node *node, uint32_t place,
                           rw_ir_range weight) {
    if (node->op != RW_OP_FMA || !ranger->limits_of || !rw_ir_is_one_bound(weight)) {
        return false;
    }
    const rw_ir_node *x = rw_ir_operand(node, 1 - place);
    rw_ir_range limits = ranger->limits_of(ranger, rw_ir_operand(node, place));
    return x->op == RW_OP_FNEG
               ? rw_ir_operand(x, 0) == rw_ir_operand(node, 2) && limits.high.number.f <= 1
               : x == rw_ir_operand(node, 2) && limits.low.number.f >= -1;
}

static rw_ir_range range_of_product(const rw_ir_ranger *ranger, const rw_ir_node *node,
                                    const rw_ir_range *operands) {
    signs known = {sign_of(ranger, rw_ir_operand(node, 0), operands[0]),
                   sign_of(ranger, rw_ir_operand(node, 1), operands[1]),
                   rw_ir_operand(node, 0) == rw_ir_operand(node, 1)};
    for (uint32_t i = 0; i < 2; i++) {
        if (is_rest_of_mix(ranger, node, i, operands[i])) {
            rw_ir_range weight = rw_ir_operand(node, 1 - i)->op == RW_OP_FNEG
                                     ? negated(ranger, operands[i])
                                     : operands[i];
            return product(ranger, operands[2], weight, (signs){0, 1, false}, &operands[2]);
        }
    }
    return product(ranger, operands[0], operands[1], known,
                   node->op == RW_OP_FMA ? &operands[2] : NULL);
}

static rw_ir_range quotient(const rw_ir_ranger *ranger, rw_ir_range a, rw_ir_range b) {
    rw_ir_range result = corners(ranger, RW_OP_FDIV, a, b);
    result.low = OP(FMA, OP(FABS, result.low), FLOAT(-ERROR_OF_DIVISION), result.low);
    result.high = OP(FMA, OP(FABS, result.high), FLOAT(ERROR_OF_DIVISION), result.high);
    if (ranger->is_finite) {
        return rw_ir_settled_range(ranger, result);
    }
    rw_ir_bound is_wild =
        OP(OR, has_zero(ranger, b), OP(AND, is_endless(ranger, a), is_endless(ranger, b)));
    return rw_ir_chosen_range(ranger, is_wild, rw_ir_full_range(RW_IR_FLOAT),
                              rw_ir_settled_range(ranger, result));
}

// Where one operand is a NaN, the other is the result.
static rw_ir_range least(const rw_ir_ranger *ranger, rw_ir_range a, rw_ir_range b) {
    rw_ir_bound high = OP(SELECT, a.may_be_nan, b.high, OP(FMIN, a.high, b.high));
    return (rw_ir_range){OP(FMIN, a.low, b.low),
                         OP(SELECT, b.may_be_nan, OP(FMAX, high, a.high), high),
                         OP(AND, a.may_be_nan, b.may_be_nan)};
}

static rw_ir_range greatest(const rw_ir_ranger *ranger, rw_ir_range a, rw_ir_range b) {
    rw_ir_bound low = OP(SELECT, a.may_be_nan, b.low, OP(FMAX, a.low, b.low));
    return (rw_ir_range){OP(SELECT, b.may_be_nan, OP(FMIN, low, a.low), low),
                         OP(FMAX, a.high, b.high), OP(AND, a.may_be_nan, b.may_be_nan)};
}

// The part of a range on which roots and logarithms give numbers.
static rw_ir_range not_negative(const rw_ir_ranger *ranger, rw_ir_range a) {
    return (rw_ir_range){OP(FMAX, a.low, FLOAT(0)), OP(FMAX, a.high, FLOAT(0)),
                         OP(OR, a.may_be_nan, OP(FLT, a.low, FLOAT(0)))};
}

// A negative zero gives a negative infinity.
static rw_ir_range inverse_root(const rw_ir_ranger *ranger, rw_ir_range a) {
    rw_ir_range roots = rising(ranger, RW_OP_RSQRT, not_negative(ranger, a));
    return rw_ir_chosen_range(
        ranger, OP(FLT, a.low, FLOAT(FLT_MIN)), rw_ir_full_range(RW_IR_FLOAT),
        stretched(ranger, (rw_ir_range){roots.high, roots.low, a.may_be_nan}, ERROR_OF_DIVISION));
}

static rw_ir_range fraction(const rw_ir_ranger *ranger, rw_ir_range a) {
    rw_ir_bound whole = OP(FLOOR, a.low);
    rw_ir_bound is_within_one = OP(FLT, OP(FSUB, OP(FLOOR, a.high), whole), FLOAT(1));
    return (rw_ir_range){OP(SELECT, is_within_one, OP(FSUB, a.low, whole), FLOAT(0)),
                         OP(SELECT, is_within_one, OP(FSUB, a.high, whole), FLOAT(1)),
                         OP(OR, a.may_be_nan, is_endless(ranger, a))};
}

// By Taylor's formula about the middle.
static rw_ir_range wave(const rw_ir_ranger *ranger, rw_ir_op op, rw_ir_range a) {
    rw_ir_bound middle = OP(FMA, a.low, FLOAT(0.5), OP(FMUL, a.high, FLOAT(0.5)));
    rw_ir_bound sine = OP(SIN, middle);
    rw_ir_bound cosine = OP(COS, middle);
    rw_ir_bound error =
        OP(FMA, rw_ir_magnitude(ranger, a), FLOAT(ERROR_OF_DIVISION), FLOAT(ERROR_OF_WAVE));
    rw_ir_bound reach = OP(FMUL, OP(FSUB, a.high, a.low), FLOAT(0.5));
    rw_ir_bound slope = OP(FADD, OP(FABS, op == RW_OP_SIN ? cosine : sine), error);
    rw_ir_bound change =
        OP(FMA, reach, OP(FMIN, OP(FMA, reach, FLOAT(0.5), slope), FLOAT(1)), error);
    rw_ir_bound centre = op == RW_OP_SIN ? sine : cosine;
    rw_ir_range near = {centre, centre, OP(OR, a.may_be_nan, is_endless(ranger, a))};
    return rw_ir_narrowed(ranger, rw_ir_widened(ranger, near, change),
                          rw_ir_range_between(-1 - ERROR_OF_WAVE, 1 + ERROR_OF_WAVE));
}

// Near the ends of the exponent's range, a polynomial may reach zero or infinity a little early.
static rw_ir_range power_of_two(const rw_ir_ranger *ranger, rw_ir_range a) {
    rw_ir_range powers = stretched(ranger, rising(ranger, RW_OP_EXP2, a), ERROR_OF_POWER);
    return (rw_ir_range){OP(FMAX, OP(FSUB, powers.low, FLOAT(4 * FLT_MIN)), FLOAT(0)),
                         OP(FADD, powers.high, FLOAT(4 * FLT_MIN)), a.may_be_nan};
}

static rw_ir_range logarithm(const rw_ir_ranger *ranger, rw_ir_range a) {
    a = not_negative(ranger, a);
    a.low = OP(SELECT, OP(FLT, a.low, FLOAT(FLT_MIN)), FLOAT(0), OP(FMIN, a.low, FLOAT(FLT_MAX)));
    a.high = OP(FMAX, a.high, FLOAT(FLT_MIN));
    rw_ir_range result = rising(ranger, RW_OP_LOG2, a);
    result.low = OP(FMA, OP(FABS, result.low), FLOAT(-ERROR_OF_LOGARITHM), result.low);
    result.high = OP(FMA, OP(FABS, result.high), FLOAT(ERROR_OF_LOGARITHM), result.high);
    return rw_ir_widened(ranger, result, FLOAT(ERROR_OF_LOGARITHM));
}

// The steps on the way may be infinite even if the power is not.
static rw_ir_range power(const rw_ir_ranger *outer, rw_ir_range base, rw_ir_range exponent) {
    const rw_ir_ranger *ranger = &(rw_ir_ranger){.builder = outer->builder};
    return power_of_two(ranger,
                        product(ranger, logarithm(ranger, base), exponent, (signs){0}, NULL));
}

static rw_ir_range arc_cosine(const rw_ir_ranger *ranger, rw_ir_range a) {
    rw_ir_range angles = {OP(ACOS, OP(FMAX, OP(FMIN, a.high, FLOAT(1)), FLOAT(-1))),
                          OP(ACOS, OP(FMIN, OP(FMAX, a.low, FLOAT(-1)), FLOAT(1))),
                          OP(OR, a.may_be_nan, OP(FLT, FLOAT(1), rw_ir_magnitude(ranger, a)))};
    return rw_ir_widened(ranger, angles, FLOAT(ERROR_OF_ANGLE));
}

// Away from the cut and the origin, the extremes are at the corners.
static rw_ir_range arc_tangent(const rw_ir_ranger *ranger, rw_ir_range y, rw_ir_range x) {
    const float tiny = 0x1p-100F;
    rw_ir_bound is_wild =
        OP(OR, either_nan(ranger, x, y), OP(OR, is_endless(ranger, x), is_endless(ranger, y)));
    rw_ir_bound meets_cut = OP(AND, has_zero(ranger, rw_ir_widened(ranger, y, FLOAT(tiny))),
                               OP(FLE, x.low, FLOAT(tiny)));
    rw_ir_range all = {FLOAT(-G_PI), FLOAT(G_PI), is_wild};
    rw_ir_range some = corners(ranger, RW_OP_ATAN2, y, x);
    return rw_ir_widened(ranger, rw_ir_chosen_range(ranger, OP(OR, is_wild, meets_cut), all, some),
                         FLOAT(ERROR_OF_ANGLE));
}

static rw_ir_range apply_rule(const rw_ir_ranger *ranger, const rw_ir_node *node,
                              const rw_ir_range *operands) {
    rw_ir_range a = operands[0];
    rw_ir_range b = operands[1];
    switch (node->op) {
    case RW_OP_FADD:
        return sum(ranger, a, b);
    case RW_OP_FSUB:
        return sum(ranger, a, negated(ranger, b));
    case RW_OP_FMUL:
    case RW_OP_FMA:
        return range_of_product(ranger, node, operands);
    case RW_OP_FDIV:
        return quotient(ranger, a, b);
    case RW_OP_FNEG:
        return negated(ranger, a);
    case RW_OP_FABS:
        return absolute(ranger, a);
    case RW_OP_FMIN:
        return least(ranger, a, b);
    case RW_OP_FMAX:
        return greatest(ranger, a, b);
    case RW_OP_SQRT:
        return stretched(ranger, rising(ranger, RW_OP_SQRT, not_negative(ranger, a)),
                         ERROR_OF_DIVISION);
    case RW_OP_RSQRT:
        return inverse_root(ranger, a);
    case RW_OP_FLOOR:
    case RW_OP_CEIL:
    case RW_OP_TRUNC:
    case RW_OP_ROUND:
        return rising(ranger, node->op, a);
    case RW_OP_FRACT:
        return fraction(ranger, a);
    case RW_OP_SIN:
    case RW_OP_COS:
        return wave(ranger, node->op, a);
    case RW_OP_ACOS:
        return arc_cosine(ranger, a);
    case RW_OP_ATAN2:
        return arc_tangent(ranger, a, b);
    case RW_OP_EXP2:
        return power_of_two(ranger, a);
    case RW_OP_LOG2:
        return logarithm(ranger, a);
    case RW_OP_POW:
        return power(ranger, a, b);
    default:
        return rw_ir_full_range(RW_IR_FLOAT);
    }
}

rw_ir_range rw_ir_range_of_float(const rw_ir_ranger *ranger, const rw_ir_node *node,
                                 const rw_ir_range *operands) {
    rw_ir_range range = apply_rule(ranger, node, operands);
    range.may_be_nan = ranger->is_finite ? NO : range.may_be_nan;
    return rw_ir_with_flushing(range);
}
