#include "cli/watchdog.h"

#include "cli/interrupt.h"
#include "cli/json.h"

#include <unistd.h>

enum {
    LOOK_MICROSECONDS = 50000,
    GRACE_MICROSECONDS = 500000,
    LONG_GRACE_MICROSECONDS = 10 * G_USEC_PER_SEC,
    SECONDS_FOR_LAST_WORDS = 1
};

static GMutex lock; // for all of these
static bool is_extended, is_claimed;
static json_t *result; // NULL if JSON is not wanted

static void say_last_words(const rw_budget *budget, rw_job *job) {
    cli_context own = {.log = rw_log_create(), .shows_bar = isatty(STDERR_FILENO)};
    rw_budget_check(budget, own.log);
    cli_report(&own);
    if (result && !is_claimed) {
        json_object_set_new(result, "files", cli_files_as_json(job));
        json_object_set_new(result, "diagnostics", cli_diagnostics_as_json(&own, 0));
        cli_dump_json(result);
        (void)fflush(stdout);
    }
}

static gpointer keep_watch(gpointer budget) {
    for (gint64 overdue = 0;; g_usleep(LOOK_MICROSECONDS)) {
        overdue += rw_budget_check(budget, NULL) ? 0 : LOOK_MICROSECONDS;
        g_mutex_lock(&lock);
        if (overdue >= (is_extended || is_claimed ? LONG_GRACE_MICROSECONDS : GRACE_MICROSECONDS)) {
            break;
        }
        g_mutex_unlock(&lock);
    }
    // The disk or the reader of the messages may be what is stuck.
    alarm(SECONDS_FOR_LAST_WORDS);
    say_last_words(budget, cli_remove_unfinished());
    _exit(CLI_FAILED);
}

// Its part of the budget lives as long as the program.
bool cli_start_watchdog(const cli_context *context) {
    result = context->options.wants_json ? json_pack("{s:b}", "ok", false) : NULL;
    rw_budget *part = rw_budget_create(&(rw_budget_desc){.whole = context->budget}, NULL);
    g_autoptr(GError) error = NULL;
    g_autoptr(GThread) thread = g_thread_try_new("watchdog", keep_watch, part, &error);
    if (!thread) {
        rw_log_error(context->log, RW_CODE_SYSTEM, NULL, "cannot keep the time: %s",
                     error->message);
        rw_budget_destroy(part);
    }
    return thread != NULL;
}

void cli_extend_watchdog(void) {
    g_mutex_lock(&lock);
    is_extended = true;
    g_mutex_unlock(&lock);
}

void cli_keep_for_watchdog(const char *list, json_t *item) {
    g_mutex_lock(&lock);
    if (result && item) {
        json_array_append_new(json_object_get(result, list), json_deep_copy(item));
    } else if (result) {
        json_object_set_new(result, list, json_array());
    }
    g_mutex_unlock(&lock);
}

void cli_claim_result(void) {
    g_mutex_lock(&lock);
    is_claimed = true;
    g_mutex_unlock(&lock);
}
