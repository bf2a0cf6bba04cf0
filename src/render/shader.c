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

typedef enum {
    LACKS_FUNCTION,
    FAILS,
    IS_SCENE
} fitness;

// The trial has a copy of the project, so that the files that it includes are not listed twice.
static fitness try_as_scene(const rw_project *project, const rw_shader_desc *shader, rw_pass pass) {
    if (!project->passes[pass].source) {
        return LACKS_FUNCTION;
    }
    rw_project trial = *project;
    trial.sources.arena = rw_arena_create();
    trial.sources.all = (__typeof__(trial.sources.all)){0};
    RW_EACH (source, project->sources.all) {
        RW_PUSH(trial.sources.arena, trial.sources.all, source);
    }
    trial.passes[RW_PASS_IMAGE] = project->passes[pass];
    rw_pass_request request = rw_request_without_media(&trial, shader, RW_PASS_IMAGE);
    rw_log *log = rw_log_create();
    fitness found = IS_SCENE;
    if (!rw_compile_pass(&trial, &request, log)) {
        found = rw_log_first_error(log)->code == RW_CODE_NO_FUNCTION ? LACKS_FUNCTION : FAILS;
    }
    rw_log_destroy(log);
    rw_arena_destroy(trial.sources.arena);
    return found;
}

// Image if it has the function, or else the first of the other passes that comes nearest.
static rw_pass find_scene(const rw_project *project, const rw_shader_desc *shader, rw_log *log) {
    rw_pass best = RW_PASS_IMAGE;
    fitness most = try_as_scene(project, shader, best);
    bool is_in_image = most == IS_SCENE;
    for (rw_pass pass = RW_PASS_BUFFER_A; !is_in_image && pass <= RW_PASS_CUBE_A; pass++) {
        fitness found = try_as_scene(project, shader, pass);
        if (found > most) {
            best = pass;
            most = found;
        } else if (found == IS_SCENE && pass != RW_PASS_CUBE_A) {
            rw_log_note(log, RW_CODE_SCENE, project->name,
                        "this is the '%s' of %s; --pass %s draws the one there", shader->sdf,
                        rw_pass_name(best), rw_pass_name(pass));
        }
    }
    return best;
}

void rw_move_scene_to_image(rw_project *project, const rw_shader_desc *shader, rw_pass *shown,
                            rw_log *log) {
    bool has_others = project->buffers.count || project->passes[RW_PASS_CUBE_A].source;
    if (!shader->sdf || !has_others || *shown == RW_PASS_SOUND || !project->passes[*shown].source) {
        return;
    }
    rw_pass home = *shown == RW_PASS_IMAGE ? find_scene(project, shader, log) : *shown;
    project->passes[RW_PASS_IMAGE] = project->passes[home];
    *shown = RW_PASS_IMAGE;
}
