// Does for a loaded shader what its host would: finds whose it is, makes the passes that the host
// makes of its text, and puts something on each of its samplers.
#ifndef RW_RENDER_HOSTING_H
#define RW_RENDER_HOSTING_H

#include "base/hosts.h"
#include "render/shader.h"

// The size is that of the picture.
bool rw_host_project(rw_project *project, const rw_shader_desc *shader, uint32_t width,
                     uint32_t height, rw_log *log);

// The rest is shared by hosting's own files.

// A sampler that reads one of the passes.
typedef struct rw_pass_link {
    const char *name;
    rw_pass source;
    rw_sampler sampler;
    bool is_private; // to the reader
    rw_pass reader;
} rw_pass_link;

typedef struct rw_hosting {
    rw_project *project;
    const rw_shader_desc *shader;
    uint32_t width, height;
    rw_log *log;
    rw_outline outlines[RW_PASS_COUNT];
    RW_LIST(rw_pass_link) links;
    bool has_placed_music;
} rw_hosting;

// Of a pass as it now stands, with its host's macros.
void rw_outline_pass(rw_hosting *state, rw_pass pass);
// What follows the declaration's semicolon and a // on its line, up to a blank. NULL if nothing
// does.
const char *rw_comment_after(const rw_hosting *state, const rw_declared_sampler *sampler);

// host_passes.c
bool rw_add_host_passes(rw_hosting *state, const rw_host *host);
// host_samplers.c
bool rw_place_samplers(rw_hosting *state, rw_pass pass);

#endif
