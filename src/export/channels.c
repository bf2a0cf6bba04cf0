// Turns every sampler into an iChannel, and says what belongs on each.
#include "export/exporter.h"
#include "front/builtins/builtins.h"

enum {
    UNKNOWN_CHANNEL = RW_NO_CHANNEL + 1
};

static uint32_t channel_of(const rw_expression *sampler);

static uint32_t channel_of_symbol(const rw_symbol *symbol, uint32_t index) {
    if (symbol->provider) {
        return channel_of_symbol(symbol->provider, index);
    }
    if (symbol->channels) {
        return symbol->channels[index];
    }
    return symbol->initializer ? channel_of(symbol->initializer) : UNKNOWN_CHANNEL;
}

// What a member of one of our structs was made from, or NULL.
static const rw_expression *value_of_member(const rw_expression *expression) {
    const rw_expression *whole = expression->operands.items[0];
    return whole->kind == RW_EXPRESSION_NAME && whole->symbol->initializer
               ? whole->symbol->initializer->operands
                     .items[expression->member - whole->type->members.items]
               : NULL;
}

static uint32_t channel_of(const rw_expression *sampler) {
    if (sampler->kind == RW_EXPRESSION_NAME) {
        return sampler->type->kind == RW_KIND_SAMPLER ? channel_of_symbol(sampler->symbol, 0)
                                                      : UNKNOWN_CHANNEL;
    }
    if (sampler->kind == RW_EXPRESSION_MEMBER) {
        const rw_expression *value = value_of_member(sampler);
        return value ? channel_of(value) : UNKNOWN_CHANNEL;
    }
    const rw_expression *number = sampler->operands.count ? RW_LAST(sampler->operands) : NULL;
    if (!number || number->kind != RW_EXPRESSION_LITERAL) {
        return UNKNOWN_CHANNEL;
    }
    if (sampler->kind == RW_EXPRESSION_BUILTIN) {
        return MIN(number->literal.u, RW_NO_CHANNEL);
    }
    const rw_expression *whole = sampler->operands.items[0];
    return sampler->kind == RW_EXPRESSION_INDEX && whole->kind == RW_EXPRESSION_NAME
               ? channel_of_symbol(whole->symbol, number->literal.u)
               : UNKNOWN_CHANNEL;
}

static const rw_expression *root_of(const rw_expression *expression) {
    while (expression->kind == RW_EXPRESSION_MEMBER || expression->kind == RW_EXPRESSION_INDEX) {
        expression = expression->operands.items[0];
    }
    return expression;
}

bool rw_rewrite_sampler(rw_exporter *state, const rw_expression *expression) {
    const rw_expression *root = root_of(expression);
    bool is_global = root->kind == RW_EXPRESSION_NAME && root->symbol->is_global;
    bool is_made =
        root->kind == RW_EXPRESSION_BUILTIN && g_str_has_prefix(root->builtin->name, "rw_sampler");
    bool is_about_channel = expression->kind == RW_EXPRESSION_MEMBER &&
                            expression->operands.items[0] == root && root->type->has_sampler;
    if (!(is_global || is_made) || !(expression->type->has_sampler || is_about_channel)) {
        return false;
    }
    rw_sampler_use use = {expression,
                          expression->type->has_sampler ? channel_of(expression) : RW_NO_CHANNEL,
                          is_global ? root->symbol->name->text : "a channel"};
    if (use.channel == UNKNOWN_CHANNEL || (is_about_channel && !value_of_member(expression))) {
        rw_refuse(state, expression->location,
                  "each sampler becomes an iChannel, so it must be a uniform of its own, or an "
                  "element of an array at a plain number");
    }
    RW_PUSH(state->arena, state->sampler_uses, use);
    return true;
}

static const rw_type *browsers_type(const rw_type *type) {
    return type == RW_TYPE(SAMPLER_1D) || type == RW_TYPE(SAMPLER_RECT) ? RW_TYPE(SAMPLER_2D)
                                                                        : type;
}

// It reads as zeros, as an empty channel does.
static bool is_silent_spectrum(const rw_feed *feed) {
    rw_input_form form = feed->input.form;
    return !feed->music.count &&
           (form == RW_FORM_SPECTRUM || form == RW_FORM_SMOOTHED || form == RW_FORM_INTEGRATED);
}

const rw_feed *rw_feed_of(const rw_exporter *state, const rw_slot *slot) {
    static const rw_type_id readers[] = {[RW_TEXTURE_2D] = RW_TYPE_SAMPLER_2D,
                                         [RW_TEXTURE_CUBE] = RW_TYPE_SAMPLER_CUBE,
                                         [RW_TEXTURE_3D] = RW_TYPE_SAMPLER_3D};
    const rw_feed *feed =
        slot->channel < RW_CHANNEL_COUNT ? state->node->feeds[slot->channel] : NULL;
    return feed && !is_silent_spectrum(feed) &&
                   slot->type == &rw_builtin_types[readers[feed->texture->shape.kind]]
               ? feed
               : NULL;
}

static bool is_sound(rw_input_kind kind) {
    return kind == RW_INPUT_MUSIC || kind == RW_INPUT_MICROPHONE;
}

// What is wrong with having it there, or NULL.
static const char *find_fault(const rw_exporter *state, const rw_slot *slot) {
    bool is_read = slot->channel < RW_CHANNEL_COUNT && state->node->reads[slot->channel];
    const rw_feed *feed = rw_feed_of(state, slot);
    if (is_read && state->node->sources[slot->channel]) {
        return "reads a buffer or the frame before, and only a shader of one pass can be exported";
    }
    if (!feed) {
        return state->is_page || slot->type == RW_TYPE(SAMPLER_2D)
                   ? NULL
                   : "has nothing on it that it can read, and Shadertoy's empty channels are flat";
    }
    rw_input_kind kind = feed->input.kind;
    if (state->is_page && is_read &&
        (is_sound(kind) || kind == RW_INPUT_VIDEO || kind == RW_INPUT_WEBCAM)) {
        return "reads video or sound, which a page cannot hold; put a picture there";
    }
    if (!state->is_page && is_sound(kind) && feed->input.form != RW_FORM_SITE) {
        return "reads a spectrum that Shadertoy lays out otherwise";
    }
    return !state->is_page && feed->input.binding
               ? "reads a picture that raywalk holds in memory, such as a panorama, which cannot "
                 "be given to Shadertoy; export a .html page"
               : NULL;
}

static rw_slot *find_slot(rw_exporter *state, const rw_sampler_use *use) {
    for (rw_slot *slot = state->slots; slot < state->slots + RW_CHANNEL_COUNT; slot++) {
        if (slot->type == browsers_type(use->expression->type) && slot->channel == use->channel) {
            return slot;
        }
    }
    return NULL;
}

// With `may_move` it takes any slot that is free, and otherwise only that of its own number.
static void give_slot(rw_exporter *state, const rw_sampler_use *use, bool may_move) {
    uint32_t count = state->is_page ? RW_CHANNEL_COUNT : RW_SITE_CHANNEL_COUNT;
    const rw_slot wanted = {browsers_type(use->expression->type), use->channel, use->name};
    if (!wanted.type->has_sampler || find_slot(state, use)) {
        return;
    }
    const char *fault = find_fault(state, &wanted);
    if (fault) {
        rw_refuse(state, use->expression->location, "'%s' %s", use->name, fault);
    }
    for (uint32_t i = 0; i < count; i++) {
        if (!state->slots[i].type && (may_move || i == use->channel)) {
            state->slots[i] = wanted;
            return;
        }
    }
    if (may_move) {
        rw_refuse(state, use->expression->location, "'%s' is one more than the %u channels of %s",
                  use->name, count, state->is_page ? "a page" : "Shadertoy; export a .html page");
    }
}

void rw_assign_channels(rw_exporter *state) {
    RW_EACH (use, state->sampler_uses) {
        give_slot(state, &use, false);
    }
    RW_EACH (use, state->sampler_uses) {
        give_slot(state, &use, true);
    }
    if (state->renderer->graph.order.count) {
        rw_refuse(state, (rw_location){0},
                  "this shader has buffers, and only a shader of one pass can be exported");
    }
    for (uint32_t i = 0; !state->has_failed && i < state->sampler_uses.count; i++) {
        const rw_expression *expression = state->sampler_uses.items[i].expression;
        const rw_slot *slot = find_slot(state, &state->sampler_uses.items[i]);
        const rw_expression *value = slot ? expression : value_of_member(expression);
        rw_replace_tokens(
            state, expression->first, expression->end,
            slot ? RW_FORMAT(state, "iChannel%td", slot - state->slots)
                 : RW_FORMAT(state, "(%s)", rw_spell_tokens(state, value->first, value->end)));
    }
}

static const char *describe_input(const rw_exporter *state, const rw_input *input) {
    if (input->kind == RW_INPUT_KEYBOARD) {
        return "the keyboard";
    }
    const char *name = input->stock ? input->stock->name : input->path;
    if (!name) {
        return is_sound(input->kind) ? "the microphone, or music" : "the webcam";
    }
    g_autofree char *file = g_path_get_basename(name);
    return RW_FORMAT(state, "\"%s\"", rw_printable(state->arena, file, strlen(file)));
}

static void describe_sampling(const rw_exporter *state, rw_text *text, const rw_slot *slot,
                              const rw_input *input) {
    static const char *const filters[] = {"nearest", "linear", "mipmap"};
    rw_sampler sampler = state->node->program->channels[slot->channel].sampler;
    if (input->kind == RW_INPUT_CUBEMAP || input->kind == RW_INPUT_VOLUME) {
        rw_put(text, input->kind == RW_INPUT_CUBEMAP ? " as a cubemap" : " as a volume");
    }
    rw_put_format(text, ", filter %s, wrap %s, VFlip %s", filters[sampler.filter],
                  sampler.repeats ? "repeat" : "clamp", input->is_flipped ? "on" : "off");
    if (sampler.mirrors) {
        rw_put(text, "; it should mirror, which Shadertoy cannot");
    }
    if (input->is_srgb) {
        rw_put(text, "; it should be decoded from sRGB, which Shadertoy does not do");
    }
}

void rw_describe_channels(const rw_exporter *state, rw_text *text) {
    for (uint32_t i = 0; i < RW_CHANNEL_COUNT; i++) {
        const rw_slot *slot = &state->slots[i];
        const rw_feed *feed = slot->type ? rw_feed_of(state, slot) : NULL;
        if (slot->type && state->is_page) {
            rw_put_format(text, "uniform highp %s iChannel%u;\n", slot->type->name, i);
        } else if (slot->type) {
            rw_put_format(text, "// iChannel%u%s: %s", i,
                          rw_is_site_name(slot->name) ? "" : RW_FORMAT(state, " (%s)", slot->name),
                          feed ? describe_input(state, &feed->input) : "leave it empty");
            if (feed && feed->input.kind != RW_INPUT_KEYBOARD) {
                describe_sampling(state, text, slot, &feed->input);
            }
            rw_put(text, ".\n");
        }
    }
}
