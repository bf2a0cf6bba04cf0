#include "load/json.h"

#include "base/limits.h"
#include "base/text.h"

#include <errno.h>
#include <string.h>

// About what Jansson takes for each, in bytes, with the allocator's own.
enum {
    OBJECT_MEMORY = 240,
    ARRAY_MEMORY = 144,
    MEMBER_MEMORY = 96,
    ITEM_MEMORY = 48,
    STRING_MEMORY = 48
};

// Parsed, a text such as [{},{},...] is eighty times as large.
static uint64_t estimate_memory(const rw_source *source) {
    static const uint8_t costs[UINT8_MAX + 1] = {['{'] = OBJECT_MEMORY,
                                                 ['['] = ARRAY_MEMORY,
                                                 [':'] = MEMBER_MEMORY,
                                                 [','] = ITEM_MEMORY,
                                                 ['"'] = STRING_MEMORY};
    uint64_t bytes = source->size;
    bool is_in_string = false;
    for (size_t at = 0; at < source->size; at++) {
        uint8_t letter = (uint8_t)source->text[at];
        bytes += is_in_string ? 0 : costs[letter];
        is_in_string ^= letter == '"';
        at += is_in_string && letter == '\\';
    }
    return bytes;
}

static bool fits(rw_sources *sources, const rw_source *source, rw_log *log) {
    uint64_t bytes = estimate_memory(source);
    if (bytes > RW_MAX_JSON_MEMORY) {
        rw_log_error(
            log, RW_CODE_LIMIT, source->name,
            "this JSON has too many values: they would take %u MiB, past the limit of %d MiB",
            (uint32_t)(bytes / RW_MEBIBYTE), RW_MAX_JSON_MEMORY / RW_MEBIBYTE);
        return false;
    }
    return rw_budget_take(sources->budget, bytes, source->name, log);
}

static void release(gpointer value) {
    json_decref(value);
}

json_t *rw_parse_json(rw_sources *sources, const rw_source *source, rw_log *log) {
    uint32_t mark = (uint32_t)(rw_after_mark(source->text) - source->text);
    const char *first = source->text + mark + strspn(source->text + mark, " \t\r\n");
    if (*first == '<') {
        rw_log_error(log, RW_CODE_BAD_JSON, source->name,
                     "this is a web page (HTML), not JSON; a site may have sent a check for robots "
                     "in its place");
        return NULL;
    }
    if (!fits(sources, source, log)) {
        return NULL;
    }
    json_error_t error;
    errno = 0;
    json_t *value = json_loadb(source->text + mark, source->size - mark, JSON_ALLOW_NUL, &error);
    // Jansson reports a failed allocation as some other fault, or as none.
    if (!value && errno == ENOMEM) {
        rw_log_error(log, RW_CODE_MEMORY, source->name,
                     "there is not enough memory to parse this JSON");
    } else if (!value) {
        bool is_cut = json_error_code(&error) == json_error_premature_end_of_input;
        rw_location where = {.at =
                                 source->start + mark + (uint32_t)MAX(error.position - !is_cut, 0)};
        rw_log_at(log, RW_SEVERITY_ERROR, RW_CODE_BAD_JSON, sources, where,
                  rw_arena_printf(sources->arena, "this is not valid JSON: %s",
                                  is_cut ? "the file ends too soon" : error.text));
    }
    return rw_arena_adopt(sources->arena, value, release);
}
