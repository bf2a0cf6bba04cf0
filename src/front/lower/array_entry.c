// The entry function of a module for arrays: it calls one function of the shader.
#include "front/lower/lower.h"

static void add_port(rw_lowerer *lowerer, rw_ports *ports, const rw_name *name,
                     const rw_type *type) {
    RW_PUSH(lowerer->front->arena, *ports,
            (rw_port){name ? name->text : "unnamed", type->name, type->base, type->size});
}

static void receive(rw_lowerer *lowerer, rw_ir_node *body, const rw_name *name, rw_value place) {
    rw_ir_builder *builder = &lowerer->builder;
    bool is_bool = place.type->base == RW_BASE_BOOL;
    rw_value given = rw_new_words(lowerer, place.type);
    for (uint32_t i = 0; i < place.type->size; i++) {
        rw_ir_node *word = rw_ir_add_parameter(builder->module, body,
                                               is_bool ? RW_IR_INT : rw_word_type(place.type, i));
        given.words[i] = is_bool ? RW_IR(builder, ULT, rw_ir_int(builder, 0), word) : word;
    }
    rw_write(lowerer, place, given);
    add_port(lowerer, &lowerer->front->program->inputs, name, place.type);
}

static void give(rw_lowerer *lowerer, rw_ir_nodes *results, const rw_name *name, rw_value value) {
    rw_ir_builder *builder = &lowerer->builder;
    value = rw_read(lowerer, value);
    for (uint32_t i = 0; i < value.type->size; i++) {
        rw_ir_node *word = value.words[i];
        word = word->type == RW_IR_BOOL
                   ? RW_IR(builder, SELECT, word, rw_ir_int(builder, 1), rw_ir_int(builder, 0))
                   : word;
        RW_PUSH(lowerer->front->arena, *results, word);
    }
    add_port(lowerer, &lowerer->front->program->outputs, name, value.type);
}

void rw_lower_array_entry(rw_lowerer *lowerer, rw_ir_node *body) {
    rw_front *front = lowerer->front;
    rw_glsl_function *function = lowerer->unit->main;
    bool is_distance = !front->desc->function->name;
    rw_value *arguments = RW_NEW_ARRAY(front->arena, rw_value, function->parameters.count);
    lowerer->builder.location = function->location;
    for (uint32_t i = 0; i < function->parameters.count; i++) {
        const rw_symbol *parameter = function->parameters.items[i];
        arguments[i] = rw_new_local(lowerer, "argument", parameter->type);
        if (parameter->qualifiers & RW_QUALIFIER_IN) {
            receive(lowerer, body, parameter->name, arguments[i]);
        }
    }
    rw_value result = rw_lower_call(lowerer, function, arguments);
    rw_ir_nodes results = {0};
    if (function->result->size) {
        give(lowerer, &results, function->name,
             is_distance ? rw_scalar_value(lowerer, RW_TYPE(FLOAT), result.words[0]) : result);
    }
    for (uint32_t i = 0; !is_distance && i < function->parameters.count; i++) {
        const rw_symbol *parameter = function->parameters.items[i];
        if (parameter->qualifiers & RW_QUALIFIER_OUT) {
            give(lowerer, &results, parameter->name, arguments[i]);
        }
    }
    RW_EACH (word, results) {
        rw_ir_add_result(lowerer->builder.module, body, word->type);
    }
    rw_ir_exit(&lowerer->builder, body, results.items);
    front->program->function_name = function->name->text;
}
