// Lowers a whole shader: its globals, and the entry function around main.
#include "front/check/check.h"
#include "front/lower/lower.h"
#include "front/lower/notes.h"
#include "front/tuning.h"
#include "front/watch.h"

#include <string.h>

rw_lowerer *rw_lowerer_create(rw_front *front, rw_unit *unit) {
    rw_lowerer *lowerer = RW_NEW(front->arena, rw_lowerer);
    rw_ir_module *module = front->program->module;
    *lowerer = (rw_lowerer){.front = front,
                            .unit = unit,
                            .builder = {.module = module},
                            .scratch = rw_ir_function_create(module, "scratch")};
    return lowerer;
}

// A wrapper has many values on offer, and works out only those that the shader takes.
static bool is_left_out(const rw_symbol *symbol) {
    const char *name = symbol->name->text;
    return symbol->scope == RW_SCOPE_WRAPPER && !symbol->is_named &&
           (g_str_has_prefix(name, "rw_usual_") || g_str_has_prefix(name, "rw_about_") ||
            g_str_has_prefix(name, "rw_any_") || g_str_equal(name, "iViewMatrix"));
}

// In a wrapper, an input with a value is worked out from the host's.
static void place_global(rw_lowerer *lowerer, rw_symbol *symbol) {
    bool is_ours = rw_is_builtin(lowerer->front, symbol->location);
    lowerer->builder.location = symbol->location;
    if (symbol->provider) {
        symbol->value = symbol->provider->value;
    } else if (symbol->is_input &&
               !(is_ours && (symbol->initializer || symbol->qualifiers == RW_QUALIFIER_IN))) {
        rw_place_input(lowerer, symbol);
    } else {
        rw_place_variable(lowerer, symbol, true);
    }
}

static void lower_globals(rw_lowerer *lowerer) {
    RW_EACH (symbol, lowerer->unit->globals) {
        symbol->usual = symbol->is_named ? symbol->usual : NULL;
        if (symbol->usual || symbol->provider) {
            (symbol->usual ? symbol->usual : symbol->provider)->is_named = true;
        }
    }
    RW_EACH (symbol, lowerer->unit->globals) {
        if (!is_left_out(symbol)) {
            place_global(lowerer, symbol);
        }
    }
    RW_EACH (symbol, lowerer->unit->globals) {
        lowerer->builder.location = symbol->location;
        if (symbol->usual) {
            rw_feed_input(lowerer, symbol);
        } else if (!symbol->provider && !is_left_out(symbol)) {
            rw_lower_initializer(lowerer, symbol);
        }
    }
}

// Of those at the location that is drawn: the shader's own first, or else the first of the
// wrapper's that it writes. A scene's is the very first.
static const rw_symbol *find_output(const rw_lowerer *lowerer) {
    rw_front *front = lowerer->front;
    const rw_symbol *found = NULL;
    const rw_symbol *first_own = NULL;
    RW_EACH (symbol, lowerer->unit->globals) {
        bool is_final = front->program->is_scene || !rw_is_builtin(front, symbol->location);
        if (symbol->qualifiers != RW_QUALIFIER_OUT) {
            continue;
        }
        first_own = !first_own && is_final ? symbol : first_own;
        if (symbol->layout.location == front->desc->output && is_final) {
            front->program->is_corrected |= symbol != first_own;
            return symbol;
        }
        if (symbol->layout.location == front->desc->output &&
            (!found || (symbol->is_written && !found->is_written))) {
            found = symbol;
        }
    }
    if (!first_own && !found) {
        rw_fail(front, RW_CODE_ENTRY_POINT, (rw_location){0}, "there is no output at location %u",
                front->desc->output);
    }
    return first_own ? first_own : found;
}

static void give_colour(rw_lowerer *lowerer, rw_ir_node *body) {
    rw_ir_builder *builder = &lowerer->builder;
    const rw_symbol *output = find_output(lowerer);
    lowerer->unit->output = output;
    bool shows = lowerer->front->desc->shows_watch;
    rw_value colour = shows ? lowerer->shown : *output->value;
    if (colour.type->element) {
        colour = rw_part(lowerer, colour, colour.type->element, 0);
    }
    if (!rw_is_arithmetic(colour.type) || rw_is_matrix(colour.type)) {
        rw_fail(lowerer->front, RW_CODE_ENTRY_POINT, output->location,
                "the output must be a vec4, and this is %s",
                rw_a_type(lowerer->front, output->type));
    }
    colour = rw_read_as(lowerer, colour, RW_TYPE(FLOAT));
    rw_ir_node *results[RW_IR_OUTPUT_COUNT];
    for (uint32_t i = RW_IR_RED; i <= RW_IR_ALPHA; i++) {
        results[i] = i < colour.type->size ? colour.words[i]
                                           : rw_ir_float(builder, i == RW_IR_ALPHA ? 1 : 0);
    }
    results[RW_IR_DISCARDED] =
        shows ? rw_ir_bool(builder, false) : rw_read(lowerer, lowerer->discarded).words[0];
    for (uint32_t i = 0; i < RW_IR_OUTPUT_COUNT; i++) {
        rw_ir_add_result(builder->module, body, results[i]->type);
    }
    rw_ir_exit(builder, body, results);
}

static void receive_position(rw_lowerer *lowerer, rw_ir_node *body) {
    rw_value position = rw_new_words(lowerer, RW_TYPE(VEC2));
    for (uint32_t i = 0; i < position.type->size; i++) {
        position.words[i] = lowerer->front->desc->function
                                ? rw_ir_float(&lowerer->builder, 0.5F)
                                : rw_ir_add_parameter(lowerer->builder.module, body, RW_IR_FLOAT);
    }
    RW_EACH (symbol, lowerer->unit->globals) {
        if (strcmp(symbol->name->text, "rw_position") == 0) {
            symbol->value = rw_keep(lowerer, position);
            return;
        }
    }
}

void rw_lower_unit(rw_lowerer *lowerer) {
    rw_unit *unit = lowerer->unit;
    rw_ir_module *module = lowerer->builder.module;
    rw_ir_function *entry = rw_ir_function_create(module, "entry");
    rw_finish_watches(lowerer->front);
    rw_evaluate_constants(lowerer->front);
    rw_enter(lowerer, entry->body, 0);
    receive_position(lowerer, entry->body);
    lowerer->discarded = rw_new_local(lowerer, "discarded", RW_TYPE(BOOL));
    lowerer->turns_since_discard = rw_new_local(lowerer, "turns_since_discard", RW_TYPE(INT));
    rw_begin_showing(lowerer);
    lower_globals(lowerer);
    if (!unit->main) {
        RW_EACH (function, unit->functions) {
            rw_lower_function(lowerer, function);
        }
        return;
    }
    if (lowerer->front->desc->function) {
        rw_lower_array_entry(lowerer, entry->body);
    } else {
        rw_lower_call(lowerer, unit->main, NULL);
        give_colour(lowerer, entry->body);
    }
    RW_PUSH(module->arena, module->functions, entry);
    module->entry = entry;
}
