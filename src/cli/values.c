// Reads the kinds of value that options take.
#include "cli/options.h"

#include <math.h>
#include <string.h>

bool cli_read_count(cli_argument *given, uint64_t least, uint64_t most, uint64_t *count) {
    guint64 value = 0;
    bool is_valid = g_ascii_string_to_unsigned(given->text, 10, least, most, &value, NULL);
    if (!is_valid) {
        given->advice = g_strdup_printf("it takes a whole number from %" G_GUINT64_FORMAT
                                        " to %" G_GUINT64_FORMAT,
                                        least, most);
    }
    *count = value;
    return is_valid;
}

bool cli_read_small_count(cli_argument *given, uint32_t least, uint32_t most, uint32_t *count) {
    uint64_t value = 0;
    bool is_valid = cli_read_count(given, least, most, &value);
    *count = (uint32_t)value;
    return is_valid;
}

GArray *cli_read_list(const char *text) {
    g_autoptr(GArray) values = g_array_new(FALSE, FALSE, sizeof(double));
    g_auto(GStrv) items = g_strsplit(text, ",", -1);
    for (char **item = items; *item; item++) {
        char *end = NULL;
        double value = g_ascii_strtod(g_strstrip(*item), &end);
        if (g_str_equal(*item, "true") || g_str_equal(*item, "false")) {
            value = **item == 't';
        } else if (end == *item || *end || !isfinite(value)) {
            return NULL;
        }
        g_array_append_val(values, value);
    }
    return g_steal_pointer(&values);
}

bool cli_read_numbers(const cli_argument *given, uint32_t count, double *numbers) {
    g_autoptr(GArray) values = cli_read_list(given->text);
    if (values && values->len == count) {
        memcpy(numbers, values->data, count * sizeof(double));
    }
    return values && values->len == count;
}

bool cli_read_choice(cli_argument *given, cli_namer *name_of, uint32_t *choice) {
    rw_suggestion nearest = {.word = given->text};
    g_autoptr(GString) all = g_string_new(NULL);
    for (*choice = 0; name_of(*choice); ++*choice) {
        if (g_ascii_strcasecmp(name_of(*choice), given->text) == 0) {
            return true;
        }
        rw_suggestion_offer(&nearest, name_of(*choice));
        g_string_append_printf(all, "%s%s", *choice ? ", " : "", name_of(*choice));
    }
    given->advice = nearest.best ? g_strdup_printf("did you mean '%s'?", nearest.best)
                                 : g_strdup_printf("it takes one of %s", all->str);
    return false;
}

bool cli_read_pair(const cli_argument *given, const char *separators, uint32_t most,
                   uint32_t pair[2]) {
    g_auto(GStrv) parts = g_strsplit_set(given->text, separators, -1);
    bool is_valid = g_strv_length(parts) == 2;
    for (size_t i = 0; is_valid && i < 2; i++) {
        guint64 number = 0;
        is_valid = g_ascii_string_to_unsigned(parts[i], 10, 0, most, &number, NULL);
        pair[i] = (uint32_t)number;
    }
    return is_valid;
}

bool cli_read_path(const cli_argument *given, char **path) {
    g_free(*path);
    *path = g_strdup(given->text);
    return **path;
}
