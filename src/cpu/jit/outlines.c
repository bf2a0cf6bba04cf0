// Works out what the constructs that become functions need: the values that a narrowing one
// captures, and those that go between pieces through memory.
#include "cpu/jit/emit.h"

typedef struct {
    rw_emitted *nodes;
    uint32_t longest_list;
    const rw_ir_node **spilled; // by variable
} marker;

static void find_captures(rw_emitter *emitter, const rw_ir_node *construct) {
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    RW_IR_EACH_WITHIN (node, construct) {
        RW_EACH (operand, node->operands) {
            if (!rw_ir_is_constant(operand) && g_hash_table_add(seen, operand) &&
                !rw_ir_is_inside(operand, construct)) {
                RW_PUSH(emitter->arena, emitter->nodes[construct->id].captures, operand);
            }
        }
    }
}

// The innermost piece around a value, or NULL.
static const rw_ir_node *piece_of(const marker *state, const rw_ir_node *value) {
    const rw_ir_node *around = rw_ir_home(value);
    while (around && !state->nodes[around->id].is_piece) {
        around = rw_ir_parent(around);
    }
    return around;
}

static void mark_if_long(const marker *state, rw_ir_nodes values) {
    RW_EACH (value, values) {
        state->nodes[value->id].crosses |= values.count > state->longest_list;
    }
}

// A spilled value is stored where it is made and loaded where it is used, like any that crosses. So
// its STORE and LOAD need no code.
static void mark_spill(const marker *state, const rw_ir_node *node) {
    if (node->op == RW_OP_STORE) {
        state->spilled[node->variable->id] = rw_ir_operand(node, 1);
        state->nodes[rw_ir_operand(node, 1)->id].crosses = true;
    } else {
        state->nodes[node->id].spilled = state->spilled[node->variable->id];
    }
}

static void mark_crossing(const marker *state, const rw_ir_node *construct,
                          const rw_ir_node *piece) {
    mark_if_long(state, construct->construct->parameters);
    mark_if_long(state, construct->construct->results);
    for (uint32_t i = 0; i < construct->construct->region_count; i++) {
        RW_IR_EACH (node, &construct->construct->regions[i]) {
            RW_EACH (operand, node->operands) {
                state->nodes[operand->id].crosses |=
                    !rw_ir_is_constant(operand) && piece_of(state, operand) != piece;
            }
            if (rw_ir_has_regions(node)) {
                mark_crossing(state, node, state->nodes[node->id].is_piece ? node : piece);
            } else if (node->op == RW_OP_CALL) {
                mark_if_long(state, node->construct->results);
            } else if (rw_ir_is_spill(node)) {
                mark_spill(state, node);
            }
        }
    }
}

void rw_mark_outlines(rw_emitter *emitter, const rw_ir_module *module,
                      const rw_ir_outlines *outlines) {
    RW_EACH (construct, outlines->narrowing) {
        emitter->nodes[construct->id].may_narrow = true;
        find_captures(emitter, construct);
    }
    RW_EACH (block, outlines->pieces) {
        emitter->nodes[block->id].is_piece = true;
    }
    const marker state = {
        emitter->nodes, outlines->longest_list,
        RW_NEW_ARRAY(emitter->arena, const rw_ir_node *, module->variables.count)};
    for (uint32_t i = 0; outlines->longest_list && i < module->functions.count; i++) {
        mark_crossing(&state, module->functions.items[i]->body, NULL);
    }
}
