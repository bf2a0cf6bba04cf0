// Expressions that come from outside the shader, to be shown or watched. Each is planted in the
// syntax tree as a statement of its own before that is checked, and lowering takes its value.
#ifndef RW_FRONT_WATCH_H
#define RW_FRONT_WATCH_H

#include "front/preprocess/preprocess.h"

typedef struct rw_planting {
    const rw_watch *watch;
    rw_source *source;
    rw_tokens tokens;           // with the shader's macros expanded
    RW_LIST(rw_name *) names;   // of the variables that it reads
    RW_LIST(rw_name *) callees; // and of the functions
    rw_statements planted;
    rw_position begin, end; // of its line, once the file is found
    bool has_file;
    uint32_t place_count, entries_seen;
} rw_planting;

// watch.c
// Tells of a directive or the end of a file. An expression has the macros that its line has.
void rw_pass_watches(rw_preprocessor *state, const rw_source *source, rw_position at);
// A new statement that works out the expression, and counts as being at `location`.
rw_statement *rw_new_watch_statement(rw_front *front, rw_planting *planting, rw_location location);
// Once all is checked: refuses what found no place, or has a type that cannot be taken.
void rw_finish_watches(rw_front *front);
// NULL for a statement of the shader's own.
const rw_watch *rw_watch_of(const rw_front *front, const rw_statement *statement);

// watch_places.c
// Takes an item that is parsed and not yet checked, and the token after it.
void rw_plant_watches(rw_front *front, rw_statement *item, const rw_token *end);

#endif
