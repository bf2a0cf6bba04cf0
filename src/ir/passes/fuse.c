// Makes and unmakes fused multiply-adds. No back end fuses by itself, so all round alike.
#include "ir/builder.h"
#include "ir/passes/passes.h"

// A product that is also used elsewhere stays whole: `v - floor(v)` must see one and the same v.
static bool is_lone_product(const rw_ir_node *node, const uint32_t *uses) {
    return node->op == RW_OP_FMUL && uses[node->id] == 1;
}

static rw_ir_node *fused_sum(rw_ir_builder *builder, const rw_ir_node *sum, const uint32_t *uses) {
    for (uint32_t side = 2; side-- > 0;) {
        const rw_ir_node *product = rw_ir_operand(sum, side);
        if (is_lone_product(product, uses)) {
            rw_ir_node *factor = rw_ir_operand(product, 1);
            rw_ir_node *addend = rw_ir_operand(sum, 1 - side);
            if (sum->op == RW_OP_FSUB && side == 1) {
                factor = RW_IR(builder, FNEG, factor);
            } else if (sum->op == RW_OP_FSUB) {
                addend = RW_IR(builder, FNEG, addend);
            }
            return RW_IR(builder, FMA, rw_ir_operand(product, 0), factor, addend);
        }
    }
    return NULL;
}

bool rw_ir_fuse(rw_ir_module *module) {
    uint32_t id_count = rw_ir_number(module);
    g_autofree uint32_t *uses = g_new0(uint32_t, id_count);
    bool changed = false;
    RW_EACH (function, module->functions) {
        RW_IR_EACH_WITHIN (node, function->body) {
            RW_EACH (operand, node->operands) {
                uses[operand->id] += node->op != RW_OP_NOTE;
            }
        }
        // New nodes have the id of constants, and are never taken for lone products.
        uses[0] = 0;
        RW_IR_EACH_WITHIN (node, function->body) {
            rw_ir_refresh(node);
            rw_ir_builder builder = rw_ir_builder_before(module, node);
            bool is_sum = node->op == RW_OP_FADD || node->op == RW_OP_FSUB;
            rw_ir_node *fused = is_sum ? fused_sum(&builder, node, uses) : NULL;
            if (fused) {
                rw_ir_replace(node, fused);
                changed = true;
            }
        }
    }
    return changed;
}

static bool unfuse_function(rw_ir_module *module, rw_ir_function *function) {
    bool changed = false;
    RW_IR_EACH_WITHIN (node, function->body) {
        rw_ir_refresh(node);
        if (node->op == RW_OP_FMA) {
            rw_ir_builder builder = rw_ir_builder_before(module, node);
            rw_ir_node *product =
                RW_IR(&builder, FMUL, rw_ir_operand(node, 0), rw_ir_operand(node, 1));
            rw_ir_replace(node, RW_IR(&builder, FADD, product, rw_ir_operand(node, 2)));
            changed = true;
        }
    }
    return changed;
}

bool rw_ir_unfuse(rw_ir_module *module) {
    bool changed = module->setup && unfuse_function(module, module->setup);
    RW_EACH (function, module->functions) {
        changed |= unfuse_function(module, function);
    }
    return changed;
}
