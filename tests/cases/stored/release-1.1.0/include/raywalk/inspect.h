// Looking inside a shader: one pixel's values, what differs between GPUs, and where the work goes.
//
// Each of these loads the shader by itself, and runs it on the processor, with one sample in the
// middle of a pixel. Pixels count from the bottom left. All text is safe to print. They do not
// tell `progress`, and are cancelled through the shader's budget.
#ifndef RAYWALK_INSPECT_H
#define RAYWALK_INSPECT_H

#include "raywalk/output.h"

typedef struct rw_listed_line {
    const char *file; // the same pointer for all the lines of one file
    uint32_t number;  // from 1
    const char *text;
} rw_listed_line;

typedef struct rw_sighting {
    const char *text;      // such as "(0.5, 1, NaN)"
    const double *numbers; // a bool is 0 or 1
    size_t count;
} rw_sighting;

typedef enum rw_probed_kind {
    RW_PROBED_VARIABLE, // after it is written
    RW_PROBED_CALL,
    RW_PROBED_RETURN,
    RW_PROBED_TEST, // of an `if`
    RW_PROBED_LOOP,
} rw_probed_kind;

// One place in the source, over all the times that the pixel came to it.
typedef struct rw_probed {
    rw_probed_kind kind;
    size_t line; // its index in the listing
    uint32_t column;
    uint64_t times;
    // Of all but a loop.
    const char *name, *type;
    rw_sighting first, last;
    bool has_varied;     // even if the last is like the first
    uint64_t times_true; // of a test
    // Of a loop.
    uint64_t turns, last_turns; // in all, and the last time
    const char *exit; // the last time: "test", "break" or "return"; NULL if it did not end
    uint32_t exit_line;
    RW_RESERVED(4);
} rw_probed;

typedef struct rw_watched {
    const char *name;
    size_t line;
    uint64_t turn; // of the innermost loop, from 1; 0 outside any
    rw_sighting value;
    RW_RESERVED(2);
} rw_watched;

// What first made a NaN or an infinity that reached the colour.
typedef struct rw_fault {
    const rw_listed_line *line; // NULL if it was not in the shader's own code
    uint32_t column;
    const char *text; // such as "sqrt(-0.25) gave NaN"
} rw_fault;

enum {
    RW_MOST_WATCHED = 10000
};

typedef struct rw_probe {
    const rw_listed_line *lines;
    size_t line_count;
    const rw_probed *places; // in the order of the lines
    size_t place_count;
    const rw_watched *watched; // in the order of time, up to RW_MOST_WATCHED
    size_t watched_count;
    uint64_t unlisted_count; // of those after them
    bool has_ended;          // if not, it passed the loop limit, and the log says where
    bool is_discarded;
    rw_colour colour;      // as the shader gave it
    const rw_fault *fault; // or NULL
} rw_probe;

typedef struct rw_probe_desc {
    rw_frame frame;
    uint32_t x, y;
    // Names of variables, or expressions; ends with NULL. An expression is listed each time that
    // one of its variables is written where all its names are in scope.
    const char *const *watch;
    // If there is a line, they are listed there instead. The file is by default the pass's own.
    const char *file;
    uint32_t line;
    RW_RESERVED(2);
} rw_probe_desc;

RW_API rw_probe *rw_probe_create(const rw_renderer_desc *shader, const rw_probe_desc *desc,
                                 rw_log *log);
RW_API void rw_probe_destroy(rw_probe *probe);

// Runs a grid of the picture's pixels in each pass, and warns of each place where GLSL leaves the
// result open and another result changes a pixel. False if it cannot be run.
RW_API bool rw_find_hazards(const rw_renderer_desc *shader, const rw_frame *frame, rw_log *log);

// Runs a grid of the picture's pixels, and gives notes on what is probably not meant: why the
// picture is one flat colour, a distance function that overshoots, and a division that drops its
// fraction. False if it cannot be run.
RW_API bool rw_find_mistakes(const rw_renderer_desc *shader, const rw_frame *frame, rw_log *log);

typedef struct rw_function_cost {
    const char *name;
    size_t line; // its index in the listing
    double cost; // of its own lines
    RW_RESERVED(2);
} rw_function_cost;

// Costs are about one for each machine instruction, after optimising, as a mean for one pixel. A
// built-in or library function counts towards the line that calls it.
typedef struct rw_profile {
    const rw_listed_line *lines;
    const double *line_costs;
    size_t line_count;
    const rw_function_cost *functions; // the costliest first
    size_t function_count;
    double cost;     // in all
    double own_cost; // the part that is raywalk's, such as a scene's marching and shading
    const rw_picture *picture;
    const float *pixel_costs; // in the order of its pixels
} rw_profile;

RW_API rw_profile *rw_profile_create(const rw_renderer_desc *shader, const rw_frame *frame,
                                     rw_log *log);
RW_API void rw_profile_destroy(rw_profile *profile);

#endif
