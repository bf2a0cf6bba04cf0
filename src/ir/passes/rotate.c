// Moves the test of a counted loop from its top to its end. A value that each turn makes only for
// the code after the loop is then used only on the way out, where it can sink.
#include "ir/builder.h"
#include "ir/passes/passes.h"

// The branch on `counter OP constant` that only leaves the loop or goes on, if it stands first.
static rw_ir_node *opening_test(const rw_ir_node *loop) {
    rw_ir_node *turn = rw_ir_body(loop)->first;
    rw_ir_node *condition = turn->op == RW_OP_TURN ? turn->next : turn;
    rw_ir_node *test = condition->next;
    if (!rw_ir_is_pure(condition) || condition->op == RW_OP_READ || test->op != RW_OP_IF ||
        rw_ir_operand(test, 0) != condition || test->construct->results.count) {
        return NULL;
    }
    const rw_ir_region *paths = test->construct->regions;
    return rw_ir_is_exit_of(paths[0].first, test) && rw_ir_is_exit_of(paths[1].first, loop) ? test
                                                                                            : NULL;
}

// A value as it is at the top of a turn that starts with these parameters.
static rw_ir_node *at_top(const rw_ir_node *loop, rw_ir_nodes parameters, rw_ir_node *value) {
    return value->op == RW_OP_PARAMETER && value->owner == loop ? parameters.items[value->index]
                                                                : value;
}

static rw_ir_node *condition_at_top(rw_ir_builder *builder, const rw_ir_node *test,
                                    rw_ir_nodes parameters) {
    const rw_ir_node *condition = rw_ir_operand(test, 0);
    rw_ir_node *operands[RW_IR_MAX_ARITY] = {0};
    for (uint32_t i = 0; i < condition->operands.count; i++) {
        operands[i] = at_top(rw_ir_parent(test), parameters, rw_ir_operand(condition, i));
    }
    return rw_ir_apply(builder, condition->op, operands);
}

static bool rotate(rw_ir_module *module, rw_ir_node *loop) {
    rw_ir_node *end = rw_ir_body(loop)->last;
    rw_ir_node *test =
        end->op == RW_OP_REPEAT && loop->construct->most_turns ? opening_test(loop) : NULL;
    rw_ir_builder builder = rw_ir_builder_before(module, loop);
    if (!test || condition_at_top(&builder, test, loop->operands) != rw_ir_bool(&builder, true)) {
        return false;
    }
    rw_ir_node *exit = test->construct->regions[1].first;
    for (uint32_t i = 0; i < exit->operands.count; i++) {
        exit->operands.items[i] = exit->operands.items[i] == rw_ir_operand(test, 0)
                                      ? rw_ir_bool(&builder, false)
                                      : at_top(loop, end->operands, exit->operands.items[i]);
    }
    builder = rw_ir_builder_before(module, end);
    test->operands.items[0] = condition_at_top(&builder, test, end->operands);
    rw_ir_move(end->region, end, test);
    return true;
}

bool rw_ir_rotate(rw_ir_module *module) {
    bool changed = false;
    RW_EACH (function, module->functions) {
        for (rw_ir_node *node = function->body; node; node = rw_ir_step(node, function->body)) {
            changed |= node->op == RW_OP_LOOP && rotate(module, node);
        }
    }
    return changed;
}
