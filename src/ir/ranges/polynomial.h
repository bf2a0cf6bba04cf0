// The range of a polynomial in one value, such as the fade f f (3 - 2 f) of a noise. Taken one
// operation at a time, that would run from 0 to 3.
#ifndef RW_IR_RANGES_POLYNOMIAL_H
#define RW_IR_RANGES_POLYNOMIAL_H

#include "ir/ranges/range.h"

// All bounds must be numbers. False if the node is no polynomial of a degree from 2 to 6.
bool rw_ir_range_of_polynomial(const rw_ir_ranger *ranger, const rw_ir_node *node,
                               rw_ir_range *range);

#endif
