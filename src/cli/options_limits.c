// The options that bound what a shader may take.
#include "cli/options.h"

#include <math.h>
#include <string.h>

static bool parse_timeout(cli_argument *given) {
    double *seconds = &given->options->limits.seconds;
    return cli_read_numbers(given, 1, seconds) && *seconds > 0;
}

// 2G, 2GB and 2 GiB are the same.
static bool parse_max_memory(cli_argument *given) {
    static const char prefixes[] = "KMGT";
    char *end = NULL;
    double bytes = g_ascii_strtod(given->text, &end);
    g_autofree char *unit = g_strstrip(g_ascii_strup(end, -1));
    const char *prefix = *unit ? strchr(prefixes, *unit) : NULL;
    bytes = prefix ? ldexp(bytes, 10 * (int)(prefix - prefixes + 1)) : bytes;
    if (!(bytes >= 1 && bytes < 0x1p63) ||
        !g_regex_match_simple("^([KMGT]I?)?B?$", unit, G_REGEX_RAW, 0)) {
        given->advice = g_strdup("it takes a size such as 512M or 2G");
        return false;
    }
    given->options->limits.bytes = (uint64_t)bytes;
    return true;
}

static bool parse_confine(cli_argument *given) {
    given->options->renderer.shader.is_confined = true;
    return true;
}

static bool parse_loop_limit(cli_argument *given) {
    return cli_read_count(given, 1, INT64_MAX, &given->options->renderer.loop_limit);
}

const cli_option cli_limit_table[] = {
    {"timeout", 0, CLI_LIMITS, parse_timeout, "S",
     "Fail after this many seconds, above 0, and keep the frames that are finished"},
    {"max-memory", 0, CLI_LIMITS, parse_max_memory, "SIZE",
     "Refuse a job whose textures, buffers and rows need more, such as 512M or 2G"},
    {"confine", 0, CLI_LIMITS, parse_confine, NULL,
     "Let the shader reach no file outside its own folder"},
    {"loop-limit", 0, CLI_LIMITS, parse_loop_limit, "N",
     "Loop turns allowed for one pixel (default: 16777216; on a GPU 1048576)"},
    {0},
};
