// Gives the calls that use only one of a function's results a copy that works out no more. Shadows
// and normals want a distance, but not the material that comes with it.
#include "ir/builder.h"
#include "ir/passes/passes.h"

typedef struct {
    rw_ir_function *copy;
    uint32_t result; // the one that it is for
} special;

// NULL unless the call has several results and just one is used.
static const rw_ir_node *only_result(const rw_ir_node *call, const bool *is_used) {
    const rw_ir_node *only = NULL;
    uint32_t count = 0;
    RW_EACH (result, call->construct->results) {
        only = is_used[result->id] ? result : only;
        count += is_used[result->id];
    }
    return count == 1 && call->construct->results.count > 1 ? only : NULL;
}

static rw_ir_nodes find_calls(rw_ir_module *module, bool *is_used) {
    rw_ir_nodes calls = {0};
    RW_EACH (function, module->functions) {
        RW_IR_EACH_WITHIN (node, function->body) {
            RW_EACH (operand, node->operands) {
                is_used[operand->id] = true;
            }
            if (node->op == RW_OP_CALL) {
                RW_PUSH(module->arena, calls, node);
            }
        }
    }
    return calls;
}

bool rw_ir_specialise(rw_ir_module *module) {
    bool *is_used = RW_NEW_ARRAY(module->arena, bool, rw_ir_number(module));
    special *specials = RW_NEW_ARRAY(module->arena, special, module->functions.count);
    rw_ir_nodes calls = find_calls(module, is_used);
    uint32_t cost = rw_ir_module_cost(module);
    RW_EACH (call, calls) {
        const rw_ir_node *result = only_result(call, is_used);
        special *known = &specials[call->construct->callee->id];
        if (result && !known->copy && cost < RW_IR_GROWTH_LIMIT) {
            *known = (special){rw_ir_copy_function(module, call->construct->callee), result->index};
            cost += rw_ir_cost(known->copy->body);
        }
        if (result && known->copy && known->result == result->index) {
            call->construct->callee = known->copy;
        }
    }
    __typeof__(module->functions) originals = module->functions;
    module->functions.count = module->functions.capacity = 0;
    module->functions.items = NULL;
    RW_EACH (function, originals) {
        RW_PUSH(module->arena, module->functions, function);
        if (specials[function->id].copy) {
            RW_PUSH(module->arena, module->functions, specials[function->id].copy);
        }
    }
    return module->functions.count > originals.count;
}
