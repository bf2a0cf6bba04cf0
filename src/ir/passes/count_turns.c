// Finds the most turns that a loop can take, by running its counter.
#include "ir/passes/passes.h"

enum {
    MOST_STEPS = 12,
    MOST_COUNTED_TURNS = 4096,
    MOST_TURNS_IN_ALL = 1 << 21 // of a module; a loop that is left uncounted is only slower
};

// The few values that decide one exit of a loop, each operation after its operands.
typedef struct {
    const rw_ir_node *loop;
    const rw_ir_node *nodes[MOST_STEPS];
    rw_word values[MOST_STEPS];
    uint32_t count;
} counter;

static uint32_t place_of(const counter *slice, const rw_ir_node *node) {
    uint32_t place = 0;
    while (place < slice->count && slice->nodes[place] != node) {
        place++;
    }
    return place;
}

static rw_word value_of(const counter *slice, const rw_ir_node *node) {
    return rw_ir_is_constant(node) ? node->constant : slice->values[place_of(slice, node)];
}

// Fails if the value depends on anything but constants.
static bool include(counter *slice, const rw_ir_node *node, uint32_t depth) {
    if (rw_ir_is_constant(node) || place_of(slice, node) < slice->count) {
        return true;
    }
    if (node->op == RW_OP_PARAMETER) {
        if (node->owner != slice->loop ||
            !rw_ir_is_constant(rw_ir_operand(slice->loop, node->index))) {
            return false;
        }
    } else if (!rw_ir_is_pure(node) || node->op == RW_OP_READ || depth == MOST_STEPS) {
        return false;
    }
    RW_EACH (operand, node->operands) {
        if (!include(slice, operand, depth + 1)) {
            return false;
        }
    }
    if (slice->count == MOST_STEPS) {
        return false;
    }
    slice->nodes[slice->count++] = node;
    return true;
}

static const rw_ir_node *next_value(const rw_ir_node *parameter) {
    return rw_ir_operand(rw_ir_body(parameter->owner)->last, parameter->index);
}

static void run_turn(counter *slice, bool is_first) {
    const counter before = *slice;
    for (uint32_t i = 0; i < slice->count; i++) {
        const rw_ir_node *node = slice->nodes[i];
        if (node->op == RW_OP_PARAMETER) {
            slice->values[i] = value_of(&before, is_first ? rw_ir_operand(slice->loop, node->index)
                                                          : next_value(node));
        } else {
            rw_word operands[RW_IR_MAX_ARITY] = {0};
            for (uint32_t k = 0; k < node->operands.count; k++) {
                operands[k] = value_of(slice, rw_ir_operand(node, k));
            }
            slice->values[i] = rw_ir_evaluate(node->op, operands);
        }
    }
}

// The turn on which a condition first has the given truth, or 0.
static uint32_t first_turn_with(const rw_ir_node *loop, const rw_ir_node *condition, bool truth,
                                uint32_t *budget) {
    counter slice = {.loop = loop};
    bool is_known = include(&slice, condition, 0);
    for (uint32_t i = 0; is_known && i < slice.count; i++) {
        is_known =
            slice.nodes[i]->op != RW_OP_PARAMETER || include(&slice, next_value(slice.nodes[i]), 0);
    }
    for (uint32_t turn = 1; is_known && turn <= MOST_COUNTED_TURNS && *budget; turn++) {
        --*budget;
        run_turn(&slice, turn == 1);
        if ((value_of(&slice, condition).u != 0) == truth) {
            return turn;
        }
    }
    return 0;
}

// A test such as `i < 8 && t < far` fails at the latest when one of its parts does.
static uint32_t latest_turn_with(const rw_ir_node *loop, const rw_ir_node *condition, bool truth,
                                 uint32_t depth, uint32_t *budget) {
    uint32_t turn = first_turn_with(loop, condition, truth, budget);
    if (condition->op == (truth ? RW_OP_OR : RW_OP_AND) && depth < 4) {
        for (uint32_t i = 0; !turn && i < 2; i++) {
            turn = latest_turn_with(loop, rw_ir_operand(condition, i), truth, depth + 1, budget);
        }
    }
    return turn;
}

static uint32_t most_turns(const rw_ir_node *loop, uint32_t *budget) {
    if (rw_ir_body(loop)->last->op != RW_OP_REPEAT) {
        return 1;
    }
    RW_IR_EACH (node, rw_ir_body(loop)) {
        for (uint32_t path = 0; node->op == RW_OP_IF && path < 2; path++) {
            bool leaves = rw_ir_is_exit_of(node->construct->regions[path].first, loop);
            uint32_t turn =
                leaves ? latest_turn_with(loop, rw_ir_operand(node, 0), path == 0, 0, budget) : 0;
            if (turn) {
                return turn;
            }
        }
    }
    return 0;
}

bool rw_ir_count_turns(rw_ir_module *module) {
    uint32_t budget = MOST_TURNS_IN_ALL;
    bool changed = false;
    RW_EACH (function, module->functions) {
        RW_IR_EACH_WITHIN (node, function->body) {
            if (node->op == RW_OP_LOOP && !node->construct->most_turns) {
                node->construct->most_turns = most_turns(node, &budget);
                changed |= node->construct->most_turns != 0;
            }
        }
    }
    return changed;
}
