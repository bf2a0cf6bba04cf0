// Cuts long functions into pieces, each a machine function of its own, because generating code
// takes quadratic time or worse in the size of one. Runs of nodes become blocks, and a value that
// is needed after its block is spilled. As a result it would have to be given by every exit.
#include "ir/builder.h"
#include "ir/passes/passes.h"

enum {
    // Functions stay whole while they take no longer than one of this bulk would.
    LARGEST_WHOLE = 20000,
    LONGEST_WHOLE_LIST = 1000,
    PIECE = 3000,
    EAGER_PIECE = 40,
    // A list of values that takes up this part of a piece is kept in memory too.
    LONG_LIST = 10
};

typedef struct {
    rw_ir_module *module;
    uint64_t piece;
    rw_ir_nodes *pieces;
    GHashTable *is_piece;
    GHashTable *spills; // from a value to its variable
} splitter;

// Returns the bulk that is left in place of the nodes from `first` up to `end`.
static uint64_t set_apart(const splitter *state, rw_ir_node *first, rw_ir_node *end) {
    rw_ir_module *module = state->module;
    rw_ir_builder builder = rw_ir_builder_before(module, first);
    rw_ir_node *block = rw_ir_control(&builder, RW_OP_BLOCK);
    RW_PUSH(module->arena, *state->pieces, block);
    g_hash_table_add(state->is_piece, block);
    while (block->next != end) {
        rw_ir_move(rw_ir_body(block), NULL, block->next);
    }
    builder = rw_ir_builder_inside(&builder, block, 0);
    rw_ir_exit(&builder, block, NULL);
    rw_ir_confine_exits(module, block);
    uint64_t left = rw_ir_own_bulk(block);
    for (const rw_ir_node *test = block->next; test != end; test = test->next) {
        left += rw_ir_bulk(test);
    }
    return left;
}

// Inner constructs first. Returns the bulk that is left in this one.
static uint64_t split_within(const splitter *state, rw_ir_node *construct) {
    uint64_t left = 0;
    for (uint32_t i = 0; i < construct->construct->region_count; i++) {
        rw_ir_node *first = construct->construct->regions[i].first;
        uint64_t run = 0;
        RW_IR_EACH (node, &construct->construct->regions[i]) {
            run += rw_ir_own_bulk(node) + (rw_ir_has_regions(node) ? split_within(state, node) : 0);
            // A turn must stay where it can end its own construct.
            bool stays = node->op == RW_OP_TURN || !node->next;
            if (stays || run >= state->piece) {
                rw_ir_node *end = node->next;
                left += stays ? run : set_apart(state, first, end);
                first = end;
                run = 0;
            }
        }
    }
    return left;
}

static bool is_slow_whole(const rw_ir_module *module) {
    double time = 0;
    RW_EACH (function, module->functions) {
        double bulk = (double)rw_ir_bulk(function->body);
        time += bulk * bulk;
        RW_IR_EACH_WITHIN (node, function->body) {
            if (node->operands.count > LONGEST_WHOLE_LIST) {
                return true;
            }
        }
    }
    return time > (double)LARGEST_WHOLE * LARGEST_WHOLE;
}

static bool escapes(const splitter *state, const rw_ir_node *value, const rw_ir_node *user) {
    const rw_ir_node *piece = rw_ir_is_constant(value) ? NULL : rw_ir_home(value);
    while (piece && !g_hash_table_contains(state->is_piece, piece)) {
        piece = rw_ir_parent(piece);
    }
    return piece && !rw_ir_is_inside(user, piece);
}

static rw_ir_variable *spill(const splitter *state, rw_ir_node *value) {
    rw_ir_variable *variable = g_hash_table_lookup(state->spills, value);
    if (!variable) {
        variable = rw_ir_variable_create(state->module, "spill", RW_IR_SPILL, 1);
        rw_ir_builder builder = rw_ir_builder_before(
            state->module, (value->op == RW_OP_RESULT ? value->owner : value)->next);
        rw_ir_store(&builder, variable, rw_ir_int(&builder, 0), value);
        g_hash_table_insert(state->spills, value, variable);
    }
    return variable;
}

static void spill_escaping(const splitter *state, const rw_ir_function *function) {
    RW_IR_EACH_WITHIN (node, function->body) {
        for (uint32_t i = 0; i < node->operands.count; i++) {
            rw_ir_node *value = rw_ir_operand(node, i);
            if (escapes(state, value, node)) {
                rw_ir_builder builder = rw_ir_builder_before(state->module, node);
                node->operands.items[i] =
                    rw_ir_load(&builder, spill(state, value), rw_ir_int(&builder, 0), value->type);
            }
        }
    }
}

bool rw_ir_split(rw_ir_module *module, rw_ir_outlines *outlines) {
    if (!outlines->splits_eagerly && !is_slow_whole(module)) {
        return false;
    }
    g_autoptr(GHashTable) is_piece = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) spills = g_hash_table_new(NULL, NULL);
    splitter state = {module, outlines->splits_eagerly ? EAGER_PIECE : PIECE, &outlines->pieces,
                      is_piece, spills};
    outlines->longest_list = (uint32_t)state.piece / LONG_LIST;
    RW_EACH (function, module->functions) {
        split_within(&state, function->body);
        spill_escaping(&state, function);
    }
    return true;
}
