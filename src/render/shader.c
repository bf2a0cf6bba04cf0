#include "render/shader.h"

#include "load/include.h"

#include <string.h>

rw_program *rw_compile_pass(rw_project *project, const rw_pass_request *request, rw_log *log) {
    const rw_shader_desc *shader = request->shader;
    const rw_scene_desc *scene = request->scene;
    bool is_image = request->pass == RW_PASS_IMAGE;
    if (!rw_dialect_name(shader->dialect)) {
        rw_log_add(log, RW_SEVERITY_ERROR, NULL, "there is no dialect number %u", shader->dialect);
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
