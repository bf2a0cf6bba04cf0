// The options for looking inside a shader.
#include "cli/options.h"

#include <string.h>

static bool parse_pixel(cli_argument *given) {
    given->options->probe.has_pixel = true;
    return cli_read_pair(given, ",", UINT32_MAX, given->options->probe.pixel);
}

// Only a comma outside all brackets ends an expression.
static bool parse_watch(cli_argument *given) {
    const char *start = given->text;
    int depth = 0;
    for (const char *next = start;; next++) {
        if (!*next || (*next == ',' && depth <= 0)) {
            char *text = g_strstrip(g_strndup(start, (size_t)(next - start)));
            g_ptr_array_add(given->options->probe.watched, text);
            if (!*text || !*next) {
                return *text != '\0';
            }
            start = next + 1;
        }
        depth += (strchr("([{", *next) != NULL) - (strchr(")]}", *next) != NULL);
    }
}

static bool parse_show(cli_argument *given) {
    g_free(given->options->show.expression);
    given->options->show.expression = g_strstrip(g_strdup(given->text));
    return *given->options->show.expression != '\0';
}

static bool parse_line(cli_argument *given) {
    cli_show_options *show = &given->options->show;
    const char *colon = strrchr(given->text, ':');
    guint64 line = 0;
    g_free(show->file);
    show->file = colon ? g_strndup(given->text, (size_t)(colon - given->text)) : NULL;
    bool is_number =
        g_ascii_string_to_unsigned(colon ? colon + 1 : given->text, 10, 1, UINT32_MAX, &line, NULL);
    show->desc.line = (uint32_t)line;
    return is_number && colon != given->text;
}

static bool parse_range(cli_argument *given) {
    double ends[2] = {0};
    bool is_valid = cli_read_numbers(given, 2, ends) && ends[0] < ends[1];
    given->options->show.desc.low = ends[0];
    given->options->show.desc.high = ends[1];
    return is_valid;
}

static bool parse_run(cli_argument *given) {
    given->options->check.runs = true;
    return true;
}

static bool parse_portable(cli_argument *given) {
    given->options->check.is_for_browsers = true;
    return true;
}

const cli_option cli_inspection_table[] = {
    {"pixel", 0, CLI_PROBE, parse_pixel, "X,Y",
     "Counted from 0 at the bottom left (default: the middle)"},
    {"watch", 0, CLI_PROBE, parse_watch, "EXPR[,EXPR...]",
     "List these variables or expressions, turn by turn"},
    {"line", 0, CLI_PROBE, parse_line, "[FILE:]N", "Watch them after the statement on this line"},
    {"show", 0, CLI_SHOW, parse_show, "EXPR", "Paint this value in the picture's place"},
    {"line", 0, CLI_SHOW, parse_line, "[FILE:]N",
     "Take it after this line (default: the entry point's end)"},
    {"range", 0, CLI_SHOW, parse_range, "LOW,HIGH",
     "The ends of its scale (default: from the picture)"},
    {"run", 0, CLI_CHECK, parse_run, NULL,
     "Also draw: explain a flat picture, and list what differs between GPUs"},
    {"portable", 0, CLI_CHECK, parse_portable, NULL, "Also list what a browser would refuse"},
    {0},
};
