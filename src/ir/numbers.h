// Which floats are never NaN. Without AVX-512, a minimum whose second operand is one takes one
// instruction instead of three.
#ifndef RW_IR_NUMBERS_H
#define RW_IR_NUMBERS_H

#include "ir/ir.h"

// By id. The caller frees it.
bool *rw_ir_find_possible_nans(rw_ir_module *module);
bool rw_ir_is_number(const bool *may_be_nan, const rw_ir_node *value);

#endif
