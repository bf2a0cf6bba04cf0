// Bounds, and the rules for comparisons, bools and selects.
#include "ir/ranges/rules.h"

#include <float.h>

rw_ir_bound rw_ir_bound_of(rw_ir_node *value) {
    return rw_ir_is_constant(value) ? (rw_ir_bound){.number = value->constant, .type = value->type}
                                    : (rw_ir_bound){.value = value, .type = value->type};
}

rw_ir_node *rw_ir_value_of_bound(rw_ir_module *module, rw_ir_bound bound) {
    return bound.value ? bound.value : rw_ir_constant(module, bound.type, bound.number);
}

static bool is_float(rw_ir_bound bound, float number) {
    return !bound.value && bound.number.f == number;
}

// An end that is infinite stays so, which the builder may not assume of any value.
static const rw_ir_bound *infinite_result(rw_ir_op op, const rw_ir_bound *operands) {
    for (uint32_t i = 0; i < 2; i++) {
        if ((op == RW_OP_FMIN && is_float(operands[i], -INFINITY)) ||
            (op == RW_OP_FMAX && is_float(operands[i], INFINITY))) {
            return &operands[i];
        }
    }
    return NULL;
}

rw_ir_bound rw_ir_apply_to_bounds(const rw_ir_ranger *ranger, rw_ir_op op,
                                  const rw_ir_bound operands[RW_IR_MAX_ARITY]) {
    uint32_t arity = rw_ir_ops[op].arity;
    if (!operands[0].value && !operands[1].value && !operands[2].value) {
        rw_ir_type type = rw_ir_type_of_letter(*rw_ir_ops[op].result);
        rw_word numbers[] = {operands[0].number, operands[1].number, operands[2].number};
        return (rw_ir_bound){.number = rw_ir_evaluate(op, numbers),
                             .type = type ? type : operands[arity - 1].type};
    }
    if (infinite_result(op, operands)) {
        return *infinite_result(op, operands);
    }
    if (op == RW_OP_FLT && (is_float(operands[0], INFINITY) || is_float(operands[1], -INFINITY))) {
        return NO;
    }
    rw_ir_node *values[RW_IR_MAX_ARITY] = {0};
    for (uint32_t i = 0; i < arity; i++) {
        values[i] = rw_ir_value_of_bound(ranger->builder->module, operands[i]);
    }
    return rw_ir_bound_of(rw_ir_apply(ranger->builder, op, values));
}

rw_ir_range rw_ir_with_flushing(rw_ir_range range) {
    if (!range.low.value && range.low.number.f > 0 && range.low.number.f < FLT_MIN) {
        range.low.number.f = 0;
    }
    if (!range.high.value && range.high.number.f < 0 && range.high.number.f > -FLT_MIN) {
        range.high.number.f = 0;
    }
    return range;
}

rw_ir_range rw_ir_range_between(float low, float high) {
    return rw_ir_with_flushing((rw_ir_range){FLOAT(low), FLOAT(high), NO});
}

rw_ir_range rw_ir_full_range(rw_ir_type type) {
    if (type == RW_IR_FLOAT) {
        return (rw_ir_range){FLOAT(-INFINITY), FLOAT(INFINITY), YES};
    }
    return type == RW_IR_INT ? (rw_ir_range){INT(INT32_MIN), INT(INT32_MAX), NO}
                             : (rw_ir_range){NO, YES, NO};
}

rw_ir_range rw_ir_empty_range(rw_ir_type type) {
    rw_ir_range full = rw_ir_full_range(type);
    return (rw_ir_range){full.high, full.low, NO};
}

rw_ir_range rw_ir_settled_range(const rw_ir_ranger *ranger, rw_ir_range range) {
    if (ranger->is_finite) {
        return rw_ir_with_flushing((rw_ir_range){range.low, range.high, NO});
    }
    rw_ir_range settled = {OP(FMAX, range.low, FLOAT(-INFINITY)),
                           OP(FMIN, range.high, FLOAT(INFINITY)), range.may_be_nan};
    settled.low.raw = range.low.value;
    settled.high.raw = range.high.value;
    return rw_ir_with_flushing(settled);
}

rw_ir_range rw_ir_point_range(const rw_ir_ranger *ranger, rw_ir_node *value) {
    rw_ir_bound point = rw_ir_bound_of(value);
    if (value->type != RW_IR_FLOAT) {
        return (rw_ir_range){point, point, NO};
    }
    return rw_ir_settled_range(ranger, (rw_ir_range){point, point, NOT(OP(FEQ, point, point))});
}

rw_ir_range rw_ir_range_of(const rw_ir_ranger *ranger, const rw_ir_node *value) {
    return rw_ir_is_constant(value) ? rw_ir_point_range(&(rw_ir_ranger){0}, (rw_ir_node *)value)
                                    : ranger->range_of(ranger, value);
}

rw_ir_range rw_ir_hull(const rw_ir_ranger *ranger, rw_ir_range a, rw_ir_range b) {
    switch (a.low.type) {
    case RW_IR_FLOAT:
        return (rw_ir_range){OP(FMIN, a.low, b.low), OP(FMAX, a.high, b.high),
                             OP(OR, a.may_be_nan, b.may_be_nan)};
    case RW_IR_INT:
        return (rw_ir_range){OP(SMIN, a.low, b.low), OP(SMAX, a.high, b.high), NO};
    default:
        return (rw_ir_range){OP(AND, a.low, b.low), OP(OR, a.high, b.high), NO};
    }
}

rw_ir_range rw_ir_narrowed(const rw_ir_ranger *ranger, rw_ir_range range, rw_ir_range limits) {
    return (rw_ir_range){OP(FMAX, range.low, limits.low), OP(FMIN, range.high, limits.high),
                         range.may_be_nan};
}

rw_ir_range rw_ir_widened(const rw_ir_ranger *ranger, rw_ir_range range, rw_ir_bound margin) {
    return (rw_ir_range){OP(FSUB, range.low, margin), OP(FADD, range.high, margin),
                         range.may_be_nan};
}

rw_ir_bound rw_ir_magnitude(const rw_ir_ranger *ranger, rw_ir_range range) {
    return OP(FMAX, OP(FNEG, range.low), range.high);
}

rw_ir_range rw_ir_chosen_range(const rw_ir_ranger *ranger, rw_ir_bound test, rw_ir_range yes,
                               rw_ir_range no) {
    return (rw_ir_range){OP(SELECT, test, yes.low, no.low), OP(SELECT, test, yes.high, no.high),
                         OP(SELECT, test, yes.may_be_nan, no.may_be_nan)};
}

bool rw_ir_is_finite_range(rw_ir_range range) {
    return range.low.type != RW_IR_FLOAT ||
           (isfinite(range.low.number.f) && isfinite(range.high.number.f) &&
            !range.may_be_nan.number.u);
}

bool rw_ir_is_one_value(rw_ir_range range) {
    return range.low.type == RW_IR_FLOAT
               ? range.low.number.f == range.high.number.f && !range.may_be_nan.number.u
               : range.low.number.u == range.high.number.u;
}

static rw_ir_range compare_floats(const rw_ir_ranger *ranger, rw_ir_op op, rw_ir_range a,
                                  rw_ir_range b) {
    rw_ir_bound are_numbers = NOT(OP(OR, a.may_be_nan, b.may_be_nan));
    if (op == RW_OP_FEQ) {
        return (rw_ir_range){
            OP(AND, OP(AND, OP(FLE, a.high, b.low), OP(FLE, b.high, a.low)), are_numbers),
            OP(AND, OP(FLE, a.low, b.high), OP(FLE, b.low, a.high)), NO};
    }
    rw_ir_bound holds =
        rw_ir_apply_to_bounds(ranger, op, (rw_ir_bound[]){rw_ir_raw(a.high), rw_ir_raw(b.low), NO});
    rw_ir_bound fails =
        rw_ir_apply_to_bounds(ranger, op == RW_OP_FLT ? RW_OP_FLE : RW_OP_FLT,
                              (rw_ir_bound[]){rw_ir_raw(b.high), rw_ir_raw(a.low), NO});
    return (rw_ir_range){OP(AND, holds, are_numbers), NOT(fails), NO};
}

static rw_ir_range combine_bools(const rw_ir_ranger *ranger, rw_ir_op op, rw_ir_range a,
                                 rw_ir_range b) {
    if (op == RW_OP_XOR) {
        return (rw_ir_range){OP(OR, OP(AND, a.low, NOT(b.high)), OP(AND, NOT(a.high), b.low)),
                             OP(OR, OP(AND, a.high, NOT(b.low)), OP(AND, NOT(a.low), b.high)), NO};
    }
    return (rw_ir_range){rw_ir_apply_to_bounds(ranger, op, (rw_ir_bound[]){a.low, b.low, NO}),
                         rw_ir_apply_to_bounds(ranger, op, (rw_ir_bound[]){a.high, b.high, NO}),
                         NO};
}

// An arm that is one side of the comparison is on a known side of the other, unless that is NaN.
static rw_ir_range range_of_arm(const rw_ir_ranger *ranger, const rw_ir_node *select, bool holds,
                                rw_ir_range arm) {
    const rw_ir_node *test = rw_ir_operand(select, 0);
    for (uint32_t side = 0; (test->op == RW_OP_FLT || test->op == RW_OP_FLE) && side < 2; side++) {
        if (rw_ir_operand(test, side) != rw_ir_operand(select, holds ? 1 : 2)) {
            continue;
        }
        rw_ir_range other = rw_ir_range_of(ranger, rw_ir_operand(test, 1 - side));
        rw_ir_range inner = arm;
        if (holds == (side == 0)) {
            inner.high = OP(FMIN, arm.high, other.high);
        } else {
            inner.low = OP(FMAX, arm.low, other.low);
        }
        return holds ? (rw_ir_range){inner.low, inner.high, NO}
                     : rw_ir_chosen_range(ranger, other.may_be_nan, arm, inner);
    }
    return arm;
}

static rw_ir_range range_of_select(const rw_ir_ranger *ranger, const rw_ir_node *select,
                                   const rw_ir_range *operands) {
    rw_ir_range test = operands[0];
    if (test.low.value && test.low.value == test.high.value) {
        return rw_ir_chosen_range(ranger, test.low, operands[1], operands[2]);
    }
    rw_ir_range yes = range_of_arm(ranger, select, true, operands[1]);
    rw_ir_range no = range_of_arm(ranger, select, false, operands[2]);
    rw_ir_range unless_sure =
        rw_ir_chosen_range(ranger, test.high, rw_ir_hull(ranger, yes, no), operands[2]);
    return rw_ir_chosen_range(ranger, test.low, operands[1], unless_sure);
}

static rw_ir_range range_of_read(const rw_ir_node *read, rw_ir_range index) {
    enum {
        MOST_SCANNED = 4096
    };
    const rw_ir_variable *variable = read->variable;
    uint32_t first = index.low.value ? 0 : (uint32_t)MAX(index.low.number.i, 0);
    uint32_t last = MIN(index.high.value ? UINT32_MAX : index.high.number.u, variable->size - 1);
    if (!variable->table || last - first >= MOST_SCANNED) {
        return rw_ir_full_range(read->type);
    }
    rw_ir_range range = rw_ir_empty_range(read->type);
    for (uint32_t i = first; i <= last; i++) {
        // A table of structs has words of several types.
        rw_ir_node word = {
            .op = RW_OP_CONSTANT, .type = read->type, .constant = variable->table[i]};
        range = rw_ir_hull(NULL, range, rw_ir_range_of(NULL, &word));
    }
    return read->type == RW_IR_BOOL && first != last ? rw_ir_full_range(RW_IR_BOOL) : range;
}

rw_ir_range rw_ir_range_of_operation(const rw_ir_ranger *ranger, const rw_ir_node *node) {
    if (!rw_ir_is_pure(node)) {
        return rw_ir_full_range(node->type);
    }
    rw_ir_range operands[RW_IR_MAX_ARITY] = {0};
    for (uint32_t i = 0; i < node->operands.count; i++) {
        operands[i] = rw_ir_range_of(ranger, rw_ir_operand(node, i));
    }
    if (node->op == RW_OP_READ) {
        return range_of_read(node, operands[0]);
    }
    if (node->op == RW_OP_SELECT) {
        return range_of_select(ranger, node, operands);
    }
    if (operands[0].low.type == RW_IR_BOOL) {
        return combine_bools(ranger, node->op, operands[0], operands[1]);
    }
    if (operands[0].low.type == RW_IR_INT || node->type == RW_IR_INT) {
        return rw_ir_range_of_integer(ranger, node, operands);
    }
    if (node->type == RW_IR_BOOL) {
        return compare_floats(ranger, node->op, operands[0], operands[1]);
    }
    return rw_ir_narrow_by_idiom(ranger, node, rw_ir_range_of_float(ranger, node, operands));
}
