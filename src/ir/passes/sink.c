// Moves a pure operation into the branch that alone uses it, but never into a loop.
#include "ir/passes/passes.h"

typedef struct {
    rw_ir_region **homes; // by value: the innermost region around all its uses so far
    uint32_t *depths;     // by construct
    bool changed;
} sinker;

static rw_ir_region *around_both(const sinker *state, rw_ir_region *a, rw_ir_region *b) {
    while (a != b) {
        if (state->depths[a->owner->id] >= state->depths[b->owner->id]) {
            a = a->owner->region;
        } else {
            b = b->owner->region;
        }
    }
    return a;
}

static void sink_node(sinker *state, rw_ir_node *node) {
    rw_ir_region *home = state->homes[node->id];
    for (rw_ir_region *inner = home; inner && inner != node->region; inner = inner->owner->region) {
        home = inner->owner->op == RW_OP_LOOP ? inner->owner->region : home;
    }
    if (home && home != node->region) {
        rw_ir_move(home, home->first, node);
        state->changed = true;
    }
}

// Backwards, so that every use has been placed before its value is.
static void sink_within(sinker *state, rw_ir_node *construct, uint32_t depth) {
    state->depths[construct->id] = depth;
    for (uint32_t i = 0; i < construct->construct->region_count; i++) {
        rw_ir_node *before = NULL;
        for (rw_ir_node *node = construct->construct->regions[i].last; node; node = before) {
            before = node->previous;
            if (rw_ir_has_regions(node)) {
                sink_within(state, node, depth + 1);
            } else if (rw_ir_is_pure(node)) {
                sink_node(state, node);
            }
            RW_EACH (operand, node->operands) {
                rw_ir_region **home = &state->homes[operand->id];
                if (rw_ir_is_pure(operand)) {
                    *home = *home ? around_both(state, *home, node->region) : node->region;
                }
            }
        }
    }
}

bool rw_ir_sink(rw_ir_module *module) {
    uint32_t count = rw_ir_number(module);
    g_autofree rw_ir_region **homes = g_new0(rw_ir_region *, count);
    g_autofree uint32_t *depths = g_new0(uint32_t, count);
    sinker state = {.homes = homes, .depths = depths};
    RW_EACH (function, module->functions) {
        sink_within(&state, function->body, 0);
    }
    return state.changed;
}
