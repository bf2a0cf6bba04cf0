#include "cli/paths.h"

#include <string.h>
#include <sys/stat.h>

char *cli_with_extension(const char *path, const char *extension) {
    const char *dot = strrchr(path, '.');
    bool has_extension = dot && dot > path && dot[-1] != '/' && !strchr(dot, '/');
    return g_strdup_printf("%.*s%s", (int)(has_extension ? (size_t)(dot - path) : strlen(path)),
                           path, extension);
}

char *cli_default_path(const cli_options *options, const char *extension) {
    const char *shader = cli_shader_name(options);
    g_autofree char *whole =
        g_canonicalize_filename(g_str_equal(shader, "-") ? "stdin" : shader, NULL);
    g_autofree char *name = g_path_get_basename(whole);
    return cli_with_extension(name, extension);
}

bool cli_is_same_file(const char *first, const char *second) {
    struct stat a;
    struct stat b;
    return second && stat(first, &a) == 0 && stat(second, &b) == 0 && a.st_dev == b.st_dev &&
           a.st_ino == b.st_ino;
}

bool cli_spares_inputs(cli_context *context, const rw_renderer_info *info, const char *path) {
    bool is_input = cli_is_same_file(path, context->options.expected);
    for (const char *const *file = info->files; *file; file++) {
        is_input |= cli_is_same_file(path, *file);
    }
    if (is_input) {
        rw_log_error(
            context->log, RW_CODE_CANNOT_WRITE, path,
            "this is one of the inputs, so it is not overwritten; choose another name with -o");
    }
    return !is_input;
}

cli_pattern cli_find_pattern(const char *path) {
    const rw_format_info *format = rw_format_describe(rw_format_of_path(path));
    g_autoptr(GRegex) shape = g_regex_new("^(.*)%(?:0([0-9]{1,2})d|d(?![A-Za-z]))([^/]*)$",
                                          G_REGEX_RAW | G_REGEX_DOTALL, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    if (!format || format->medium != RW_MEDIUM_STILL || !g_regex_match(shape, path, 0, &match)) {
        return (cli_pattern){0};
    }
    g_autofree char *digits = g_match_info_fetch(match, 2);
    return (cli_pattern){g_match_info_fetch(match, 1), g_match_info_fetch(match, 3),
                         (int)g_ascii_strtoull(digits, NULL, 10)};
}

void cli_free_pattern(cli_pattern *pattern) {
    g_free(pattern->before);
    g_free(pattern->after);
}

char *cli_frame_path(const cli_pattern *pattern, int32_t number) {
    return g_strdup_printf("%s%0*d%s", pattern->before, pattern->digits, number, pattern->after);
}

char *cli_sound_path(const cli_pattern *pattern, cli_span frames) {
    return g_strdup_printf("%ssound-%d-%d.wav", pattern->before, frames.first, frames.end);
}

static gint ascending(gconstpointer first, gconstpointer second) {
    return *(const int32_t *)first - *(const int32_t *)second;
}

bool cli_number_of_frame(const cli_pattern *pattern, const char *name, int32_t *number) {
    const char *slash = strrchr(pattern->before, '/');
    cli_pattern names = *pattern;
    names.before += slash ? slash + 1 - pattern->before : 0;
    size_t ends = strlen(names.before) + strlen(names.after);
    g_autofree char *digits =
        strlen(name) > ends ? g_strndup(name + strlen(names.before), strlen(name) - ends) : NULL;
    guint64 value = 0;
    g_autofree char *wanted =
        digits && g_ascii_string_to_unsigned(digits, 10, 0, INT32_MAX - 1, &value, NULL)
            ? cli_frame_path(&names, (int32_t)value)
            : NULL;
    *number = (int32_t)value;
    return g_strcmp0(name, wanted) == 0;
}

GArray *cli_list_frames(const cli_pattern *pattern) {
    g_autofree char *folder = g_path_get_dirname(pattern->before);
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    GArray *numbers = g_array_new(FALSE, FALSE, sizeof(int32_t));
    for (const char *name; listing && (name = g_dir_read_name(listing));) {
        int32_t number = 0;
        if (cli_number_of_frame(pattern, name, &number)) {
            g_array_append_val(numbers, number);
        }
    }
    g_array_sort(numbers, ascending);
    return numbers;
}
