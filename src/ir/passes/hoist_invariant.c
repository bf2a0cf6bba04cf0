// Moves a pure operation out of every loop that does not change its operands.
#include "ir/passes/passes.h"

typedef struct {
    rw_arena *arena;
    uint32_t *depth;   // by node: how many loops stand around it
    rw_ir_nodes loops; // those around the current node, outermost first
    bool changed;
} hoister;

static void set_depth(hoister *state, rw_ir_nodes values) {
    RW_EACH (value, values) {
        state->depth[value->id] = state->loops.count;
    }
}

static void hoist_node(hoister *state, rw_ir_node *node) {
    // Of the steps that a pruned loop could run, most are not run.
    bool stays = state->loops.count && RW_LAST(state->loops)->construct->visits_steps;
    uint32_t needed = stays ? state->loops.count : 0;
    RW_EACH (operand, node->operands) {
        needed = MAX(needed, state->depth[operand->id]);
    }
    state->depth[node->id] = needed;
    if (needed < state->loops.count) {
        rw_ir_node *loop = state->loops.items[needed];
        rw_ir_move(loop->region, loop, node);
        state->changed = true;
    }
}

static void hoist_within(hoister *state, rw_ir_node *construct) {
    if (construct->op == RW_OP_LOOP) {
        RW_PUSH(state->arena, state->loops, construct);
    }
    set_depth(state, construct->construct->parameters);
    for (uint32_t i = 0; i < construct->construct->region_count; i++) {
        RW_IR_EACH (node, &construct->construct->regions[i]) {
            state->depth[node->id] = state->loops.count;
            if (rw_ir_is_pure(node)) {
                hoist_node(state, node);
            } else if (rw_ir_has_results(node)) {
                hoist_within(state, node);
            }
        }
    }
    state->loops.count -= construct->op == RW_OP_LOOP;
    set_depth(state, construct->construct->results);
}

bool rw_ir_hoist_invariant(rw_ir_module *module) {
    hoister state = {.arena = rw_arena_create()};
    state.depth = RW_NEW_ARRAY(state.arena, uint32_t, rw_ir_number(module));
    RW_EACH (function, module->functions) {
        hoist_within(&state, function->body);
    }
    rw_arena_destroy(state.arena);
    return state.changed;
}
