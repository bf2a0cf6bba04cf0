// A whole shader as it was loaded: its passes, and what each reads.
#ifndef RW_LOAD_PROJECT_H
#define RW_LOAD_PROJECT_H

#include "base/log.h"
#include "base/stock.h"
#include "base/texture.h"
#include "base/tunings.h"
#include "raywalk/render.h"

// The passes after the named ones are the steps of a host's filters.
enum {
    RW_SITE_BUFFER_COUNT = 4,
    RW_BUFFER_COUNT = 16,
    RW_PASS_COUNT = 96
};

// The buffers are counted from 0, and the numbers from RW_BUFFER_COUNT on are those steps.
static inline rw_pass rw_buffer_pass(uint32_t number) {
    return (rw_pass)(number < RW_SITE_BUFFER_COUNT
                         ? RW_PASS_BUFFER_A + number
                         : RW_PASS_BUFFER_E + number - RW_SITE_BUFFER_COUNT);
}

static inline bool rw_is_buffer(rw_pass pass) {
    return pass != RW_PASS_IMAGE && pass != RW_PASS_CUBE_A && pass != RW_PASS_SOUND;
}

// What the shader's directives have said of an input. Its host's defaults give the rest.
typedef struct rw_stated {
    const char *min_filter, *mag_filter; // in small letters, or NULL
    bool has_wrap, has_flip;
} rw_stated;

typedef struct rw_input {
    rw_input_kind kind;
    rw_input_form form;
    rw_sampler sampler;
    bool is_flipped;
    bool is_srgb; // so the curve is taken off as it is loaded
    rw_stated stated;
    rw_pass pass;
    const char *name;          // of a file, as the shader gives it
    const char *path;          // where it was found; NULL if it was not
    const rw_stock *stock;     // if it is one of the site's, or of another host's
    const rw_binding *binding; // the caller's, if its picture comes from memory
    bool is_hosts;             // neither a directive nor a binding by number put it there
} rw_input;

typedef struct rw_pass_text {
    const rw_source *source; // NULL if there is no such pass
    rw_input inputs[RW_CHANNEL_COUNT];

    // The rest is settled once its host is known. An export needs none of it.
    rw_dialect dialect;
    rw_includer *includer; // which has read its includes already
    const char *macros;
    rw_named_channels samplers;
    uint32_t width, height; // 0 for the picture's
    uint32_t output;
    rw_precision precision;
    bool is_hosts;                // the host made it, of another pass's text or of its own
    bool is_corrected;            // release 1.0.0 gave it other inputs
    const rw_input *given_inputs; // as they were before the host had its say
} rw_pass_text;

// What a binding by name puts on its sampler.
typedef struct rw_named_input {
    const char *name;
    rw_input input;
    bool is_taken;
} rw_named_input;

typedef struct rw_project {
    rw_sources sources;
    const char *name;
    const char *folder, *media_folder;
    rw_pass_text passes[RW_PASS_COUNT];
    RW_LIST(rw_pass) buffers; // in the order that they run
    const rw_source *common;
    const rw_shader_desc *desc; // which outlives it
    const rw_overlay *overlays; // a copy of the descriptor's
    RW_LIST(rw_named_input) named_inputs;
    rw_input music;
    rw_tunings tunings;                            // for every reading of its text
    uint32_t first_hosts_source, end_hosts_source; // that are read only because of its host
    bool is_vscode;                                // it asks for what only VS Code's extension has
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

// Obeys the #iChannel lines of a pass's source, or of a file that it includes.
bool rw_read_directives(rw_project *project, rw_pass pass, const rw_source *source, rw_log *log);
// Looks in the project's folders for a file of this name, and for its row among the stock.
void rw_find_media(rw_project *project, rw_input *input);
// By its extension.
rw_input_kind rw_kind_of_file(const char *path);
void rw_add_buffer(rw_project *project, rw_pass pass);

// The rest is shared by the loader's own files.

bool rw_read_export(rw_project *project, const rw_source *source, const char *id, rw_log *log);
// Sets an input from a path, or from a word such as "self". Gives why it cannot, or NULL.
const char *rw_choose_input(rw_project *project, rw_pass reader, rw_input *input, const char *text,
                            bool is_from_caller, rw_log *log);
bool rw_apply_bindings(rw_project *project, const rw_shader_desc *desc, rw_log *log);
// The channel of a binding by number, or by a name such as iChannel2; else RW_NO_CHANNEL.
uint32_t rw_channel_of_binding(const rw_binding *binding);

// How ::Type names a kind of file; NULL for the kinds that are not files.
const char *rw_input_type_name(rw_input_kind kind);
// How an #iChannel line names one of those others.
const char *rw_input_word(const rw_input *input);

#endif
