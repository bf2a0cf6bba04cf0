// Writes out the turns of a short loop whose work is mostly the same for all pixels, so that
// `hoist_uniform` can take that work out of the frame. No value changes by a bit.
#include "ir/passes/passes.h"
#include "ir/ranges/analysis.h"

enum {
    MOST_TURNS = 33,
    LEAST_UNIFORM_COST = 24,    // of a turn
    LARGEST_VARYING_COST = 400, // of all the turns
    LARGEST_COST = 4000
};

static bool is_uniform(const rw_ir_node *value, const rw_ir_node *loop) {
    return rw_ir_is_constant(value) || rw_ir_is_plain_uniform(value) ||
           (value->is_marked && rw_ir_is_inside(value, loop));
}

// Marks the values that are uniform if the marked parameters are. Returns whether they all are.
static bool mark_uniform(rw_ir_node *loop) {
    RW_IR_EACH_WITHIN (node, loop) {
        node->is_marked = rw_ir_is_pure(node);
        RW_EACH (operand, node->operands) {
            node->is_marked &= is_uniform(operand, loop);
        }
        for (uint32_t i = 0; rw_ir_has_results(node) && i < node->construct->results.count; i++) {
            node->construct->results.items[i]->is_marked = false;
        }
    }
    bool holds = true;
    RW_EACH (parameter, loop->construct->parameters) {
        bool stays = is_uniform(rw_ir_operand(rw_ir_body(loop)->last, parameter->index), loop);
        holds &= stays || !parameter->is_marked;
        parameter->is_marked &= stays;
    }
    return holds;
}

static bool is_mostly_uniform(rw_ir_node *loop) {
    uint32_t turns = loop->construct->most_turns;
    if (!turns || turns > MOST_TURNS || rw_ir_body(loop)->last->op != RW_OP_REPEAT ||
        rw_ir_cost(loop) * turns > LARGEST_COST) {
        return false;
    }
    RW_EACH (parameter, loop->construct->parameters) {
        parameter->is_marked = is_uniform(rw_ir_operand(loop, parameter->index), loop);
    }
    while (!mark_uniform(loop)) {
    }
    uint32_t costs[2] = {0};
    RW_IR_EACH_WITHIN (node, loop) {
        if (node->op == RW_OP_LOOP || node->op == RW_OP_CALL) {
            return false;
        }
        costs[node->is_marked] += rw_ir_is_plain_uniform(node) ? 0 : rw_ir_ops[node->op].cost;
    }
    return costs[true] >= LEAST_UNIFORM_COST && 2 * costs[true] >= costs[false] &&
           costs[false] * (turns - 1) <= LARGEST_VARYING_COST;
}

bool rw_ir_unroll_uniform(rw_ir_module *module) {
    bool changed = false;
    RW_EACH (function, module->functions) {
        rw_ir_nodes loops = {0};
        RW_IR_EACH_WITHIN (node, function->body) {
            if (node->op == RW_OP_LOOP && is_mostly_uniform(node)) {
                RW_PUSH(module->arena, loops, node);
            }
        }
        for (uint32_t i = 0; i < loops.count && rw_ir_module_cost(module) < RW_IR_GROWTH_LIMIT;
             i++) {
            rw_ir_hold_constants(module, loops.items[i]);
            rw_ir_unroll_loop(module, loops.items[i]);
            rw_ir_refresh_function(function);
            changed = true;
        }
    }
    return changed;
}
