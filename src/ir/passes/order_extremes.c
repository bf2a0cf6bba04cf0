// Puts the operand of a minimum or a maximum that is never NaN second. Only the sign of a zero can
// change.
#include "ir/numbers.h"
#include "ir/passes/passes.h"

bool rw_ir_order_extremes(rw_ir_module *module) {
    g_autofree bool *may_be_nan = rw_ir_find_possible_nans(module);
    bool changed = false;
    RW_EACH (function, module->functions) {
        RW_IR_EACH_WITHIN (node, function->body) {
            if ((node->op == RW_OP_FMIN || node->op == RW_OP_FMAX) &&
                rw_ir_is_number(may_be_nan, rw_ir_operand(node, 0)) &&
                !rw_ir_is_number(may_be_nan, rw_ir_operand(node, 1))) {
                rw_ir_node *number = rw_ir_operand(node, 0);
                node->operands.items[0] = rw_ir_operand(node, 1);
                node->operands.items[1] = number;
                changed = true;
            }
        }
    }
    return changed;
}
