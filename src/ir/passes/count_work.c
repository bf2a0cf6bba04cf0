// Has a lowered module give, as its red, the cost of the operations that each pixel runs.
#include "ir/builder.h"
#include "ir/passes/passes.h"

static rw_ir_node *load(rw_ir_builder *builder, rw_ir_variable *work) {
    return rw_ir_load(builder, work, rw_ir_int(builder, 0), RW_IR_FLOAT);
}

// Straight code is counted at once, where it ends.
static void count_within(rw_ir_module *module, const rw_ir_node *construct, rw_ir_variable *work) {
    for (uint32_t i = 0; i < construct->construct->region_count; i++) {
        uint32_t cost = 0;
        RW_IR_EACH (node, &construct->construct->regions[i]) {
            cost += rw_ir_ops[node->op].cost;
            if (cost && (rw_ir_has_regions(node) || !node->next)) {
                rw_ir_builder builder = rw_ir_builder_before(module, node);
                rw_ir_store(&builder, work, rw_ir_int(&builder, 0),
                            RW_IR(&builder, FADD, load(&builder, work),
                                  rw_ir_float(&builder, (float)cost)));
                cost = 0;
            }
            if (rw_ir_has_regions(node)) {
                count_within(module, node, work);
            }
        }
    }
}

bool rw_ir_count_work(rw_ir_module *module) {
    rw_ir_variable *work = rw_ir_variable_create(module, "work", RW_IR_PIXEL, 1);
    RW_EACH (function, module->functions) {
        count_within(module, function->body, work);
    }
    rw_ir_node *body = module->entry->body;
    rw_ir_builder builder = rw_ir_builder_before(module, rw_ir_body(body)->first);
    rw_ir_declare(&builder, work);
    rw_ir_gather_exits(module, module->entry);
    RW_EACH (exit, body->construct->exits) {
        builder = rw_ir_builder_before(module, exit);
        for (uint32_t i = 0; i < RW_IR_OUTPUT_COUNT; i++) {
            exit->operands.items[i] = i == RW_IR_RED
                                          ? load(&builder, work)
                                          : rw_ir_zero(&builder, rw_ir_operand(exit, i)->type);
        }
    }
    rw_ir_promote(module);
    rw_ir_remove_dead(module);
    return true;
}
