// Estimates of how large code is, and of how long it runs.
#include "ir/ir.h"

// Most long loops are marches, which end early.
enum {
    USUAL_TURNS = 32
};

uint32_t rw_ir_cost(const rw_ir_node *construct) {
    uint32_t cost = 0;
    RW_IR_EACH_WITHIN (node, construct) {
        cost += rw_ir_ops[node->op].cost + (node->op == RW_OP_CALL ? node->operands.count : 0);
    }
    return cost;
}

uint32_t rw_ir_module_cost(const rw_ir_module *module) {
    uint32_t cost = 0;
    RW_EACH (function, module->functions) {
        cost += rw_ir_cost(function->body);
    }
    return cost;
}

static double work_within(const rw_ir_node *construct, const double *function_work) {
    double work = 0;
    for (uint32_t i = 0; i < construct->construct->region_count; i++) {
        RW_IR_EACH (node, &construct->construct->regions[i]) {
            work += rw_ir_ops[node->op].cost;
            if (node->op == RW_OP_CALL) {
                work += function_work[node->construct->callee->id];
            } else if (rw_ir_has_regions(node)) {
                work += work_within(node, function_work);
            }
        }
    }
    uint32_t turns = construct->construct->most_turns;
    return construct->op == RW_OP_LOOP ? work * (turns ? MIN(turns, USUAL_TURNS) : USUAL_TURNS)
                                       : work;
}

double rw_ir_work(rw_ir_module *module) {
    rw_ir_number(module);
    g_autofree double *function_work = g_new0(double, module->functions.count);
    RW_EACH (function, module->functions) {
        function_work[function->id] = work_within(function->body, function_work);
    }
    return function_work[module->entry->id];
}
