#include "media/ffmpeg.h"

#include <errno.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    MOST_SAID = 600
};

static void leave_group(G_GNUC_UNUSED gpointer data) {
    setpgid(0, 0);
}

bool rw_ffmpeg_start(rw_ffmpeg *ffmpeg, const char *const *arguments, rw_ffmpeg_files files,
                     GError **error) {
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add_many(builder, "ffmpeg", "-nostdin", "-v", "error", NULL);
    g_strv_builder_addv(builder, (const char **)arguments);
    g_auto(GStrv) words = g_strv_builder_end(builder);
    *ffmpeg = (rw_ffmpeg){.complaints = tmpfile()};
    if (!ffmpeg->complaints) {
        g_set_error(error, G_FILE_ERROR, G_FILE_ERROR_FAILED,
                    "there is no file for its messages: %s", g_strerror(errno));
        return false;
    }
    bool has_started = g_spawn_async_with_pipes_and_fds(
        NULL, (const char *const *)words, NULL, G_SPAWN_SEARCH_PATH | G_SPAWN_DO_NOT_REAP_CHILD,
        leave_group, NULL, files.input, files.output, fileno(ffmpeg->complaints), &files.third,
        &(int){3}, files.third >= 0, &ffmpeg->process, NULL, NULL, NULL, error);
    if (!has_started) {
        (void)fclose(ffmpeg->complaints);
        ffmpeg->process = 0;
    }
    return has_started;
}

bool rw_ffmpeg_stop(rw_ffmpeg *ffmpeg, bool waits, char **said) {
    if (!ffmpeg->process) {
        return false;
    }
    if (!waits) {
        kill(ffmpeg->process, SIGKILL);
    }
    int status = 1;
    while (waitpid(ffmpeg->process, &status, 0) < 0 && errno == EINTR) {
    }
    char words[MOST_SAID] = "";
    if (said && pread(fileno(ffmpeg->complaints), words, sizeof words - 1, 0) > 0) {
        *said = g_strdup(g_strdelimit(g_strchomp(words), "\n", ' '));
    } else if (said && waits && WIFSIGNALED(status)) {
        *said = g_strdup(g_strsignal(WTERMSIG(status)));
    }
    (void)fclose(ffmpeg->complaints);
    ffmpeg->process = 0;
    return status == 0;
}
