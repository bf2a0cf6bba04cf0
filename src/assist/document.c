// Keeps a document's latest check and its last tree, and goes between their texts.
#include "assist/document.h"

#include "load/file.h"

#include <string.h>

rw_document *rw_document_create(void) {
    return g_new0(rw_document, 1);
}

static void drop(rw_analysis *analysis, const rw_analysis *kept) {
    if (analysis && analysis != kept) {
        rw_arena_destroy(analysis->arena);
    }
}

void rw_document_destroy(rw_document *document) {
    if (document) {
        drop(document->latest, document->known);
        drop(document->known, NULL);
        g_clear_pointer(&document->scratch, rw_arena_destroy);
        g_free(document);
    }
}

// 0 if none starts there.
static size_t measure_comment(const char *slash) {
    if (slash[1] != '*') {
        return slash[1] == '/' ? strcspn(slash, "\r\n") : 0;
    }
    const char *close = strstr(slash + 2, "*/");
    return close ? (size_t)(close + 2 - slash) : strlen(slash);
}

// A comment becomes tabs, and every tab of the code a space. So a tab marks a comment.
static const char *blank_comments(const rw_analysis *analysis) {
    char *code =
        g_strdelimit(rw_arena_text(analysis->arena, analysis->text, analysis->size), "\t", ' ');
    for (char *at = code; (at = strchr(at, '/'));) {
        size_t length = measure_comment(at);
        memset(at, '\t', length);
        at += MAX(length, 1);
    }
    return code;
}

static void compare_texts(rw_document *document) {
    const rw_analysis *now = document->latest;
    const rw_analysis *then = document->known;
    size_t most = MIN(now->size, then->size);
    size_t start = 0;
    size_t end = 0;
    while (start < most && now->text[start] == then->text[start]) {
        start++;
    }
    while (start + end < most &&
           now->text[now->size - end - 1] == then->text[then->size - end - 1]) {
        end++;
    }
    document->same_start = start;
    document->same_end = end;
}

bool rw_document_update(rw_document *document, const rw_document_desc *desc, rw_log *log) {
    if (!RW_IS_GIVEN(document, log) || !RW_IS_GIVEN(desc, log) ||
        !RW_IS_GIVEN(desc->shader.path, log) || !RW_IS_GIVEN(desc->shader.text, log)) {
        return false;
    }
    drop(document->latest, document->known);
    document->latest = rw_analyse(desc);
    if (document->latest->tree) {
        drop(document->known, NULL);
        document->known = document->latest;
    }
    document->code = blank_comments(document->latest);
    if (document->known) {
        compare_texts(document);
    }
    return true;
}

const rw_problem *rw_document_problems(const rw_document *document, size_t *count) {
    *count = document->latest ? document->latest->problems.count : 0;
    return *count ? document->latest->problems.items : NULL;
}

const char *rw_document_shader(const rw_document *document) {
    return document->latest ? document->latest->shader.path : NULL;
}

bool rw_document_reads(const rw_document *document, const char *path) {
    const rw_analysis *analysis = document->latest;
    if (!analysis) {
        return false;
    }
    if (!analysis->sources) {
        RW_EACH (problem, analysis->problems) {
            if (rw_is_same_file(problem.span.path, path)) {
                return true;
            }
        }
        return false;
    }
    RW_EACH (source, analysis->sources->all) {
        if (source->is_given && rw_is_same_file(source->name, path)) {
            return true;
        }
    }
    return false;
}

// What lies in the part that differs goes to that part's start.
static size_t carry(const rw_document *document, size_t offset, size_t from_size, size_t to_size) {
    offset = MIN(offset, from_size);
    return from_size - offset <= document->same_end && offset >= document->same_start
               ? to_size - (from_size - offset)
               : MIN(offset, document->same_start);
}

rw_position rw_position_of(const rw_document *document, size_t offset) {
    const rw_analysis *known = document->known;
    return known->source->start +
           (rw_position)carry(document, offset, document->latest->size, known->size);
}

rw_text_span rw_span_of(const rw_document *document, rw_position begin, rw_position end) {
    const rw_analysis *known = document->known;
    const rw_analysis *latest = document->latest;
    const rw_source *source = rw_sources_find(known->sources, begin);
    if (!source) {
        return (rw_text_span){0};
    }
    size_t first = MIN(begin - source->start, source->size);
    size_t last = MIN(MAX(begin, end) - source->start, source->size);
    if (source != known->source) {
        return (rw_text_span){source->name, source->text, source->size,
                              first,        last,         source->is_builtin};
    }
    return (rw_text_span){.path = latest->path,
                          .text = latest->text,
                          .size = latest->size,
                          .begin = carry(document, first, known->size, latest->size),
                          .end = carry(document, last, known->size, latest->size)};
}

rw_text_span rw_word_at(const rw_document *document, size_t offset) {
    const rw_analysis *latest = document->latest;
    rw_text_span word = {.path = latest->path, .text = latest->text, .size = latest->size};
    word.begin = word.end = MIN(offset, latest->size);
    while (word.begin && rw_is_word_byte(document->code[word.begin - 1])) {
        word.begin--;
    }
    while (rw_is_word_byte(document->code[word.end])) {
        word.end++;
    }
    return word;
}

const char *rw_text_of(const rw_document *document, rw_text_span span) {
    return rw_arena_text(document->scratch, span.text + span.begin, span.end - span.begin);
}

size_t rw_skip_back(const rw_document *document, size_t offset) {
    while (offset && g_ascii_isspace(document->code[offset - 1])) {
        offset--;
    }
    return offset;
}

void rw_begin_question(rw_document *document) {
    g_clear_pointer(&document->scratch, rw_arena_destroy);
    document->scratch = rw_arena_create();
}

size_t rw_line_start(const char *text, size_t size, uint32_t number) {
    size_t offset = 0;
    for (uint32_t line = 1; line < number && offset < size; line++) {
        offset += strcspn(text + offset, "\r\n");
        offset += text[offset] == '\r' && text[offset + 1] == '\n' ? 2 : offset < size;
    }
    return offset;
}
