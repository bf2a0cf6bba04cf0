// A shader taken from its file as far as the IR.
#ifndef RW_RENDER_SHADER_H
#define RW_RENDER_SHADER_H

#include "front/front.h"

typedef struct rw_shader {
    rw_sources sources; // their arena also holds the program
    const rw_source *source;
    rw_program *program;
    bool has_only_markers;
} rw_shader;

// The shader lives in the arena. Without `scene` it is only checked, and may be a library.
rw_shader *rw_shader_compile(rw_arena *arena, const rw_shader_desc *desc,
                             const rw_scene_desc *scene, rw_log *log);

#endif
