// The sites and programs whose shaders raywalk runs. Each is a row of a table here, and a file in
// glsl/dialects that gives its uniforms, macros and functions.
#ifndef RW_BASE_HOSTS_H
#define RW_BASE_HOSTS_H

#include "base/stock.h"
#include "base/texture.h"

typedef enum rw_host_feed {
    RW_FEED_PREVIOUS_FRAME,
    RW_FEED_KEYBOARD,
    RW_FEED_MUSIC,
    RW_FEED_PICTURE,
    RW_FEED_MESH
} rw_host_feed;

// What a host puts on a sampler that the user has put nothing on. The first row that fits counts.
typedef struct rw_host_sampler {
    const char *pattern; // of its name, in which * is any text
    rw_host_feed feed;
    rw_input_form form;
    const rw_stock *picture; // its file, and what stands in for that
} rw_host_sampler;

typedef enum rw_host_pass_kind {
    RW_HOST_BUFFER,        // the shader with a macro defined, drawn into floats
    RW_HOST_PYRAMID,       // the same, and then filtered down to a few pixels and up again
    RW_HOST_FLOOD,         // the same, and then filtered in ever shorter jumps
    RW_HOST_POSTPROCESSED, // the shader without the macro; Image then has it
    RW_HOST_SECOND_OUTPUT  // the shader's output 1, as it was in the frame before
} rw_host_pass_kind;

// Further passes that a host makes of one text. They run in the order of their rows. With `%u` in
// the names there is one for each number.
typedef struct rw_host_pass {
    rw_host_pass_kind kind;
    const char *sign;     // the macro that the text tests; for an output, any of its names
    const char *samplers; // that read the pass
    const char *filter;   // the macro with which the text replaces `usual_filter`
    const char *usual_filter;
    const char *image_samplers; // that then read what Image drew before
} rw_host_pass;

// Lists of names have spaces between them. A sign is the name of a uniform, input or output that
// the shader declares, perhaps after its type and a colon, or # and a macro that it only tests.
// Signs that are joined by + must all be there.
typedef struct rw_host {
    const char *name, *wrapper;
    const char *signs;
    const char *hints; // weaker signs, which count where no host's signs are found
    const char
        *own_names; // a shader that uses one is tried with this host, if it fails with others

    bool is_webgl2;     // whatever the text says
    bool is_desktop;    // likewise
    bool has_tabs;      // mainImage, and Shadertoy's other entry points
    bool may_be_bare;   // the text may be only the body of main
    const char *macros; // of its wrapper, whose tests release 1.0.0 answered otherwise

    const char *own_samplers;        // that its wrapper declares, each as NAME=USER,USER,...
    const rw_host_sampler *samplers; // the last has no pattern
    const rw_host_pass *passes;      // the last has no sign
    rw_precision precision;          // of the previous frame
    rw_sampler previous_frame, buffer;
    bool falls_back;     // a sampler with nothing on it reads the previous frame, as in a browser
    bool reads_comments; // after a sampler, for the path of its picture or the size of its buffer

    const char *mesh_input; // a shader that can have this is written for a model

    // How it loads a picture, if not as Shadertoy does.
    const rw_sampler *picture;
    bool keeps_top_first, decodes_srgb;
    bool filters_exactly; // its pictures and spectra, as Mesa does

    const rw_camera *camera; // at first; its orientation is not set
} rw_host;

// NULL past the last one.
const rw_host *rw_host_of(rw_dialect dialect);

#endif
