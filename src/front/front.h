// The front end: GLSL text of any dialect becomes IR.
#ifndef RW_FRONT_FRONT_H
#define RW_FRONT_FRONT_H

#include "base/log.h"
#include "base/tunings.h"
#include "ir/ir.h"
#include "raywalk/render.h"

// What NOTEs lowering writes.
typedef enum rw_noting {
    RW_NOTING_NOTHING,
    RW_NOTING_HAZARDS, // indices, and calls of our own functions
    RW_NOTING_ALL
} rw_noting;

// One function, to be compiled for arrays in place of the pass's entry point.
typedef struct rw_function_request {
    // It may go on with the types of the parameters, in brackets. NULL is the distance function,
    // which then gives only the distance.
    const char *name;
    bool has_gradient;
    bool looks_for_material;
} rw_function_request;

// The function that gives the colour of a scene's material at a point.
#define RW_COLOUR_FUNCTION "rw_colour"

// An expression that is worked out within the shader's code.
typedef struct rw_watch {
    const char *text;
    const char *file; // NULL for the pass's own
    // With no line, one that is shown goes at the end of the entry point, and any other wherever
    // one of its variables is written.
    uint32_t line;
    const char *entry; // a scene's distance function, which stands for its entry point
    // For each of those places in turn; NULL for all.
    const bool *is_wanted;
    uint32_t wanted_count;
} rw_watch;

typedef RW_LIST(rw_watch) rw_watches;

// The red of a pixel that never comes to the expression that is shown.
#define RW_NOT_REACHED (-0x1.abcdeep+127F)

typedef struct rw_front_desc {
    rw_sources *sources;
    const rw_source *common; // goes before the source, if there is one
    const rw_source *source;
    rw_pass pass;
    rw_channel channels[RW_CHANNEL_COUNT];
    rw_named_channels samplers;
    rw_sampling sampling;
    uint32_t output;    // the location of the one that is drawn
    const char *macros; // lines of ours that come before the host's wrapper, or NULL
    // What the user gives values to, so that no note says that nothing does.
    const rw_setting *settings;
    size_t setting_count;
    rw_tunings tunings;
    rw_watches watches;
    bool shows_watch; // the value of the only one takes the colour's place
    rw_includer *includer;
    const char *const *defines; // NAME or NAME=VALUE; ends with NULL
    rw_dialect dialect;
    bool allow_library; // a file with no entry point
    rw_noting noting;
    bool finds_all_leniencies;
    bool keeps_tree;
    const rw_function_request *function; // NULL for pixels
    // For a scene.
    const char *sdf;
    rw_shade shade;
    size_t marker_count;
    bool has_only_markers;
    bool is_orthographic;
    const struct rw_look *look; // NULL if it has none
    bool keeps_alpha, has_light;
    bool gives_numbers; // for depth and normals, in place of shades
} rw_front_desc;

typedef enum rw_base {
    RW_BASE_FLOAT,
    RW_BASE_INT,
    RW_BASE_UINT,
    RW_BASE_BOOL
} rw_base;

bool rw_base_holds(rw_base base, double value);

enum {
    RW_MOST_CONSTANT_WORDS = 16
};

// A global `const` of numbers, or a macro that is a number or a vector of them.
typedef struct rw_constant {
    const char *name, *type_name;
    rw_position at; // of its name
    rw_base base;
    uint32_t size;
    bool is_macro, has_value;
    double values[RW_MOST_CONSTANT_WORDS];
    const char *tuned_text; // that took the place of what was written, or NULL
} rw_constant;

// The notes between these two come from working out a watched expression, and not from the shader.
typedef struct rw_watch_notes {
    const rw_ir_note *start, *value;
} rw_watch_notes;

// What an #iUniform line says of the control for its uniform.
typedef struct rw_control {
    bool has_range, is_colour;
    float lowest, highest;
    float step; // 0 if none is given
} rw_control;

// A uniform that is a number, vector, matrix or array of those; a struct gives one for each member.
typedef struct rw_uniform {
    const char *name;
    const char *type_name;
    rw_base base;
    uint32_t offset, size;  // in the block of uniforms, in words
    const rw_word *initial; // NULL for zeros
    bool is_host;           // declared by us, to be filled for each frame
    bool is_input;          // declared as one, but nothing feeds it
    // If its host feeds it, the word of the block that is true once the user has set it.
    bool is_fed;
    uint32_t set_flag;
    rw_control control;
} rw_uniform;

// A parameter or the result of a function that is compiled for arrays. In the entry function, a
// bool is an int that is 0 or 1.
typedef struct rw_port {
    const char *name, *type_name;
    rw_base base;
    uint32_t size; // in words
} rw_port;

typedef RW_LIST(rw_port) rw_ports;

// Something accepted that a browser would refuse.
typedef struct rw_leniency {
    rw_location location;
    const char *what;
} rw_leniency;

// All of it lives in the module's arena.
typedef struct rw_program {
    rw_ir_module *module;
    rw_dialect dialect;
    bool is_scene;
    bool has_material;           // if that was looked for
    bool has_discard, has_sound; // anywhere in its text
    bool has_camera;             // it reads its host's
    bool is_corrected;           // release 1.0.0 gave it another input, or drew another output
    rw_channel channels[RW_CHANNEL_COUNT];
    RW_LIST(rw_uniform) uniforms;
    RW_LIST(rw_constant) constants;
    RW_LIST(rw_leniency) leniencies;
    RW_LIST(rw_leniency) slips;    // what is allowed but hardly meant; only with RW_NOTING_HAZARDS
    const char *distance_name;     // of a scene
    struct rw_planting *plantings; // one for each watch
    RW_LIST(rw_watch_notes) watch_notes;
    uint32_t watch_place_count, shown_size;
    rw_base shown_base;
    struct rw_tree *tree; // if that was asked for
    // For arrays.
    const char *function_name;
    rw_ports inputs, outputs;
} rw_program;

// If there is an error it gives NULL, and reports all those that do not follow from another.
rw_program *rw_front_compile(const rw_front_desc *desc, rw_log *log);
// Only checks, and makes no IR. It gives the program, for its tree, even if there are errors,
// unless the text cannot be preprocessed.
rw_program *rw_front_check(const rw_front_desc *desc, rw_log *log);
void rw_program_destroy(rw_program *program);

typedef struct rw_declared_sampler {
    const char *name; // for an element of an array, with its index
    rw_location location;
    bool is_used;
} rw_declared_sampler;

typedef RW_LIST(rw_declared_sampler) rw_declared_samplers;

// A line that starts with `#pragma raywalk`.
typedef struct rw_pragma {
    const char *text; // the rest of it, up to any comment
    rw_location location;
} rw_pragma;

typedef RW_LIST(rw_pragma) rw_pragmas;

// What a text shows once it is preprocessed. It lives in the arena of the sources.
typedef struct rw_outline {
    rw_dialect dialect; // RW_DIALECT_AUTO if the text cannot be preprocessed
    rw_declared_samplers samplers;
    rw_pragmas pragmas;
    bool is_desktop;
    GHashTable *used, *tested; // sets of names; the second has macros that the text does not define
} rw_outline;

// It gives no messages: compiling does. While it detects, a host's own macros are not defined.
rw_outline rw_front_outline(const rw_front_desc *desc, bool detects);

#endif
