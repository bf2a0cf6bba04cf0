#include "cli/progress.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <sys/ioctl.h>
#include <unistd.h>

#define BAR_SECONDS 0.2
#define LINE_SECONDS 10.0

enum {
    BAR_CELLS = 24,
    USUAL_COLUMNS = 80
};

cli_progress cli_begin_progress(cli_context *context, const char *task, int64_t total) {
    int64_t now = g_get_monotonic_time();
    return (cli_progress){context,
                          task,
                          "frame",
                          total,
                          g_log_writer_supports_color(STDERR_FILENO) &&
                              g_strcmp0(g_getenv("TERM"), "dumb") != 0,
                          now,
                          now};
}

static GString *describe(const cli_progress *progress, double done, double seconds) {
    GString *text = g_string_new(NULL);
    double rate = done / seconds;
    if (progress->total == 1) {
        g_string_printf(text, "%.0f %%", floor(100 * done));
    } else {
        g_string_printf(text, "%.0f of %" PRId64 " %ss, %.*f %s%s", floor(done), progress->total,
                        progress->unit, rate < 100, rate < 1 ? 1 / rate : rate,
                        rate < 1 ? "s a " : "a ", rate < 1 ? progress->unit : "second");
    }
    int64_t left = (int64_t)ceil(((double)progress->total - done) / rate);
    g_string_append_printf(text, ", %" PRId64 ":%02d:%02d left", left / 3600, (int)(left / 60 % 60),
                           (int)(left % 60));
    return text;
}

// A line that wrapped could not be written over.
static void show_bar(const cli_progress *progress, double done, GString *text) {
    struct winsize window = {0};
    ioctl(STDERR_FILENO, TIOCGWINSZ, &window);
    g_autofree char *cells = g_strnfill((gsize)(BAR_CELLS * done / (double)progress->total), '#');
    g_autofree char *line =
        g_strdup_printf("%s [%-*s] %s", progress->task, BAR_CELLS, cells, text->str);
    (void)fprintf(stderr, "\r%.*s\033[K", (window.ws_col ? window.ws_col : USUAL_COLUMNS) - 1,
                  line);
    progress->context->shows_bar = true;
}

void cli_show_progress(cli_progress *progress, double done) {
    int64_t now = g_get_monotonic_time();
    if (done <= 0 || (double)(now - progress->shown) <
                         (progress->is_on_terminal ? BAR_SECONDS : LINE_SECONDS) * G_USEC_PER_SEC) {
        return;
    }
    progress->shown = now;
    g_autoptr(GString) text =
        describe(progress, done, (double)(now - progress->started) / G_USEC_PER_SEC);
    if (progress->is_on_terminal) {
        show_bar(progress, done, text);
    } else {
        (void)fprintf(stderr, "raywalk: %s: %s\n", progress->task, text->str);
    }
}
