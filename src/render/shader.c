#include "render/shader.h"

#include "load/include.h"
#include "render/feeds.h"

#include <string.h>

rw_front_desc rw_describe_pass(rw_project *project, const rw_pass_request *request) {
    const rw_shader_desc *shader = request->shader;
    const rw_scene_desc *scene = request->scene;
    rw_pass_text *text = &project->passes[request->pass];
    bool is_image = request->pass == RW_PASS_IMAGE;
    rw_dialect dialect = text->dialect ? text->dialect : shader->dialect;
    bool needs_tabs =
        project->is_shadertoy || request->pass == RW_PASS_CUBE_A || request->pass == RW_PASS_SOUND;
    if (!text->includer) {
        text->includer = rw_includer_create(project, shader->include_folders);
    }
    rw_front_desc front = {
        .sources = &project->sources,
        .common = project->common,
        .source = text->source,
        .samplers = text->samplers,
        .output = text->output,
        .macros = text->macros,
        .settings = request->settings,
        .setting_count = request->setting_count,
        .tunings = project->tunings,
        .watches = request->watches,
        .shows_watch = request->shows_watch,
        .pass = request->pass,
        .sampling = request->sampling,
        .includer = text->includer,
        .defines = shader->defines,
        .dialect =
            needs_tabs && text->dialect != RW_DIALECT_VSCODE ? RW_DIALECT_SHADERTOY : dialect,
        .allow_library = !scene && !project->is_shadertoy,
        .sdf = is_image ? shader->sdf : NULL,
        .shade = scene ? scene->shade : RW_SHADE_STUDIO,
        .marker_count = scene ? MIN(scene->marker_count, RW_MAX_MARKERS) : 0,
        .has_only_markers = rw_has_only_markers(shader, scene),
        .is_orthographic = scene && scene->is_orthographic,
        .look = scene ? scene->look : NULL,
        .has_light = scene && scene->light,
        .keeps_alpha = request->keeps_alpha,
        .gives_numbers = request->gives_numbers,
        .noting = request->noting,
        .function = request->function,
        .finds_all_leniencies = request->finds_all_leniencies,
        .keeps_tree = request->keeps_tree,
    };
    memcpy(front.channels, request->channels, sizeof front.channels);
    return front;
}

rw_program *rw_compile_pass(rw_project *project, const rw_pass_request *request, rw_log *log) {
    if (!rw_dialect_name(request->shader->dialect)) {
        rw_log_error(log, RW_CODE_USAGE, NULL, "there is no dialect number %u",
                     request->shader->dialect);
        return NULL;
    }
    rw_front_desc front = rw_describe_pass(project, request);
    return rw_arena_adopt(project->sources.arena, rw_front_compile(&front, log),
                          (GDestroyNotify)rw_program_destroy);
}

void rw_log_take_new(rw_log *log, rw_log *from, GHashTable *told) {
    for (size_t i = 0; i < rw_log_count(from); i++) {
        const rw_diagnostic *entry = rw_log_entry(from, i);
        // What nothing feeds is told once, wherever each pass first reads it.
        bool has_place = entry->code != RW_CODE_UNFED && entry->file;
        if (g_hash_table_add(told, g_strdup_printf("%s:%u:%u:%s", has_place ? entry->file : "",
                                                   has_place * entry->line,
                                                   has_place * entry->column, entry->message))) {
            rw_log_copy(log, entry);
        }
    }
    rw_log_clear(from);
}

rw_pass_request rw_request_without_media(const rw_project *project, const rw_shader_desc *shader,
                                         rw_pass pass) {
    rw_pass_request request = {.pass = pass, .shader = shader};
    for (uint32_t channel = 0; channel < RW_CHANNEL_COUNT; channel++) {
        rw_texture_kind kind = rw_input_texture_kind(&project->passes[pass].inputs[channel]);
        request.channels[channel].shape =
            (rw_texture_shape){.kind = kind, .width = 1, .height = 1, .depth = 1};
    }
    return request;
}

rw_project *rw_fork_project(rw_arena *arena, const rw_project *project) {
    rw_project *fork = RW_NEW(arena, rw_project);
    *fork = *project;
    fork->sources = (rw_sources){.arena = arena, .budget = project->sources.budget};
    RW_EACH (source, project->sources.all) {
        RW_PUSH(arena, fork->sources.all, source);
    }
    for (size_t pass = 0; pass < RW_PASS_COUNT; pass++) {
        fork->passes[pass].includer = NULL;
    }
    return fork;
}

typedef enum {
    LACKS_FUNCTION,
    FAILS,
    COMPILES
} fitness;

static fitness try_pass(const rw_project *project, const rw_shader_desc *shader,
                        const rw_function_request *function, rw_pass pass) {
    if (!project->passes[pass].source) {
        return LACKS_FUNCTION;
    }
    rw_arena *arena = rw_arena_create();
    rw_project *trial = rw_fork_project(arena, project);
    trial->passes[RW_PASS_IMAGE] = trial->passes[pass];
    rw_pass_request request = rw_request_without_media(trial, shader, RW_PASS_IMAGE);
    request.function = function;
    rw_log *log = rw_log_create();
    fitness found = COMPILES;
    if (!rw_compile_pass(trial, &request, log)) {
        found = rw_log_first_error(log)->code == RW_CODE_NO_FUNCTION ? LACKS_FUNCTION : FAILS;
    }
    rw_log_destroy(log);
    rw_arena_destroy(arena);
    return found;
}

// Image if it has the function, or else the first of the other passes that comes nearest.
static rw_pass find_home(const rw_project *project, const rw_shader_desc *shader,
                         const rw_function_request *function, rw_log *log) {
    rw_pass best = RW_PASS_IMAGE;
    fitness most = try_pass(project, shader, function, best);
    bool is_in_image = most == COMPILES;
    for (rw_pass pass = RW_PASS_BUFFER_A; !is_in_image && rw_pass_name(pass); pass++) {
        fitness found = function || pass != RW_PASS_SOUND
                            ? try_pass(project, shader, function, pass)
                            : LACKS_FUNCTION;
        if (found > most) {
            best = pass;
            most = found;
        } else if (found == COMPILES && (function || pass != RW_PASS_CUBE_A)) {
            rw_log_note(log, RW_CODE_SCENE, project->name,
                        "the function is taken from %s; `pass` %s takes the one there",
                        rw_pass_name(best), rw_pass_name(pass));
        }
    }
    return best;
}

void rw_move_function_to_image(rw_project *project, const rw_shader_desc *shader,
                               const rw_function_request *function, rw_pass *shown, rw_log *log) {
    bool has_others = project->buffers.count || project->passes[RW_PASS_CUBE_A].source ||
                      (function && project->passes[RW_PASS_SOUND].source);
    bool is_scene = shader->sdf && *shown != RW_PASS_SOUND;
    if (!(function || is_scene) || !has_others ||
        (*shown != RW_PASS_IMAGE && !project->passes[*shown].source)) {
        return;
    }
    rw_pass home = *shown == RW_PASS_IMAGE ? find_home(project, shader, function, log) : *shown;
    project->passes[RW_PASS_IMAGE] = project->passes[home];
    *shown = RW_PASS_IMAGE;
}
