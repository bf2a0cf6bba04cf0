// Copies a region through the builder, so that the copy folds with the values it is given.
#include "ir/builder.h"

rw_ir_node *rw_ir_cloned(const rw_ir_region *region, rw_ir_node *value) {
    return rw_ir_is_inside(value, region->owner) ? value->copy : value;
}

static void clone_nodes(rw_ir_builder *builder, const rw_ir_region *root,
                        const rw_ir_region *region);

static void clone_construct(rw_ir_builder *builder, const rw_ir_region *root, rw_ir_node *node) {
    rw_ir_node *copy = node->copy;
    copy->construct->callee = node->construct->callee;
    copy->construct->most_turns = node->construct->most_turns;
    RW_EACH (parameter, node->construct->parameters) {
        parameter->copy = rw_ir_add_parameter(builder->module, copy, parameter->type);
    }
    RW_EACH (result, node->construct->results) {
        result->copy = rw_ir_add_result(builder->module, copy, result->type);
    }
    for (uint32_t i = 0; i < node->construct->region_count; i++) {
        rw_ir_builder inner = rw_ir_builder_inside(builder, copy, i);
        clone_nodes(&inner, root, &node->construct->regions[i]);
    }
}

static void clone_node(rw_ir_builder *builder, const rw_ir_region *root, rw_ir_node *node) {

    if (rw_ir_is_pure(node) && node->op != RW_OP_READ) {
        rw_ir_node *operands[RW_IR_MAX_ARITY] = {0};
        for (uint32_t i = 0; i < node->operands.count; i++) {
            operands[i] = rw_ir_cloned(root, rw_ir_operand(node, i));
        }
        node->copy = rw_ir_apply(builder, node->op, operands);
        return;
    }
    rw_ir_node *copy =
        rw_ir_emit(builder, node->op, node->type, node->operands.items, node->operands.count);
    node->copy = copy;
    for (uint32_t i = 0; i < copy->operands.count; i++) {
        copy->operands.items[i] = rw_ir_cloned(root, rw_ir_operand(copy, i));
    }
    if (rw_ir_has_variable(node)) {
        copy->variable = node->variable;
    } else if (node->op == RW_OP_NOTE) {
        copy->note = node->note;
    } else if (node->op == RW_OP_TURN) {
        copy->extra_turns = node->extra_turns;
    } else if (rw_ir_has_results(node)) {
        clone_construct(builder, root, node);
    } else if (node->op == RW_OP_EXIT || node->op == RW_OP_REPEAT) {
        copy->target =
            node->target == root->owner ? node->target->copy : rw_ir_cloned(root, node->target);
    }
}

static void clone_nodes(rw_ir_builder *builder, const rw_ir_region *root,
                        const rw_ir_region *region) {
    // What has no place of its own belongs to the code around it.
    rw_location around = builder->location;
    RW_IR_EACH (node, region) {
        builder->location = node->location.at ? node->location : around;
        if (region != root || node->op != RW_OP_REPEAT) {
            clone_node(builder, root, node);
        }
    }
}

void rw_ir_clone(rw_ir_builder *builder, const rw_ir_region *region) {
    clone_nodes(builder, region, region);
}
