// Tighter ranges for the built-in functions whose parts use one value several times.
#include "ir/idioms.h"
#include "ir/ranges/rules.h"

#include <float.h>

// Of the few operations of such a function together, relative to its arguments.
#define ROUNDING 0x1p-21F

static rw_ir_range range_of_term(const rw_ir_ranger *ranger, rw_ir_term term) {
    return term.value ? rw_ir_range_of(ranger, term.value)
                      : rw_ir_range_between(term.number, term.number);
}

static rw_ir_bound within_unit(const rw_ir_ranger *ranger, rw_ir_bound share) {
    return OP(FMIN, OP(FMAX, share, FLOAT(0)), FLOAT(1));
}

static rw_ir_bound between(const rw_ir_ranger *ranger, rw_ir_bound x, rw_ir_bound y,
                           rw_ir_bound share) {
    return OP(FMA, share, y, OP(FMA, OP(FNEG, share), x, x));
}

// For a share from 0 to 1 it rises with x and y, and is linear in the share. Ends that come out as
// NaN, or that overflow, narrow nothing.
static rw_ir_range range_of_mix(const rw_ir_ranger *ranger, rw_ir_range x, rw_ir_range y,
                                rw_ir_range share) {
    rw_ir_bound first = within_unit(ranger, share.low);
    rw_ir_bound last = within_unit(ranger, share.high);
    rw_ir_range inside = {
        OP(FMIN, between(ranger, x.low, y.low, first), between(ranger, x.low, y.low, last)),
        OP(FMAX, between(ranger, x.high, y.high, first), between(ranger, x.high, y.high, last)),
        NO};
    rw_ir_bound beyond = OP(FMAX, OP(FSUB, first, share.low), OP(FSUB, share.high, last));
    rw_ir_bound size = OP(FADD, rw_ir_magnitude(ranger, x), rw_ir_magnitude(ranger, y));
    rw_ir_bound error = OP(FMA, OP(FMAX, beyond, FLOAT(0)), FLOAT(1 + ROUNDING), FLOAT(ROUNDING));
    rw_ir_bound margin = OP(FMA, OP(FADD, size, size), OP(FMUL, error, FLOAT(0.5)), FLOAT(FLT_MIN));
    return rw_ir_widened(ranger, inside, margin);
}

static rw_ir_range range_of_mod(const rw_ir_ranger *ranger, rw_ir_range x, rw_ir_term divisor) {
    if (!divisor.value && divisor.number == 1) {
        return rw_ir_range_between(0, 1);
    }
    rw_ir_range y = range_of_term(ranger, divisor);
    rw_ir_bound size = OP(FADD, rw_ir_magnitude(ranger, x), rw_ir_magnitude(ranger, y));
    // A quotient that overflows leaves an infinity.
    rw_ir_bound nearest = OP(FMAX, OP(FMAX, y.low, OP(FNEG, y.high)), FLOAT(0));
    rw_ir_bound is_safe = OP(FLT, size, OP(FMUL, OP(FMIN, nearest, FLOAT(1)), FLOAT(0x1p100)));
    rw_ir_bound margin =
        OP(SELECT, is_safe, OP(FMA, size, FLOAT(4 * ROUNDING), FLOAT(FLT_MIN)), FLOAT(INFINITY));
    return rw_ir_widened(ranger, rw_ir_hull(ranger, y, rw_ir_range_between(0, 0)), margin);
}

static rw_ir_bound ease(const rw_ir_ranger *ranger, rw_ir_bound share) {
    share = within_unit(ranger, share);
    return OP(FMUL, OP(FMUL, share, share), OP(FMA, share, FLOAT(-2), FLOAT(3)));
}

// A share that is NaN is clamped to 0.
static rw_ir_range range_of_smoothstep(const rw_ir_ranger *ranger, rw_ir_range share) {
    rw_ir_bound low = OP(SELECT, share.may_be_nan, FLOAT(0), share.low);
    return (rw_ir_range){OP(FMUL, ease(ranger, low), FLOAT(1 - ROUNDING)),
                         OP(FMUL, ease(ranger, share.high), FLOAT(1 + ROUNDING)), NO};
}

rw_ir_range rw_ir_narrow_by_idiom(const rw_ir_ranger *ranger, const rw_ir_node *node,
                                  rw_ir_range range) {
    rw_ir_idiom idiom = rw_ir_find_idiom(node);
    if (idiom.kind == RW_IDIOM_NONE || idiom.kind == RW_IDIOM_LENGTH) {
        return range;
    }
    rw_ir_range x = range_of_term(ranger, idiom.arguments[0]);
    if (idiom.kind == RW_IDIOM_SMOOTHSTEP) {
        return rw_ir_narrowed(ranger, range, range_of_smoothstep(ranger, x));
    }
    if (idiom.kind == RW_IDIOM_MOD) {
        return rw_ir_narrowed(ranger, range, range_of_mod(ranger, x, idiom.arguments[1]));
    }
    rw_ir_range y = range_of_term(ranger, idiom.arguments[1]);
    rw_ir_range share = range_of_term(ranger, idiom.arguments[2]);
    // With one share that is known to be from 0 to 1, the rules for the parts have lost nothing.
    if (idiom.kind == RW_IDIOM_MIX && node->op == RW_OP_FMA && ranger->limits_of &&
        share.low.value && rw_ir_is_one_bound(share)) {
        rw_ir_range limits = ranger->limits_of(ranger, idiom.arguments[2].value);
        if (limits.low.number.f >= 0 && limits.high.number.f <= 1) {
            return range;
        }
    }
    return rw_ir_narrowed(ranger, range, range_of_mix(ranger, x, y, share));
}
