#include "media/ffmpeg.h"

#include "base/limits.h"

#include <glib/gstdio.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

// A frame further ahead than this is reached by starting ffmpeg again.
enum {
    MOST_SKIPPED_FRAMES = 120,
    LONGEST_MUSIC_SECONDS = 3600
};

// Only formats that hold their own data: a playlist could name any file or address.
static const char formats[] = "mov,mp4,matroska,webm,ogg,avi,mpeg,mpegts,gif,mp3,wav,flac,aac,aiff";

typedef struct {
    GPid process; // 0 if there is none
    FILE *output;
    int complaints; // a file with no name that takes its standard error
} decoder;

struct rw_video {
    decoder ffmpeg;
    const char *path;
    double fps;
    uint64_t next; // the frame that comes next out of the pipe
    rw_picture picture;
};

// Returns whether it had ended well by itself.
static bool stop(decoder *ffmpeg, bool is_finished) {
    int status = 1;
    if (ffmpeg->process) {
        if (!is_finished) {
            kill(ffmpeg->process, SIGKILL);
        }
        (void)fclose(ffmpeg->output);
        waitpid(ffmpeg->process, &status, 0);
        close(ffmpeg->complaints);
    }
    ffmpeg->process = 0;
    return status == 0;
}

static bool complain(decoder *ffmpeg, const char *path, const char *otherwise, rw_log *log) {
    char said[400] = "";
    bool has_said = pread(ffmpeg->complaints, said, sizeof said - 1, 0) > 0;
    rw_log_add(log, RW_SEVERITY_ERROR, path, "ffmpeg cannot read this: %s",
               has_said ? g_strdelimit(g_strchomp(said), "\n", ' ') : otherwise);
    stop(ffmpeg, false);
    return false;
}

// The path is made absolute and marked as a file, so it can be neither an option nor an address.
static bool start(decoder *ffmpeg, const char *path, const char *loops,
                  const char *const *conversion, rw_log *log) {
    g_autofree char *absolute = g_canonicalize_filename(path, NULL);
    g_autofree char *input = g_strconcat("file:", absolute, NULL);
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add_many(builder, "ffmpeg", "-nostdin", "-v", "error", "-protocol_whitelist",
                            "file", "-format_whitelist", formats, "-stream_loop", loops, "-i",
                            input, NULL);
    g_strv_builder_addv(builder, (const char **)conversion);
    g_strv_builder_add(builder, "pipe:1");
    g_auto(GStrv) arguments = g_strv_builder_end(builder);
    g_autoptr(GError) error = NULL;
    g_autofree char *scratch = NULL;
    int output = -1;
    ffmpeg->complaints = g_file_open_tmp("raywalk-XXXXXX", &scratch, &error);
    if (!error) {
        g_unlink(scratch);
        g_spawn_async_with_pipes_and_fds(
            NULL, (const char *const *)arguments, NULL,
            G_SPAWN_SEARCH_PATH | G_SPAWN_DO_NOT_REAP_CHILD | G_SPAWN_CLOEXEC_PIPES, NULL, NULL, -1,
            -1, ffmpeg->complaints, NULL, NULL, 0, &ffmpeg->process, NULL, &output, NULL, &error);
        if (error) {
            close(ffmpeg->complaints);
        }
    }
    if (error) {
        rw_log_add(log, RW_SEVERITY_ERROR, path, "video and music need the program ffmpeg: %s",
                   error->message);
    }
    ffmpeg->output = error ? NULL : fdopen(output, "rb");
    return !error;
}

static void close_video(gpointer data) {
    rw_video *video = data;
    stop(&video->ffmpeg, false);
    g_free(video->picture.pixels);
}

rw_video *rw_video_open(rw_arena *arena, const char *path, double fps) {
    rw_video *video = rw_arena_adopt(arena, RW_NEW(arena, rw_video), close_video);
    video->path = path;
    video->fps = fps;
    return video;
}

// A frame is a PAM picture: lines of header up to ENDHDR, and then its pixels.
static const char *read_frame(rw_video *video) {
    rw_picture *picture = &video->picture;
    uint64_t width = 0;
    uint64_t height = 0;
    for (char line[80] = ""; !g_str_has_prefix(line, "ENDHDR");) {
        if (!fgets(line, sizeof line, video->ffmpeg.output)) {
            return "it has no picture";
        }
        if (g_str_has_prefix(line, "WIDTH ")) {
            width = g_ascii_strtoull(strchr(line, ' '), NULL, 10);
        }
        if (g_str_has_prefix(line, "HEIGHT ")) {
            height = g_ascii_strtoull(strchr(line, ' '), NULL, 10);
        }
    }
    if (!width || !height || MAX(width, height) > RW_MAX_TEXTURE_SIDE) {
        return "a side of it passes the limit of 16384";
    }
    if (!picture->pixels) {
        *picture = (rw_picture){(uint32_t)width, (uint32_t)height, g_new(rw_pixel, width * height)};
    }
    if (width != picture->width || height != picture->height) {
        return "its size changes";
    }
    return fread(picture->pixels, sizeof(rw_pixel), width * height, video->ffmpeg.output) ==
                   width * height
               ? NULL
               : "it is cut short";
}

const rw_picture *rw_video_frame(rw_video *video, uint64_t number, rw_log *log) {
    if (!video->ffmpeg.process || number + 1 < video->next ||
        number > video->next + MOST_SKIPPED_FRAMES) {
        char fps[G_ASCII_DTOSTR_BUF_SIZE];
        g_autofree char *filter = g_strdup_printf(
            "setpts=PTS-STARTPTS,fps=%s:round=up,trim=start_frame=%" G_GUINT64_FORMAT,
            g_ascii_formatd(fps, sizeof fps, "%.9f", video->fps), number);
        stop(&video->ffmpeg, false);
        video->next = number;
        if (!start(&video->ffmpeg, video->path, "-1",
                   (const char *const[]){"-map", "0:v:0", "-vf", filter, "-fps_mode", "passthrough",
                                         "-pix_fmt", "rgba", "-c:v", "pam", "-f", "image2pipe",
                                         NULL},
                   log)) {
            return NULL;
        }
    }
    for (; video->next <= number; video->next++) {
        const char *fault = read_frame(video);
        if (fault && !complain(&video->ffmpeg, video->path, fault, log)) {
            return NULL;
        }
    }
    return &video->picture;
}

bool rw_read_music(rw_arena *arena, const char *path, rw_music *music, rw_log *log) {
    const char *format = G_BYTE_ORDER == G_LITTLE_ENDIAN ? "f32le" : "f32be";
    g_autofree char *seconds = g_strdup_printf("%d", LONGEST_MUSIC_SECONDS);
    g_autofree char *rate = g_strdup_printf("%d", RW_SAMPLE_RATE);
    decoder ffmpeg = {0};
    // The two channels are averaged, as Web Audio does.
    if (!start(&ffmpeg, path, "0",
               (const char *const[]){"-map", "0:a:0", "-t", seconds, "-ar", rate, "-ac", "1",
                                     "-rematrix_maxval", "1.0", "-f", format, NULL},
               log)) {
        return false;
    }
    GArray *samples = rw_arena_adopt(arena, g_array_new(FALSE, FALSE, sizeof(float)),
                                     (GDestroyNotify)g_array_unref);
    float block[4096];
    for (size_t count = 0;
         (count = fread(block, sizeof *block, G_N_ELEMENTS(block), ffmpeg.output)) > 0;) {
        g_array_append_vals(samples, block, (guint)count);
    }
    if (!samples->len) {
        return complain(&ffmpeg, path, "it has no sound", log);
    }
    *music = (rw_music){&g_array_index(samples, float, 0), samples->len};
    if (!stop(&ffmpeg, true)) {
        rw_log_add(log, RW_SEVERITY_WARNING, path,
                   "ffmpeg could read only the first %.1f seconds of this",
                   (double)music->count / RW_SAMPLE_RATE);
    }
    return true;
}
