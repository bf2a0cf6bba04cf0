// Errors and warnings, as data. The library never prints: a call that fails says why in a log.
// A log may be used by one thread at a time. Wherever one is taken, NULL drops what is said.
#ifndef RAYWALK_LOG_H
#define RAYWALK_LOG_H

#include "raywalk/codes.h"

typedef struct rw_log rw_log;

typedef enum rw_severity {
    RW_SEVERITY_ERROR,
    RW_SEVERITY_WARNING,
    RW_SEVERITY_NOTE, // advice, or an addition to the diagnostic before it, whose code it then has
} rw_severity;

// Every string is UTF-8 without control characters, and lives until the log is cleared. A message
// puts the name of a setting in backquotes, such as `loop_limit`, so that a program can give its
// own.
typedef struct rw_diagnostic {
    rw_severity severity;
    rw_code code;
    const char *message;
    const char *file;    // NULL if no file is at fault
    uint32_t line;       // from 1; 0 if the whole file is meant
    uint32_t column;     // in bytes, from 1
    const char *excerpt; // the source line, shortened if it is long; NULL if there is no line
    uint32_t caret;      // how many terminal cells of the excerpt come before the place
    bool has_pixel;      // at which it shows, counted from the bottom left
    uint8_t underline;   // how many cells of the excerpt the fault fills, from the caret on; or 0
    uint16_t length; // of the fault in bytes, up to the end of its line; 0 if it is only a place
    uint32_t pixel_x, pixel_y;
} rw_diagnostic;

// "error", "warning" or "note". NULL past the last one.
RW_API const char *rw_severity_name(rw_severity severity);

// As a compiler shows it: the place, the severity and the message, then any line with a caret. It
// may have a terminal's colours. Like snprintf, this fills what there is room for, and gives the
// whole length.
RW_API size_t rw_diagnostic_spell(const rw_diagnostic *entry, bool has_colour, char *text,
                                  size_t size);

RW_API rw_log *rw_log_create(void);
RW_API void rw_log_destroy(rw_log *log);
RW_API void rw_log_clear(rw_log *log);
RW_API size_t rw_log_count(const rw_log *log);
RW_API const rw_diagnostic *rw_log_entry(const rw_log *log, size_t index);

// These add a diagnostic about a whole file, or about none if `file` is NULL.
RW_API void rw_log_error(rw_log *log, rw_code code, const char *file, const char *format, ...)
    RW_PRINTF(4);
RW_API void rw_log_warning(rw_log *log, rw_code code, const char *file, const char *format, ...)
    RW_PRINTF(4);
RW_API void rw_log_note(rw_log *log, rw_code code, const char *file, const char *format, ...)
    RW_PRINTF(4);
// The same, with RW_CODE_OTHER.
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
