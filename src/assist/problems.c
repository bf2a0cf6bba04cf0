// Gives each diagnostic of a check its stretch of text.
#include "assist/document.h"
#include "load/file.h"

#include <string.h>

static rw_text_span start_of(const rw_source *source) {
    return (rw_text_span){.path = source->name, .text = source->text, .size = source->size};
}

rw_text_span rw_span_of_inclusion(const rw_inclusion *inclusion) {
    rw_text_span span = start_of(inclusion->from);
    g_autofree char *name = g_regex_escape_string(inclusion->name, -1);
    g_autofree char *pattern = g_strdup_printf(
        "(*ANYCRLF)^(?:\\xEF\\xBB\\xBF)?[ \\t]*(#[ \\t]*include[ \\t]*[\"<']%s[\">'])", name);
    g_autoptr(GRegex) line = g_regex_new(pattern, G_REGEX_RAW | G_REGEX_MULTILINE, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    gint begin = 0;
    gint end = 0;
    if (!line || !g_regex_match_full(line, span.text, (gssize)span.size, 0, 0, &match, NULL) ||
        !g_match_info_fetch_pos(match, 1, &begin, &end)) {
        return (rw_text_span){0};
    }
    span.begin = (size_t)begin;
    span.end = (size_t)end;
    return span;
}

// NULL unless it is a file of the user's.
static const rw_source *find_source(rw_analysis *analysis, const rw_diagnostic *entry) {
    if (!entry->file) {
        return NULL;
    }
    if (!analysis->sources) {
        rw_sources *sources = RW_NEW(analysis->arena, rw_sources);
        sources->arena = analysis->arena;
        const char *problem = NULL;
        bool is_there = g_str_equal(entry->file, analysis->path) ||
                        g_file_test(entry->file, G_FILE_TEST_IS_REGULAR);
        return entry->line && is_there
                   ? rw_read_overlaid(sources, analysis->shader.overlays, entry->file, &problem)
                   : NULL;
    }
    RW_EACH (source, analysis->sources->all) {
        if (source->is_given &&
            g_str_equal(rw_printable(analysis->arena, source->name, strlen(source->name)),
                        entry->file)) {
            return source;
        }
    }
    return NULL;
}

// What has only a place gets the word or the character there.
static rw_text_span locate(const rw_source *source, const rw_diagnostic *entry) {
    rw_text_span span = start_of(source);
    size_t start = rw_line_start(span.text, span.size, entry->line);
    size_t limit = start + strcspn(span.text + start, "\r\n");
    span.begin = MIN(start + MAX(entry->column, 1) - 1, limit);
    span.end = entry->line ? MIN(span.begin + entry->length, limit) : limit;
    while (!entry->length && span.end < limit && rw_is_word_byte(span.text[span.end])) {
        span.end++;
    }
    span.end += span.end == span.begin && span.end < limit;
    while (span.end < limit && ((uint8_t)span.text[span.end] & 0xC0) == 0x80) {
        span.end++;
    }
    return span;
}

// The first inclusion of a source, among the first `count`; or NULL.
static const rw_inclusion *find_inclusion(const rw_analysis *analysis, const rw_source *source,
                                          size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (analysis->inclusions.items[i].found == source) {
            return &analysis->inclusions.items[i];
        }
    }
    return NULL;
}

// The document's #include that leads to a source, perhaps through other files.
static rw_text_span find_way_to(const rw_analysis *analysis, const rw_source *source) {
    const rw_inclusion *step = find_inclusion(analysis, source, analysis->inclusions.count);
    while (step && !rw_is_document(analysis, step->from)) {
        step = find_inclusion(analysis, step->from, (size_t)(step - analysis->inclusions.items));
    }
    return step ? rw_span_of_inclusion(step) : (rw_text_span){0};
}

static void echo_at_include(rw_analysis *analysis, rw_problem problem, const rw_source *source) {
    rw_problem echo = {.diagnostic = problem.diagnostic, .span = find_way_to(analysis, source)};
    if (!echo.span.path) {
        return;
    }
    g_autofree char *file = g_path_get_basename(problem.diagnostic.file);
    echo.diagnostic.message = rw_arena_printf(analysis->arena, "in %s, line %u: %s", file,
                                              problem.diagnostic.line, problem.diagnostic.message);
    problem.is_addition = true;
    RW_PUSH(analysis->arena, analysis->problems, echo);
    RW_PUSH(analysis->arena, analysis->problems, problem);
}

static rw_problem place(rw_analysis *analysis, const rw_diagnostic *entry,
                        const rw_source *source) {
    rw_problem problem = {.diagnostic = *entry};
    problem.diagnostic.message = rw_arena_copy_text(analysis->arena, entry->message);
    problem.diagnostic.file = rw_arena_copy_text(analysis->arena, entry->file);
    problem.diagnostic.excerpt = rw_arena_copy_text(analysis->arena, entry->excerpt);
    if (source) {
        problem.span = locate(source, entry);
        problem.span.path = rw_is_document(analysis, source) ? analysis->path : source->name;
        return problem;
    }
    // It has no place that the user can open, so it goes on the document's first line.
    problem.span = (rw_text_span){.path = analysis->path,
                                  .text = analysis->text,
                                  .size = analysis->size,
                                  .end = strcspn(analysis->text, "\r\n")};
    if (entry->file && !g_str_equal(entry->file, analysis->path)) {
        problem.diagnostic.message =
            rw_arena_printf(analysis->arena, "%s: %s", entry->file, entry->message);
    }
    return problem;
}

void rw_list_problems(rw_analysis *analysis, const rw_log *log) {
    const rw_diagnostic *head = NULL;
    for (size_t i = 0; i < rw_log_count(log); i++) {
        const rw_diagnostic *entry = rw_log_entry(log, i);
        const rw_source *source = find_source(analysis, entry);
        rw_problem problem = place(analysis, entry, source);
        bool is_note = entry->severity == RW_SEVERITY_NOTE;
        problem.is_addition = is_note && head && head->code == entry->code;
        if (!problem.is_addition) {
            head = is_note ? NULL : entry;
        }
        if (entry->severity == RW_SEVERITY_ERROR && problem.span.path != analysis->path) {
            echo_at_include(analysis, problem, source);
        }
        analysis->has_errors |= entry->severity == RW_SEVERITY_ERROR;
        RW_PUSH(analysis->arena, analysis->problems, problem);
    }
}
