// The block of uniforms that a program reads.
#ifndef RW_RENDER_UNIFORMS_H
#define RW_RENDER_UNIFORMS_H

#include "front/front.h"

typedef struct rw_uniforms {
    const rw_program *program;
    rw_word *words;
    const rw_texture *textures[RW_CHANNEL_COUNT];
} rw_uniforms;

// The module must have been optimised by now, since that adds to the block.
rw_uniforms rw_uniforms_create(rw_arena *arena, const rw_program *program);
rw_number_kind rw_kind_of_base(rw_base base);
rw_uniform_info rw_uniforms_describe(const rw_uniforms *uniforms, const rw_uniform *uniform);
// Whether one of the shader's own has the value that its host gives it.
static inline bool rw_is_left_to_host(const rw_uniforms *uniforms, const rw_uniform *uniform) {
    return uniform->is_fed && !uniforms->words[uniform->set_flag].u;
}
bool rw_uniforms_has(const rw_uniforms *uniforms, const char *name);
bool rw_uniforms_set(rw_uniforms *uniforms, const char *name, const double *values, size_t count,
                     rw_log *log);
// Sets one of the host's uniforms, if the program has it, from as many of the values as it holds.
void rw_uniforms_supply(rw_uniforms *uniforms, const char *name, const double *values,
                        size_t count);
#define RW_SUPPLY(uniforms, name, ...)                                                             \
    rw_uniforms_supply(uniforms, name, (double[]){__VA_ARGS__},                                    \
                       sizeof((double[]){__VA_ARGS__}) / sizeof(double))
// Fills in the host's uniforms, and everything that follows from uniforms alone.
void rw_uniforms_prepare(rw_uniforms *uniforms, const rw_renderer_desc *settings,
                         const rw_frame *frame);
// Only works out again what follows from them.
void rw_uniforms_settle(rw_uniforms *uniforms);

#endif
