// What the files of rules share. Each rule has a `ranger`.
#ifndef RW_IR_RANGES_RULES_H
#define RW_IR_RANGES_RULES_H

#include "ir/ranges/range.h"

#include <math.h>

#define OP(...) RW_BOUND(ranger, __VA_ARGS__)
#define FLOAT(number) rw_ir_float_bound((float)(number))
#define INT(number) rw_ir_int_bound(number)
#define YES rw_ir_bool_bound(true)
#define NO rw_ir_bool_bound(false)
#define NOT(truth) OP(XOR, truth, YES)

// Of an operation that gives a float, from floats.
rw_ir_range rw_ir_range_of_float(const rw_ir_ranger *ranger, const rw_ir_node *node,
                                 const rw_ir_range *operands);
// Of one that takes or gives integers.
rw_ir_range rw_ir_range_of_integer(const rw_ir_ranger *ranger, const rw_ir_node *node,
                                   const rw_ir_range *operands);
// Makes use of the built-in function that a node completes, if it does.
rw_ir_range rw_ir_narrow_by_idiom(const rw_ir_ranger *ranger, const rw_ir_node *node,
                                  rw_ir_range range);

static inline rw_ir_bound rw_ir_raw(rw_ir_bound bound) {
    return (rw_ir_bound){bound.raw ? bound.raw : bound.value, bound.number, bound.type, NULL};
}

static inline bool rw_ir_is_one_bound(rw_ir_range range) {
    return rw_ir_raw(range.low).value == rw_ir_raw(range.high).value &&
           (range.low.value || range.low.number.u == range.high.number.u);
}

// A device may take a denormal for zero.
rw_ir_range rw_ir_with_flushing(rw_ir_range range);
// Ends that came out as NaN become infinite.
rw_ir_range rw_ir_settled_range(const rw_ir_ranger *ranger, rw_ir_range range);
rw_ir_range rw_ir_widened(const rw_ir_ranger *ranger, rw_ir_range range, rw_ir_bound margin);
// The largest absolute value.
rw_ir_bound rw_ir_magnitude(const rw_ir_ranger *ranger, rw_ir_range range);
rw_ir_range rw_ir_chosen_range(const rw_ir_ranger *ranger, rw_ir_bound test, rw_ir_range yes,
                               rw_ir_range no);

#endif
