// A whole shader as it was loaded: its passes, and what each reads.
#ifndef RW_LOAD_PROJECT_H
#define RW_LOAD_PROJECT_H

#include "base/log.h"
#include "base/stock.h"
#include "base/texture.h"
#include "raywalk/render.h"

enum {
    RW_BUFFER_COUNT = 4,
    RW_PASS_COUNT = RW_PASS_SOUND + 1
};

typedef struct rw_input {
    rw_input_kind kind;
    rw_sampler sampler;
    bool is_flipped;
    rw_pass pass;
    const char *name;          // of a file, as the shader gives it
    const char *path;          // where it was found; NULL if it was not
    const rw_stock *stock;     // if it is one of the site's
    const rw_binding *binding; // the caller's, if its picture comes from memory
} rw_input;

typedef struct rw_pass_text {
    const rw_source *source; // NULL if there is no such pass
    rw_input inputs[RW_INPUT_COUNT];
} rw_pass_text;

typedef struct rw_project {
    rw_sources sources;
    const char *name;
    const char *folder, *media_folder;
    rw_pass_text passes[RW_PASS_COUNT];
    RW_LIST(rw_pass) buffers; // in the order that they run
    const rw_source *common;
    bool is_export;
    bool is_shadertoy;  // an export or a folder of tabs
    bool is_confined;   // someone else's, so it reaches only its folder and the media folder
    bool has_no_folder; // of its own to reach
} rw_project;

// It lives in the arena.
rw_project *rw_load_project(rw_arena *arena, const rw_shader_desc *desc, rw_log *log);

// The file of one face of a cubemap, whose first is `path`.
const char *rw_face_path(rw_arena *arena, const char *path, uint32_t face);
bool rw_may_reach(const rw_project *project, const char *path);

// The rest is shared by the loader's own files.

bool rw_read_export(rw_project *project, const rw_source *source, const char *id, rw_log *log);
// Obeys the #iChannel lines of a pass.
bool rw_read_directives(rw_project *project, rw_pass pass, rw_log *log);
// Sets an input from a path, or from a word such as "self". Gives why it cannot, or NULL.
const char *rw_choose_input(rw_project *project, rw_pass reader, rw_input *input, const char *text,
                            bool is_from_caller, rw_log *log);
// Looks in the project's folders for a file of this name, and for its row among the stock.
void rw_find_media(rw_project *project, rw_input *input);
void rw_add_buffer(rw_project *project, rw_pass pass);

// How ::Type names a kind of file; NULL for the kinds that are not files.
const char *rw_input_type_name(rw_input_kind kind);
// How an #iChannel line names one of those others.
const char *rw_input_word(const rw_input *input);

#endif
