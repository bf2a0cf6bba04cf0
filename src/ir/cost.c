// Estimates of how large code is, and of how long it runs.
#include "ir/ir.h"

// Most long loops are marches, which end early.
enum {
    USUAL_TURNS = 32,
    USUAL_STEPS = 4 // that pruning leaves, counted as if each ran every kind of step
};

enum {
    BULK_OF_CONSTRUCT = 8,
    BULK_OF_FUNCTION = 50,
    // Passing many values at once takes quadratic time, which at this number equals the linear.
    MANY_VALUES = 2048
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

uint64_t rw_ir_own_bulk(const rw_ir_node *node) {
    if (rw_ir_is_spill(node)) {
        return 0;
    }
    uint64_t bulk = MAX(rw_ir_ops[node->op].cost, 1);
    uint64_t passed = *rw_ir_ops[node->op].operands == '*' ? node->operands.count : 0;
    if (rw_ir_has_results(node)) {
        bulk += BULK_OF_CONSTRUCT;
        passed += node->construct->results.count;
    }
    return bulk + passed + passed * passed / MANY_VALUES;
}

uint64_t rw_ir_bulk(const rw_ir_node *root) {
    uint64_t bulk = 0;
    for (const rw_ir_node *node = root; node; node = rw_ir_step(node, root)) {
        bulk += rw_ir_own_bulk(node);
    }
    return bulk;
}

uint64_t rw_ir_module_bulk(const rw_ir_module *module) {
    uint64_t bulk = 0;
    RW_EACH (function, module->functions) {
        bulk += BULK_OF_FUNCTION + rw_ir_bulk(function->body);
    }
    return bulk;
}

uint32_t rw_ir_usual_turns(const rw_ir_node *construct) {
    uint32_t turns = construct->construct->most_turns;
    if (construct->op != RW_OP_LOOP) {
        return 1;
    }
    if (construct->construct->visits_steps) {
        return USUAL_STEPS;
    }
    return turns ? MIN(turns, USUAL_TURNS) : USUAL_TURNS;
}

static void find_work(const rw_ir_node *construct, double *work) {
    double sum = 0;
    for (uint32_t i = 0; i < construct->construct->region_count; i++) {
        RW_IR_EACH (node, &construct->construct->regions[i]) {
            if (node->op == RW_OP_CALL) {
                work[node->id] = work[node->construct->callee->body->id];
            } else if (rw_ir_has_regions(node)) {
                find_work(node, work);
            }
            sum += rw_ir_ops[node->op].cost + work[node->id];
        }
    }
    work[construct->id] = sum * rw_ir_usual_turns(construct);
}

double *rw_ir_work_by_node(rw_ir_module *module) {
    uint32_t count = rw_ir_number(module);
    double *work = g_new0(double, count);
    RW_EACH (function, module->functions) {
        find_work(function->body, work);
    }
    return work;
}

double rw_ir_work(rw_ir_module *module) {
    g_autofree double *work = rw_ir_work_by_node(module);
    return work[module->entry->body->id];
}

static void count_calls(const rw_ir_node *construct, double frequency, double *calls) {
    frequency *= rw_ir_usual_turns(construct);
    for (uint32_t i = 0; i < construct->construct->region_count; i++) {
        RW_IR_EACH (node, &construct->construct->regions[i]) {
            if (node->op == RW_OP_CALL) {
                calls[node->construct->callee->id] += frequency;
            } else if (rw_ir_has_regions(node)) {
                count_calls(node, frequency, calls);
            }
        }
    }
}

double *rw_ir_calls_by_function(rw_ir_module *module) {
    rw_ir_number(module);
    double *calls = g_new0(double, module->functions.count);
    calls[module->entry->id] = 1;
    for (uint32_t i = module->functions.count; i-- > 0;) {
        count_calls(module->functions.items[i]->body, calls[i], calls);
    }
    return calls;
}
