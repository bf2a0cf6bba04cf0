// Lowers functions and calls. Arguments are copied in and out: small ones as the IR function's
// parameters and results, large ones through a variable that the caller declares.
#include "front/lower/lower.h"
#include "front/lower/notes.h"

// A function that leads to more calls than this counts as a turn of a loop, since calls that
// branch can take as long as any loop.
enum {
    MOST_UNCOUNTED_CALLS = 4096
};

static bool passes_words(const rw_symbol *parameter, rw_qualifiers direction) {
    return (parameter->qualifiers & direction) && !rw_is_large(parameter->type);
}

static void append_words(rw_lowerer *lowerer, rw_ir_nodes *list, rw_value value,
                         const rw_type *type) {
    value = rw_read_as(lowerer, value, type);
    for (uint32_t i = 0; i < type->size; i++) {
        RW_PUSH(lowerer->front->arena, *list, value.words[i]);
    }
}

static void add_results(rw_lowerer *lowerer, rw_ir_node *body, const rw_type *type) {
    for (uint32_t i = 0; i < type->size; i++) {
        rw_ir_add_result(lowerer->builder.module, body, rw_word_type(type, i));
    }
}

static void receive_parameter(rw_lowerer *lowerer, rw_ir_node *body, rw_symbol *parameter) {
    const char *name = parameter->name ? parameter->name->text : "unnamed";
    const rw_type *type = parameter->type;
    lowerer->builder.location = parameter->location;
    parameter->value =
        rw_keep(lowerer, rw_is_large(type) ? rw_new_variable(lowerer, name, type, RW_IR_PIXEL)
                                           : rw_new_local(lowerer, name, type));
    if (passes_words(parameter, RW_QUALIFIER_IN)) {
        rw_value given = rw_new_words(lowerer, type);
        for (uint32_t i = 0; i < type->size; i++) {
            given.words[i] =
                rw_ir_add_parameter(lowerer->builder.module, body, rw_word_type(type, i));
        }
        rw_write(lowerer, *parameter->value, given);
        rw_note_value(lowerer, RW_NOTE_WRITE, parameter->location, name, given);
    }
    if (passes_words(parameter, RW_QUALIFIER_OUT)) {
        add_results(lowerer, body, type);
    }
}

void rw_lower_return(rw_lowerer *lowerer, const rw_value *value) {
    const rw_glsl_function *function = lowerer->function;
    rw_ir_nodes results = {0};
    if (function->large_result) {
        if (value) {
            rw_write(lowerer, *function->large_result, *value);
        }
    } else if (value) {
        append_words(lowerer, &results, *value, function->result);
    } else {
        for (uint32_t i = 0; i < function->result->size; i++) {
            RW_PUSH(lowerer->front->arena, results,
                    rw_ir_zero(&lowerer->builder, rw_word_type(function->result, i)));
        }
    }
    RW_EACH (parameter, function->parameters) {
        if (passes_words(parameter, RW_QUALIFIER_OUT)) {
            append_words(lowerer, &results, *parameter->value, parameter->type);
        }
    }
    rw_ir_exit(&lowerer->builder, function->lowered->body, results.items);
}

// To be found as a hazard, a missing result is a variable that was never set.
static void fall_off_end(rw_lowerer *lowerer, const rw_glsl_function *function) {
    lowerer->builder.location = function->location;
    bool is_hazard = lowerer->front->desc->noting == RW_NOTING_HAZARDS && function->result->size &&
                     !function->large_result;
    rw_value unset = is_hazard ? rw_new_local(lowerer, "return", function->result) : (rw_value){0};
    rw_lower_return(lowerer, is_hazard ? &unset : NULL);
}

void rw_lower_function(rw_lowerer *lowerer, rw_glsl_function *function) {
    if (function->lowered) {
        return;
    }
    rw_ir_module *module = lowerer->builder.module;
    rw_glsl_function *caller = lowerer->function;
    const rw_ir_note *callers_loop = g_steal_pointer(&lowerer->noted_loop);
    lowerer->function = function;
    function->lowered = rw_ir_function_create(module, function->name->text);
    function->lowered->may_be_distance = function->parameters.count &&
                                         function->parameters.items[0]->type == RW_TYPE(VEC3) &&
                                         function->result != RW_TYPE(VEC3);
    rw_ir_node *body = function->lowered->body;
    rw_ir_builder outer = rw_enter(lowerer, body, 0);
    body->location = lowerer->builder.location = function->location;
    if (function->call_count > MOST_UNCOUNTED_CALLS) {
        rw_ir_control(&lowerer->builder, RW_OP_TURN);
    }
    if (rw_is_large(function->result)) {
        function->large_result =
            rw_keep(lowerer, rw_new_variable(lowerer, "result", function->result, RW_IR_PIXEL));
    } else {
        add_results(lowerer, body, function->result);
    }
    RW_EACH (parameter, function->parameters) {
        receive_parameter(lowerer, body, parameter);
    }
    if (function->body) {
        rw_lower_statement(lowerer, function->body);
    }
    if (!rw_has_left(lowerer)) {
        fall_off_end(lowerer, function);
    }
    RW_PUSH(module->arena, module->functions, function->lowered);
    lowerer->builder = outer;
    lowerer->function = caller;
    lowerer->noted_loop = callers_loop;
}

static _Noreturn void refuse_undefined(rw_lowerer *lowerer, const rw_glsl_function *callee) {
    rw_front *front = lowerer->front;
    const rw_symbol *other = callee->name->symbol;
    if (!rw_is_builtin(front, callee->location)) {
        rw_fail(front, RW_CODE_UNDECLARED, lowerer->builder.location,
                "'%s' is declared on %s, but never defined", callee->name->text,
                rw_describe_place(front, callee->location, lowerer->builder.location));
    }
    // It is the wrapper's prototype of the entry point, which is quoted.
    const rw_source *wrapper = rw_sources_find(front->desc->sources, callee->location.at);
    rw_line line = rw_source_line(wrapper, callee->location.at);
    rw_fail(front, RW_CODE_ENTRY_POINT,
            rw_is_builtin(front, other->location) ? (rw_location){0} : other->location,
            "the entry point must be defined as %.*s", (int)(line.end - line.begin - 1),
            wrapper->text + line.begin);
}

rw_value rw_lower_call(rw_lowerer *lowerer, rw_glsl_function *callee, const rw_value *arguments) {
    rw_ir_builder *builder = &lowerer->builder;
    if (!callee->body && lowerer->unit->main) {
        refuse_undefined(lowerer, callee);
    }
    rw_lower_function(lowerer, callee);
    rw_ir_nodes words = {0};
    for (uint32_t i = 0; i < callee->parameters.count; i++) {
        const rw_symbol *parameter = callee->parameters.items[i];
        if (passes_words(parameter, RW_QUALIFIER_IN)) {
            append_words(lowerer, &words, arguments[i], parameter->type);
        } else if (rw_is_large(parameter->type)) {
            rw_ir_declare(builder, parameter->value->variable);
            if (parameter->qualifiers & RW_QUALIFIER_IN) {
                rw_write(lowerer, *parameter->value, arguments[i]);
            }
        }
    }
    if (callee->large_result) {
        rw_ir_declare(builder, callee->large_result->variable);
    }
    rw_ir_node **results =
        rw_ir_call(builder, callee->lowered, words.items)->construct->results.items;
    rw_value result = {.type = callee->result, .words = results};
    uint32_t taken = callee->result->size;
    if (callee->large_result) {
        result = rw_new_local(lowerer, "result", callee->result);
        rw_write(lowerer, result, *callee->large_result);
        taken = 0;
    }
    for (uint32_t i = 0; i < callee->parameters.count; i++) {
        const rw_symbol *parameter = callee->parameters.items[i];
        if (passes_words(parameter, RW_QUALIFIER_OUT)) {
            rw_write(lowerer, arguments[i],
                     (rw_value){.type = parameter->type, .words = results + taken});
            taken += parameter->type->size;
        } else if (parameter->qualifiers & RW_QUALIFIER_OUT) {
            rw_write(lowerer, arguments[i], *parameter->value);
        }
    }
    return result;
}
