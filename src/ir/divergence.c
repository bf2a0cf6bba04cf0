// Finds the values that may differ between pixels running together, and the constructs
// where those pixels part. Everything starts out uniform, and facts only ever change to varying.
//
// A loop's counter is uniform even if pixels leave the loop at different turns: those still inside
// agree on it. It becomes varying only on its way out, as a result.
#include "ir/divergence.h"

// A fact goes back through one parameter in a round. Real shaders settle in a few.
enum {
    MOST_ROUNDS = 64
};

typedef struct {
    rw_ir_divergence *facts;
    bool *varying_variables; // by id; it matters only for spills
    bool changed;
} analysis;

#define FACTS(node) state->facts[(node)->id]

static void set(analysis *state, bool *fact, bool holds) {
    state->changed |= holds && !*fact;
    *fact |= holds;
}

static void flow_into(analysis *state, rw_ir_nodes values, rw_ir_nodes receivers) {
    RW_EACH (receiver, receivers) {
        set(state, &FACTS(receiver).is_varying, FACTS(values.items[receiver->index]).is_varying);
    }
}

// An exit takes every pixel that is left in its target, unless some are waiting elsewhere in it:
// for the other path of a branch, or at the end of a construct in between.
static void visit_exit(analysis *state, rw_ir_node *exit) {
    rw_ir_node *target = exit->target;
    set(state, &FACTS(exit).is_varying,
        target->op == RW_OP_IF && FACTS(rw_ir_operand(target, 0)).is_varying);
    for (rw_ir_node *between = rw_ir_parent(exit); between != target;
         between = rw_ir_parent(between)) {
        set(state, &FACTS(exit).is_varying, FACTS(between).is_divergent);
    }
    for (rw_ir_node *between = rw_ir_parent(exit); between != target;
         between = rw_ir_parent(between)) {
        set(state, &FACTS(between).leaks, FACTS(exit).is_varying);
    }
    set(state, &FACTS(target).is_divergent, FACTS(exit).is_varying);
    flow_into(state, exit->operands, target->construct->results);
    RW_EACH (result, target->construct->results) {
        set(state, &FACTS(result).is_varying, FACTS(exit).is_varying);
    }
}

static void visit(analysis *state, rw_ir_node *node) {
    switch (node->op) {
    case RW_OP_IF:
        set(state, &FACTS(node).is_divergent, FACTS(rw_ir_operand(node, 0)).is_varying);
        break;
    case RW_OP_LOOP:
        flow_into(state, node->operands, node->construct->parameters);
        break;
    case RW_OP_REPEAT:
        flow_into(state, node->operands, node->target->construct->parameters);
        break;
    case RW_OP_EXIT:
        visit_exit(state, node);
        break;
    case RW_OP_CALL:
        flow_into(state, node->operands, node->construct->callee->body->construct->parameters);
        flow_into(state, node->construct->callee->body->construct->results,
                  node->construct->results);
        break;
    case RW_OP_STORE:
        set(state, &state->varying_variables[node->variable->id],
            FACTS(rw_ir_operand(node, 1)).is_varying);
        break;
    case RW_OP_LOAD:
        set(state, &FACTS(node).is_varying,
            !rw_ir_is_spill(node) || state->varying_variables[node->variable->id]);
        break;
    case RW_OP_LOCATE:
        break;
    case RW_OP_DDX:
    case RW_OP_DDY:
        set(state, &FACTS(node).is_varying, true);
        break;
    default:
        RW_EACH (operand, node->operands) {
            set(state, &FACTS(node).is_varying, FACTS(operand).is_varying);
        }
    }
}

static void assume_varying(analysis *state, rw_ir_nodes values) {
    RW_EACH (value, values) {
        FACTS(value).is_varying = true;
    }
}

// With these taken as varying, every other fact follows from earlier nodes, so few rounds are left.
static void give_up_on_parameters(analysis *state, const rw_ir_function *function) {
    assume_varying(state, function->body->construct->results);
    for (rw_ir_node *node = function->body; node; node = rw_ir_step(node, function->body)) {
        if (rw_ir_has_regions(node)) {
            assume_varying(state, node->construct->parameters);
        }
    }
}

rw_ir_divergence *rw_ir_find_divergence(rw_ir_module *module) {
    uint32_t id_count = rw_ir_number(module);
    g_autofree bool *spills = g_new0(bool, module->variables.count);
    analysis state = {g_new0(rw_ir_divergence, id_count), spills, true};
    assume_varying(&state, module->entry->body->construct->parameters);
    for (uint32_t round = 0; state.changed; round++) {
        state.changed = round == MOST_ROUNDS;
        for (uint32_t i = module->functions.count; i-- > 0;) {
            if (round == MOST_ROUNDS) {
                give_up_on_parameters(&state, module->functions.items[i]);
            }
            RW_IR_EACH_WITHIN (node, module->functions.items[i]->body) {
                visit(&state, node);
            }
        }
    }
    return state.facts;
}
