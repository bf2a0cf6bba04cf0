// Diagnostics that point into a source.
#ifndef RW_BASE_LOG_H
#define RW_BASE_LOG_H

#include "base/source.h"
#include "raywalk/log.h"

// A place inside one of the user's macros gets a note that shows the macro. Gives NULL if there is
// no log.
rw_diagnostic *rw_log_at(rw_log *log, rw_severity severity, rw_code code, const rw_sources *sources,
                         rw_location location, const char *message);

// The same for all up to `end`. If that is 0, it is about the word or the operator at that place.
rw_diagnostic *rw_log_range(rw_log *log, rw_severity severity, rw_code code,
                            const rw_sources *sources, rw_location location, rw_position end,
                            const char *message);

static inline void rw_blame_pixel(rw_diagnostic *entry, uint32_t x, uint32_t y) {
    if (entry) {
        entry->has_pixel = true;
        entry->pixel_x = x;
        entry->pixel_y = y;
    }
}

// NULL if there is none.
const rw_diagnostic *rw_log_first_error(const rw_log *log);

// Whether a public function was given an argument that it needs. If not, the log says so.
#define RW_IS_GIVEN(argument, log)                                                                 \
    ((argument) ||                                                                                 \
     (rw_log_error(log, RW_CODE_USAGE, NULL, "%s: '%s' is NULL", __func__, #argument), false))

// As UTF-8 with nothing in it that a terminal would obey.
const char *rw_printable(rw_arena *arena, const char *text, size_t length);

// Empties `from` into the end of `log`.
void rw_log_take(rw_log *log, rw_log *from);

// Copies the errors, with their notes, of a log that is otherwise not shown.
void rw_log_copy_errors(rw_log *log, const rw_log *from);

// The end of a message: "; did you mean 'x'?", or nothing.
const char *rw_suggestion_text(rw_arena *arena, const rw_suggestion *suggestion);

// Whether another warning is wanted after so many. The first refusal leaves a note.
bool rw_log_may_warn(rw_log *log, const char *file, uint32_t earlier);

#endif
