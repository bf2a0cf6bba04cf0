// Runs the module on ranges. A short loop is run turn by turn, and a call with its own arguments,
// while the steps last. Any other loop or function is run once, on all values.
#include "ir/ranges/analysis.h"

#include "ir/ranges/polynomial.h"
#include "ir/stages.h"

#include <math.h>

enum {
    MOST_TURNS_RUN = 17,
    MOST_STEPS = 5000,
    MOST_STEPS_OF_RERUN = 500
};

struct rw_ir_analysis {
    rw_ir_ranger ranger;
    rw_arena *arena;
    const rw_ir_module *module;
    rw_ir_fact *facts;    // over all visits
    rw_ir_range *current; // at this visit
    bool *is_reached;     // by construct: an exit has come to its end
    bool *is_general;     // by a function's body: `current` has its results for any arguments
    float limit;
    uint32_t steps;
    bool is_rerun; // so the facts stay as they are
};

static rw_ir_range current_range(const rw_ir_ranger *ranger, const rw_ir_node *value) {
    return ((const rw_ir_analysis *)ranger)->current[value->id];
}

static void set(rw_ir_analysis *state, const rw_ir_node *value, rw_ir_range range) {
    rw_ir_range *known = &state->facts[value->id].range;
    state->current[value->id] = range;
    if (!state->is_rerun) {
        *known = known->low.type ? rw_ir_hull(NULL, *known, range) : range;
    }
}

static rw_ir_range assumed_range(const rw_ir_analysis *state, const rw_ir_node *value) {
    return value->type == RW_IR_FLOAT && isfinite(state->limit)
               ? rw_ir_range_between(-state->limit, state->limit)
               : rw_ir_full_range(value->type);
}

// All are read before any is written, since a loop may swap its parameters.
static void pass(rw_ir_analysis *state, rw_ir_nodes values, rw_ir_nodes receivers, bool is_known) {
    g_autofree rw_ir_range *ranges = g_new(rw_ir_range, receivers.count);
    RW_EACH (receiver, receivers) {
        ranges[receiver->index] =
            is_known ? rw_ir_range_of(&state->ranger, values.items[receiver->index])
                     : rw_ir_full_range(receiver->type);
    }
    RW_EACH (receiver, receivers) {
        set(state, receiver, ranges[receiver->index]);
    }
}

static rw_ir_range range_of_uniform(const rw_ir_analysis *state, const rw_ir_node *read) {
    if (!state->module->setup || read->variable != state->module->frame_values) {
        return assumed_range(state, read);
    }
    rw_ir_nodes results = state->module->setup->body->construct->results;
    return state->current[results.items[rw_ir_operand(read, 0)->constant.u]->id];
}

static void visit_operation(rw_ir_analysis *state, const rw_ir_node *node) {
    rw_ir_range range = rw_ir_is_plain_uniform(node)
                            ? range_of_uniform(state, node)
                            : rw_ir_range_of_operation(&state->ranger, node);
    rw_ir_range limits;
    if (node->type == RW_IR_FLOAT && rw_ir_range_of_polynomial(&state->ranger, node, &limits)) {
        state->facts[node->id].is_polynomial |=
            limits.low.number.f > range.low.number.f || limits.high.number.f < range.high.number.f;
        range = rw_ir_narrowed(NULL, range, limits);
    }
    set(state, node, range);
}

static bool visit_construct(rw_ir_analysis *state, const rw_ir_node *construct);

static void visit_call(rw_ir_analysis *state, const rw_ir_node *call) {
    const rw_ir_node *body = call->construct->callee->body;
    if (!state->is_general[body->id]) {
        state->is_general[body->id] = state->steps > MOST_STEPS;
        pass(state, call->operands, body->construct->parameters, !state->is_general[body->id]);
        visit_construct(state, body);
    }
    pass(state, body->construct->results, call->construct->results, state->is_reached[body->id]);
}

// Returns whether what follows is reached.
static bool visit_node(rw_ir_analysis *state, const rw_ir_node *node) {
    state->steps++;
    if (rw_ir_has_regions(node)) {
        return visit_construct(state, node);
    }
    if (node->op == RW_OP_CALL) {
        visit_call(state, node);
    } else if (node->op == RW_OP_EXIT) {
        RW_EACH (result, node->target->construct->results) {
            rw_ir_range range = rw_ir_range_of(&state->ranger, rw_ir_operand(node, result->index));
            set(state, result,
                state->is_reached[node->target->id]
                    ? rw_ir_hull(NULL, state->current[result->id], range)
                    : range);
        }
        state->is_reached[node->target->id] = true;
    } else if (node->type != RW_IR_VOID) {
        visit_operation(state, node);
    }
    return true;
}

static bool visit_region(rw_ir_analysis *state, const rw_ir_region *region) {
    const rw_ir_node *node = region->first;
    while (node && visit_node(state, node)) {
        node = node->next;
    }
    return !node;
}

static void visit_loop(rw_ir_analysis *state, const rw_ir_node *loop) {
    const rw_ir_region *body = rw_ir_body(loop);
    uint32_t turns = loop->construct->most_turns;
    bool is_known = turns && turns <= MOST_TURNS_RUN && state->steps <= MOST_STEPS;
    pass(state, loop->operands, loop->construct->parameters, is_known);
    for (uint32_t turn = 1;
         visit_region(state, body) && is_known && turn < turns && body->last->op == RW_OP_REPEAT;
         turn++) {
        is_known = state->steps <= MOST_STEPS;
        pass(state, body->last->operands, loop->construct->parameters, is_known);
    }
}

static bool visit_construct(rw_ir_analysis *state, const rw_ir_node *construct) {
    state->is_reached[construct->id] = false;
    if (construct->op == RW_OP_LOOP) {
        visit_loop(state, construct);
    } else if (construct->op == RW_OP_IF) {
        rw_ir_range test = rw_ir_range_of(&state->ranger, rw_ir_operand(construct, 0));
        for (uint32_t path = !test.high.number.u; path < (test.low.number.u ? 1 : 2); path++) {
            visit_region(state, &construct->construct->regions[path]);
        }
    } else {
        visit_region(state, rw_ir_body(construct));
    }
    return state->is_reached[construct->id];
}

rw_ir_analysis *rw_ir_analyse(rw_arena *arena, rw_ir_module *module, float limit) {
    uint32_t count = rw_ir_number(module);
    rw_ir_analysis *state = RW_NEW(arena, rw_ir_analysis);
    *state = (rw_ir_analysis){.ranger.range_of = current_range,
                              .arena = arena,
                              .module = module,
                              .facts = RW_NEW_ARRAY(arena, rw_ir_fact, count),
                              .current = RW_NEW_ARRAY(arena, rw_ir_range, count),
                              .is_reached = RW_NEW_ARRAY(arena, bool, count),
                              .is_general = RW_NEW_ARRAY(arena, bool, count),
                              .limit = limit};
    if (module->setup) {
        visit_construct(state, module->setup->body);
    }
    RW_EACH (parameter, module->entry->body->construct->parameters) {
        set(state, parameter, assumed_range(state, parameter));
    }
    visit_construct(state, module->entry->body);
    return state;
}

const rw_ir_fact *rw_ir_facts_found(const rw_ir_analysis *analysis) {
    return analysis->facts;
}

static bool has_new_node(const rw_ir_node *construct) {
    RW_IR_EACH_OF (node, (rw_ir_node *)construct) {
        bool is_new = node->id == 0 ||
                      (node->op == RW_OP_CALL && has_new_node(node->construct->callee->body));
        RW_EACH (operand, node->operands) {
            is_new |= operand->id == 0 && !rw_ir_is_constant(operand);
        }
        if (is_new) {
            return true;
        }
    }
    return false;
}

rw_ir_nodes rw_ir_run_on_moderate(rw_ir_analysis *analysis, rw_ir_nodes nodes, rw_ir_nodes values,
                                  rw_ir_range *ranges) {
    const rw_ir_range moderate = rw_ir_range_between(-RW_IR_LARGEST_INPUT, RW_IR_LARGEST_INPUT);
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    rw_ir_nodes inputs = {0};
    RW_EACH (root, nodes) {
        if (has_new_node(root)) {
            return (rw_ir_nodes){0};
        }
    }
    analysis->is_rerun = true;
    analysis->steps = MOST_STEPS - MOST_STEPS_OF_RERUN;
    RW_EACH (root, nodes) {
        RW_IR_EACH_OF (node, root) {
            RW_EACH (operand, node->operands) {
                const rw_ir_node *maker = operand->op == RW_OP_RESULT ? operand->owner : operand;
                if (rw_ir_is_constant(operand) || rw_ir_is_inside(operand, root) ||
                    g_hash_table_contains(seen, maker) || !g_hash_table_add(seen, operand)) {
                    continue;
                }
                rw_ir_range *range = &analysis->current[operand->id];
                *range = rw_ir_known_range(analysis->facts, operand);
                if (operand->type == RW_IR_FLOAT && !rw_ir_is_finite_range(*range)) {
                    *range = rw_ir_narrowed(NULL, moderate, *range);
                    RW_PUSH(analysis->arena, inputs, operand);
                }
            }
        }
        g_hash_table_add(seen, root);
        if (!visit_node(analysis, root)) {
            return (rw_ir_nodes){0};
        }
        if (root->type == RW_IR_FLOAT && rw_ir_is_plain_uniform(root) &&
            !rw_ir_is_finite_range(analysis->current[root->id])) {
            analysis->current[root->id] =
                rw_ir_narrowed(NULL, moderate, analysis->current[root->id]);
            RW_PUSH(analysis->arena, inputs, root);
        }
    }
    for (uint32_t i = 0; i < values.count; i++) {
        ranges[i] = analysis->current[values.items[i]->id];
    }
    return inputs;
}
