// A shader taken from its file as far as the IR.
#ifndef RW_RENDER_SHADER_H
#define RW_RENDER_SHADER_H

#include "front/front.h"

typedef struct rw_shader {
    rw_sources sources; // their arena also holds the program
    const rw_source *source;
    rw_program *program;
} rw_shader;

// The shader lives in the arena.
rw_shader *rw_shader_compile(rw_arena *arena, const rw_shader_desc *desc, bool allow_library,
                             rw_log *log);

#endif
