#include "cli/interrupt.h"

#include <errno.h>
#include <fcntl.h>
#include <glib-unix.h>
#include <signal.h>
#include <stdatomic.h>
#include <unistd.h>

static const int fatal_signals[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT};

static atomic_bool is_patient, is_interrupted;
static int signal_pipe[2]; // carries the number of a fatal signal
static GMutex lock;
static GSList *outputs;

static void on_signal(int number) {
    if (number != SIGINT || !is_patient || atomic_exchange(&is_interrupted, true)) {
        int earlier = errno;
        G_GNUC_UNUSED ssize_t written = write(signal_pipe[1], &number, sizeof number);
        errno = earlier;
    }
}

// A handler cannot take the lock, so a thread does this.
static gpointer await_end(G_GNUC_UNUSED gpointer data) {
    int fatal_signal = 0;
    while (read(signal_pipe[0], &fatal_signal, sizeof fatal_signal) < 0) {
    }
    g_mutex_lock(&lock);
    for (GSList *item = outputs; item; item = item->next) {
        unlink(rw_output_unfinished_path(item->data));
    }
    (void)signal(fatal_signal, SIG_DFL);
    (void)raise(fatal_signal);
    return NULL;
}

static gpointer watch_signals(G_GNUC_UNUSED gpointer data) {
    GThread *watcher = g_unix_open_pipe(signal_pipe, FD_CLOEXEC, NULL)
                           ? g_thread_try_new("signals", await_end, NULL, NULL)
                           : NULL;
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
    return is_interrupted;
}

rw_output *cli_open_output(rw_output_desc desc, rw_log *log) {
    // Opening a named pipe waits for its reader, and must not hold up a signal.
    if (g_file_test(desc.path, G_FILE_TEST_EXISTS) &&
        !g_file_test(desc.path, G_FILE_TEST_IS_REGULAR)) {
        return rw_output_open(&desc, log);
    }
    g_once(&watching, watch_signals, NULL);
    g_mutex_lock(&lock);
    rw_output *output = rw_output_open(&desc, log);
    if (output && rw_output_unfinished_path(output)) {
        outputs = g_slist_prepend(outputs, output);
    }
    g_mutex_unlock(&lock);
    return output;
}

void cli_close_output(rw_output *output) {
    g_mutex_lock(&lock);
    outputs = g_slist_remove(outputs, output);
    rw_output_destroy(output);
    g_mutex_unlock(&lock);
}

bool cli_write_picture(const rw_picture *picture, const char *path, rw_log *log) {
    rw_output *output = cli_open_output(
        (rw_output_desc){.path = path, .width = picture->width, .height = picture->height}, log);
    bool is_written =
        output &&
        rw_output_write(output, (rw_rows){.pixels = picture->pixels, .count = picture->height},
                        log) &&
        rw_output_finish(output, log);
    cli_close_output(output);
    return is_written;
}
