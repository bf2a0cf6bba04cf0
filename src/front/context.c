#include "front/context.h"

#include "base/limits.h"

#include <string.h>

#define KEYWORD_ROW(name, spelling) {spelling, RW_KEYWORD_##name},

static const struct {
    const char *spelling;
    rw_keyword keyword;
} keywords[] = {RW_KEYWORDS(KEYWORD_ROW)};

// No version of GLSL lets these be names.
static const char *const reserved_words[] = {
    "asm",      "cast",     "class",    "double", "dvec2",    "dvec3",     "dvec4",    "enum",
    "extern",   "external", "fixed",    "fvec2",  "fvec3",    "fvec4",     "goto",     "half",
    "hvec2",    "hvec3",    "hvec4",    "inline", "input",    "interface", "long",     "namespace",
    "noinline", "output",   "public",   "short",  "sizeof",   "static",    "template", "this",
    "typedef",  "union",    "unsigned", "using",  "volatile",
};

static void free_string(gpointer string) {
    g_string_free(string, TRUE);
}

rw_front *rw_front_create(const rw_front_desc *desc, rw_log *log) {
    rw_arena *arena = rw_arena_create();
    rw_front *front = RW_NEW(arena, rw_front);
    front->arena = arena;
    front->desc = desc;
    front->host = rw_host_of(RW_DIALECT_SHADERTOY);
    front->log = log;
    front->program = RW_NEW(arena, rw_program);
    front->program->module = rw_ir_module_create(arena);
    front->program->module->domain = desc->function ? RW_IR_ARRAYS : RW_IR_PIXELS;
    front->names = rw_arena_table(arena, g_str_hash, g_str_equal);
    front->spelling = rw_arena_adopt(arena, g_string_new(NULL), free_string);
    for (size_t i = 0; i < G_N_ELEMENTS(keywords); i++) {
        rw_intern(front, keywords[i].spelling)->keyword = keywords[i].keyword;
    }
    for (size_t i = 0; i < G_N_ELEMENTS(reserved_words); i++) {
        rw_intern(front, reserved_words[i])->keyword = RW_KEYWORD_RESERVED;
    }
    return front;
}

G_GNUC_PRINTF(5, 0)
static void report(rw_front *front, rw_severity severity, rw_code code, rw_location location,
                   const char *format, va_list arguments) {
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    if (location.at) {
        rw_log_range(front->log, severity, code, front->desc->sources, location, front->blamed_end,
                     message);
    } else {
        rw_log_copy(front->log, &(rw_diagnostic){.severity = severity,
                                                 .code = code,
                                                 .file = front->desc->source->name,
                                                 .message = message});
    }
}

// A slip in a macro is told for the first of its uses.
static bool is_echo(rw_front *front, rw_location location) {
    bool is_mended = false;
    RW_EACH (stretch, front->mended) {
        is_mended |= (location.at >= stretch.first && location.at <= stretch.last) ||
                     location.in_macro == stretch.first;
    }
    if (!is_mended && location.in_macro &&
        !rw_is_builtin(front, (rw_location){location.in_macro, 0})) {
        RW_PUSH(front->arena, front->mended, (rw_stretch){location.in_macro, location.in_macro});
    }
    return is_mended;
}

G_GNUC_PRINTF(4, 0)
static void report_error(rw_front *front, rw_code code, rw_location location, const char *format,
                         va_list arguments) {
    if (!front->is_trial && !is_echo(front, location) && front->error_count++ < RW_MAX_ERRORS) {
        report(front, RW_SEVERITY_ERROR, code, location, format, arguments);
    }
    front->blamed_end = 0;
    front->failed_at = location.at;
    front->failure_count++;
}

void rw_give_up(rw_front *front) {
    rw_log_note(front->log, RW_CODE_LEFT_OUT, front->desc->source->name,
                "there are so many errors that the rest is not checked");
    longjmp(front->escape, 1);
}

void rw_fail_quietly(rw_front *front) {
    front->failure_count++;
    if (front->error_count > RW_MAX_ERRORS && !front->is_trial) {
        rw_give_up(front);
    }
    longjmp(front->catcher ? *front->catcher : front->escape, 1);
}

void rw_fail(rw_front *front, rw_code code, rw_location location, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    report_error(front, code, location, format, arguments);
    va_end(arguments);
    if (code == RW_CODE_LIMIT && !front->is_trial) {
        longjmp(front->escape, 1);
    }
    rw_fail_quietly(front);
}

void rw_complain(rw_front *front, rw_code code, rw_location location, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    report_error(front, code, location, format, arguments);
    va_end(arguments);
}

void rw_warn(rw_front *front, rw_code code, rw_location location, const char *format, ...) {
    if (!rw_log_may_warn(front->log, front->desc->source->name, front->warning_count++)) {
        return;
    }
    va_list arguments;
    va_start(arguments, format);
    report(front, RW_SEVERITY_WARNING, code, location, format, arguments);
    va_end(arguments);
}

void rw_advise(rw_front *front, rw_code code, rw_location location, const char *format, ...) {
    if (front->advice_count++ >= RW_MAX_WARNINGS) {
        return;
    }
    va_list arguments;
    va_start(arguments, format);
    report(front, RW_SEVERITY_NOTE, code, location, format, arguments);
    va_end(arguments);
}

void rw_stop_if_cancelled(rw_front *front) {
    if (!rw_budget_check(front->desc->sources->budget, front->log)) {
        longjmp(front->escape, 1);
    }
}

void rw_be_lenient(rw_front *front, rw_location location, const char *what) {
    if (!rw_is_builtin(front, location)) {
        RW_PUSH(front->arena, front->program->leniencies, (rw_leniency){location, what});
    }
}

rw_name *rw_intern(rw_front *front, const char *text) {
    rw_name *name = g_hash_table_lookup(front->names, text);
    if (!name) {
        size_t length = strlen(text);
        char *kept = rw_arena_text(front->arena, text, length);
        name = RW_NEW(front->arena, rw_name);
        *name = (rw_name){.text = kept, .length = (uint32_t)length};
        g_hash_table_insert(front->names, kept, name);
    }
    return name;
}

bool rw_is_builtin(const rw_front *front, rw_location location) {
    const rw_source *source = rw_sources_find(front->desc->sources, location.at);
    return !source || source->is_builtin;
}

const char *rw_describe_place(rw_front *front, rw_location place, rw_location from) {
    const rw_source *source = rw_sources_find(front->desc->sources, place.at);
    bool is_elsewhere = source != rw_sources_find(front->desc->sources, from.at);
    return rw_arena_printf(front->arena, "line %u%s%s", rw_source_line(source, place.at).number,
                           is_elsewhere ? " of " : "", is_elsewhere ? source->name : "");
}
