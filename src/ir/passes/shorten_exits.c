// Leaves only the exits that a structured machine has: from the end of a branch to just after it,
// and out of the innermost loop or block.
//
// An exit that goes further leaves that construct first, with a flag and its values as extra
// results, and a test of the flag takes it on from there.
#include "ir/builder.h"
#include "ir/passes/passes.h"

static void wrap_in_block(rw_ir_module *module, rw_ir_node *branch) {
    rw_ir_builder builder = rw_ir_builder_before(module, branch);
    rw_ir_node *block = rw_ir_control(&builder, RW_OP_BLOCK);
    RW_EACH (result, branch->construct->results) {
        rw_ir_replace(result, rw_ir_add_result(module, block, result->type));
    }
    RW_EACH (exit, branch->construct->exits) {
        exit->target = block;
    }
    branch->construct->results.count = 0;
    rw_ir_move(rw_ir_body(block), NULL, branch);
    builder = rw_ir_builder_inside(&builder, block, 0);
    rw_ir_control(&builder, RW_OP_UNREACHABLE);
}

static void wrap_branches(rw_ir_module *module, rw_ir_function *function) {
    rw_ir_gather_exits(module, function);
    RW_IR_EACH_WITHIN (node, function->body) {
        bool is_left_from_within = false;
        for (uint32_t i = 0; node->op == RW_OP_IF && i < node->construct->exits.count; i++) {
            is_left_from_within |= rw_ir_parent(node->construct->exits.items[i]) != node;
        }
        if (is_left_from_within) {
            wrap_in_block(module, node);
        }
    }
    rw_ir_refresh_function(function);
}

// Returns the flag, which is followed among the construct's results by the target's values.
static rw_ir_node *pass_on(rw_ir_module *module, rw_ir_node *construct, rw_ir_node *target) {
    rw_ir_node *flag = rw_ir_add_result(module, construct, RW_IR_BOOL);
    RW_EACH (result, target->construct->results) {
        rw_ir_add_result(module, construct, result->type);
    }
    rw_ir_builder builder = rw_ir_builder_before(module, construct->next);
    rw_ir_node *test = rw_ir_if(&builder, flag);
    rw_ir_builder leaving = rw_ir_builder_inside(&builder, test, 0);
    rw_ir_builder staying = rw_ir_builder_inside(&builder, test, 1);
    rw_ir_exit(&leaving, target, construct->construct->results.items + flag->index + 1);
    rw_ir_exit(&staying, test, NULL);
    return flag;
}

// `exits` are all those that leave the construct. A target's `copy` is its flag meanwhile.
static void redirect(rw_ir_module *module, rw_ir_node *construct, rw_ir_nodes exits) {
    RW_EACH (exit, exits) {
        exit->target->copy = NULL;
    }
    RW_EACH (exit, exits) {
        if (exit->target != construct && !exit->target->copy) {
            exit->target->copy = pass_on(module, construct, exit->target);
        }
    }
    RW_EACH (exit, exits) {
        rw_ir_builder builder = rw_ir_builder_before(module, exit);
        rw_ir_node **values = rw_ir_exit_with_zeros(&builder, construct)->operands.items;
        if (exit->target != construct) {
            values += exit->target->copy->index;
            *values++ = rw_ir_bool(&builder, true);
        }
        RW_EACH (value, exit->operands) {
            *values++ = value;
        }
        rw_ir_remove(exit);
    }
}

// `exits` gathers those that leave the innermost loop or block.
static void shorten_within(rw_ir_module *module, rw_ir_node *construct, rw_ir_nodes *exits) {
    rw_ir_nodes own = {0};
    exits = construct->op == RW_OP_IF ? exits : &own;
    for (uint32_t i = 0; i < construct->construct->region_count; i++) {
        for (rw_ir_node *node = construct->construct->regions[i].first; node; node = node->next) {
            if (rw_ir_has_regions(node)) {
                shorten_within(module, node, exits);
            } else if (node->op == RW_OP_EXIT && node->target->op != RW_OP_IF) {
                RW_PUSH(module->arena, *exits, node);
            }
        }
    }
    redirect(module, construct, own);
}

void rw_ir_confine_exits(rw_ir_module *module, rw_ir_node *construct) {
    rw_ir_nodes exits = {0};
    RW_IR_EACH_WITHIN (node, construct) {
        if (node->op == RW_OP_EXIT &&
            (node->target == construct || !rw_ir_is_inside(node->target, construct))) {
            RW_PUSH(module->arena, exits, node);
        }
    }
    redirect(module, construct, exits);
}

bool rw_ir_shorten_exits(rw_ir_module *module) {
    RW_EACH (function, module->functions) {
        wrap_branches(module, function);
        shorten_within(module, function->body, &(rw_ir_nodes){0});
    }
    return true;
}
