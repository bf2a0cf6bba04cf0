#include "cli/interrupt.h"

#include <errno.h>
#include <fcntl.h>
#include <glib-unix.h>
#include <signal.h>
#include <stdatomic.h>
#include <unistd.h>

static const int fatal_signals[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT};

// `timeout` sends its signal twice, to the program and to its group.
enum {
    ECHO_MICROSECONDS = 100000
};

static atomic_bool is_patient, is_watching;
static _Atomic gint64 interrupted_at; // 0 if never
static int signal_pipe[2];            // carries the number of a fatal signal
static GMutex lock;
static GSList *unfinished; // paths, which are not its own
static rw_job *guarded_job;

static void on_signal(int number) {
    gint64 now = g_get_monotonic_time();
    if (number == SIGINT && is_patient && !interrupted_at) {
        interrupted_at = now;
    } else if (number != SIGINT || !is_patient || now - interrupted_at > ECHO_MICROSECONDS) {
        int earlier = errno;
        G_GNUC_UNUSED ssize_t written = write(signal_pipe[1], &number, sizeof number);
        errno = earlier;
    }
}

rw_job *cli_remove_unfinished(void) {
    g_mutex_lock(&lock);
    for (GSList *item = unfinished; item; item = item->next) {
        unlink(item->data);
    }
    if (guarded_job) {
        rw_job_abandon(guarded_job);
    }
    return guarded_job;
}

// A handler cannot take the lock, so a thread does this.
static gpointer await_end(G_GNUC_UNUSED gpointer data) {
    int fatal_signal = 0;
    is_watching = true;
    while (read(signal_pipe[0], &fatal_signal, sizeof fatal_signal) < 0) {
    }
    cli_remove_unfinished();
    (void)signal(fatal_signal, SIG_DFL);
    (void)raise(fatal_signal);
    return NULL;
}

static gpointer watch_signals(G_GNUC_UNUSED gpointer data) {
    GThread *watcher = g_unix_open_pipe(signal_pipe, FD_CLOEXEC, NULL)
                           ? g_thread_try_new("signals", await_end, NULL, NULL)
                           : NULL;
    // A thread holds locks while it starts, which a batch's fork would leave held in the child.
    while (watcher && !is_watching) {
        g_thread_yield();
    }
    for (size_t i = 0; watcher && i < G_N_ELEMENTS(fatal_signals); i++) {
        struct sigaction earlier;
        sigaction(fatal_signals[i], NULL, &earlier);
        if (earlier.sa_handler != SIG_IGN) {
            sigaction(fatal_signals[i],
                      &(struct sigaction){.sa_handler = on_signal, .sa_flags = SA_RESTART}, NULL);
        }
    }
    // A file that grows past its limit is then an error like any other.
    (void)signal(SIGXFSZ, SIG_IGN);
    return watcher;
}

static GOnce watching = G_ONCE_INIT;

void cli_be_patient(void) {
    g_once(&watching, watch_signals, NULL);
    is_patient = true;
}

bool cli_is_interrupted(void) {
    return interrupted_at != 0;
}

void cli_guard_file(const char *path) {
    g_once(&watching, watch_signals, NULL);
    g_mutex_lock(&lock);
    unfinished = path ? g_slist_prepend(unfinished, (char *)path) : unfinished;
    g_mutex_unlock(&lock);
}

void cli_release_file(const char *path) {
    g_mutex_lock(&lock);
    unfinished = g_slist_remove(unfinished, path);
    g_mutex_unlock(&lock);
}

void cli_guard_job(rw_job *job) {
    g_once(&watching, watch_signals, NULL);
    g_mutex_lock(&lock);
    guarded_job = job;
    g_mutex_unlock(&lock);
}

bool cli_write_picture(const rw_picture *picture, const char *path, rw_log *log) {
    rw_output *output = rw_output_open(
        &(rw_output_desc){.path = path, .width = picture->width, .height = picture->height}, log);
    const char *temporary = output ? rw_output_unfinished_path(output) : NULL;
    cli_guard_file(temporary);
    bool is_written =
        output &&
        rw_output_write(output, (rw_rows){.pixels = picture->pixels, .count = picture->height},
                        log) &&
        rw_output_finish(output, log);
    cli_release_file(temporary);
    rw_output_destroy(output);
    return is_written;
}
