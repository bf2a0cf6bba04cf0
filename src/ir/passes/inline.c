// Replaces a call by a copy of the callee, where that is worth the code.
#include "ir/builder.h"
#include "ir/passes/passes.h"

enum {
    // A function this small costs less than calling it.
    TINY_COST = 16,
    // One this small is copied to all its calls: they gain from constant arguments.
    SMALL_COST = 260,
    // A larger one is, if all the copies together add no more than this.
    LARGEST_ADDITION = 1200,
    // Code generation is slower than linear in the size of a function.
    LARGEST_CALLER = 12000,
};

typedef struct {
    uint32_t calls;
    uint32_t cost;
    bool stays_whole; // it runs long for its size, and pruning works on functions
} function_facts;

static void count_calls(function_facts *facts, const rw_ir_function *caller, uint32_t copies) {
    RW_IR_EACH_WITHIN (node, caller->body) {
        if (node->op == RW_OP_CALL) {
            facts[node->construct->callee->id].calls += copies;
        }
    }
}

void rw_ir_inline_call(rw_ir_module *module, rw_ir_node *call) {
    rw_ir_node *body = call->construct->callee->body;
    rw_ir_refresh(call);
    RW_EACH (parameter, body->construct->parameters) {
        parameter->copy = rw_ir_operand(call, parameter->index);
    }
    rw_ir_builder builder = rw_ir_builder_before(module, call);
    body->copy = rw_ir_control(&builder, RW_OP_BLOCK);
    RW_EACH (result, call->construct->results) {
        rw_ir_replace(result, rw_ir_add_result(module, body->copy, result->type));
    }
    builder = rw_ir_builder_inside(&builder, body->copy, 0);
    rw_ir_clone(&builder, rw_ir_body(body));
    rw_ir_remove(call);
}

static bool is_worth_it(function_facts callee, uint32_t caller_cost, uint32_t module_cost) {
    if (callee.stays_whole) {
        return false;
    }
    if (callee.cost <= TINY_COST) {
        return true;
    }
    if (caller_cost + callee.cost > LARGEST_CALLER) {
        return false;
    }
    uint64_t addition = (uint64_t)callee.cost * (callee.calls - 1);
    if (addition == 0) {
        return true;
    }
    return module_cost + addition <= RW_IR_GROWTH_LIMIT &&
           (callee.cost <= SMALL_COST || addition <= LARGEST_ADDITION);
}

static bool inline_into(rw_ir_module *module, function_facts *facts, rw_ir_function *caller,
                        uint32_t *module_cost) {
    bool changed = false;
    uint32_t cost = rw_ir_cost(caller->body);
    RW_IR_EACH_WITHIN (node, caller->body) {
        function_facts *callee =
            node->op == RW_OP_CALL ? &facts[node->construct->callee->id] : NULL;
        if (callee && rw_ir_may_grow(module) && is_worth_it(*callee, cost, *module_cost)) {
            count_calls(facts, node->construct->callee, callee->calls > 1);
            rw_ir_inline_call(module, node);
            cost += callee->cost;
            callee->calls--;
            *module_cost += callee->calls ? callee->cost : 0;
            changed = true;
        }
    }
    rw_ir_refresh_function(caller);
    facts[caller->id].cost = rw_ir_cost(caller->body);
    facts[caller->id].stays_whole = rw_ir_has_long_chain(caller);
    return changed;
}

bool rw_ir_inline(rw_ir_module *module) {
    rw_ir_number(module);
    g_autofree function_facts *facts = g_new0(function_facts, module->functions.count);
    RW_EACH (function, module->functions) {
        count_calls(facts, function, 1);
    }
    uint32_t module_cost = rw_ir_module_cost(module);
    bool changed = false;
    RW_EACH (function, module->functions) {
        changed |= inline_into(module, facts, function, &module_cost);
    }
    return changed;
}
