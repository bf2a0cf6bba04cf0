// The rules for integers. Most are hashes or counters: all values, or just one.
#include "ir/ranges/rules.h"

static rw_ir_bound is_one(const rw_ir_ranger *ranger, rw_ir_range a) {
    return OP(EQ, a.low, a.high);
}

static rw_ir_bound is_natural(const rw_ir_ranger *ranger, rw_ir_range a) {
    return OP(SLT, INT(-1), a.low);
}

static rw_ir_bound are_within(const rw_ir_ranger *ranger, rw_ir_range a, rw_ir_range b,
                              int32_t limit) {
    return OP(AND, OP(SLT, INT(-limit), OP(SMIN, a.low, b.low)),
              OP(SLT, OP(SMAX, a.high, b.high), INT(limit)));
}

static rw_ir_range only_if(const rw_ir_ranger *ranger, rw_ir_bound holds, rw_ir_range range) {
    return rw_ir_chosen_range(ranger, holds, range, rw_ir_full_range(range.low.type));
}

static rw_ir_range by_ends(const rw_ir_ranger *ranger, rw_ir_op op, rw_ir_range a, rw_ir_range b) {
    return (rw_ir_range){rw_ir_apply_to_bounds(ranger, op, (rw_ir_bound[]){a.low, b.low, NO}),
                         rw_ir_apply_to_bounds(ranger, op, (rw_ir_bound[]){a.high, b.high, NO}),
                         NO};
}

static rw_ir_range reversed(rw_ir_range a) {
    return (rw_ir_range){a.high, a.low, NO};
}

static rw_ir_range product(const rw_ir_ranger *ranger, rw_ir_range a, rw_ir_range b) {
    rw_ir_range along = by_ends(ranger, RW_OP_MUL, a, b);
    rw_ir_range across = by_ends(ranger, RW_OP_MUL, a, reversed(b));
    rw_ir_range both = rw_ir_hull(ranger, along, across);
    rw_ir_range others = rw_ir_hull(ranger, reversed(along), reversed(across));
    return only_if(ranger, are_within(ranger, a, b, 1 << 15), rw_ir_hull(ranger, both, others));
}

static rw_ir_range masked(const rw_ir_ranger *ranger, rw_ir_range a, rw_ir_range b) {
    rw_ir_bound is_a_natural = is_natural(ranger, a);
    rw_ir_bound is_b_natural = is_natural(ranger, b);
    rw_ir_bound high = OP(SMIN, OP(SELECT, is_a_natural, a.high, INT(INT32_MAX)),
                          OP(SELECT, is_b_natural, b.high, INT(INT32_MAX)));
    return only_if(ranger, OP(OR, is_a_natural, is_b_natural), (rw_ir_range){INT(0), high, NO});
}

static rw_ir_range shifted_in_zeros(const rw_ir_ranger *ranger, rw_ir_range a, rw_ir_range b) {
    rw_ir_range whole = {INT(0), INT(-1), NO};
    rw_ir_range shifted =
        by_ends(ranger, RW_OP_USHR, rw_ir_chosen_range(ranger, is_natural(ranger, a), a, whole), b);
    return only_if(ranger, OP(AND, is_one(ranger, b), OP(SLT, INT(-1), shifted.high)), shifted);
}

static rw_ir_range remainder_of(const rw_ir_ranger *ranger, rw_ir_op op, rw_ir_range a,
                                rw_ir_range b) {
    rw_ir_bound most = OP(SUB, b.high, INT(1));
    rw_ir_bound has_no_sign = op == RW_OP_UREM ? YES : is_natural(ranger, a);
    rw_ir_range range = {OP(SELECT, has_no_sign, INT(0), OP(SUB, INT(0), most)), most, NO};
    return only_if(ranger, OP(SLT, INT(0), b.low), range);
}

static rw_ir_range from_float(const rw_ir_ranger *ranger, rw_ir_op op, rw_ir_range a) {
    rw_ir_range with_zero = rw_ir_hull(ranger, a, rw_ir_range_between(0, 0));
    a = rw_ir_chosen_range(ranger, a.may_be_nan, with_zero, a);
    rw_ir_range whole = by_ends(ranger, op, a, a);
    return op == RW_OP_FTOS ? whole : only_if(ranger, OP(SLT, INT(-1), whole.high), whole);
}

// What holds for any operands. An operation that has no rule here gives all values.
static rw_ir_range in_general(const rw_ir_ranger *ranger, const rw_ir_node *node, rw_ir_range a,
                              rw_ir_range b) {
    const int32_t half = 1 << 30;
    const rw_word infinity = {.f = INFINITY};
    rw_ir_op op = node->op;
    rw_ir_bound are_natural = OP(AND, is_natural(ranger, a), is_natural(ranger, b));
    switch (op) {
    case RW_OP_ADD:
        return only_if(ranger, are_within(ranger, a, b, half), by_ends(ranger, op, a, b));
    case RW_OP_SUB:
        return only_if(ranger, are_within(ranger, a, b, half), by_ends(ranger, op, a, reversed(b)));
    case RW_OP_MUL:
        return product(ranger, a, b);
    case RW_OP_SMIN:
    case RW_OP_SMAX:
        return by_ends(ranger, op, a, b);
    case RW_OP_UMIN:
    case RW_OP_UMAX:
        return only_if(ranger, are_natural, by_ends(ranger, op, a, b));
    case RW_OP_SDIV:
        return only_if(ranger, OP(AND, is_one(ranger, b), OP(SLT, INT(0), b.low)),
                       by_ends(ranger, op, a, b));
    case RW_OP_SREM:
    case RW_OP_UREM:
        return remainder_of(ranger, op, a, b);
    case RW_OP_SSHR:
        return only_if(ranger, is_one(ranger, b), by_ends(ranger, op, a, b));
    case RW_OP_USHR:
        return shifted_in_zeros(ranger, a, b);
    case RW_OP_AND:
        return masked(ranger, a, b);
    case RW_OP_OR:
        return only_if(ranger, OP(AND, are_natural, are_within(ranger, a, b, half)),
                       (rw_ir_range){OP(SMAX, a.low, b.low), OP(ADD, a.high, b.high), NO});
    case RW_OP_EQ:
        return (rw_ir_range){NO, NOT(OP(OR, OP(SLT, a.high, b.low), OP(SLT, b.high, a.low))), NO};
    case RW_OP_SLT:
        return reversed(by_ends(ranger, op, a, reversed(b)));
    case RW_OP_ULT:
        return only_if(ranger, are_natural, reversed(by_ends(ranger, op, a, reversed(b))));
    case RW_OP_STOF:
        return by_ends(ranger, op, a, a);
    case RW_OP_UTOF:
        return rw_ir_chosen_range(ranger, are_natural, by_ends(ranger, op, a, a),
                                  rw_ir_range_between(0, 0x1p32F));
    case RW_OP_FROM_BITS:
        return only_if(ranger,
                       OP(AND, OP(SLT, INT(1 << 23), a.low), OP(SLT, a.high, INT(infinity.i))),
                       by_ends(ranger, op, a, a));
    default:
        return rw_ir_full_range(node->type);
    }
}

rw_ir_range rw_ir_range_of_integer(const rw_ir_ranger *ranger, const rw_ir_node *node,
                                   const rw_ir_range *operands) {
    rw_ir_range a = operands[0];
    rw_ir_range b = operands[node->operands.count - 1];
    if (node->op == RW_OP_FTOS || node->op == RW_OP_FTOU) {
        return from_float(ranger, node->op, a);
    }
    if (node->op == RW_OP_TO_BITS) {
        return rw_ir_full_range(RW_IR_INT);
    }
    rw_ir_range general = in_general(ranger, node, a, b);
    if (node->op == RW_OP_FROM_BITS) {
        return general;
    }
    rw_ir_bound exact = rw_ir_apply_to_bounds(ranger, node->op, (rw_ir_bound[]){a.low, b.low, NO});
    return rw_ir_chosen_range(ranger, OP(AND, is_one(ranger, a), is_one(ranger, b)),
                              (rw_ir_range){exact, exact, NO}, general);
}
