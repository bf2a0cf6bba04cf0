// Leaves no unfinished file behind when a signal ends the program.
#include "cli/cli.h"

#include <signal.h>
#include <stdatomic.h>
#include <unistd.h>

static const int fatal_signals[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT};

static _Atomic(const char *) unfinished_path;

static void on_signal(int number) {
    const char *path = unfinished_path;
    if (path) {
        unlink(path);
    }
    (void)raise(number);
}

rw_output *cli_open_output(rw_output_desc desc, rw_log *log) {
    sigset_t held;
    sigset_t before;
    sigemptyset(&held);
    for (size_t i = 0; i < G_N_ELEMENTS(fatal_signals); i++) {
        struct sigaction earlier;
        sigaction(fatal_signals[i], NULL, &earlier);
        if (earlier.sa_handler != SIG_IGN) {
            sigaction(fatal_signals[i],
                      &(struct sigaction){.sa_handler = on_signal, .sa_flags = (int)SA_RESETHAND},
                      NULL);
        }
        sigaddset(&held, fatal_signals[i]);
    }
    // A file that grows past its limit is then an error like any other.
    (void)signal(SIGXFSZ, SIG_IGN);
    // Opening a named pipe waits for its reader, and must stay open to signals.
    bool is_file = g_file_test(desc.path, G_FILE_TEST_IS_REGULAR) ||
                   !g_file_test(desc.path, G_FILE_TEST_EXISTS);
    pthread_sigmask(SIG_BLOCK, is_file ? &held : NULL, &before);
    rw_output *output = rw_output_open(&desc, log);
    unfinished_path = output ? rw_output_unfinished_path(output) : NULL;
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return output;
}

void cli_close_output(rw_output *output) {
    unfinished_path = NULL;
    rw_output_destroy(output);
}
