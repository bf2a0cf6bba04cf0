#include "job/pattern.h"

#include <string.h>

rw_pattern rw_find_pattern(const char *path) {
    const rw_format_info *format = rw_format_describe(rw_format_of_path(path));
    g_autoptr(GRegex) shape = g_regex_new("^(.*)%(?:0([0-9]{1,2})d|d(?![A-Za-z]))([^/]*)$",
                                          G_REGEX_RAW | G_REGEX_DOTALL, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    if (!format || format->medium != RW_MEDIUM_STILL || !g_regex_match(shape, path, 0, &match)) {
        return (rw_pattern){0};
    }
    g_autofree char *digits = g_match_info_fetch(match, 2);
    return (rw_pattern){g_match_info_fetch(match, 1), g_match_info_fetch(match, 3),
                        (int)g_ascii_strtoull(digits, NULL, 10)};
}

void rw_free_pattern(rw_pattern *pattern) {
    g_free(pattern->before);
    g_free(pattern->after);
}

char *rw_frame_path(const rw_pattern *pattern, int32_t number) {
    return g_strdup_printf("%s%0*d%s", pattern->before, pattern->digits, number, pattern->after);
}

char *rw_sound_path(const rw_pattern *pattern, rw_span frames) {
    return g_strdup_printf("%ssound-%d-%d.wav", pattern->before, frames.first, frames.end);
}

static gint ascending(gconstpointer first, gconstpointer second) {
    return *(const int32_t *)first - *(const int32_t *)second;
}

bool rw_number_of_frame(const rw_pattern *pattern, const char *name, int32_t *number) {
    const char *slash = strrchr(pattern->before, '/');
    rw_pattern names = *pattern;
    names.before += slash ? slash + 1 - pattern->before : 0;
    size_t ends = strlen(names.before) + strlen(names.after);
    g_autofree char *digits =
        strlen(name) > ends ? g_strndup(name + strlen(names.before), strlen(name) - ends) : NULL;
    guint64 value = 0;
    g_autofree char *wanted =
        digits && g_ascii_string_to_unsigned(digits, 10, 0, INT32_MAX - 1, &value, NULL)
            ? rw_frame_path(&names, (int32_t)value)
            : NULL;
    *number = (int32_t)value;
    return g_strcmp0(name, wanted) == 0;
}

GArray *rw_list_frames(const rw_pattern *pattern) {
    g_autofree char *folder = g_path_get_dirname(pattern->before);
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    GArray *numbers = g_array_new(FALSE, FALSE, sizeof(int32_t));
    for (const char *name; listing && (name = g_dir_read_name(listing));) {
        int32_t number = 0;
        if (rw_number_of_frame(pattern, name, &number)) {
            g_array_append_val(numbers, number);
        }
    }
    g_array_sort(numbers, ascending);
    return numbers;
}
