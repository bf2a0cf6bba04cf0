#include "media/decoder.h"

#include <fcntl.h>
#include <glib-unix.h>
#include <unistd.h>

// Only formats that hold their own data: a playlist could name any file or address.
static const char formats[] = "mov,mp4,matroska,webm,ogg,avi,mpeg,mpegts,gif,mp3,wav,flac,aac,aiff";

bool rw_decoder_stop(rw_decoder *ffmpeg, bool is_finished, char **said) {
    bool is_well = rw_ffmpeg_stop(&ffmpeg->program, is_finished, said);
    if (ffmpeg->output) {
        (void)fclose(g_steal_pointer(&ffmpeg->output));
    }
    return is_well;
}

void rw_decoder_complain(rw_decoder *ffmpeg, const char *path, const char *otherwise, rw_log *log) {
    g_autofree char *said = NULL;
    rw_decoder_stop(ffmpeg, false, &said);
    rw_log_add(log, RW_SEVERITY_ERROR, path, "ffmpeg cannot read this: %s",
               said ? said : otherwise);
}

// The path is made absolute and marked as a file, so it can be neither an option nor an address.
bool rw_decoder_start(rw_decoder *ffmpeg, const char *path, const char *loops,
                      const char *const *conversion, rw_log *log) {
    g_autofree char *absolute = g_canonicalize_filename(path, NULL);
    g_autofree char *input = g_strconcat("file:", absolute, NULL);
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add_many(builder, "-protocol_whitelist", "file", "-format_whitelist", formats,
                            "-stream_loop", loops, "-i", input, NULL);
    g_strv_builder_addv(builder, (const char **)conversion);
    g_strv_builder_add(builder, "pipe:1");
    g_auto(GStrv) arguments = g_strv_builder_end(builder);
    g_autoptr(GError) error = NULL;
    int ends[2];
    if (g_unix_open_pipe(ends, FD_CLOEXEC, &error)) {
        ffmpeg->output = fdopen(ends[0], "rb");
        rw_ffmpeg_start(&ffmpeg->program, (const char *const *)arguments,
                        (rw_ffmpeg_files){-1, ends[1], -1}, &error);
        close(ends[1]);
    }
    if (error) {
        rw_log_add(log, RW_SEVERITY_ERROR, path, "video and music need the program ffmpeg: %s",
                   error->message);
        rw_decoder_stop(ffmpeg, false, NULL);
    }
    return !error;
}
