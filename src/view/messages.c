// What passes from other threads to the window's, and from there to the user.
#include "view/view.h"

enum {
    NOTICE_SECONDS = 4
};

void view_report_back(view_task *task) {
    SDL_PushEvent(&(SDL_Event){.user = {.type = SDL_USEREVENT, .data1 = task}});
}

void view_run_task(gpointer task, G_GNUC_UNUSED gpointer unused) {
    ((view_task *)task)->work(task);
    view_report_back(task);
}

void view_start_task(view_state *view, view_task *task) {
    g_autoptr(GError) error = NULL;
    if (!g_thread_pool_push(view->tasks, task, &error)) {
        rw_log_error(view->context->log, RW_CODE_SYSTEM, NULL, "%s", error->message);
        view->is_closing = true;
    }
}

char *view_tell(view_state *view, const rw_log *log) {
    g_autoptr(GString) printed = g_string_new(NULL);
    g_autoptr(GString) shown = g_string_new(NULL);
    for (size_t i = 0; i < rw_log_count(log); i++) {
        const rw_diagnostic *entry = rw_log_entry(log, i);
        cli_spell_diagnostic(printed, view->context, entry, cli_has_colour(stderr));
        if (cli_is_error(view->context, entry) ||
            (shown->len && entry->severity == RW_SEVERITY_NOTE)) {
            cli_spell_diagnostic(shown, view->context, entry, false);
        }
    }
    (void)fputs(printed->str, stderr);
    return shown->len ? g_strdup(shown->str) : NULL;
}

void view_notify(view_state *view, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_free(view->notice);
    view->notice = g_utf8_make_valid(text, -1);
    view->notice_end = g_get_monotonic_time() + (int64_t)NOTICE_SECONDS * G_USEC_PER_SEC;
    view->needs_showing = true;
}
