// Runs the module on ranges. A short loop is run turn by turn, and a call with its own arguments,
// while the steps last. Any other loop or function is run once, on all values.
#include "ir/ranges/analysis.h"

#include "ir/ranges/polynomial.h"

#include <math.h>

enum {
    MOST_TURNS_RUN = 17,
    MOST_STEPS = 20000
};

typedef struct {
    rw_ir_ranger ranger;
    rw_ir_fact *facts;    // over all visits
    rw_ir_range *current; // at this visit
    bool *is_reached;     // by construct: an exit has come to its end
    bool *is_general;     // by a function's body: `current` has its results for any arguments
    float limit;
    uint32_t steps;
} analysis;

static rw_ir_range current_range(const rw_ir_ranger *ranger, const rw_ir_node *value) {
    return ((const analysis *)ranger)->current[value->id];
}

static void set(analysis *state, const rw_ir_node *value, rw_ir_range range) {
    rw_ir_range *known = &state->facts[value->id].range;
    state->current[value->id] = range;
    *known = known->low.type ? rw_ir_hull(NULL, *known, range) : range;
}

static rw_ir_range assumed_range(const analysis *state, const rw_ir_node *value) {
    return value->type == RW_IR_FLOAT && isfinite(state->limit)
               ? rw_ir_range_between(-state->limit, state->limit)
               : rw_ir_full_range(value->type);
}

// All are read before any is written, since a loop may swap its parameters.
static void pass(analysis *state, rw_ir_nodes values, rw_ir_nodes receivers, bool is_known) {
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

static void visit_operation(analysis *state, const rw_ir_node *node) {
    rw_ir_range range = rw_ir_is_plain_uniform(node)
                            ? assumed_range(state, node)
                            : rw_ir_range_of_operation(&state->ranger, node);
    rw_ir_range limits;
    if (node->type == RW_IR_FLOAT && rw_ir_range_of_polynomial(&state->ranger, node, &limits)) {
        state->facts[node->id].is_polynomial |= limits.low.number.f > range.low.number.f ||
                                                limits.high.number.f < range.high.number.f;
        range = rw_ir_narrowed(NULL, range, limits);
    }
    set(state, node, range);
}

static bool visit_construct(analysis *state, const rw_ir_node *construct);

static void visit_call(analysis *state, const rw_ir_node *call) {
    const rw_ir_node *body = call->construct->callee->body;
    if (!state->is_general[body->id]) {
        state->is_general[body->id] = state->steps > MOST_STEPS;
        pass(state, call->operands, body->construct->parameters, !state->is_general[body->id]);
        visit_construct(state, body);
    }
    pass(state, body->construct->results, call->construct->results, state->is_reached[body->id]);
}

// Returns whether its last node is reached.
static bool visit_region(analysis *state, const rw_ir_region *region) {
    RW_IR_EACH (node, region) {
        state->steps++;
        if (rw_ir_has_regions(node) && !visit_construct(state, node)) {
            return false;
        }
        if (node->op == RW_OP_CALL) {
            visit_call(state, node);
        } else if (node->op == RW_OP_EXIT) {
            RW_EACH (result, node->target->construct->results) {
                rw_ir_range range =
                    rw_ir_range_of(&state->ranger, rw_ir_operand(node, result->index));
                set(state, result,
                    state->is_reached[node->target->id]
                        ? rw_ir_hull(NULL, state->current[result->id], range)
                        : range);
            }
            state->is_reached[node->target->id] = true;
        } else if (node->type != RW_IR_VOID) {
            visit_operation(state, node);
        }
    }
    return true;
}

static void visit_loop(analysis *state, const rw_ir_node *loop) {
    const rw_ir_region *body = rw_ir_body(loop);
    uint32_t turns = loop->construct->most_turns;
    bool is_known = turns && turns <= MOST_TURNS_RUN && state->steps <= MOST_STEPS;
    pass(state, loop->operands, loop->construct->parameters, is_known);
    for (uint32_t turn = 1; visit_region(state, body) && is_known && turn < turns &&
                            body->last->op == RW_OP_REPEAT;
         turn++) {
        is_known = state->steps <= MOST_STEPS;
        pass(state, body->last->operands, loop->construct->parameters, is_known);
    }
}

static bool visit_construct(analysis *state, const rw_ir_node *construct) {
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

rw_ir_fact *rw_ir_find_ranges(rw_ir_module *module, float limit) {
    uint32_t count = rw_ir_number(module);
    g_autofree rw_ir_range *current = g_new0(rw_ir_range, count);
    g_autofree bool *is_reached = g_new0(bool, count);
    g_autofree bool *is_general = g_new0(bool, count);
    analysis state = {.ranger.range_of = current_range,
                      .facts = g_new0(rw_ir_fact, count),
                      .current = current,
                      .is_reached = is_reached,
                      .is_general = is_general,
                      .limit = limit};
    RW_EACH (parameter, module->entry->body->construct->parameters) {
        set(&state, parameter, assumed_range(&state, parameter));
    }
    visit_construct(&state, module->entry->body);
    return state.facts;
}
