#include "media/decoder.h"

#include "base/io.h"

#include <fcntl.h>
#include <glib-unix.h>
#include <string.h>
#include <unistd.h>

// Only formats that hold their own data: a playlist could name any file or address.
static const char formats[] =
    "mov,mp4,matroska,webm,ogg,avi,mpeg,mpegts,gif,bmp_pipe,mp3,wav,flac,aac,aiff";

// The path is made absolute and marked as a file, so it can be neither an option nor an address.
static GStrv list_arguments(const char *path, const char *const *before, const char *const *after) {
    g_autofree char *folder = g_get_current_dir();
    g_autofree char *input = g_path_is_absolute(path)
                                 ? g_strconcat("file:", path, NULL)
                                 : g_strconcat("file:", folder, "/", path, NULL);
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add_many(builder, "-protocol_whitelist", "file", "-format_whitelist", formats,
                            NULL);
    g_strv_builder_addv(builder, (const char **)before);
    g_strv_builder_add_many(builder, "-i", input, NULL);
    g_strv_builder_addv(builder, (const char **)after);
    return g_strv_builder_end(builder);
}

static void close_pipes(const rw_decoder *decoder) {
    close(decoder->output);
    close(decoder->remarks);
}

bool rw_decoder_start(rw_decoder *decoder, const char *program, const char *const *before,
                      const char *const *after, rw_log *log) {
    if (!rw_budget_allows_programs(decoder->budget)) {
        rw_log_error(log, RW_CODE_UNSUPPORTED, decoder->path,
                     "an input needs ffmpeg, which is not started for an editor");
        return false;
    }
    g_auto(GStrv) arguments = list_arguments(decoder->path, before, after);
    g_autoptr(GError) error = NULL;
    int output[2] = {-1, -1};
    int remarks[2] = {-1, -1};
    bool has_started = g_unix_open_pipe(output, FD_CLOEXEC, &error) &&
                       g_unix_open_pipe(remarks, FD_CLOEXEC, &error) &&
                       rw_ffmpeg_start(&decoder->program, program, (const char *const *)arguments,
                                       (rw_ffmpeg_files){-1, output[1], remarks[1]}, &error);
    close(output[1]);
    close(remarks[1]);
    decoder->output = output[0];
    decoder->remarks = remarks[0];
    decoder->text_start = decoder->text_end = 0;
    if (!has_started) {
        rw_log_error(log, RW_CODE_SYSTEM, decoder->path,
                     "video, music, GIF and BMP need the programs ffmpeg and ffprobe: %s",
                     error->message);
        close_pipes(decoder);
    }
    return has_started;
}

char *rw_decoder_line(rw_decoder *decoder, int pipe) {
    for (;;) {
        char *line = decoder->text + decoder->text_start;
        size_t held = decoder->text_end - decoder->text_start;
        char *end = memchr(line, '\n', held);
        if (end) {
            *end = '\0';
            decoder->text_start += (size_t)(end - line) + 1;
            return line;
        }
        // No line that is wanted is too long for the buffer.
        held %= sizeof decoder->text;
        memmove(decoder->text, line, held);
        ssize_t count =
            rw_read_some(pipe, decoder->text + held, sizeof decoder->text - held, decoder->budget);
        decoder->text_start = 0;
        decoder->text_end = held + (size_t)MAX(count, 0);
        if (count <= 0) {
            return NULL;
        }
    }
}

void rw_decoder_kill(rw_decoder *decoder) {
    if (decoder->program.process) {
        rw_ffmpeg_stop(&decoder->program, false, NULL);
        close_pipes(decoder);
    }
}

bool rw_decoder_finish(rw_decoder *decoder, char **said, rw_log *log) {
    if (!rw_budget_check(decoder->budget, log)) {
        rw_decoder_kill(decoder);
        return false;
    }
    close_pipes(decoder);
    g_autofree char *words = NULL;
    bool is_well = rw_ffmpeg_stop(&decoder->program, true, &words);
    if (!is_well && words && strstr(words, "moov atom not found")) {
        rw_log_error(log, RW_CODE_CUT_SHORT, decoder->path,
                     "the file is cut short, or is no MP4: its index is missing");
    } else if (!is_well) {
        rw_log_error(log, RW_CODE_BAD_MEDIA, decoder->path, "ffmpeg cannot read this: %.600s",
                     words ? words : "it did not say why");
    }
    if (said) {
        *said = g_steal_pointer(&words);
    }
    return is_well;
}
