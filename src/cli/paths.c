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

const char *cli_default_extension(const cli_options *options) {
    const rw_format_info *format = rw_format_describe(options->job.desc.output.format);
    const char *usual = options->renderer.pass == RW_PASS_SOUND ? ".wav" : ".png";
    return format ? format->extension : usual;
}

char *cli_default_output(const cli_options *options) {
    g_autofree char *extension =
        g_strconcat(options->wants_sheet ? ".sheet" : "", cli_default_extension(options), NULL);
    return cli_default_path(options, extension);
}

bool cli_is_same_file(const char *first, const char *second) {
    struct stat a;
    struct stat b;
    return second && stat(first, &a) == 0 && stat(second, &b) == 0 && a.st_dev == b.st_dev &&
           a.st_ino == b.st_ino;
}
