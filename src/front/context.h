// What all stages of the front end share while they compile one shader as one dialect.
#ifndef RW_FRONT_CONTEXT_H
#define RW_FRONT_CONTEXT_H

#include "base/hosts.h"
#include "front/front.h"
#include "front/token.h"

#include <setjmp.h>

typedef enum rw_version {
    RW_VERSION_100 = 100,
    RW_VERSION_300 = 300,
    RW_VERSION_460 = 460 // only of types, whose names a shader may take for itself
} rw_version;

typedef struct rw_stretch {
    rw_position first, last;
} rw_stretch;

typedef struct rw_front {
    rw_arena *arena;
    const rw_front_desc *desc;
    rw_log *log;
    rw_program *program;
    GHashTable *names;
    GString *spelling; // room for the lexer
    const rw_host *host;
    rw_version version;
    bool is_desktop; // GLSL, and not GLSL ES
    bool has_warned_of_doubles;
    rw_pragmas pragmas; // in the arena of the sources
    uint32_t warning_count, advice_count;

    RW_LIST(rw_name *) macro_names; // for suggestions

    rw_position failed_at;
    rw_position blamed_end; // of what the next message is about, if that is more than a word
    jmp_buf escape;

    // A text that has failed is read again, and this time on past its errors.
    bool recovers;
    bool is_trial;                       // of a repair, so nothing is reported
    jmp_buf *catcher;                    // for an error that need not end the work
    uint32_t error_count, failure_count; // the second has the echoes too
    RW_LIST(rw_stretch) mended;          // where no more is reported
} rw_front;

rw_front *rw_front_create(const rw_front_desc *desc, rw_log *log);

// Reports an error and jumps to the `catcher`, or else to `escape`. Nothing leaks, because the
// arena owns everything.
_Noreturn void rw_fail(rw_front *front, rw_code code, rw_location location, const char *format, ...)
    RW_PRINTF(4);
// Only reports it.
void rw_complain(rw_front *front, rw_code code, rw_location location, const char *format, ...)
    RW_PRINTF(4);
// Only jumps, for what follows from an error that has been reported.
_Noreturn void rw_fail_quietly(rw_front *front);
// Ends the work, once there has been an error.
_Noreturn void rw_give_up(rw_front *front);
void rw_warn(rw_front *front, rw_code code, rw_location location, const char *format, ...)
    RW_PRINTF(4);
// Gives a note.
void rw_advise(rw_front *front, rw_code code, rw_location location, const char *format, ...)
    RW_PRINTF(4);
void rw_stop_if_cancelled(rw_front *front);
void rw_be_lenient(rw_front *front, rw_location location, const char *what);

rw_name *rw_intern(rw_front *front, const char *text);
// Whether a place is in our own GLSL.
bool rw_is_builtin(const rw_front *front, rw_location location);
// "line 3", or "line 3 of common.glsl" if that is another file than `from`.
const char *rw_describe_place(rw_front *front, rw_location place, rw_location from);

#endif
