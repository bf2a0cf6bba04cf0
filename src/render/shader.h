// Takes one pass of a shader as far as the IR.
#ifndef RW_RENDER_SHADER_H
#define RW_RENDER_SHADER_H

#include "front/front.h"
#include "load/project.h"

typedef struct rw_pass_request {
    rw_pass pass;
    const rw_shader_desc *shader;
    const rw_scene_desc *scene; // NULL if it is only checked, and may be a library
    rw_channel channels[RW_CHANNEL_COUNT];
    rw_sampling sampling;
    bool gives_numbers, keeps_alpha;
    rw_noting noting;
    bool finds_all_leniencies, keeps_tree;
    const rw_function_request *function;
    const rw_setting *settings;
    size_t setting_count;
    rw_watches watches;
    bool shows_watch;
} rw_pass_request;

// It makes the pass's includer, if it has none.
rw_front_desc rw_describe_pass(rw_project *project, const rw_pass_request *request);
// The program lives in the project's arena.
rw_program *rw_compile_pass(rw_project *project, const rw_pass_request *request, rw_log *log);

// Passes that share their text would give the same messages, so this moves only those that `told`
// does not hold, and adds them to that set.
void rw_log_take_new(rw_log *log, rw_log *from, GHashTable *told);

static inline GHashTable *rw_create_told_set(void) {
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
}

// If the function that is asked for, or else that `shader->sdf` names, is in another pass than
// Image, that pass with its inputs takes Image's place, and becomes the one to show. If `shown` is
// not Image, the function is looked for there.
void rw_move_function_to_image(rw_project *project, const rw_shader_desc *shader,
                               const rw_function_request *function, rw_pass *shown, rw_log *log);
// A copy with sources of its own, in that arena. So a pass can be compiled again, and the files
// that it includes are not listed twice.
rw_project *rw_fork_project(rw_arena *arena, const rw_project *project);

// A request that needs no media read: only the kind of each input matters to the compiler.
rw_pass_request rw_request_without_media(const rw_project *project, const rw_shader_desc *shader,
                                         rw_pass pass);

static inline bool rw_has_only_markers(const rw_shader_desc *shader, const rw_scene_desc *scene) {
    return scene && scene->marker_count && !shader->path && !shader->text;
}

// Whether a scene's depth or normals are given as they are, and not as shades.
static inline bool rw_gives_numbers(const rw_renderer_desc *settings) {
    return settings->values == RW_VALUES_UNCLAMPED &&
           (settings->scene.shade == RW_SHADE_DEPTH || settings->scene.shade == RW_SHADE_NORMALS);
}

#endif
