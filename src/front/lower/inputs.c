// Lowers uniforms, inputs and samplers, and speaks up about those that nothing feeds.
#include "front/builtins/sampling.h"

#include <string.h>

// Bounds the list for a long array of structs.
enum {
    MOST_LISTED_UNIFORMS = 1 << 16
};

static void list_uniform(rw_front *front, rw_uniform whole, const char *name, const rw_type *type,
                         uint32_t offset) {
    const rw_type *leaf = type;
    while (leaf->element) {
        leaf = leaf->element;
    }
    if (rw_is_numeric(leaf)) {
        rw_uniform part = whole;
        part.name = name;
        part.type_name = type->name;
        part.base = leaf->base;
        part.offset += offset;
        part.size = type->size;
        part.initial = whole.initial ? whole.initial + offset : NULL;
        RW_PUSH(front->arena, front->program->uniforms, part);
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
        .is_host = rw_is_builtin(lowerer->front, symbol->location),
        .is_input = symbol->qualifiers == RW_QUALIFIER_IN};
    if (symbol->name->control && !whole.is_host) {
        whole.control = *symbol->name->control;
    }
    symbol->value->variable->is_count = whole.is_host && symbol->type->base == RW_BASE_INT;
    list_uniform(lowerer->front, whole, symbol->name->text, symbol->type, 0);
}

// One that is not listed is on the channel that its name ends with. Browsers give any other the
// first texture.
static rw_named_channel find_channel(const rw_front *front, const char *name) {
    RW_EACH (sampler, front->desc->samplers) {
        if (g_str_equal(sampler.name, name)) {
            return sampler;
        }
    }
    uint32_t channel = rw_channel_in_name(name);
    bool is_first = channel == RW_NO_CHANNEL && front->program->dialect == RW_DIALECT_SHADERTOY;
    return (rw_named_channel){.name = name, .channel = is_first ? 0 : channel};
}

static rw_named_channel channel_of(const rw_front *front, const rw_symbol *symbol, uint32_t index) {
    const char *name = symbol->name->text;
    return find_channel(
        front, symbol->type->element ? rw_arena_printf(front->arena, "%s[%u]", name, index) : name);
}

// NULL unless it is a sampler, or a plain array of them.
static const rw_type *sampler_in(const rw_symbol *symbol) {
    const rw_type *type = symbol->type->element ? symbol->type->element : symbol->type;
    return type->kind == RW_KIND_SAMPLER && symbol->type->size <= RW_CHANNEL_COUNT + 1 ? type
                                                                                       : NULL;
}

static void place_samplers(rw_lowerer *lowerer, rw_symbol *symbol) {
    rw_value channels = rw_new_words(lowerer, symbol->type);
    uint32_t *numbers = RW_NEW_ARRAY(lowerer->front->arena, uint32_t, symbol->type->size);
    for (uint32_t i = 0; i < symbol->type->size; i++) {
        numbers[i] = channel_of(lowerer->front, symbol, i).channel;
        channels.words[i] = rw_ir_int(&lowerer->builder, numbers[i]);
    }
    symbol->channels = numbers;
    symbol->value =
        rw_keep(lowerer, symbol->type->element ? rw_new_table(lowerer, symbol->type, &channels, 1)
                                               : channels);
}

void rw_place_input(rw_lowerer *lowerer, rw_symbol *symbol) {
    if (sampler_in(symbol)) {
        place_samplers(lowerer, symbol);
    } else if (symbol->usual && symbol->qualifiers == RW_QUALIFIER_IN) {
        rw_place_variable(lowerer, symbol, false);
    } else {
        place_uniform(lowerer, symbol);
    }
}

static rw_uniform *listed_at(const rw_front *front, const rw_value *value) {
    for (uint32_t i = 0; i < front->program->uniforms.count; i++) {
        if (front->program->uniforms.items[i].offset == value->variable->offset) {
            return &front->program->uniforms.items[i];
        }
    }
    return NULL;
}

static void prefer_users(rw_lowerer *lowerer, rw_symbol *symbol, rw_value value) {
    rw_value flag = rw_new_variable(lowerer, "is_set", RW_TYPE(BOOL), RW_IR_UNIFORM);
    rw_uniform *listed = listed_at(lowerer->front, symbol->value);
    if (listed) {
        listed->is_fed = true;
        listed->set_flag = flag.variable->offset;
    }
    rw_ir_node *is_set = rw_read(lowerer, flag).words[0];
    rw_value users = rw_read(lowerer, *symbol->value);
    for (uint32_t i = 0; i < symbol->type->size; i++) {
        value.words[i] = RW_IR(&lowerer->builder, SELECT, is_set, users.words[i], value.words[i]);
    }
    symbol->value = rw_keep(lowerer, rw_new_local(lowerer, symbol->name->text, symbol->type));
}

void rw_feed_input(rw_lowerer *lowerer, rw_symbol *symbol) {
    const rw_type *type = symbol->type;
    rw_value usual = rw_is_numeric(type) ? rw_read_as(lowerer, *symbol->usual->value, type)
                                         : rw_read(lowerer, *symbol->usual->value);
    rw_value value = rw_new_words(lowerer, type);
    memcpy(value.words, usual.words, type->size * sizeof(rw_ir_node *));
    if (symbol->qualifiers == RW_QUALIFIER_UNIFORM) {
        prefer_users(lowerer, symbol, value);
    }
    rw_write(lowerer, *symbol->value, value);
}

static bool is_set_by_user(const rw_front *front, const rw_name *name) {
    for (size_t i = 0; i < front->desc->setting_count; i++) {
        const char *given = front->desc->settings[i].name;
        if (given && g_str_has_prefix(given, name->text) && strchr(".[", given[name->length])) {
            return true;
        }
    }
    return false;
}

static void use_numbers(rw_front *front, const rw_symbol *symbol, rw_location location) {
    const char *name = symbol->name->text;
    bool is_input = symbol->qualifiers == RW_QUALIFIER_IN;
    front->program->is_corrected |= is_input && symbol->usual;
    if (symbol->provider || symbol->usual || symbol->initializer ||
        is_set_by_user(front, symbol->name)) {
        return;
    }
    if (is_input && g_regex_match_simple("normal(?!i[sz]ed)|tangent", name, G_REGEX_CASELESS, 0)) {
        rw_fail(front, RW_CODE_UNSUPPORTED, location,
                "this shader needs a mesh, for its input '%s'; raywalk draws only shaders that "
                "fill the picture",
                name);
    }
    rw_advise(front, RW_CODE_UNFED, location,
              "nothing feeds the %s '%s', so it is zero; give it a value with `uniforms` %s%s=V",
              is_input ? "input" : "uniform", name, name,
              symbol->type->members.count ? ".MEMBER" : "");
}

// Release 1.0.0 warned of its four channels, and what has been added since is only noted.
static void note_empty(rw_lowerer *lowerer, rw_named_channel sampler, rw_location location) {
    rw_front *front = lowerer->front;
    bool is_by_number = sampler.channel < RW_SITE_CHANNEL_COUNT &&
                        (sampler.channel == rw_channel_in_name(sampler.name) ||
                         front->program->dialect == RW_DIALECT_SHADERTOY);
    if (!is_by_number) {
        rw_advise(front, RW_CODE_UNFED, location,
                  "nothing feeds the sampler '%s', so it reads as black; give it a file with "
                  "`binding` %s=PATH",
                  sampler.name, sampler.name);
    } else if (!lowerer->has_warned_of[sampler.channel]) {
        rw_warn(front, RW_CODE_EMPTY_CHANNEL, location,
                "nothing is on channel %u, so it reads as black; give it a file with `binding` "
                "%s=PATH or `bindings`, "
                "or add the line: #iChannel%u \"file://picture.png\"",
                sampler.channel, sampler.name, sampler.channel);
        lowerer->has_warned_of[sampler.channel] = true;
    }
}

static void use_sampler(rw_lowerer *lowerer, const rw_type *type, rw_named_channel sampler,
                        rw_location location) {
    rw_front *front = lowerer->front;
    if (rw_is_image(type)) {
        rw_fail(front, RW_CODE_UNSUPPORTED, location,
                "this shader uses the image '%.*s', which any pixel can write anywhere; raywalk "
                "lets a pixel write only its own colour",
                (int)strcspn(sampler.name, "["), sampler.name);
    }
    if (sampler.needs_mesh) {
        rw_fail(front, RW_CODE_UNSUPPORTED, location,
                "this shader needs a mesh, to be drawn into '%s'; raywalk draws only shaders that "
                "fill the picture",
                sampler.name);
    }
    if (sampler.channel == RW_NO_CHANNEL ||
        front->program->channels[sampler.channel].shape.kind == RW_TEXTURE_NONE) {
        note_empty(lowerer, sampler, location);
    } else if (!rw_can_sample(front, type, sampler.channel)) {
        rw_advise(front, RW_CODE_UNFED, location,
                  "what is on '%s' cannot be read by %s, so it reads as black; give it another "
                  "file with `binding` %s=PATH",
                  sampler.name, rw_a_type(front, type), sampler.name);
    }
}

void rw_use_global(rw_lowerer *lowerer, rw_symbol *symbol, rw_location location) {
    rw_front *front = lowerer->front;
    const rw_type *sampler = sampler_in(symbol);
    if (symbol->is_read || (sampler && rw_is_builtin(front, location))) {
        return;
    }
    symbol->is_read = true;
    front->program->has_camera |= g_str_has_prefix(symbol->name->text, "rw_view_");
    for (uint32_t i = 0; sampler && i < symbol->type->size; i++) {
        rw_named_channel channel = channel_of(front, symbol, i);
        channel.channel = rw_known_word(*symbol->value, i).u;
        use_sampler(lowerer, sampler, channel, location);
    }
    if (!symbol->type->has_sampler && !rw_is_builtin(front, symbol->location)) {
        use_numbers(front, symbol, location);
    }
}
