#include "support/media.h"

static char *run_quietly(const char *line) {
    g_autoptr(outcome) result = run_shell(line);
    if (result->status || *result->err) {
        give_up("%s\nended with %d and said:\n%s", line, result->status, result->err);
    }
    return g_strdup(g_strchomp(result->out));
}

void shell(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *line = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_free(run_quietly(line));
}

void expect_printed(const char *wanted, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *line = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *printed = run_quietly(line);
    if (!g_str_equal(printed, wanted)) {
        give_up("%s\nshould print \"%s\", but printed \"%s\"", line, wanted, printed);
    }
}

char *probe_stream(const char *path, const char *kind, const char *entries) {
    g_autofree char *line = g_strdup_printf("ffprobe -v error -count_frames -select_streams %s:0 "
                                            "-show_entries stream=%s -of csv=p=0 'file:%s'",
                                            kind, entries, path);
    return run_quietly(line);
}

GBytes *decode_media(const char *path, const char *options) {
    shell("ffmpeg -v error -y -i 'file:%s' %s decoded.raw", path, options);
    char *bytes = NULL;
    size_t size = 0;
    assert_true(g_file_get_contents("decoded.raw", &bytes, &size, NULL));
    return g_bytes_new_take(bytes, size);
}
