// Simplifies control flow: drops what cannot be reached, dissolves constructs that decide nothing,
// and turns cheap branches into selects. Pixels meet again at the same places as before, so
// derivatives are unchanged.
#include "ir/builder.h"
#include "ir/passes/passes.h"

// About what the masks and the test of a branch would cost.
enum {
    CHEAP_BRANCH = 12
};

typedef struct {
    rw_ir_module *module;
    bool changed;
} flow;

// Moves all of a region but its last node.
static void move_contents(rw_ir_region *from, rw_ir_region *to, rw_ir_node *before) {
    while (from->first != from->last) {
        rw_ir_move(to, before, from->first);
    }
}

static void replace_results(rw_ir_node *construct, const rw_ir_node *exit) {
    RW_EACH (result, construct->construct->results) {
        rw_ir_replace(result, rw_ir_operand(exit, result->index));
    }
}

static void become_block(flow *state, rw_ir_node *construct) {
    construct->op = RW_OP_BLOCK;
    construct->operands.count = 0;
    construct->construct->region_count = 1;
    construct->construct->parameters.count = 0;
    state->changed = true;
}

static void swap_branches(rw_ir_node *branch) {
    rw_ir_region *regions = branch->construct->regions;
    rw_ir_region first = regions[0];
    regions[0] = regions[1];
    regions[1] = first;
    for (uint32_t i = 0; i < 2; i++) {
        RW_IR_EACH (node, &regions[i]) {
            node->region = &regions[i];
        }
    }
}

static void settle_condition(flow *state, rw_ir_node *branch) {
    rw_ir_node *condition = rw_ir_operand(branch, 0);
    if (rw_ir_is_constant(condition)) {
        if (!condition->constant.u) {
            swap_branches(branch);
        }
        become_block(state, branch);
    } else if (condition->op == RW_OP_XOR && rw_ir_is_constant(rw_ir_operand(condition, 1)) &&
               rw_ir_operand(condition, 1)->constant.u) {
        branch->operands.items[0] = rw_ir_operand(condition, 0);
        swap_branches(branch);
        state->changed = true;
    }
}

// Two paths that leave for the same place meet first, and leave together.
static void join_paths(flow *state, rw_ir_node *branch) {
    rw_ir_node *first = branch->construct->regions[0].last;
    rw_ir_node *second = branch->construct->regions[1].last;
    rw_ir_node *after = branch->next;
    if (after->op != RW_OP_UNREACHABLE || branch->construct->results.count ||
        first->op != RW_OP_EXIT || first->target == branch ||
        !rw_ir_is_exit_of(second, first->target)) {
        return;
    }
    after->op = RW_OP_EXIT;
    after->target = first->target;
    RW_EACH (value, first->operands) {
        RW_PUSH(state->module->arena, after->operands,
                rw_ir_add_result(state->module, branch, value->type));
    }
    first->target = branch;
    second->target = branch;
    state->changed = true;
}

// A parameter that never changes is its first value. That holds for all if there is no second turn.
static void settle_parameters(flow *state, rw_ir_node *loop) {
    rw_ir_node *end = rw_ir_body(loop)->last;
    RW_EACH (parameter, loop->construct->parameters) {
        rw_ir_node *first = rw_ir_operand(loop, parameter->index);
        rw_ir_node *next = end->op == RW_OP_REPEAT ? rw_ir_operand(end, parameter->index) : first;
        if (next == first || next == parameter) {
            rw_ir_replace(parameter, first);
            state->changed = true;
        }
    }
    if (end->op != RW_OP_REPEAT) {
        if (rw_ir_body(loop)->first->op == RW_OP_TURN) {
            rw_ir_remove(rw_ir_body(loop)->first);
        }
        become_block(state, loop);
    }
}

// A result that is the same outer value at every exit is that value.
static void settle_results(flow *state, rw_ir_node *construct) {
    const rw_ir_nodes *exits = &construct->construct->exits;
    RW_EACH (exit, *exits) {
        rw_ir_refresh(exit);
    }
    RW_EACH (result, construct->construct->results) {
        rw_ir_node *value = exits->count ? rw_ir_operand(exits->items[0], result->index) : NULL;
        for (uint32_t i = 1; value && i < exits->count; i++) {
            value = rw_ir_operand(exits->items[i], result->index) == value ? value : NULL;
        }
        if (value && !rw_ir_is_inside(value, construct)) {
            rw_ir_replace(result, value);
            state->changed = true;
        }
    }
}

// Whether the nodes from `first` on are cheap, may run for any pixel, and end by leaving `target`.
static bool is_cheap_path(const rw_ir_node *first, const rw_ir_node *target) {
    uint32_t cost = 0;
    const rw_ir_node *node = first;
    for (; rw_ir_is_pure(node) && cost <= CHEAP_BRANCH; node = node->next) {
        cost += rw_ir_ops[node->op].cost;
    }
    return cost <= CHEAP_BRANCH && rw_ir_is_exit_of(node, target);
}

// Gives `exit`, which ends one path of a branch, the values of the other path where that is taken.
static void select_into(flow *state, rw_ir_node *exit, const rw_ir_node *branch,
                        uint32_t other_path) {
    rw_ir_builder builder = rw_ir_builder_before(state->module, exit);
    const rw_ir_node *other = branch->construct->regions[other_path].last;
    builder.location = branch->location;
    for (uint32_t i = 0; i < exit->operands.count; i++) {
        rw_ir_node *yes = rw_ir_operand(other_path ? exit : other, i);
        rw_ir_node *no = rw_ir_operand(other_path ? other : exit, i);
        exit->operands.items[i] = RW_IR(&builder, SELECT, rw_ir_operand(branch, 0), yes, no);
    }
    state->changed = true;
}

static bool flatten_branch(flow *state, rw_ir_node *branch) {
    rw_ir_region *regions = branch->construct->regions;
    if (!is_cheap_path(regions[0].first, branch) || !is_cheap_path(regions[1].first, branch)) {
        return false;
    }
    move_contents(&regions[1], branch->region, branch);
    select_into(state, regions[0].last, branch, 1);
    move_contents(&regions[0], branch->region, branch);
    replace_results(branch, regions[0].last);
    rw_ir_remove(branch);
    return true;
}

// When one path never comes back, the other's code can follow the branch instead of standing in it.
static void lift_only_path(flow *state, rw_ir_node *branch) {
    rw_ir_node *exit = branch->construct->exits.items[0];
    if (rw_ir_parent(exit) == branch && exit->previous) {
        replace_results(branch, exit);
        move_contents(exit->region, branch->region, branch->next);
        branch->construct->results.count = 0;
        exit->operands.count = 0;
        state->changed = true;
    }
}

// Turns `if (c) return a; return b;` at the end of a block into `return c ? a : b;`.
static bool flatten_early_exit(flow *state, rw_ir_node *block) {
    rw_ir_nodes *exits = &block->construct->exits;
    rw_ir_node *last = rw_ir_body(block)->last;
    if (exits->count < 2 || RW_LAST(*exits) != last) {
        return false;
    }
    rw_ir_node *early = exits->items[exits->count - 2];
    rw_ir_node *branch = rw_ir_parent(early);
    if (branch->op != RW_OP_IF || branch->region != last->region ||
        branch->construct->results.count) {
        return false;
    }
    uint32_t path = early->region == &branch->construct->regions[1];
    if (!rw_ir_is_exit_of(branch->construct->regions[1 - path].first, branch) ||
        !is_cheap_path(early->region->first, block) || !is_cheap_path(branch->next, block)) {
        return false;
    }
    rw_ir_refresh(early);
    rw_ir_refresh(last);
    move_contents(early->region, branch->region, branch);
    select_into(state, last, branch, path);
    rw_ir_remove(branch);
    exits->items[--exits->count - 1] = last;
    return true;
}

static void end_region_after(rw_ir_node *node) {
    node->next = NULL;
    node->region->last = node;
}

// A block that is left only at its end is just its contents.
static void dissolve_block(flow *state, rw_ir_node *block) {
    const rw_ir_nodes *exits = &block->construct->exits;
    rw_ir_node *last = rw_ir_body(block)->last;
    if (exits->count > 1 || (exits->count == 1 && exits->items[0] != last)) {
        return;
    }
    move_contents(rw_ir_body(block), block->region, block);
    if (exits->count) {
        replace_results(block, last);
        rw_ir_remove(block);
    } else {
        rw_ir_move(block->region, block, last);
        end_region_after(last);
    }
    state->changed = true;
}

static void simplify_regions(flow *state, rw_ir_node *construct);

// Returns whether what follows the construct can be reached.
static bool simplify_construct(flow *state, rw_ir_node *construct) {
    if (construct->op == RW_OP_IF) {
        join_paths(state, construct);
        settle_condition(state, construct);
    }
    simplify_regions(state, construct);
    if (construct->op == RW_OP_LOOP) {
        settle_parameters(state, construct);
    }
    settle_results(state, construct);
    uint32_t exit_count = construct->construct->exits.count;
    if (exit_count == 0 && construct->next->op != RW_OP_UNREACHABLE) {
        rw_ir_builder builder = rw_ir_builder_before(state->module, construct->next);
        end_region_after(rw_ir_control(&builder, RW_OP_UNREACHABLE));
        state->changed = true;
    }
    if (construct->op == RW_OP_BLOCK) {
        dissolve_block(state, construct);
    } else if (construct->op == RW_OP_IF && !flatten_branch(state, construct) && exit_count == 1) {
        lift_only_path(state, construct);
    }
    return exit_count > 0;
}

static void simplify_regions(flow *state, rw_ir_node *construct) {
    construct->construct->exits.count = 0;
    for (uint32_t i = 0; i < construct->construct->region_count; i++) {
        RW_IR_EACH (node, &construct->construct->regions[i]) {
            rw_ir_refresh(node);
            if (node->op == RW_OP_EXIT) {
                RW_PUSH(state->module->arena, node->target->construct->exits, node);
            } else if (rw_ir_has_regions(node) && !simplify_construct(state, node)) {
                break;
            }
        }
    }
    while (construct->op == RW_OP_BLOCK && flatten_early_exit(state, construct)) {
    }
}

bool rw_ir_simplify_flow(rw_ir_module *module) {
    flow state = {.module = module};
    RW_EACH (function, module->functions) {
        simplify_regions(&state, function->body);
        rw_ir_refresh_function(function);
    }
    return state.changed;
}
