// Finds the nodes that must run just where they stand.
#include "ir/passes/passes.h"

typedef struct {
    bool *is_anchored;
    uint32_t *depths; // by construct
} finder;

// What a node does beyond its own end.
typedef struct {
    bool has_effects;
    uint32_t outermost; // the depth of the outermost construct that it leaves
} reach;

static bool has_own_effect(const finder *state, const rw_ir_node *node) {
    switch (node->op) {
    case RW_OP_DDX:
    case RW_OP_DDY:
    case RW_OP_DECLARE:
    case RW_OP_LOAD:
    case RW_OP_STORE:
    case RW_OP_NOTE:
        return true;
    case RW_OP_LOOP:
        return !node->construct->most_turns;
    case RW_OP_CALL:
        return state->is_anchored[node->construct->callee->body->id];
    default:
        return false;
    }
}

static reach visit(const finder *state, const rw_ir_node *node, uint32_t depth) {
    reach found = {has_own_effect(state, node),
                   node->op == RW_OP_EXIT ? state->depths[node->target->id] : depth};
    state->depths[node->id] = depth;
    for (uint32_t i = 0; rw_ir_has_regions(node) && i < node->construct->region_count; i++) {
        RW_IR_EACH (inner, &node->construct->regions[i]) {
            reach within = visit(state, inner, depth + 1);
            found = (reach){found.has_effects || within.has_effects,
                            MIN(found.outermost, within.outermost)};
        }
    }
    state->is_anchored[node->id] = found.has_effects || found.outermost < depth ||
                                   node->op == RW_OP_TURN ||
                                   rw_ir_op_has(node->op, RW_IR_ENDS_REGION);
    return found;
}

bool *rw_ir_find_anchors(rw_ir_module *module) {
    uint32_t count = rw_ir_number(module);
    g_autofree uint32_t *depths = g_new0(uint32_t, count);
    const finder state = {g_new0(bool, count), depths};
    RW_EACH (function, module->functions) {
        visit(&state, function->body, 0);
    }
    return state.is_anchored;
}
