// Lowers a whole shader: its uniforms and globals, and the entry function around main.
#include "front/lower/lower.h"

#include <string.h>

// Bounds the list for a long array of structs.
enum {
    MOST_LISTED_UNIFORMS = 1 << 16
};

rw_lowerer *rw_lowerer_create(rw_front *front, rw_unit *unit) {
    rw_lowerer *lowerer = RW_NEW(front->arena, rw_lowerer);
    rw_ir_module *module = front->program->module;
    *lowerer = (rw_lowerer){.front = front,
                            .unit = unit,
                            .builder = {.module = module},
                            .scratch = rw_ir_function_create(module, "scratch")};
    return lowerer;
}

static void list_uniform(rw_front *front, rw_uniform whole, const char *name, const rw_type *type,
                         uint32_t offset) {
    const rw_type *leaf = type;
    while (leaf->element) {
        leaf = leaf->element;
    }
    if (rw_is_numeric(leaf)) {
        RW_PUSH(front->arena, front->program->uniforms,
                (rw_uniform){name, type->name, leaf->base, whole.offset + offset, type->size,
                             whole.initial ? whole.initial + offset : NULL, whole.is_host});
    }
    for (uint32_t i = 0; leaf->kind == RW_KIND_STRUCT && i < MAX(type->length, type->members.count);
         i++) {
        if (front->program->uniforms.count >= MOST_LISTED_UNIFORMS || leaf->has_sampler) {
            return;
        }
        if (type->element) {
            list_uniform(front, whole, rw_arena_printf(front->arena, "%.1000s[%u]", name, i),
                         type->element, offset + i * type->element->size);
        } else {
            const rw_member *member = &type->members.items[i];
            list_uniform(front, whole,
                         rw_arena_printf(front->arena, "%.1000s.%.1000s", name, member->name->text),
                         member->type, offset + member->offset);
        }
    }
}

static void place_uniform(rw_lowerer *lowerer, rw_symbol *symbol) {
    const rw_value *initial =
        symbol->initializer ? rw_fold(lowerer, symbol->initializer, symbol->type) : NULL;
    symbol->value =
        rw_keep(lowerer, rw_new_variable(lowerer, symbol->name->text, symbol->type, RW_IR_UNIFORM));
    rw_uniform whole = {
        .offset = symbol->value->variable->offset,
        .initial = initial ? rw_new_table(lowerer, symbol->type, initial, 1).variable->table : NULL,
        .is_host = rw_is_builtin(lowerer->front, symbol->location)};
    symbol->value->variable->is_count = whole.is_host && symbol->type->base == RW_BASE_INT;
    list_uniform(lowerer->front, whole, symbol->name->text, symbol->type, 0);
}

// A shader's own sampler is on the channel that its name ends with. Browsers give any other the
// first texture, which is the backbuffer where there is one.
static void place_sampler(rw_lowerer *lowerer, rw_symbol *symbol) {
    uint32_t digit = (uint32_t)(symbol->name->text[symbol->name->length - 1] - '0');
    bool is_first_bound = lowerer->front->program->channels[0].shape.kind != RW_TEXTURE_NONE;
    uint32_t otherwise = lowerer->front->program->dialect == RW_DIALECT_SHADERTOY ||
                                 (is_first_bound && !strstr(symbol->name->text, "buf"))
                             ? 0
                             : RW_BACKBUFFER_CHANNEL;
    symbol->value = rw_keep(
        lowerer,
        rw_scalar_value(lowerer, symbol->type,
                        rw_ir_int(&lowerer->builder, digit < RW_INPUT_COUNT ? digit : otherwise)));
}

// In a wrapper, a uniform with a value is worked out from the host's.
static void place_global(rw_lowerer *lowerer, rw_symbol *symbol) {
    bool is_derived = symbol->initializer && rw_is_builtin(lowerer->front, symbol->location);
    lowerer->builder.location = symbol->location;
    if (symbol->provider) {
        symbol->value = symbol->provider->value;
    } else if (symbol->type->kind == RW_KIND_SAMPLER && !is_derived) {
        place_sampler(lowerer, symbol);
    } else if (symbol->qualifiers == RW_QUALIFIER_UNIFORM && !is_derived) {
        place_uniform(lowerer, symbol);
    } else {
        rw_place_variable(lowerer, symbol, true);
    }
}

// The shader's own first output, or else the first of the wrapper's that it writes. A scene's is
// the very first.
static const rw_symbol *find_output(const rw_lowerer *lowerer) {
    const rw_symbol *found = NULL;
    RW_EACH (symbol, lowerer->unit->globals) {
        bool is_final =
            lowerer->front->program->is_scene || !rw_is_builtin(lowerer->front, symbol->location);
        if (symbol->qualifiers == RW_QUALIFIER_OUT && is_final) {
            return symbol;
        }
        if (symbol->qualifiers == RW_QUALIFIER_OUT &&
            (!found || (symbol->is_written && !found->is_written))) {
            found = symbol;
        }
    }
    return found;
}

static void give_colour(rw_lowerer *lowerer, rw_ir_node *body) {
    rw_ir_builder *builder = &lowerer->builder;
    const rw_symbol *output = find_output(lowerer);
    rw_value colour = *output->value;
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
    results[RW_IR_DISCARDED] = rw_read(lowerer, lowerer->discarded).words[0];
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
    rw_enter(lowerer, entry->body, 0);
    receive_position(lowerer, entry->body);
    lowerer->discarded = rw_new_local(lowerer, "discarded", RW_TYPE(BOOL));
    lowerer->turns_since_discard = rw_new_local(lowerer, "turns_since_discard", RW_TYPE(INT));
    RW_EACH (symbol, unit->globals) {
        place_global(lowerer, symbol);
    }
    RW_EACH (symbol, unit->globals) {
        if (!symbol->provider) {
            lowerer->builder.location = symbol->location;
            rw_lower_initializer(lowerer, symbol);
        }
    }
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
