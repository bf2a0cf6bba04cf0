#define _GNU_SOURCE // NOLINT: for F_SETSIG
#include "media/ffmpeg.h"

#include <errno.h>
#include <fcntl.h>
#include <glib-unix.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    MOST_SAID = 8192,
    THIRD_FILE = 3,
    LIFELINE_FILE = 4
};

// The kernel signals the owner of a pipe's reading end when its last writing end is closed.
// PR_SET_PDEATHSIG would not do, since that fires when the thread that started it ends.
static void set_up_child(G_GNUC_UNUSED gpointer data) {
    setpgid(0, 0);
#ifdef F_SETSIG
    fcntl(LIFELINE_FILE, F_SETOWN, -getpid());
    fcntl(LIFELINE_FILE, F_SETSIG, SIGKILL);
    fcntl(LIFELINE_FILE, F_SETFL, O_ASYNC);
#endif
}

bool rw_ffmpeg_start(rw_ffmpeg *ffmpeg, const char *program, const char *const *arguments,
                     rw_ffmpeg_files files, GError **error) {
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add_many(builder, program, "-v", "error",
                            g_str_equal(program, "ffmpeg") ? "-nostdin" : NULL, NULL);
    g_strv_builder_addv(builder, (const char **)arguments);
    g_auto(GStrv) words = g_strv_builder_end(builder);
    *ffmpeg = (rw_ffmpeg){.complaints = tmpfile()};
    if (!ffmpeg->complaints) {
        g_set_error(error, G_FILE_ERROR, G_FILE_ERROR_FAILED,
                    "there is no file for its messages: %s", g_strerror(errno));
        return false;
    }
    int lifeline[2] = {-1, -1};
    bool has_started =
        g_unix_open_pipe(lifeline, FD_CLOEXEC, error) &&
        g_spawn_async_with_pipes_and_fds(
            NULL, (const char *const *)words, NULL, G_SPAWN_SEARCH_PATH | G_SPAWN_DO_NOT_REAP_CHILD,
            set_up_child, NULL, files.input, files.output, fileno(ffmpeg->complaints),
            (const int[]){lifeline[0], files.third}, (const int[]){LIFELINE_FILE, THIRD_FILE},
            files.third >= 0 ? 2 : 1, &ffmpeg->process, NULL, NULL, NULL, error);
    close(lifeline[0]);
    ffmpeg->lifeline = lifeline[1];
    if (!has_started) {
        close(lifeline[1]);
        (void)fclose(ffmpeg->complaints);
        ffmpeg->process = 0;
    }
    return has_started;
}

char *rw_ffmpeg_said(const rw_ffmpeg *ffmpeg) {
    char words[MOST_SAID] = "";
    return ffmpeg->process && pread(fileno(ffmpeg->complaints), words, sizeof words - 1, 0) > 0
               ? g_strdup(g_strdelimit(g_strchomp(words), "\n", ' '))
               : NULL;
}

bool rw_ffmpeg_stop(rw_ffmpeg *ffmpeg, bool waits, char **said) {
    if (!ffmpeg->process) {
        return false;
    }
    if (!waits) {
        kill(-ffmpeg->process, SIGKILL);
    }
    int status = 1;
    while (waitpid(ffmpeg->process, &status, 0) < 0 && errno == EINTR) {
    }
    if (said) {
        *said = rw_ffmpeg_said(ffmpeg);
    }
    if (said && !*said && waits && WIFSIGNALED(status)) {
        *said = g_strdup(g_strsignal(WTERMSIG(status)));
    }
    close(ffmpeg->lifeline);
    (void)fclose(ffmpeg->complaints);
    ffmpeg->process = 0;
    return status == 0;
}
