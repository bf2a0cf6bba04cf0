// The dialects. Each is a row of a table and a wrapper in glsl/dialects.
#ifndef RW_FRONT_DIALECT_H
#define RW_FRONT_DIALECT_H

#include "front/context.h"

typedef struct rw_dialect_row {
    const char *name;
    const char *wrapper;
    rw_version version; // unless the text shows that it is written for WebGL 2
    bool may_be_bare;   // the text may be only the body of main
} rw_dialect_row;

const rw_dialect_row *rw_dialect_row_of(rw_dialect dialect);

// What preprocessed tokens show before they are parsed.
typedef struct rw_clues {
    bool has_main, has_main_image;
    bool has_sample_number; // as the first parameter of mainSound
    bool has_function;
    bool has_uniform;
    bool has_output;      // a global `out`
    bool has_u_names;     // glslViewer's
    bool has_short_names; // twigl's `uniform vec2 r`
    bool has_twigl_names; // o, FC or gl_FragColor, anywhere
} rw_clues;

rw_clues rw_find_clues(rw_tokens tokens);
rw_dialect rw_guess_dialect(rw_clues clues, const char *file_name);

#endif
