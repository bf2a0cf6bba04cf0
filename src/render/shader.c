#include "render/shader.h"

#include "load/file.h"
#include "load/include.h"

static const rw_source *load_source(rw_sources *sources, const rw_shader_desc *desc, rw_log *log) {
    const char *name = desc->path ? desc->path : "<shader>";
    const char *problem = "no path or text is given";
    const rw_source *source = NULL;
    if (desc->text) {
        source = rw_copy_source(sources, name, desc->text, desc->text_size, &problem);
    } else if (desc->path) {
        source = rw_read_source(sources, name, &problem);
    }
    if (!source) {
        rw_log_add(log, RW_SEVERITY_ERROR, name, "cannot read the shader: %s", problem);
    } else if (!source->size) {
        rw_log_add(log, RW_SEVERITY_ERROR, source->name, "the file is empty");
        return NULL;
    }
    return source;
}

rw_shader *rw_shader_compile(rw_arena *arena, const rw_shader_desc *desc,
                             const rw_scene_desc *scene, rw_log *log) {
    if (!rw_dialect_name(desc->dialect)) {
        rw_log_add(log, RW_SEVERITY_ERROR, NULL, "there is no dialect number %u", desc->dialect);
        return NULL;
    }
    rw_shader *shader = RW_NEW(arena, rw_shader);
    shader->sources.arena = arena;
    static const char nothing[] = "float map(vec3 p) { return 1e30; }";
    shader->has_only_markers = scene && scene->marker_count && !desc->path && !desc->text;
    shader->source = load_source(
        &shader->sources,
        shader->has_only_markers
            ? &(rw_shader_desc){.path = "points", .text = nothing, .text_size = sizeof nothing - 1}
            : desc,
        log);
    if (!shader->source) {
        return NULL;
    }
    rw_front_desc front = {
        .sources = &shader->sources,
        .source = shader->source,
        .includer = rw_includer_create(&shader->sources, desc->include_folders),
        .defines = desc->defines,
        .dialect = desc->dialect,
        .allow_library = !scene,
        .sdf = desc->sdf,
        .shade = scene ? scene->shade : RW_SHADE_STUDIO,
        .marker_count = scene ? MIN(scene->marker_count, RW_MAX_MARKERS) : 0,
        .has_only_markers = shader->has_only_markers,
    };
    shader->program =
        rw_arena_adopt(arena, rw_front_compile(&front, log), (GDestroyNotify)rw_program_destroy);
    return shader->program ? shader : NULL;
}

bool rw_check(const rw_shader_desc *shader, rw_log *log) {
    rw_arena *arena = rw_arena_create();
    bool is_valid = rw_shader_compile(arena, shader, NULL, log) != NULL;
    rw_arena_destroy(arena);
    return is_valid;
}
