// The options for looking inside a shader.
#include "cli/options.h"

static bool parse_pixel(cli_argument *given) {
    given->options->probe.has_pixel = true;
    return cli_read_pair(given, ",", UINT32_MAX, given->options->probe.pixel);
}

static bool parse_watch(cli_argument *given) {
    g_auto(GStrv) names = g_strsplit(given->text, ",", -1);
    bool are_names = *names != NULL;
    for (char **name = names; *name; name++) {
        g_ptr_array_add(given->options->probe.watched, g_strdup(g_strstrip(*name)));
        are_names &= **name != '\0';
    }
    return are_names;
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
    {"watch", 0, CLI_PROBE, parse_watch, "NAME[,NAME...]", "List these variables, turn by turn"},
    {"run", 0, CLI_CHECK, parse_run, NULL,
     "Also draw, and list the lines whose result differs between GPUs"},
    {"portable", 0, CLI_CHECK, parse_portable, NULL, "Also list what a browser would refuse"},
    {0},
};
