// Compiles what was written by a browser's rules, so that nothing unfit goes out unsaid.
//
// The text is written twice: with the shader's macros, and with them expanded. A macro could undo
// an edit or catch a new name, so the first is given only if it has the tokens of the second.
#include "export/exporter.h"
#include "load/include.h"
#include "render/shader.h"

typedef struct {
    const char *text;
    const rw_tokens *tokens; // NULL if it is refused
    const char *fault;
    rw_position place;
} verdict;

static const rw_tokens *find_own_run(const rw_tree *tree, const rw_source *source) {
    for (uint32_t i = 0; i < tree->runs.count; i++) {
        const rw_tokens *run = &tree->runs.items[i];
        if (run->count > 1 && rw_piece_of(tree, run->items)->source == source) {
            return run;
        }
    }
    return NULL;
}

static rw_program *compile(const rw_exporter *state, rw_project *project, const rw_source *source,
                           rw_log *log) {
    rw_front_desc desc = {.sources = &project->sources,
                          .source = source,
                          .includer = rw_includer_create(project, NULL),
                          .dialect = RW_DIALECT_SHADERTOY,
                          .finds_all_leniencies = true,
                          .keeps_tree = true};
    for (uint32_t i = 0; i < RW_CHANNEL_COUNT; i++) {
        const rw_feed *feed = state->slots[i].type ? rw_feed_of(state, &state->slots[i]) : NULL;
        desc.channels[i].shape = feed ? feed->texture->shape : (rw_texture_shape){0};
    }
    return rw_arena_adopt(state->arena, rw_front_compile(&desc, log),
                          (GDestroyNotify)rw_program_destroy);
}

static verdict judge(rw_exporter *state, bool is_flat) {
    rw_text printed = rw_print_shader(state, is_flat);
    verdict found = {.text = rw_finish_text(&printed)};
    rw_project *project = rw_fork_project(state->arena, state->node->project);
    const rw_source *source = rw_sources_add(
        &project->sources,
        (rw_source){.name = "export", .text = found.text, .size = (uint32_t)strlen(found.text)});
    rw_log *log = rw_log_create();
    const rw_program *program = compile(state, project, source, log);
    uint32_t line = 0;
    if (!program) {
        const rw_diagnostic *error = rw_log_first_error(log);
        found.fault = rw_arena_copy_text(state->arena, error->message);
        line = error->line;
    } else if (program->leniencies.count) {
        found.fault = program->leniencies.items[0].what;
        line = rw_source_line(source, program->leniencies.items[0].location.at).number;
    } else {
        found.tokens = find_own_run(program->tree, source);
    }
    found.place = line && line <= printed.lines.count ? printed.lines.items[line - 1] : 0;
    rw_log_destroy(log);
    return found;
}

static bool have_same_tokens(const rw_tokens *first, const rw_tokens *second) {
    bool same = first && first->count == second->count;
    for (uint32_t i = 0; same && i < first->count; i++) {
        same =
            g_str_equal(rw_token_spelling(&first->items[i]), rw_token_spelling(&second->items[i]));
    }
    return same;
}

const char *rw_print_checked(rw_exporter *state) {
    verdict flat = judge(state, true);
    if (!flat.tokens) {
        rw_refuse(state, (rw_location){.at = flat.place},
                  "this cannot be rewritten for a browser: %s", flat.fault);
        return NULL;
    }
    verdict faithful = judge(state, false);
    if (have_same_tokens(faithful.tokens, flat.tokens) && !rw_has_reserved_macro(state)) {
        return faithful.text;
    }
    rw_log_note(state->log, RW_CODE_NOT_PORTABLE, state->node->project->name,
                "its macros would mean something else in a browser, so they are written out");
    return flat.text;
}
