// Uniformity: finds the values that may differ between pixels running together, and the constructs
// where those pixels part. Everything starts out uniform, and facts only ever change to varying.
//
// A loop's counter is uniform even if pixels leave the loop at different turns: those still inside
// agree on it. It becomes varying only on its way out, as a result.
#include "ir/passes/passes.h"

// A fact goes back through one parameter in a round. Real shaders settle in a few.
enum {
    MOST_ROUNDS = 64
};

static void set(bool *changed, bool *fact, bool holds) {
    *changed |= holds && !*fact;
    *fact |= holds;
}

static void flow_into(bool *changed, rw_ir_nodes values, rw_ir_nodes receivers) {
    RW_EACH (receiver, receivers) {
        set(changed, &receiver->is_varying, values.items[receiver->index]->is_varying);
    }
}

// An exit takes every pixel that is left in its target, unless some are waiting elsewhere in it:
// for the other path of a branch, or at the end of a construct in between.
static void visit_exit(bool *changed, rw_ir_node *exit) {
    rw_ir_node *target = exit->target;
    set(changed, &exit->is_varying, target->op == RW_OP_IF && rw_ir_operand(target, 0)->is_varying);
    for (rw_ir_node *between = rw_ir_parent(exit); between != target;
         between = rw_ir_parent(between)) {
        set(changed, &exit->is_varying, between->construct->is_divergent);
    }
    for (rw_ir_node *between = rw_ir_parent(exit); between != target;
         between = rw_ir_parent(between)) {
        set(changed, &between->construct->leaks, exit->is_varying);
    }
    set(changed, &target->construct->is_divergent, exit->is_varying);
    flow_into(changed, exit->operands, target->construct->results);
    RW_EACH (result, target->construct->results) {
        set(changed, &result->is_varying, exit->is_varying);
    }
}

static void visit(bool *changed, rw_ir_node *node) {
    switch (node->op) {
    case RW_OP_IF:
        set(changed, &node->construct->is_divergent, rw_ir_operand(node, 0)->is_varying);
        break;
    case RW_OP_LOOP:
        flow_into(changed, node->operands, node->construct->parameters);
        break;
    case RW_OP_REPEAT:
        flow_into(changed, node->operands, node->target->construct->parameters);
        break;
    case RW_OP_EXIT:
        visit_exit(changed, node);
        break;
    case RW_OP_CALL:
        flow_into(changed, node->operands, node->construct->callee->body->construct->parameters);
        flow_into(changed, node->construct->callee->body->construct->results,
                  node->construct->results);
        break;
    case RW_OP_LOAD:
    case RW_OP_DDX:
    case RW_OP_DDY:
        set(changed, &node->is_varying, true);
        break;
    default:
        RW_EACH (operand, node->operands) {
            set(changed, &node->is_varying, operand->is_varying);
        }
    }
}

static void forget(rw_ir_node *node) {
    node->is_varying = false;
    if (rw_ir_has_results(node)) {
        node->construct->is_divergent = node->construct->leaks = false;
        RW_EACH (parameter, node->construct->parameters) {
            parameter->is_varying = false;
        }
        RW_EACH (result, node->construct->results) {
            result->is_varying = false;
        }
    }
}

static void assume_varying(rw_ir_nodes values) {
    RW_EACH (value, values) {
        value->is_varying = true;
    }
}

// What is left to find then only goes forwards.
static void give_up_on_parameters(const rw_ir_function *function) {
    assume_varying(function->body->construct->results);
    for (rw_ir_node *node = function->body; node; node = rw_ir_step(node, function->body)) {
        if (rw_ir_has_regions(node)) {
            assume_varying(node->construct->parameters);
        }
    }
}

void rw_ir_find_varying(rw_ir_module *module) {
    RW_EACH (function, module->functions) {
        for (rw_ir_node *node = function->body; node; node = rw_ir_step(node, function->body)) {
            forget(node);
        }
    }
    assume_varying(module->entry->body->construct->parameters);
    bool changed = true;
    for (uint32_t round = 0; changed; round++) {
        changed = round == MOST_ROUNDS;
        for (uint32_t i = module->functions.count; i-- > 0;) {
            if (round == MOST_ROUNDS) {
                give_up_on_parameters(module->functions.items[i]);
            }
            RW_IR_EACH_WITHIN (node, module->functions.items[i]->body) {
                visit(&changed, node);
            }
        }
    }
}
