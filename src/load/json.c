#include "load/json.h"

#include "base/text.h"

#include <string.h>

static void release(gpointer value) {
    json_decref(value);
}

json_t *rw_parse_json(rw_sources *sources, const rw_source *source, rw_log *log) {
    uint32_t mark = (uint32_t)(rw_after_mark(source->text) - source->text);
    const char *first = source->text + mark + strspn(source->text + mark, " \t\r\n");
    if (*first == '<') {
        rw_log_add(log, RW_SEVERITY_ERROR, source->name,
                   "this is a web page (HTML), not JSON; a site may have sent a check for robots "
                   "in its place");
        return NULL;
    }
    json_error_t error;
    json_t *value = json_loadb(source->text + mark, source->size - mark, JSON_ALLOW_NUL, &error);
    if (!value) {
        bool is_cut = json_error_code(&error) == json_error_premature_end_of_input;
        rw_location where = {.at =
                                 source->start + mark + (uint32_t)MAX(error.position - !is_cut, 0)};
        rw_log_at(log, RW_SEVERITY_ERROR, sources, where,
                  rw_arena_printf(sources->arena, "this is not valid JSON: %s",
                                  is_cut ? "the file ends too soon" : error.text));
    }
    return rw_arena_adopt(sources->arena, value, release);
}
