#include "cli/json.h"

#include "cli/watchdog.h"

#include <math.h>
#include <stdio.h>

json_t *cli_json_text(const char *text) {
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    return json_string(valid);
}

// JSON has no numbers for these.
json_t *cli_number_as_json(double number) {
    if (isinf(number)) {
        return json_string(number > 0 ? "inf" : "-inf");
    }
    return isnan(number) ? json_string("NaN") : json_real(number);
}

json_t *cli_numbers_as_json(const double *numbers, size_t count) {
    json_t *list = json_array();
    for (size_t i = 0; i < count; i++) {
        json_array_append_new(list, cli_number_as_json(numbers[i]));
    }
    return list;
}

json_t *cli_diagnostics_as_json(const cli_context *context, size_t first) {
    json_t *list = json_array();
    for (size_t i = first; i < rw_log_count(context->log); i++) {
        const rw_diagnostic shown = cli_translate(context, rw_log_entry(context->log, i));
        const rw_diagnostic *entry = &shown;
        g_autofree char *message = (char *)shown.message;
        json_array_append_new(
            list,
            json_pack("{s:s, s:s, s:s, s:s?, s:o?, s:o?, s:o*, s:o*}", "severity",
                      rw_severity_name(entry->severity), "code", rw_code_name(entry->code),
                      "message", message, "file", entry->file, "line",
                      entry->line ? json_integer(entry->line) : NULL, "column",
                      entry->line ? json_integer(entry->column) : NULL, "end_column",
                      entry->line ? json_integer(entry->column + entry->length) : NULL, "pixel",
                      entry->has_pixel ? json_pack("[I, I]", (json_int_t)entry->pixel_x,
                                                   (json_int_t)entry->pixel_y)
                                       : NULL));
    }
    return list;
}

json_t *cli_verdict_as_json(const cli_context *context, bool is_done) {
    return json_pack("{s:b, s:o}", "ok", is_done, "diagnostics",
                     cli_diagnostics_as_json(context, 0));
}

json_t *cli_line_as_json(const rw_listed_line *line) {
    return json_pack("{s:s, s:I, s:s}", "file", line->file, "line", (json_int_t)line->number,
                     "source", line->text);
}

void cli_dump_json(const json_t *value) {
    json_dumpf(value, stdout, JSON_INDENT(2) | JSON_REAL_PRECISION(10));
    (void)putchar('\n');
}

void cli_print_json(json_t *value) {
    cli_claim_result();
    cli_dump_json(value);
    json_decref(value);
}
