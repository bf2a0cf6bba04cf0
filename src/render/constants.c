#include "render/constants.h"

static bool has_uniform(const rw_graph *graph, const char *name) {
    bool has = false;
    for (const rw_node *node = graph->nodes; node < graph->nodes + RW_PASS_COUNT; node++) {
        has |= name && rw_uniforms_has(&(rw_uniforms){.program = node->program}, name);
    }
    return has;
}

// The first of that name, or with `is_untuned` the first that still has its written value.
static const rw_constant *find_constant(const rw_graph *graph, const char *name, bool is_untuned) {
    for (const rw_node *node = graph->nodes; node < graph->nodes + RW_PASS_COUNT; node++) {
        for (uint32_t i = 0; node->program && i < node->program->constants.count; i++) {
            const rw_constant *constant = &node->program->constants.items[i];
            if (!g_strcmp0(constant->name, name) && !(is_untuned && constant->tuned_text)) {
                return constant;
            }
        }
    }
    return NULL;
}

bool rw_prefer_uniforms(rw_graph *graph, rw_log *log) {
    rw_tunings *tunings = &graph->project->tunings;
    RW_LIST(rw_setting) kept = {0};
    bool has_clash = false;
    for (size_t i = 0; i < tunings->count; i++) {
        if (has_uniform(graph, tunings->items[i].name)) {
            has_clash |= find_constant(graph, tunings->items[i].name, false) != NULL;
        } else {
            RW_PUSH(graph->arena, kept, tunings->items[i]);
        }
    }
    *tunings = (rw_tunings){kept.items, kept.count};
    rw_log *again = rw_log_create();
    bool is_compiled = true;
    for (size_t pass = 0; has_clash && is_compiled && pass < RW_PASS_COUNT; pass++) {
        rw_node *node = &graph->nodes[pass];
        if (node->program) {
            node->program = rw_graph_recompile(graph, node, RW_NOTING_NOTHING, again);
            is_compiled = node->program != NULL;
        }
    }
    if (!is_compiled) {
        rw_log_take(log, again);
    }
    rw_log_destroy(again);
    return is_compiled;
}

static void refuse_values(const rw_constant *constant, const rw_setting *given, rw_log *log) {
    if (given->count != constant->size) {
        rw_log_error(log, RW_CODE_USAGE, NULL, "'%s %s' takes %u number%s, but is given %zu",
                     constant->type_name, constant->name, constant->size,
                     constant->size == 1 ? "" : "s", given->count);
        return;
    }
    size_t bad = 0;
    while (bad + 1 < given->count && rw_base_holds(constant->base, given->values[bad]) &&
           isfinite((float)given->values[bad])) {
        bad++;
    }
    rw_log_error(log, RW_CODE_USAGE, NULL, "'%s %s' cannot hold %.10g", constant->type_name,
                 constant->name, given->values[bad]);
}

bool rw_apply_settings(rw_renderer *renderer, rw_log *log) {
    const rw_graph *graph = &renderer->graph;
    // From the last, which is the one that a constant has taken.
    for (size_t i = renderer->settings.uniform_count; i-- > 0;) {
        const rw_setting *given = &renderer->settings.uniforms[i];
        const rw_constant *untuned = find_constant(graph, given->name, true);
        if (untuned && given->values && !has_uniform(graph, given->name)) {
            refuse_values(untuned, given, log);
            return false;
        }
    }
    for (size_t i = 0; i < renderer->settings.uniform_count; i++) {
        const rw_setting *given = &renderer->settings.uniforms[i];
        bool is_constant = given->values && find_constant(graph, given->name, false) &&
                           !has_uniform(graph, given->name);
        bool is_wanted = !graph->purpose.skips_unknown_settings || has_uniform(graph, given->name);
        if (!is_constant && is_wanted &&
            !rw_renderer_set(renderer, given->name, given->values, given->count, log)) {
            return false;
        }
    }
    return true;
}

enum {
    MOST_NAMES_TOLD = 12
};

void rw_refuse_setting(const rw_graph *graph, const char *name, rw_log *log) {
    if (find_constant(graph, name, false) && !has_uniform(graph, name)) {
        rw_log_error(log, RW_CODE_USAGE, NULL,
                     "'%s' is a constant, so it can be changed only as the shader is compiled, "
                     "with `uniforms`",
                     name);
        return;
    }
    const rw_program *program = graph->shown->program;
    rw_suggestion nearest = {.word = name};
    g_autoptr(GString) known = g_string_new(NULL);
    RW_EACH (uniform, program->uniforms) {
        if (!uniform.is_host) {
            rw_suggestion_offer(&nearest, uniform.name);
            g_string_append_printf(known, "%s%s", known->len ? ", " : "; it has ", uniform.name);
        }
    }
    for (uint32_t i = 0; i < program->constants.count; i++) {
        const char *constant = program->constants.items[i].name;
        rw_suggestion_offer(&nearest, constant);
        if (i <= MOST_NAMES_TOLD) {
            g_string_append_printf(known, "%s%s", i ? ", " : "; its constants are ",
                                   i < MOST_NAMES_TOLD ? constant : "and more");
        }
    }
    if (nearest.best) {
        g_string_printf(known, "; did you mean '%s'?", nearest.best);
    }
    rw_log_error(log, RW_CODE_USAGE, NULL, "the shader has no uniform of its own named '%s'%s",
                 name, known->len ? known->str : "; time, size and mouse have their own settings");
}

bool rw_renderer_constant(const rw_renderer *renderer, size_t index, rw_uniform_info *constant) {
    const rw_graph *graph = &renderer->graph;
    for (const rw_node *node = graph->nodes; node < graph->nodes + RW_PASS_COUNT; node++) {
        for (uint32_t i = 0; node->program && i < node->program->constants.count; i++) {
            const rw_constant *own = &node->program->constants.items[i];
            if (own->has_value && find_constant(graph, own->name, false) == own &&
                !has_uniform(graph, own->name) && index-- == 0) {
                *constant = (rw_uniform_info){
                    .name = own->name, .kind = rw_kind_of_base(own->base), .count = own->size};
                memcpy(constant->values, own->values, sizeof constant->values);
                return true;
            }
        }
    }
    return false;
}
