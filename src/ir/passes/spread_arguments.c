// A parameter that gets the same constant or the same uniform from every call becomes that. Most
// such parameters were globals.
#include "ir/builder.h"
#include "ir/passes/passes.h"

static bool is_seen_everywhere(const rw_ir_node *value) {
    return rw_ir_is_constant(value) ||
           (value->op == RW_OP_READ && rw_ir_is_constant(rw_ir_operand(value, 0)));
}

static bool is_same(const rw_ir_node *a, const rw_ir_node *b) {
    return a == b || (a && a->op == RW_OP_READ && b->op == RW_OP_READ &&
                      a->variable == b->variable && rw_ir_operand(a, 0) == rw_ir_operand(b, 0));
}

// A parameter's `copy` is what all calls so far pass. The callee's body is marked after the first.
static void note_arguments(const rw_ir_node *call) {
    rw_ir_node *body = call->construct->callee->body;
    RW_EACH (parameter, body->construct->parameters) {
        rw_ir_node *passed = rw_ir_operand(call, parameter->index);
        bool agrees =
            body->is_marked ? is_same(parameter->copy, passed) : is_seen_everywhere(passed);
        parameter->copy = agrees ? passed : NULL;
    }
    body->is_marked = true;
}

static bool take_arguments(rw_ir_module *module, rw_ir_node *body) {
    bool changed = false;
    rw_ir_builder builder = rw_ir_builder_before(module, rw_ir_body(body)->first);
    RW_EACH (parameter, body->construct->parameters) {
        rw_ir_node *passed = parameter->copy;
        if (passed) {
            rw_ir_replace(parameter, rw_ir_is_constant(passed)
                                         ? passed
                                         : rw_ir_load(&builder, passed->variable,
                                                      rw_ir_operand(passed, 0), passed->type));
            changed = true;
        }
    }
    return changed;
}

bool rw_ir_spread_arguments(rw_ir_module *module) {
    bool changed = false;
    RW_EACH (function, module->functions) {
        function->body->is_marked = false;
    }
    for (uint32_t i = module->functions.count; i-- > 0;) {
        rw_ir_node *body = module->functions.items[i]->body;
        changed |= body->is_marked && take_arguments(module, body);
        RW_IR_EACH_WITHIN (node, body) {
            rw_ir_refresh(node);
            if (node->op == RW_OP_CALL) {
                note_arguments(node);
            }
        }
    }
    return changed;
}
