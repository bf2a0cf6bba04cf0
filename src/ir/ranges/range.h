// Ranges of values, and the rules that give an operation's range from those of its operands.
//
// A range holds what the program computes in floats, and not the real number that it stands for.
// Rounding to nearest never puts two numbers out of order, so a sum or a product needs no margin.
// What a device only approximates gets one that covers every device.
//
// The same rules serve at compile time and at run time. A bound is either a number or a value of
// the module. Numbers are worked on at once, and for anything else the rules write code.
#ifndef RW_IR_RANGES_RANGE_H
#define RW_IR_RANGES_RANGE_H

#include "ir/builder.h"

typedef struct rw_ir_bound {
    rw_ir_node *value; // NULL for a number
    rw_word number;
    rw_ir_type type;
    // If set, the same before a NaN was made infinite. Sums and comparisons can take that as it is.
    rw_ir_node *raw;
} rw_ir_bound;

// The ends of a float's range are never NaN, and hold all its values that are not. Integers are
// taken as signed. A bool's `low` says that it is surely true, and its `high` that it may be.
typedef struct rw_ir_range {
    rw_ir_bound low, high;
    rw_ir_bound may_be_nan;
} rw_ir_range;

typedef struct rw_ir_ranger {
    rw_ir_builder *builder; // may be NULL if all bounds are numbers
    // Is asked only of values that are not constants.
    rw_ir_range (*range_of)(const struct rw_ir_ranger *ranger, const rw_ir_node *value);
    // The operation at hand is known to give a finite number, which saves most of the code.
    bool is_finite;
    // If set, it gives a range of numbers that a value never leaves. A known sign saves code too.
    rw_ir_range (*limits_of)(const struct rw_ir_ranger *ranger, const rw_ir_node *value);
} rw_ir_ranger;

// Of a pure operation. For any other it gives all values of the type.
rw_ir_range rw_ir_range_of_operation(const rw_ir_ranger *ranger, const rw_ir_node *node);
rw_ir_range rw_ir_range_of(const rw_ir_ranger *ranger, const rw_ir_node *value);

rw_ir_range rw_ir_range_between(float low, float high);
rw_ir_range rw_ir_full_range(rw_ir_type type);
// It has no values, so a hull with it changes nothing.
rw_ir_range rw_ir_empty_range(rw_ir_type type);
// The range of just this value, as it is at run time.
rw_ir_range rw_ir_point_range(const rw_ir_ranger *ranger, rw_ir_node *value);
rw_ir_range rw_ir_hull(const rw_ir_ranger *ranger, rw_ir_range a, rw_ir_range b);
// Of a float that is known to lie within both.
rw_ir_range rw_ir_narrowed(const rw_ir_ranger *ranger, rw_ir_range range, rw_ir_range limits);

// One operation on bounds.
rw_ir_bound rw_ir_apply_to_bounds(const rw_ir_ranger *ranger, rw_ir_op op,
                                  const rw_ir_bound operands[RW_IR_MAX_ARITY]);
#define RW_BOUND(ranger, op, ...)                                                                  \
    rw_ir_apply_to_bounds(ranger, RW_OP_##op, (rw_ir_bound[RW_IR_MAX_ARITY]){__VA_ARGS__})
rw_ir_bound rw_ir_bound_of(rw_ir_node *value);
rw_ir_node *rw_ir_value_of_bound(rw_ir_module *module, rw_ir_bound bound);

static inline rw_ir_bound rw_ir_float_bound(float number) {
    return (rw_ir_bound){.number.f = number, .type = RW_IR_FLOAT};
}

static inline rw_ir_bound rw_ir_int_bound(int32_t number) {
    return (rw_ir_bound){.number.i = number, .type = RW_IR_INT};
}

static inline rw_ir_bound rw_ir_bool_bound(bool holds) {
    return (rw_ir_bound){.number.u = holds ? RW_IR_TRUE : 0, .type = RW_IR_BOOL};
}

// These two are for ranges whose bounds are numbers.
bool rw_ir_is_finite_range(rw_ir_range range);
bool rw_ir_is_one_value(rw_ir_range range);

#endif
