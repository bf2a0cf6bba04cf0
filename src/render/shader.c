#include "render/shader.h"

#include "load/include.h"
#include "render/feeds.h"

#include <string.h>

rw_program *rw_compile_pass(rw_project *project, const rw_pass_request *request, rw_log *log) {
    const rw_shader_desc *shader = request->shader;
    const rw_scene_desc *scene = request->scene;
    bool is_image = request->pass == RW_PASS_IMAGE;
    if (!rw_dialect_name(shader->dialect)) {
        rw_log_error(log, RW_CODE_USAGE, NULL, "there is no dialect number %u", shader->dialect);
        return NULL;
    }
    rw_front_desc front = {
        .sources = &project->sources,
        .common = project->common,
        .source = project->passes[request->pass].source,
        .pass = request->pass,
        .sampling = request->sampling,
        .includer = rw_includer_create(project, shader->include_folders),
        .defines = shader->defines,
        .dialect = project->is_shadertoy || request->pass >= RW_PASS_CUBE_A ? RW_DIALECT_SHADERTOY
                                                                            : shader->dialect,
        .allow_library = !scene && !project->is_shadertoy,
        .sdf = is_image ? shader->sdf : NULL,
        .shade = scene ? scene->shade : RW_SHADE_STUDIO,
        .marker_count = scene ? MIN(scene->marker_count, RW_MAX_MARKERS) : 0,
        .has_only_markers = rw_has_only_markers(shader, scene),
        .gives_numbers = request->gives_numbers,
        .noting = request->noting,
        .function = request->function,
        .finds_all_leniencies = request->finds_all_leniencies,
    };
    memcpy(front.channels, request->channels, sizeof front.channels);
    return rw_arena_adopt(project->sources.arena, rw_front_compile(&front, log),
                          (GDestroyNotify)rw_program_destroy);
}

rw_pass_request rw_request_without_media(const rw_project *project, const rw_shader_desc *shader,
                                         rw_pass pass) {
    rw_pass_request request = {.pass = pass, .shader = shader};
    for (uint32_t channel = 0; channel < RW_CHANNEL_COUNT; channel++) {
        rw_texture_kind kind = channel < RW_INPUT_COUNT
                                   ? rw_input_texture_kind(&project->passes[pass].inputs[channel])
                                   : RW_TEXTURE_2D;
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
    trial->passes[RW_PASS_IMAGE] = project->passes[pass];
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
    rw_pass last = function ? RW_PASS_SOUND : RW_PASS_CUBE_A;
    for (rw_pass pass = RW_PASS_BUFFER_A; !is_in_image && pass <= last; pass++) {
        fitness found = try_pass(project, shader, function, pass);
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
