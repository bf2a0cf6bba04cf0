// Writes out the turns of short counted loops, so that what depends on the counter folds.
#include "ir/builder.h"
#include "ir/passes/passes.h"

enum {
    MOST_UNROLLED_TURNS = 17,
    LARGEST_UNROLLED_COST = 400
};

void rw_ir_unroll_loop(rw_ir_module *module, rw_ir_node *loop) {
    const rw_ir_region *body = rw_ir_body(loop);
    rw_ir_builder builder = rw_ir_builder_before(module, loop);
    loop->copy = rw_ir_control(&builder, RW_OP_BLOCK);
    RW_EACH (result, loop->construct->results) {
        rw_ir_replace(result, rw_ir_add_result(module, loop->copy, result->type));
    }
    if (body->first->op == RW_OP_TURN) {
        rw_ir_remove(body->first);
    }
    builder = rw_ir_builder_inside(&builder, loop->copy, 0);
    // The loop's operands hold the values for each turn.
    for (uint32_t turn = 0; turn < loop->construct->most_turns; turn++) {
        RW_EACH (parameter, loop->construct->parameters) {
            parameter->copy = rw_ir_operand(loop, parameter->index);
        }
        rw_ir_clone(&builder, body);
        for (uint32_t i = 0; i < loop->operands.count; i++) {
            loop->operands.items[i] = rw_ir_cloned(body, rw_ir_operand(body->last, i));
        }
    }
    rw_ir_control(&builder, RW_OP_UNREACHABLE);
    rw_ir_remove(loop);
}

// What is still called is large, so little is gained, and a GPU's driver copies it into each call.
static bool has_call(const rw_ir_node *loop) {
    RW_IR_EACH_WITHIN (node, loop) {
        if (node->op == RW_OP_CALL) {
            return true;
        }
    }
    return false;
}

// Inner loops first. An outer one waits for the next round, when its true size is known.
static bool unroll_within(rw_ir_module *module, rw_ir_node *construct, uint32_t *module_cost) {
    bool changed = false;
    for (uint32_t i = 0; i < construct->construct->region_count; i++) {
        RW_IR_EACH (node, &construct->construct->regions[i]) {
            rw_ir_refresh(node);
            changed |= rw_ir_has_regions(node) && unroll_within(module, node, module_cost);
        }
    }
    uint32_t turns = construct->construct->most_turns;
    if (changed || construct->op != RW_OP_LOOP || turns == 0 || turns > MOST_UNROLLED_TURNS ||
        rw_ir_body(construct)->last->op != RW_OP_REPEAT) {
        return changed;
    }
    // The last turn is usually only the test.
    uint32_t cost = rw_ir_cost(construct) * (turns - 1);
    if (cost > LARGEST_UNROLLED_COST || *module_cost + cost > RW_IR_GROWTH_LIMIT ||
        !rw_ir_may_grow(module) || (turns > 2 && has_call(construct))) {
        return false;
    }
    *module_cost += cost;
    rw_ir_unroll_loop(module, construct);
    return true;
}

bool rw_ir_unroll(rw_ir_module *module) {
    uint32_t module_cost = rw_ir_module_cost(module);
    bool changed = false;
    RW_EACH (function, module->functions) {
        changed |= unroll_within(module, function->body, &module_cost);
    }
    return changed;
}
