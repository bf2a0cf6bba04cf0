// Moves an operation, a call or a construct into the branch that alone uses it, if it has no
// effects, but never into a loop.
#include "ir/passes/passes.h"

typedef struct {
    rw_ir_region **homes; // by value: the innermost region around all its uses so far
    uint32_t *depths;     // by construct
    const bool *is_anchored;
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
static void sink_within(sinker *state, rw_ir_node *construct) {
    state->depths[construct->id] =
        construct->region ? state->depths[rw_ir_parent(construct)->id] + 1 : 0;
    for (uint32_t i = 0; i < construct->construct->region_count; i++) {
        rw_ir_node *before = NULL;
        for (rw_ir_node *node = construct->construct->regions[i].last; node; node = before) {
            before = node->previous;
            if (!state->is_anchored[node->id]) {
                sink_node(state, node);
            }
            if (rw_ir_has_regions(node)) {
                sink_within(state, node);
            }
            RW_EACH (operand, node->operands) {
                const rw_ir_node *maker = operand->op == RW_OP_RESULT ? operand->owner : operand;
                rw_ir_region **home = &state->homes[maker->id];
                if (maker->region) {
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
    g_autofree bool *is_anchored = rw_ir_find_anchors(module);
    sinker state = {.homes = homes, .depths = depths, .is_anchored = is_anchored};
    RW_EACH (function, module->functions) {
        sink_within(&state, function->body);
    }
    return state.changed;
}
