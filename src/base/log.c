// Keeps diagnostics, and makes the user's text in them safe to show.
#include "base/log.h"

#include "base/limits.h"

#include <string.h>

enum {
    EXCERPT_BEFORE = 70,
    EXCERPT_AFTER = 50,
    LONGEST_MESSAGE = 2000
};

struct rw_log {
    rw_arena *arena;
    RW_LIST(rw_diagnostic *) entries;
};

rw_log *rw_log_create(void) {
    rw_log *log = g_new0(rw_log, 1);
    log->arena = rw_arena_create();
    return log;
}

void rw_log_destroy(rw_log *log) {
    if (log) {
        rw_arena_destroy(log->arena);
        g_free(log);
    }
}

void rw_log_clear(rw_log *log) {
    if (log) {
        rw_arena_destroy(log->arena);
        *log = (rw_log){.arena = rw_arena_create()};
    }
}

size_t rw_log_count(const rw_log *log) {
    return log ? log->entries.count : 0;
}

const rw_diagnostic *rw_log_entry(const rw_log *log, size_t index) {
    return index < rw_log_count(log) ? log->entries.items[index] : NULL;
}

const rw_diagnostic *rw_log_first_error(const rw_log *log) {
    for (size_t i = 0; i < rw_log_count(log); i++) {
        if (log->entries.items[i]->severity == RW_SEVERITY_ERROR) {
            return log->entries.items[i];
        }
    }
    return NULL;
}

// A log that is used for long must not grow while nothing is said.
void rw_log_take(rw_log *log, rw_log *from) {
    if (!log || !from->entries.count) {
        return;
    }
    RW_EACH (entry, from->entries) {
        RW_PUSH(log->arena, log->entries, entry);
    }
    rw_arena_adopt(log->arena, from->arena, (GDestroyNotify)rw_arena_destroy);
    *from = (rw_log){.arena = rw_arena_create()};
}

// Appends text with nothing in it that a terminal would obey, and returns the cells it fills.
static uint32_t append_printable(GString *shown, const char *text, size_t length) {
    g_autofree char *valid = g_utf8_make_valid(text, (gssize)length);
    uint32_t cells = 0;
    for (const char *at = valid; *at; at = g_utf8_next_char(at)) {
        gunichar letter = g_utf8_get_char(at);
        if (letter == '\t') {
            g_string_append(shown, "    ");
            cells += 4;
        } else if (g_unichar_type(letter) != G_UNICODE_FORMAT) {
            g_string_append_unichar(shown, g_unichar_iscntrl(letter) ? 0xFFFD : letter);
            cells += g_unichar_iszerowidth(letter) ? 0 : 1 + (uint32_t)g_unichar_iswide(letter);
        }
    }
    return cells;
}

const char *rw_printable(rw_arena *arena, const char *text, size_t length) {
    g_autoptr(GString) shown = g_string_new(NULL);
    append_printable(shown, text, length);
    return rw_arena_text(arena, shown->str, shown->len);
}

static const char *keep(rw_log *log, GString *text) {
    return rw_arena_adopt(log->arena, g_string_free(text, FALSE), g_free);
}

static const char *printable(rw_log *log, const char *text) {
    GString *shown = g_string_new(NULL);
    size_t length = strlen(text);
    append_printable(shown, text, MIN(length, LONGEST_MESSAGE));
    return keep(log, g_string_append(shown, length > LONGEST_MESSAGE ? "..." : ""));
}

static rw_diagnostic *add(rw_log *log, rw_severity severity, rw_code code, const char *file,
                          const char *message) {
    rw_diagnostic *entry = RW_NEW(log->arena, rw_diagnostic);
    entry->severity = severity;
    entry->code = code;
    entry->file = file ? printable(log, file) : NULL;
    entry->message = printable(log, message);
    RW_PUSH(log->arena, log->entries, entry);
    return entry;
}

// The body of a function whose last named parameter is `format`.
#define ADD_FORMATTED(severity, code)                                                              \
    va_list arguments;                                                                             \
    va_start(arguments, format);                                                                   \
    g_autofree char *message = g_strdup_vprintf(format, arguments);                                \
    va_end(arguments);                                                                             \
    if (log) {                                                                                     \
        add(log, severity, code, file, message);                                                   \
    }

void rw_log_error(rw_log *log, rw_code code, const char *file, const char *format, ...) {
    ADD_FORMATTED(RW_SEVERITY_ERROR, code)
}

void rw_log_warning(rw_log *log, rw_code code, const char *file, const char *format, ...) {
    ADD_FORMATTED(RW_SEVERITY_WARNING, code)
}

void rw_log_note(rw_log *log, rw_code code, const char *file, const char *format, ...) {
    ADD_FORMATTED(RW_SEVERITY_NOTE, code)
}

void rw_log_add(rw_log *log, rw_severity severity, const char *file, const char *format, ...) {
    ADD_FORMATTED(severity, RW_CODE_OTHER)
}

bool rw_log_may_warn(rw_log *log, const char *file, uint32_t earlier) {
    if (earlier == RW_MAX_WARNINGS) {
        rw_log_note(log, RW_CODE_LEFT_OUT, file, "warnings past the limit of %d are left out",
                    RW_MAX_WARNINGS);
    }
    return earlier < RW_MAX_WARNINGS;
}

void rw_log_copy(rw_log *log, const rw_diagnostic *entry) {
    if (!log || !entry) {
        return;
    }
    rw_diagnostic *copy = RW_NEW(log->arena, rw_diagnostic);
    *copy = *entry;
    copy->code = rw_code_name(entry->code) ? entry->code : RW_CODE_OTHER;
    copy->message = printable(log, entry->message);
    copy->file = entry->file ? printable(log, entry->file) : NULL;
    copy->excerpt = entry->excerpt ? printable(log, entry->excerpt) : NULL;
    RW_PUSH(log->arena, log->entries, copy);
}

void rw_log_copy_errors(rw_log *log, const rw_log *from) {
    bool is_error = false;
    for (size_t i = 0; i < rw_log_count(from); i++) {
        const rw_diagnostic *entry = rw_log_entry(from, i);
        is_error =
            entry->severity == RW_SEVERITY_NOTE ? is_error : entry->severity == RW_SEVERITY_ERROR;
        if (is_error) {
            rw_log_copy(log, entry);
        }
    }
}

static bool is_in_word(char letter, char first) {
    if (g_ascii_isalnum(first) || first == '_') {
        return g_ascii_isalnum(letter) || letter == '_' ||
               (letter == '.' && g_ascii_isdigit(first));
    }
    return first & 0x80 ? (letter & 0xC0) == 0x80
                        : letter && strchr("=&|<>", letter) && strchr("=&|<>!+-*/", first);
}

static uint32_t end_of_word(const char *text, uint32_t at, uint32_t most) {
    uint32_t end = at + (at < most && !g_ascii_isspace(text[at]));
    while (end > at && end < most && is_in_word(text[end], text[at])) {
        end++;
    }
    return end;
}

static void quote(rw_log *log, rw_diagnostic *entry, const rw_source *source, rw_position position,
                  rw_position blamed_end) {
    rw_line line = rw_source_line(source, position);
    uint32_t at = MIN(position - source->start, line.end);
    bool fits = line.end - line.begin <= EXCERPT_BEFORE + EXCERPT_AFTER;
    uint32_t begin = fits ? line.begin : at - MIN(at - line.begin, EXCERPT_BEFORE);
    uint32_t end = MIN(line.end, begin + EXCERPT_BEFORE + EXCERPT_AFTER);
    GString *shown = g_string_new(begin > line.begin ? "..." : "");
    entry->line = line.number;
    entry->column = at - line.begin + 1;
    entry->caret = (uint32_t)shown->len;
    entry->caret += append_printable(shown, source->text + begin, at - begin);
    uint32_t last = blamed_end > position ? MIN(blamed_end - source->start, line.end)
                                          : end_of_word(source->text, at, line.end);
    uint32_t marked = MIN(last, end);
    entry->length = (uint16_t)MIN(last - at, UINT16_MAX);
    uint32_t cells = append_printable(shown, source->text + at, marked - at);
    entry->underline = (uint8_t)MIN(cells, UINT8_MAX);
    append_printable(shown, source->text + marked, end - marked);
    entry->excerpt = keep(log, g_string_append(shown, end < line.end ? "..." : ""));
}

rw_diagnostic *rw_log_at(rw_log *log, rw_severity severity, rw_code code, const rw_sources *sources,
                         rw_location location, const char *message) {
    return rw_log_range(log, severity, code, sources, location, 0, message);
}

rw_diagnostic *rw_log_range(rw_log *log, rw_severity severity, rw_code code,
                            const rw_sources *sources, rw_location location, rw_position end,
                            const char *message) {
    if (!log) {
        return NULL;
    }
    const rw_source *source = rw_sources_find(sources, location.at);
    rw_diagnostic *entry = add(log, severity, code, source ? source->name : NULL, message);
    if (source) {
        quote(log, entry, source, location.at, end);
    }
    const rw_source *macro = rw_sources_find(sources, location.in_macro);
    if (macro && !macro->is_builtin) {
        quote(log, add(log, RW_SEVERITY_NOTE, code, macro->name, "it comes from this macro"), macro,
              location.in_macro, 0);
    }
    return entry;
}
