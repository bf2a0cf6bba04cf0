// Simplifies every operation again, now that more is known of its operands.
#include "ir/builder.h"
#include "ir/passes/passes.h"

static rw_ir_node *simpler_value(rw_ir_module *module, rw_ir_node *node) {
    rw_ir_builder builder = rw_ir_builder_before(module, node);
    if (node->op == RW_OP_READ) {
        rw_ir_node *index = rw_ir_operand(node, 0);
        bool is_known = node->variable->storage == RW_IR_TABLE && rw_ir_is_constant(index) &&
                        index->constant.u < node->variable->size;
        return is_known ? rw_ir_load(&builder, node->variable, index, node->type) : NULL;
    }
    return rw_ir_simpler_value(&builder, node->op, node->type, node->operands.items);
}

bool rw_ir_fold(rw_ir_module *module) {
    bool changed = false;
    RW_EACH (function, module->functions) {
        RW_IR_EACH_WITHIN (node, function->body) {
            rw_ir_refresh(node);
            rw_ir_node *simpler = simpler_value(module, node);
            if (simpler) {
                rw_ir_replace(node, simpler);
                changed = true;
            }
        }
    }
    return changed;
}
