// Copies a region through the builder, so that the copy folds with the values it is given.
#include "ir/builder.h"

rw_ir_node *rw_ir_cloned(const rw_ir_region *region, rw_ir_node *value) {
    bool is_copied = region ? rw_ir_is_inside(value, region->owner) : value->copy != NULL;
    return is_copied ? value->copy : value;
}

static void clone_nodes(rw_ir_builder *builder, const rw_ir_region *root,
                        const rw_ir_region *region);

static void clone_construct(rw_ir_builder *builder, const rw_ir_region *root, rw_ir_node *node) {
    rw_ir_node *copy = node->copy;
    copy->construct->callee = node->construct->callee;
    copy->construct->most_turns = node->construct->most_turns;
    copy->construct->visits_steps = node->construct->visits_steps;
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
        copy->target = root && node->target == root->owner ? node->target->copy
                                                           : rw_ir_cloned(root, node->target);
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

void rw_ir_clone_node(rw_ir_builder *builder, rw_ir_node *node) {
    clone_node(builder, NULL, node);
}

void rw_ir_forget_copies(rw_ir_node *root) {
    RW_IR_EACH_OF (node, root) {
        node->copy = NULL;
        if (rw_ir_has_results(node)) {
            RW_EACH (parameter, node->construct->parameters) {
                parameter->copy = NULL;
            }
            RW_EACH (result, node->construct->results) {
                result->copy = NULL;
            }
        }
    }
}

rw_ir_function *rw_ir_copy_function(rw_ir_module *module, const rw_ir_function *function) {
    rw_ir_function *copy = rw_ir_function_create(module, function->name);
    function->body->copy = copy->body;
    RW_EACH (parameter, function->body->construct->parameters) {
        parameter->copy = rw_ir_add_parameter(module, copy->body, parameter->type);
    }
    RW_EACH (result, function->body->construct->results) {
        rw_ir_add_result(module, copy->body, result->type);
    }
    rw_ir_builder builder = {.module = module, .region = rw_ir_body(copy->body)};
    rw_ir_clone(&builder, rw_ir_body(function->body));
    return copy;
}

static rw_ir_function *copy_with_callees(rw_ir_module *part, GHashTable *copies,
                                         rw_ir_function *function) {
    rw_ir_function *copy = g_hash_table_lookup(copies, function);
    if (copy) {
        return copy;
    }
    copy = rw_ir_copy_function(part, function);
    g_hash_table_insert(copies, function, copy);
    RW_IR_EACH_WITHIN (node, copy->body) {
        if (node->op == RW_OP_CALL) {
            node->construct->callee = copy_with_callees(part, copies, node->construct->callee);
        }
    }
    RW_PUSH(part->arena, part->functions, copy);
    return copy;
}

rw_ir_module *rw_ir_extract(const rw_ir_module *module, rw_ir_function *function) {
    rw_ir_module *part = RW_NEW(module->arena, rw_ir_module);
    *part = (rw_ir_module){.arena = module->arena,
                           .domain = module->domain,
                           .uniform_size = module->uniform_size,
                           .most_nodes = SIZE_MAX,
                           .constants = module->constants};
    RW_EACH (variable, module->variables) {
        RW_PUSH(part->arena, part->variables, variable);
    }
    g_autoptr(GHashTable) copies = g_hash_table_new(NULL, NULL);
    part->entry = copy_with_callees(part, copies, function);
    return part;
}
