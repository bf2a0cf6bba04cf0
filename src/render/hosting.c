#include "render/hosting.h"

static rw_outline outline_of(rw_hosting *state, rw_pass pass, bool detects) {
    rw_pass_request request = rw_request_without_media(state->project, state->shader, pass);
    rw_front_desc front = rw_describe_pass(state->project, &request);
    return rw_front_outline(&front, detects);
}

void rw_outline_pass(rw_hosting *state, rw_pass pass) {
    state->outlines[pass] = outline_of(state, pass, false);
}

const char *rw_comment_after(const rw_hosting *state, const rw_declared_sampler *sampler) {
    const rw_sources *sources = &state->project->sources;
    const rw_source *source = rw_sources_find(sources, sampler->location.at);
    if (!source) {
        return NULL;
    }
    uint32_t start = sampler->location.at - source->start;
    g_autofree char *line =
        g_strndup(source->text + start, rw_source_line(source, sampler->location.at).end - start);
    g_autoptr(GRegex) shape = g_regex_new("^\\w+\\s*;\\s*//+\\s*(\\S+)", G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    return g_regex_match(shape, line, 0, &match)
               ? rw_arena_adopt(sources->arena, g_match_info_fetch(match, 1), g_free)
               : NULL;
}

// VS Code's extension also obeys the #iChannel lines of includes, which may name more passes.
static bool detect(rw_hosting *state, rw_pass pass) {
    rw_project *project = state->project;
    uint32_t first_include = project->sources.all.count;
    state->outlines[pass] = outline_of(state, pass, true);
    project->passes[pass].dialect = state->outlines[pass].dialect;
    project->is_vscode |= state->outlines[pass].dialect == RW_DIALECT_VSCODE;
    bool obeys_includes = project->is_vscode && !project->is_confined;
    for (uint32_t i = first_include, end = project->sources.all.count; obeys_includes && i < end;
         i++) {
        const rw_source *source = project->sources.all.items[i];
        if (source->is_file && !rw_read_directives(project, pass, source, state->log)) {
            return false;
        }
    }
    return true;
}

static const char *spell_fed_names(const rw_project *project) {
    const char *lines = "";
    RW_EACH (named, project->named_inputs) {
        if (g_regex_match_simple("^[A-Za-z0-9_]+\\z", named.name, G_REGEX_RAW, 0)) {
            lines = rw_arena_printf(project->sources.arena, "%s#define RW_FEEDS_%s\n", lines,
                                    named.name);
        }
    }
    return lines;
}

static bool tests_new_macros(const rw_host *host, const rw_outline *outline) {
    g_auto(GStrv) macros = g_strsplit(host->macros ? host->macros : "", " ", -1);
    bool tests =
        outline->is_desktop && !host->has_tabs && g_hash_table_contains(outline->tested, "GL_ES");
    for (char **macro = macros; *macro; macro++) {
        tests |= g_hash_table_contains(outline->tested, *macro);
    }
    return tests;
}

static void settle_host(rw_hosting *state, rw_pass pass) {
    rw_project *project = state->project;
    rw_pass_text *text = &project->passes[pass];
    if (project->is_vscode && !state->shader->dialect) {
        text->dialect = RW_DIALECT_VSCODE;
    }
    const rw_host *host = rw_host_of(text->dialect);
    text->precision = host->precision;
    text->macros = spell_fed_names(project);
    text->given_inputs = rw_arena_copy(project->sources.arena, text->inputs, sizeof text->inputs);
    if (text->dialect > RW_DIALECT_SHADERTOY) {
        rw_outline_pass(state, pass);
    }
    text->is_corrected =
        state->outlines[pass].dialect && tests_new_macros(host, &state->outlines[pass]);
}

// Such a shader declares the input only if its host has a model, and compiles without one.
static void note_missing_mesh(const rw_hosting *state, const rw_host *host) {
    const rw_source *source = state->project->passes[RW_PASS_IMAGE].source;
    if (!host->mesh_input ||
        g_hash_table_contains(state->outlines[RW_PASS_IMAGE].used, host->mesh_input)) {
        return;
    }
    g_autofree char *text = g_strndup(source->text, source->size);
    g_autofree char *declaration =
        g_strdup_printf("^[ \\t]*(varying|in)\\s+vec3\\s+%s\\b", host->mesh_input);
    if (g_regex_match_simple(declaration, text, G_REGEX_RAW | G_REGEX_MULTILINE, 0)) {
        rw_log_note(state->log, RW_CODE_UNSUPPORTED, source->name,
                    "this shader can take a mesh, for '%s', and is drawn without one",
                    host->mesh_input);
    }
}

static bool all_are_taken(const rw_hosting *state) {
    const rw_project *project = state->project;
    RW_EACH (named, project->named_inputs) {
        rw_suggestion nearest = {.word = named.name};
        for (size_t pass = 0; !named.is_taken && pass < RW_PASS_COUNT; pass++) {
            RW_EACH (sampler, project->passes[pass].samplers) {
                rw_suggestion_offer(&nearest, sampler.name);
            }
        }
        if (!named.is_taken) {
            rw_log_error(state->log, RW_CODE_BAD_INPUT, project->name,
                         "the shader has no sampler named '%s'%s", named.name,
                         rw_suggestion_text(project->sources.arena, &nearest));
            return false;
        }
    }
    if (project->music.kind && !state->has_placed_music) {
        rw_log_warning(
            state->log, RW_CODE_NO_EFFECT, project->name,
            "`music` does nothing, since the shader reads no sampler that is free for it");
    }
    return true;
}

// A text that cannot be preprocessed has no outline. Compiling it will say why.
static bool host_passes(rw_hosting *state) {
    rw_project *project = state->project;
    bool is_outlined = true;
    for (rw_pass pass = RW_PASS_IMAGE; pass < (rw_pass)RW_PASS_COUNT; pass++) {
        if (project->passes[pass].source && !detect(state, pass)) {
            return false;
        }
    }
    project->first_hosts_source = project->sources.all.count;
    for (rw_pass pass = RW_PASS_IMAGE; pass < (rw_pass)RW_PASS_COUNT; pass++) {
        if (project->passes[pass].source) {
            settle_host(state, pass);
        }
    }
    if (state->outlines[RW_PASS_IMAGE].dialect) {
        const rw_host *host = rw_host_of(project->passes[RW_PASS_IMAGE].dialect);
        note_missing_mesh(state, host);
        if (!rw_add_host_passes(state, host)) {
            return false;
        }
    }
    for (rw_pass pass = RW_PASS_IMAGE; pass < (rw_pass)RW_PASS_COUNT; pass++) {
        is_outlined &= !project->passes[pass].source || state->outlines[pass].dialect;
        if (state->outlines[pass].dialect && !rw_place_samplers(state, pass)) {
            return false;
        }
    }
    return !is_outlined || all_are_taken(state);
}

bool rw_host_project(rw_project *project, const rw_shader_desc *shader, uint32_t width,
                     uint32_t height, rw_log *log) {
    bool is_site = project->is_shadertoy && !project->named_inputs.count && !project->music.kind &&
                   !project->is_vscode;
    if (is_site || !rw_host_of(shader->dialect)) {
        project->first_hosts_source = UINT32_MAX;
        return true;
    }
    rw_hosting *state = RW_NEW(project->sources.arena, rw_hosting);
    *state = (rw_hosting){.project = project,
                          .shader = shader,
                          .width = width,
                          .height = height,
                          .log = rw_log_create()};
    g_autoptr(GHashTable) told = rw_create_told_set();
    bool is_hosted = host_passes(state);
    rw_log_take_new(log, state->log, told);
    rw_log_destroy(state->log);
    return is_hosted;
}
