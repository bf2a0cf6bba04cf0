// A chain of joins may run through calls, through the turns of a loop, and through small branches.
#include "ir/prune/prune.h"

enum {
    MOST_ROUNDS = 5,
    LARGEST_FLATTENED = 48, // of any branch
    LARGEST_CHOICE = 200,   // of a branch that takes one of the two values that it compares
    LARGEST_OPENED = 260,   // of a function that is called more than once
    COST_OF_JOIN = 40,
    COST_OF_COMPANION = 3,
    MOST_COST = 2000000,
    LEAST_TURNS_OF_CHAIN = 12
};

static bool is_counter(const rw_ir_node *parameter, const rw_ir_node *next) {
    return (next->op == RW_OP_ADD || next->op == RW_OP_FADD || next->op == RW_OP_FSUB) &&
           rw_ir_operand(next, 0) == parameter && rw_ir_is_constant(rw_ir_operand(next, 1));
}

// Whether a value is compared with another, or passed on to where it may be.
static bool is_joined(const rw_ir_node *construct, const rw_ir_node *value) {
    RW_IR_EACH_WITHIN (node, construct) {
        RW_EACH (operand, node->operands) {
            float sign = 1;
            if (rw_ir_unsigned(operand, &sign) != value) {
                continue;
            }
            bool is_passed = node->op == RW_OP_CALL || node->op == RW_OP_LOOP;
            if (is_passed || node->op == RW_OP_FMIN || node->op == RW_OP_FMAX ||
                node->op == RW_OP_FLT || node->op == RW_OP_FLE || node->op == RW_OP_FSUB) {
                return value->type == RW_IR_FLOAT;
            }
        }
    }
    return false;
}

// Whether a turn's work does not wait for the turn before, as that of a march or a fractal does.
static bool has_free_turns(const rw_ir_node *loop) {
    const rw_ir_node *end = rw_ir_body(loop)->last;
    g_autoptr(GHashTable) carried = g_hash_table_new(NULL, NULL);
    RW_EACH (parameter, loop->construct->parameters) {
        if (!is_counter(parameter, rw_ir_operand(end, parameter->index))) {
            g_hash_table_add(carried, parameter);
        }
    }
    uint32_t waiting = 0;
    RW_IR_EACH_WITHIN (node, loop) {
        RW_EACH (operand, node->operands) {
            if (rw_ir_is_pure(node) && g_hash_table_contains(carried, operand) &&
                g_hash_table_add(carried, node)) {
                waiting += rw_ir_ops[node->op].cost;
            }
        }
    }
    return waiting <= COST_OF_JOIN + COST_OF_COMPANION * loop->construct->parameters.count;
}

// A counted loop, with no other exit, that joins a term to a distance at each turn.
static bool is_chain(const rw_ir_node *loop) {
    if (loop->op != RW_OP_LOOP || !loop->construct->most_turns ||
        rw_ir_body(loop)->last->op != RW_OP_REPEAT) {
        return false;
    }
    uint32_t exits = 0;
    RW_IR_EACH_WITHIN (node, loop) {
        exits += node->op == RW_OP_EXIT &&
                 (node->target == loop || !rw_ir_is_inside(node->target, loop));
    }
    bool joins = false;
    RW_EACH (parameter, loop->construct->parameters) {
        joins |= !is_counter(parameter, rw_ir_operand(rw_ir_body(loop)->last, parameter->index)) &&
                 is_joined(loop, parameter);
    }
    return exits == 1 && joins && has_free_turns(loop);
}

static uint64_t longest_chain(const rw_ir_node *construct) {
    uint64_t longest = 1;
    for (uint32_t i = 0; i < construct->construct->region_count; i++) {
        RW_IR_EACH (node, &construct->construct->regions[i]) {
            if (rw_ir_has_regions(node) && (node->op != RW_OP_LOOP || is_chain(node))) {
                uint64_t inner = longest_chain(node);
                longest = MAX(longest, inner);
            }
        }
    }
    uint64_t turns = construct->op == RW_OP_LOOP ? construct->construct->most_turns - 1 : 1;
    return MIN(longest * turns, UINT32_MAX);
}

bool rw_ir_has_long_chain(const rw_ir_function *function) {
    return longest_chain(function->body) >= LEAST_TURNS_OF_CHAIN;
}

static bool is_worth_opening(const rw_ir_function *callee, uint32_t calls) {
    const rw_ir_node *body = callee->body;
    if (calls == 1) {
        return true;
    }
    bool joins = false;
    RW_EACH (parameter, body->construct->parameters) {
        joins |= is_joined(body, parameter);
    }
    return joins && !rw_ir_has_long_chain(callee) && rw_ir_cost(body) <= LARGEST_OPENED;
}

static bool is_choice(const rw_ir_node *branch) {
    const rw_ir_node *test = rw_ir_operand(branch, 0);
    const rw_ir_region *paths = branch->construct->regions;
    for (uint32_t i = 0; test->operands.count == 2 && i < 2 * paths[0].last->operands.count; i++) {
        if (rw_ir_operand(paths[0].last, i / 2) == rw_ir_operand(test, i % 2) &&
            rw_ir_operand(paths[1].last, i / 2) == rw_ir_operand(test, 1 - i % 2)) {
            return true;
        }
    }
    return false;
}

static bool may_flatten(const rw_ir_node *branch) {
    RW_IR_EACH_WITHIN (node, branch) {
        if (!rw_ir_is_pure(node) && !rw_ir_is_exit_of(node, branch)) {
            return false;
        }
    }
    return !rw_ir_is_constant(rw_ir_operand(branch, 0)) &&
           rw_ir_cost(branch) <= (is_choice(branch) ? LARGEST_CHOICE : LARGEST_FLATTENED);
}

static void flatten(rw_ir_module *module, rw_ir_node *branch) {
    rw_ir_builder builder = rw_ir_builder_before(module, branch);
    rw_ir_region *paths = branch->construct->regions;
    for (uint32_t i = 0; i < 2; i++) {
        while (paths[i].first != paths[i].last) {
            rw_ir_move(branch->region, branch, paths[i].first);
        }
    }
    RW_EACH (result, branch->construct->results) {
        rw_ir_replace(result, RW_IR(&builder, SELECT, rw_ir_operand(branch, 0),
                                    rw_ir_operand(paths[0].last, result->index),
                                    rw_ir_operand(paths[1].last, result->index)));
    }
    rw_ir_remove(branch);
}

typedef struct {
    rw_ir_module *module;
    const bool *is_opened; // by function
    uint64_t cost;
    bool flattens, changed;
} opener;

static void open_node(opener *state, rw_ir_node *node) {
    if (node->op == RW_OP_CALL && state->is_opened[node->construct->callee->id]) {
        state->cost += rw_ir_cost(node->construct->callee->body);
        rw_ir_inline_call(state->module, node);
        state->changed = true;
    } else if (is_chain(node)) {
        state->cost += (uint64_t)rw_ir_cost(node) * node->construct->most_turns;
        if (state->cost <= MOST_COST) {
            rw_ir_unroll_loop(state->module, node);
            state->changed = true;
        }
    } else if (state->flattens && node->op == RW_OP_IF && may_flatten(node)) {
        flatten(state->module, node);
        state->changed = true;
    }
}

static void open_within(opener *state, rw_ir_node *construct) {
    for (uint32_t i = 0; i < construct->construct->region_count; i++) {
        RW_IR_EACH (step, &construct->construct->regions[i]) {
            rw_ir_refresh(step);
            if (step->op == RW_OP_LOOP) {
                RW_IR_EACH_WITHIN (node, step) {
                    rw_ir_refresh(node);
                }
            } else if (rw_ir_has_regions(step)) {
                open_within(state, step);
            }
            if (state->cost <= MOST_COST) {
                open_node(state, step);
            }
        }
    }
}

static bool open_once(rw_ir_module *module, bool flattens) {
    rw_ir_number(module);
    g_autofree uint32_t *calls = g_new0(uint32_t, module->functions.count);
    g_autofree bool *is_opened = g_new0(bool, module->functions.count);
    RW_EACH (function, module->functions) {
        rw_ir_hold_constants(module, function->body);
        RW_IR_EACH_WITHIN (node, function->body) {
            if (node->op == RW_OP_CALL) {
                calls[node->construct->callee->id]++;
            }
        }
    }
    RW_EACH (function, module->functions) {
        is_opened[function->id] =
            calls[function->id] && is_worth_opening(function, calls[function->id]);
    }
    opener state = {module, is_opened, rw_ir_module_cost(module), flattens, false};
    open_within(&state, module->entry->body);
    return state.changed;
}

// Branches come last, when those on a counter or an argument are gone.
void rw_ir_open_joins(rw_ir_module *module, const rw_ir_options *options) {
    for (uint32_t round = 0; round < MOST_ROUNDS && open_once(module, false); round++) {
        rw_ir_clean(module, options);
    }
    if (open_once(module, true)) {
        rw_ir_clean(module, options);
    }
}
