// Tells from a shader's tokens whose it is.
#ifndef RW_FRONT_DIALECT_H
#define RW_FRONT_DIALECT_H

#include "front/context.h"

// What preprocessed tokens show before they are parsed. Each rw_name has what concerns it alone.
typedef struct rw_clues {
    bool has_main, has_main_image;
    bool has_sample_number; // as the first parameter of mainSound
    bool has_function;
    bool has_uniform;
    bool has_output; // a global `out`
    bool has_twigl_names, has_site_names;
    bool has_vscode_directive;
    bool is_desktop; // by its #version
    rw_declared_samplers samplers;
} rw_clues;

rw_clues rw_find_clues(rw_front *front, rw_tokens tokens);
rw_dialect rw_guess_dialect(rw_front *front, const rw_clues *clues);
// Whether the shader's tokens hold any of some names, which have spaces between them.
bool rw_uses_any(const rw_front *front, const char *names);

#endif
