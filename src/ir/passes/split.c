// Cuts long functions into pieces, each a machine function of its own, because generating code
// takes quadratic time or worse in the size of one. Runs of nodes become blocks that are
// `is_apart`.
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
} splitter;

// Returns the bulk that is left in place of the nodes from `first` up to `end`.
static uint64_t set_apart(rw_ir_module *module, rw_ir_node *first, rw_ir_node *end) {
    rw_ir_builder builder = rw_ir_builder_before(module, first);
    rw_ir_node *block = rw_ir_control(&builder, RW_OP_BLOCK);
    block->construct->is_apart = true;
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
                left += stays ? run : set_apart(state->module, first, end);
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

// The innermost block that is apart around a value, or NULL.
static const rw_ir_node *piece_of(const rw_ir_node *value) {
    const rw_ir_node *around = rw_ir_home(value);
    while (around && !around->construct->is_apart) {
        around = rw_ir_parent(around);
    }
    return around;
}

static void mark_if_long(const splitter *state, rw_ir_nodes values) {
    RW_EACH (value, values) {
        value->crosses |= values.count > state->piece / LONG_LIST;
    }
}

static void mark_crossing(const splitter *state, rw_ir_node *construct, const rw_ir_node *piece) {
    mark_if_long(state, construct->construct->parameters);
    mark_if_long(state, construct->construct->results);
    for (uint32_t i = 0; i < construct->construct->region_count; i++) {
        RW_IR_EACH (node, &construct->construct->regions[i]) {
            RW_EACH (operand, node->operands) {
                operand->crosses |= !rw_ir_is_constant(operand) && piece_of(operand) != piece;
            }
            if (rw_ir_has_regions(node)) {
                mark_crossing(state, node, node->construct->is_apart ? node : piece);
            } else if (node->op == RW_OP_CALL) {
                mark_if_long(state, node->construct->results);
            }
        }
    }
}

bool rw_ir_split(rw_ir_module *module, bool is_eager) {
    if (!is_eager && !is_slow_whole(module)) {
        return false;
    }
    splitter state = {module, is_eager ? EAGER_PIECE : PIECE};
    RW_EACH (function, module->functions) {
        split_within(&state, function->body);
        mark_crossing(&state, function->body, NULL);
    }
    return true;
}
