// Gives the shader the entry point that a browser calls, and puts the parts of the text in order.
#include "export/exporter.h"

static const rw_item *entry_item(const rw_exporter *state) {
    return g_hash_table_lookup(state->homes, state->entry);
}

static bool is_main_image(const rw_exporter *state) {
    return state->entry->parameters.count > 0;
}

static const char *output_name(const rw_exporter *state) {
    const char *name = state->tree->unit->output->name->text;
    return g_str_has_prefix(name, "gl_") ? "fragColor" : name;
}

// So that it can be a parameter, only main may use it, and nothing else may have its name.
static bool keeps_output_to_itself(const rw_exporter *state) {
    const rw_symbol *output = state->tree->unit->output;
    const rw_item *item = entry_item(state);
    uint32_t uses = 0;
    RW_EACH (mention, state->tree->mentions) {
        bool is_users = !rw_is_ours(state, mention.token->location);
        uses += mention.symbol == output && !mention.declares && is_users;
        if (is_users && mention.symbol != output &&
            (mention.function == state->entry
                 ? mention.token != item->statement->declaration->declarators.items[0]->token
                 : g_str_equal(mention.token->name->text, output_name(state)))) {
            return false;
        }
    }
    for (const rw_token *token = item->first; token < item->end; token++) {
        const rw_mention *mention = g_hash_table_lookup(state->mentions, token);
        uses -= mention && mention->symbol == output;
    }
    return output->type == RW_TYPE(VEC4) && uses == 0;
}

void rw_choose_entry(rw_exporter *state) {
    const rw_glsl_function *entry = state->entry;
    if (state->is_page || state->jitters || rw_is_ours(state, entry->location)) {
        return;
    }
    state->is_direct = is_main_image(state)
                           ? entry->parameters.items[0]->qualifiers == RW_QUALIFIER_OUT &&
                                 entry->parameters.items[1]->qualifiers == RW_QUALIFIER_IN
                           : keeps_output_to_itself(state);
    if (state->is_direct) {
        g_hash_table_insert(state->names, (gpointer)entry, (gpointer) "mainImage");
    }
    if (state->is_direct && !is_main_image(state) &&
        g_str_has_prefix(state->tree->unit->output->name->text, "gl_")) {
        g_hash_table_insert(state->names, (gpointer)state->tree->unit->output,
                            (gpointer)output_name(state));
    }
}

static const char *spell_parameters(const rw_exporter *state) {
    bool is_taken =
        g_hash_table_contains(state->tree->names, "fragCoord") &&
        ((const rw_name *)g_hash_table_lookup(state->tree->names, "fragCoord"))->use_count;
    return RW_FORMAT(state, "(out vec4 %s, in vec2 %s)",
                     rw_name_of(state, state->tree->unit->output),
                     is_taken ? "rw_place" : "fragCoord");
}

// What a direct entry must do before its own first statement.
static const char *spell_opening(const rw_exporter *state) {
    const char *start = state->start.count ? "\n    rw_start();" : "";
    return is_main_image(state) ? start
                                : RW_FORMAT(state, "%s\n    %s = vec4(0.0);", start,
                                            rw_name_of(state, state->tree->unit->output));
}

void rw_rewrite_entry(rw_exporter *state) {
    const rw_item *item = entry_item(state);
    if (!item) {
        rw_refuse(state, (rw_location){0}, "the entry point has no body");
    }
    if (!item || !state->is_direct || item->is_bare) {
        return;
    }
    const rw_token *brace = item->statement->body->first;
    if (*spell_opening(state)) {
        rw_wrap_tokens(state, brace, brace + 1, "", spell_opening(state));
    }
    if (!is_main_image(state)) {
        rw_replace_tokens(state, item->statement->declaration->declarators.items[0]->token + 1,
                          brace, spell_parameters(state));
    }
}

static void print_header(const rw_exporter *state, rw_text *text) {
    rw_put_format(text, "// \"%s\", exported by raywalk.\n", state->title);
    if (state->has_camera && !state->is_page) {
        rw_put(text, "// Drag with the mouse to orbit.\n");
    }
    rw_describe_channels(state, text);
    rw_end_paragraph(text);
    if (state->is_traced && !state->is_page) {
        rw_put(
            text,
            "// Shadertoy draws all of these in every frame, so an export has at most 16 "
            "unless\n// the export asks for more. More give less noise, and fewer more speed.\n");
    }
    if (state->jitters || state->is_traced) {
        rw_put_format(text, "const int RW_SAMPLES = %u; // for each pixel\n\n", state->samples);
    }
    if (state->is_page) {
        rw_put_file(text, "page-inputs.glsl");
    }
    rw_put(text,
           state->jitters ? "vec2 rw_sample_position; // in pixels from the bottom left\n" : "");
    rw_put(text,
           state->is_traced ? "int rw_traced_first, rw_traced_count; // of the samples\n" : "");
    rw_put(text, state->has_discard ? "bool rw_is_discarded;\n" : "");
    if (state->is_direct && state->start.count) {
        rw_put(text, "void rw_start(); // at the end, it gives the globals their values\n");
    }
    rw_put(text, state->helpers);
}

// Ours that were read before the shader's own, or after.
static void print_our_items(const rw_exporter *state, rw_text *text, bool are_before) {
    bool is_before = true;
    rw_end_paragraph(text);
    for (uint32_t i = 0; i < state->tree->items.count; i++) {
        const rw_item *item = &state->tree->items.items[i];
        is_before &= rw_is_ours(state, item->first->location);
        if (is_before == are_before && rw_is_ours(state, item->first->location) &&
            rw_is_reached(state, item) && !item->is_bare) {
            rw_print_our_item(state, text, item);
        }
    }
    rw_end_paragraph(text);
}

static void print_start(const rw_exporter *state, rw_text *text) {
    if (state->has_camera) {
        rw_print_camera(state, text);
        rw_end_paragraph(text);
    }
    if (!state->start.count) {
        return;
    }
    rw_put(text,
           "// In WebGL 2 a global can start only as a constant, so the others are set here.\n"
           "void rw_start() {\n");
    rw_put(text, state->has_camera ? "    rw_Shot rw_shot = rw_shot_now();\n" : "");
    RW_EACH (line, state->start) {
        text->place = line.place;
        rw_put_format(text, "    %s\n", line.text);
    }
    text->place = 0;
    rw_put(text, "}\n\n");
}

static const char *spell_colour(const rw_exporter *state) {
    const rw_symbol *output = state->tree->unit->output;
    const rw_type *type = output->type->element ? output->type->element : output->type;
    const char *value =
        RW_FORMAT(state, "%s%s", rw_name_of(state, output), output->type->element ? "[0]" : "");
    static const char *const padding[] = {NULL, ", 0.0, 0.0", ", 0.0", "", ""};
    return RW_FORMAT(state, "vec3(%s%s)", value, padding[type->size]);
}

static void print_run(const rw_exporter *state, rw_text *text) {
    const char *entry = rw_name_of_function(state, state->entry);
    rw_put(text,
           "// Runs the shader for one place in the picture.\nvec3 rw_run(vec2 rw_place) {\n");
    rw_put(text, state->jitters ? "    rw_sample_position = rw_place;\n" : "");
    rw_put(text, state->has_discard ? "    rw_is_discarded = false;\n" : "");
    rw_put(text, state->start.count ? "    rw_start();\n" : "");
    if (is_main_image(state)) {
        rw_put_format(text, "    vec4 rw_value = vec4(0.0);\n    %s(rw_value, rw_place);\n", entry);
    } else {
        rw_put_format(text, "    %s();\n", entry);
    }
    rw_put_format(text, "    return %s%s;\n}\n\n",
                  state->has_discard ? "rw_is_discarded ? vec3(0.0) : " : "",
                  is_main_image(state) ? "rw_value.rgb" : spell_colour(state));
}

static void print_entry(const rw_exporter *state, rw_text *text) {
    print_run(state, text);
    if (state->is_traced) {
        rw_put_file(text, "traced.glsl");
        rw_put_format(text, "\nvec3 rw_show(vec3 light) {\n    return %s(light);\n}\n",
                      rw_name_of_function(state, state->develop));
    } else if (state->jitters) {
        rw_put_file(text, "samples.glsl");
    } else {
        rw_put_file(text, state->is_page ? "single.glsl" : "site-single.glsl");
    }
    rw_end_paragraph(text);
    if (state->is_page || state->is_traced || state->jitters) {
        rw_put_file(text, state->is_page ? "page-main.glsl" : "site-main.glsl");
    }
}

static void print_users(const rw_exporter *state, rw_text *text, bool is_flat) {
    bool is_bare = entry_item(state)->is_bare;
    if (is_bare) {
        rw_put_format(text, "void %s%s {%s\n", rw_name_of_function(state, state->entry),
                      state->is_direct ? spell_parameters(state) : "()",
                      state->is_direct ? spell_opening(state) : "");
    }
    rw_print_users_text(state, text, is_flat);
    rw_end_line(text);
    rw_put(text, is_bare ? "}\n" : "");
}

rw_text rw_print_shader(rw_exporter *state, bool is_flat) {
    rw_text text = rw_text_create(state->arena);
    rw_text before = rw_text_create(state->arena);
    rw_text after = rw_text_create(state->arena);
    print_our_items(state, &before, true);
    print_our_items(state, &after, false);
    print_start(state, &after);
    if (!state->is_direct) {
        print_entry(state, &after);
    }
    print_header(state, &text);
    rw_end_paragraph(&text);
    if (before.bytes->len) {
        rw_put(&text, "// ---- From raywalk ----\n\n");
        rw_put_text(&text, &before);
        rw_put_format(&text, "// ---- \"%s\" ----\n\n", state->title);
    }
    print_users(state, &text, is_flat);
    if (after.bytes->len) {
        rw_end_paragraph(&text);
        rw_put(&text, "// ---- From raywalk ----\n\n");
        if (!is_flat) {
            rw_undefine_macros(state, &text, after.bytes->str);
        }
        rw_put_text(&text, &after);
    }
    return text;
}
