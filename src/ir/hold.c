// Keeps the simplifier from a constant that it would see only because code has been copied.
#include "ir/passes/passes.h"

void rw_ir_hold_constants(rw_ir_module *module, rw_ir_node *root) {
    for (rw_ir_node *node = root; node; node = rw_ir_step(node, root)) {
        bool passes = *rw_ir_ops[node->op].operands == '*' || node->op == RW_OP_SELECT;
        for (uint32_t i = 0; passes && i < node->operands.count; i++) {
            node->operands.items[i] = rw_ir_held(module, rw_ir_operand(node, i));
        }
    }
}
