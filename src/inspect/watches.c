#include "inspect/watches.h"

#include "render/shader.h"

#include <string.h>

bool rw_notes_variable(const rw_ir_note *note, const char *name) {
    return note->kind == RW_NOTE_WRITE && g_str_has_prefix(note->name, name) &&
           strchr(".[", note->name[strlen(name)]);
}

static bool is_plain(const rw_ir_module *module, const char *text) {
    bool is_name = g_regex_match_simple("^\\w*$", text, G_REGEX_RAW, 0);
    RW_EACH (note, module->notes) {
        is_name |= rw_notes_variable(note, text);
    }
    return is_name;
}

// The number of places that it has, or 0 if it does not compile with those that are wanted.
static uint32_t try_watch(const rw_graph *graph, rw_watch watch) {
    rw_arena *arena = rw_arena_create();
    rw_graph *trial = rw_arena_copy(arena, graph, sizeof *graph);
    trial->project = rw_fork_project(arena, graph->project);
    trial->shown = trial->nodes + (graph->shown - graph->nodes);
    trial->watches = (rw_watches){.items = &watch, .count = 1};
    rw_log *unheard = rw_log_create();
    const rw_program *program = rw_graph_recompile(trial, trial->shown, RW_NOTING_NOTHING, unheard);
    uint32_t count = program ? program->watch_place_count : 0;
    rw_log_destroy(unheard);
    rw_arena_destroy(arena);
    return count;
}

// In another function the same names may have types for which the expression means nothing. Such
// places are passed over, unless there is no other.
static rw_watch choose_places(const rw_graph *graph, rw_watch watch) {
    if (watch.line || try_watch(graph, watch)) {
        return watch;
    }
    rw_watch some = watch;
    some.is_wanted = &(bool){false};
    some.wanted_count = try_watch(graph, some);
    bool *fits = RW_NEW_ARRAY(graph->arena, bool, some.wanted_count + 1);
    some.is_wanted = fits;
    bool has_place = false;
    for (uint32_t i = 0; i < some.wanted_count; i++) {
        fits[i] = true;
        fits[i] = try_watch(graph, some) != 0;
        has_place |= fits[i];
    }
    return has_place ? some : watch;
}

bool rw_load_watched_subject(rw_subject *subject, rw_renderer *renderer, const rw_probe_desc *desc,
                             rw_log *log) {
    rw_graph *graph = &renderer->graph;
    if (!rw_load_subject(subject, renderer, graph->shown, RW_NOTING_ALL, log)) {
        return false;
    }
    rw_watches watches = {0};
    for (const char *const *text = desc->watch; text && *text; text++) {
        if (desc->line || !is_plain(subject->program->module, *text)) {
            rw_watch watch = {.text = *text, .file = desc->file, .line = desc->line};
            RW_PUSH(graph->arena, watches, choose_places(graph, watch));
        }
    }
    graph->watches = watches;
    bool is_loaded =
        !watches.count || rw_load_subject(subject, renderer, graph->shown, RW_NOTING_ALL, log);
    graph->watches = (rw_watches){0};
    for (uint32_t i = 0; is_loaded && i < watches.count; i++) {
        bool is_noted = false;
        RW_EACH (notes, subject->program->watch_notes) {
            is_noted |= notes.value->name == watches.items[i].text;
        }
        if (!is_noted) {
            rw_log_error(log, RW_CODE_USAGE, NULL,
                         "this pass never runs the code in which `watch` has '%s'",
                         watches.items[i].text);
            return false;
        }
    }
    return is_loaded;
}
