// Declares uniforms, inputs and outputs as plain globals, and moves first values that are not
// constants into the function that starts each pixel. It also takes out what is not needed.
#include "export/exporter.h"

#include <math.h>

enum {
    MOST_SLIDERS_OF_A_UNIFORM = 16
};

static void add_start_line(rw_exporter *state, const rw_symbol *symbol, const char *text) {
    RW_PUSH(state->arena, state->start, (rw_start_line){text, symbol->location.at});
}

static void start_with(rw_exporter *state, const rw_symbol *symbol, const char *value) {
    add_start_line(state, symbol, RW_FORMAT(state, "%s = %s;", rw_name_of(state, symbol), value));
}

// Shadertoy runs all the samples of a pixel with the same globals.
static void restart(rw_exporter *state, const rw_symbol *symbol, const char *value) {
    const rw_type *type = symbol->type;
    if (!symbol->is_written || !state->jitters || state->is_page) {
        return;
    }
    if (value || !type->element) {
        start_with(state, symbol, value ? value : rw_spell_value(state, type, NULL));
        return;
    }
    add_start_line(state, symbol,
                   RW_FORMAT(state,
                             "for (int rw_index = 0; rw_index < %u; rw_index++) %s[rw_index] = %s;",
                             type->length, rw_name_of(state, symbol),
                             rw_spell_value(state, type->element, NULL)));
}

static const char *spell_as(const rw_exporter *state, const char *text, const rw_type *from,
                            const rw_type *to) {
    return rw_same_type(from, to) ? text
                                  : RW_FORMAT(state, "%s(%s)", rw_spell_type(state, to), text);
}

static const char *spell_fed(const rw_exporter *state, const rw_symbol *symbol,
                             const rw_symbol *feeder, const rw_expression *value) {
    if (!value) {
        return spell_as(state, rw_name_of(state, feeder), feeder->type, symbol->type);
    }
    const char *text = rw_spell_tokens(state, value->first, value->end);
    return spell_as(state, spell_as(state, text, value->type, feeder->type), feeder->type,
                    symbol->type);
}

static bool can_slide(const rw_exporter *state, const rw_symbol *symbol, const rw_word *words) {
    bool can = state->is_page && words && symbol->qualifiers == RW_QUALIFIER_UNIFORM &&
               !rw_is_ours(state, symbol->location) &&
               symbol->type->size <= MOST_SLIDERS_OF_A_UNIFORM;
    for (uint32_t i = 0; can && i < symbol->type->size; i++) {
        can = rw_word_type(symbol->type, i) != RW_IR_FLOAT || isfinite(words[i].f);
    }
    return can;
}

static const char *declare_variable(rw_exporter *state, const rw_symbol *symbol) {
    const char *variable = rw_spell_variable(state, symbol->type, rw_name_of(state, symbol));
    const rw_symbol *feeder = rw_feeder_of(state, symbol);
    const rw_expression *value = rw_first_value(state, feeder ? feeder : symbol);
    const char *moving = rw_camera_value(state, symbol);
    const rw_word *words = rw_words_of(state, symbol);
    if (moving) {
        state->has_camera = true;
        start_with(state, symbol, moving);
    } else if (feeder || value) {
        const char *text = spell_fed(state, symbol, feeder ? feeder : symbol, value);
        if (value && value->is_constant) {
            restart(state, symbol, text);
            return RW_FORMAT(state, "%s = %s;", variable, text);
        }
        start_with(state, symbol, text);
    } else if (can_slide(state, symbol, words)) {
        RW_PUSH(state->arena, state->sliders, symbol);
        return RW_FORMAT(state, "uniform %s;", variable);
    } else if (words) {
        return RW_FORMAT(state, "%s = %s;", variable, rw_spell_value(state, symbol->type, words));
    } else {
        restart(state, symbol, NULL);
    }
    return RW_FORMAT(state, "%s;", variable);
}

static void declare_struct(rw_exporter *state, const rw_symbol *symbol, GString *text) {
    g_string_append_printf(text, "struct %s {\n", rw_name_of(state, symbol));
    RW_EACH (member, symbol->type->members) {
        g_string_append_printf(
            text, "    %s;\n",
            rw_spell_variable(state, member.type, rw_name_of_member(state, member.name)));
    }
    g_string_append(text, "};");
}

static bool is_declared(const rw_exporter *state, const rw_symbol *symbol) {
    bool is_parameter = state->is_direct && symbol == state->tree->unit->output;
    return rw_is_reached(state, symbol) && !symbol->type->has_sampler && !is_parameter;
}

static void drop(rw_exporter *state, const rw_item *item) {
    g_hash_table_remove(state->reached, item);
    rw_remove_tokens(state, item->first, item->end);
}

static void redeclare(rw_exporter *state, const rw_item *item) {
    g_autoptr(GString) text = g_string_new(NULL);
    const rw_mention *type =
        g_hash_table_lookup(state->mentions, item->statement->declaration->type.token);
    if (type && type->declares && is_declared(state, type->symbol)) {
        declare_struct(state, type->symbol, text);
    }
    rw_symbols variables = rw_variables_of(state, item);
    RW_EACH (symbol, variables) {
        if (is_declared(state, symbol)) {
            g_string_append_printf(text, "%s%s", text->len ? "\n" : "",
                                   declare_variable(state, symbol));
        }
    }
    // The tokens of our values stay, since later inputs may take those values.
    rw_edit *first = rw_edit_of(state, item->first);
    if (!rw_is_ours(state, item->first->location)) {
        rw_remove_tokens(state, item->first, item->end);
    }
    if (text->len) {
        *first =
            (rw_edit){.text = rw_arena_copy_text(state->arena, text->str), .needs_expanding = true};
    } else {
        g_hash_table_remove(state->reached, item);
    }
}

static void fill_size(rw_exporter *state, const rw_token *name, uint32_t length) {
    if (name[1].kind == RW_TOKEN_OPEN_BRACKET && name[2].kind == RW_TOKEN_CLOSE_BRACKET) {
        rw_edit_of(state, name + 2)->text = RW_FORMAT(state, "%u]", length);
    }
}

static void move_values(rw_exporter *state, const rw_declaration *declaration) {
    RW_EACH (declarator, declaration->declarators) {
        const rw_symbol *symbol = declarator->symbol;
        const rw_expression *value = declarator->initializer;
        const char *text =
            value ? rw_spell_tokens(state, declarator->assign + 1, declarator->end) : NULL;
        if (!value || value->is_constant) {
            restart(state, symbol, text);
            continue;
        }
        start_with(state, symbol, text);
        rw_remove_tokens(state, declarator->assign, declarator->end);
        fill_size(state, declaration->type.token, symbol->type->length);
        fill_size(state, declarator->token, symbol->type->length);
    }
}

// Browsers take no ';' between items.
static void remove_empty_items(rw_exporter *state) {
    uint32_t next = 0;
    RW_EACH (run, state->tree->runs) {
        for (const rw_token *token = run.items; token->kind != RW_TOKEN_END;) {
            if (next < state->tree->items.count && token == state->tree->items.items[next].first) {
                token = state->tree->items.items[next++].end;
            } else {
                rw_remove_tokens(state, token, token + 1);
                token++;
            }
        }
    }
}

void rw_rewrite_globals(rw_exporter *state) {
    for (uint32_t i = 0; i < state->tree->items.count; i++) {
        const rw_item *item = &state->tree->items.items[i];
        if (!rw_is_reached(state, item)) {
            if (!rw_is_ours(state, item->first->location)) {
                drop(state, item);
            }
        } else if (rw_is_redeclared(state, item)) {
            redeclare(state, item);
        } else if (!item->function) {
            move_values(state, item->statement->declaration);
        }
    }
    remove_empty_items(state);
}
