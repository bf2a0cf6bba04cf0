#include "ir/builder.h"

#include <string.h>

rw_ir_node *rw_ir_float(rw_ir_builder *builder, float value) {
    return rw_ir_constant(builder->module, RW_IR_FLOAT, (rw_word){.f = value});
}
rw_ir_node *rw_ir_int(rw_ir_builder *builder, uint32_t value) {
    return rw_ir_constant(builder->module, RW_IR_INT, (rw_word){value});
}
rw_ir_node *rw_ir_bool(rw_ir_builder *builder, bool value) {
    return rw_ir_constant(builder->module, RW_IR_BOOL, (rw_word){value ? RW_IR_TRUE : 0});
}
rw_ir_node *rw_ir_zero(rw_ir_builder *builder, rw_ir_type type) {
    return rw_ir_constant(builder->module, type, (rw_word){0});
}

rw_ir_node *rw_ir_emit(rw_ir_builder *builder, rw_ir_op op, rw_ir_type type,
                       rw_ir_node *const *operands, uint32_t count) {
    rw_ir_node *node = rw_ir_node_create(builder->module, op, type);
    node->location = builder->location;
    if (count && operands) {
        node->operands =
            (rw_ir_nodes){RW_NEW_ARRAY(builder->module->arena, rw_ir_node *, count), count, count};
        memcpy(node->operands.items, operands, count * sizeof(rw_ir_node *));
    }
    rw_ir_insert(builder->region, builder->before, node);
    return node;
}

rw_ir_node *rw_ir_simpler_value(rw_ir_builder *builder, rw_ir_op op, rw_ir_type type,
                                rw_ir_node **operands) {
    if (op == RW_OP_DDX || op == RW_OP_DDY) {
        bool is_flat = rw_ir_is_constant(operands[0]) || builder->module->domain == RW_IR_ARRAYS ||
                       builder->module->has_lone_pixels;
        return is_flat ? rw_ir_float(builder, 0) : NULL;
    }
    return rw_ir_op_has(op, RW_IR_PURE) ? rw_ir_simplify(builder, op, type, operands) : NULL;
}

rw_ir_node *rw_ir_apply(rw_ir_builder *builder, rw_ir_op op,
                        rw_ir_node *const operands[RW_IR_MAX_ARITY]) {
    const rw_ir_op_info *info = &rw_ir_ops[op];
    rw_ir_type type = rw_ir_type_of_letter(*info->result);
    if (type == RW_IR_VOID) {
        type = operands[info->arity - 1]->type;
    }
    rw_ir_node *ordered[RW_IR_MAX_ARITY] = {0};
    memcpy(ordered, operands, info->arity * sizeof(rw_ir_node *));
    rw_ir_node *simpler = rw_ir_simpler_value(builder, op, type, ordered);
    return simpler ? simpler : rw_ir_emit(builder, op, type, ordered, info->arity);
}

rw_ir_node *rw_ir_not(rw_ir_builder *builder, rw_ir_node *truth) {
    return RW_IR(builder, XOR, truth, rw_ir_bool(builder, true));
}

void rw_ir_declare(rw_ir_builder *builder, rw_ir_variable *variable) {
    rw_ir_control(builder, RW_OP_DECLARE)->variable = variable;
}

rw_ir_node *rw_ir_load(rw_ir_builder *builder, rw_ir_variable *variable, rw_ir_node *index,
                       rw_ir_type type) {
    if (variable->storage == RW_IR_TABLE && rw_ir_is_constant(index) &&
        index->constant.u < variable->size) {
        rw_ir_node *word =
            rw_ir_constant(builder->module, type, variable->table[index->constant.u]);
        return index->is_held ? rw_ir_held(builder->module, word) : word;
    }
    rw_ir_op op = rw_ir_is_shared(variable) ? RW_OP_READ : RW_OP_LOAD;
    rw_ir_node *node = rw_ir_emit(builder, op, type, &index, 1);
    node->variable = variable;
    return node;
}

void rw_ir_store(rw_ir_builder *builder, rw_ir_variable *variable, rw_ir_node *index,
                 rw_ir_node *value) {
    rw_ir_emit(builder, RW_OP_STORE, RW_IR_VOID, (rw_ir_node *[]){index, value}, 2)->variable =
        variable;
}

rw_ir_node *rw_ir_if(rw_ir_builder *builder, rw_ir_node *condition) {
    return rw_ir_emit(builder, RW_OP_IF, RW_IR_VOID, &condition, 1);
}

rw_ir_node *rw_ir_control(rw_ir_builder *builder, rw_ir_op op) {
    return rw_ir_emit(builder, op, RW_IR_VOID, NULL, 0);
}

rw_ir_node *rw_ir_call(rw_ir_builder *builder, rw_ir_function *callee,
                       rw_ir_node *const *arguments) {
    const rw_ir_construct *signature = callee->body->construct;
    rw_ir_node *call =
        rw_ir_emit(builder, RW_OP_CALL, RW_IR_VOID, arguments, signature->parameters.count);
    call->construct->callee = callee;
    RW_EACH (result, signature->results) {
        rw_ir_add_result(builder->module, call, result->type);
    }
    return call;
}

void rw_ir_exit(rw_ir_builder *builder, rw_ir_node *target, rw_ir_node *const *values) {
    rw_ir_emit(builder, RW_OP_EXIT, RW_IR_VOID, values, target->construct->results.count)->target =
        target;
}

rw_ir_node *rw_ir_exit_with_zeros(rw_ir_builder *builder, rw_ir_node *target) {
    rw_ir_node *exit = rw_ir_control(builder, RW_OP_EXIT);
    exit->target = target;
    RW_EACH (result, target->construct->results) {
        RW_PUSH(builder->module->arena, exit->operands, rw_ir_zero(builder, result->type));
    }
    return exit;
}

void rw_ir_repeat(rw_ir_builder *builder, rw_ir_node *const *values) {
    rw_ir_node *loop = builder->region->owner;
    rw_ir_emit(builder, RW_OP_REPEAT, RW_IR_VOID, values, loop->construct->parameters.count)
        ->target = loop;
}

void rw_ir_exit_if(rw_ir_builder *builder, rw_ir_node *condition, rw_ir_node *target) {
    rw_ir_node *test = rw_ir_if(builder, condition);
    rw_ir_builder leaving = rw_ir_builder_inside(builder, test, 0);
    rw_ir_builder staying = rw_ir_builder_inside(builder, test, 1);
    rw_ir_exit(&leaving, target, NULL);
    rw_ir_exit(&staying, test, NULL);
}
