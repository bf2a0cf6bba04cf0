// Errors and warnings, as data. The library never prints: a call that fails says why in a log.
// A log may be used by one thread at a time.
#ifndef RAYWALK_LOG_H
#define RAYWALK_LOG_H

#include "raywalk/api.h"

typedef struct rw_log rw_log;

typedef enum rw_severity {
    RW_SEVERITY_ERROR,
    RW_SEVERITY_WARNING,
    RW_SEVERITY_NOTE, // adds to the diagnostic before it
} rw_severity;

// Every string is UTF-8 without control characters, and lives until the log is cleared.
typedef struct rw_diagnostic {
    rw_severity severity;
    const char *message;
    const char *file;    // NULL if no file is at fault
    uint32_t line;       // from 1; 0 if the whole file is meant
    uint32_t column;     // in bytes, from 1
    const char *excerpt; // the source line, shortened if it is long; NULL if there is no line
    uint32_t caret;      // how many terminal cells of the excerpt come before the place
    bool has_pixel;      // at which it shows, counted from the bottom left
    uint32_t pixel_x, pixel_y;
} rw_diagnostic;

RW_API rw_log *rw_log_create(void);
RW_API void rw_log_destroy(rw_log *log);
RW_API void rw_log_clear(rw_log *log);
RW_API size_t rw_log_count(const rw_log *log);
RW_API const rw_diagnostic *rw_log_entry(const rw_log *log, size_t index);

// Adds a diagnostic about a whole file, or about none if `file` is NULL.
RW_API void rw_log_add(rw_log *log, rw_severity severity, const char *file, const char *format, ...)
    RW_PRINTF(4);

// Adds a copy of one from another log.
RW_API void rw_log_copy(rw_log *log, const rw_diagnostic *entry);

// Finds the name that a mistyped word was meant to be. Set `word`, offer every known name, then
// read `best`, which stays NULL if none is near.
typedef struct rw_suggestion {
    const char *word;
    const char *best;
    uint32_t distance;
} rw_suggestion;

RW_API void rw_suggestion_offer(rw_suggestion *suggestion, const char *name);

#endif
