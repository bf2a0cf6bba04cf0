#include "media/decode.h"

#include "base/limits.h"
#include "media/ffmpeg.h"

#include <fcntl.h>
#include <glib-unix.h>
#include <string.h>
#include <unistd.h>

// A frame further ahead than this is reached by starting ffmpeg again.
enum {
    MOST_SKIPPED_FRAMES = 120,
    LONGEST_MUSIC_SECONDS = 3600,
    LONGEST_SOUND_SECONDS = 6 * 3600
};

// Only formats that hold their own data: a playlist could name any file or address.
static const char formats[] = "mov,mp4,matroska,webm,ogg,avi,mpeg,mpegts,gif,mp3,wav,flac,aac,aiff";

typedef struct {
    rw_ffmpeg program;
    FILE *output; // NULL if it is not running
} decoder;

struct rw_video {
    decoder ffmpeg;
    const char *path;
    double fps;
    uint64_t next; // the frame that comes next out of the pipe
    rw_picture picture;
};

// Returns whether it had ended well by itself.
static bool stop(decoder *ffmpeg, bool is_finished, char **said) {
    bool is_well = rw_ffmpeg_stop(&ffmpeg->program, is_finished, said);
    if (ffmpeg->output) {
        (void)fclose(g_steal_pointer(&ffmpeg->output));
    }
    return is_well;
}

static bool complain(decoder *ffmpeg, const char *path, const char *otherwise, rw_log *log) {
    g_autofree char *said = NULL;
    stop(ffmpeg, false, &said);
    rw_log_add(log, RW_SEVERITY_ERROR, path, "ffmpeg cannot read this: %s",
               said ? said : otherwise);
    return false;
}

// The path is made absolute and marked as a file, so it can be neither an option nor an address.
static bool start(decoder *ffmpeg, const char *path, const char *loops,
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
        stop(ffmpeg, false, NULL);
    }
    return !error;
}

static void close_video(gpointer data) {
    rw_video *video = data;
    stop(&video->ffmpeg, false, NULL);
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
        *picture =
            (rw_picture){(uint32_t)width, (uint32_t)height, g_new(rw_pixel, width * height), NULL};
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
    if (!video->ffmpeg.output || number + 1 < video->next ||
        number > video->next + MOST_SKIPPED_FRAMES) {
        char fps[G_ASCII_DTOSTR_BUF_SIZE];
        g_autofree char *filter = g_strdup_printf(
            "setpts=PTS-STARTPTS,fps=%s:round=up,trim=start_frame=%" G_GUINT64_FORMAT,
            g_ascii_formatd(fps, sizeof fps, "%.9f", video->fps), number);
        stop(&video->ffmpeg, false, NULL);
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

// As in Web Audio, two channels become one by averaging, and one becomes two at its own level.
static GArray *read_samples(const char *path, uint32_t channels, uint32_t most_seconds,
                            rw_log *log) {
    const char *format = G_BYTE_ORDER == G_LITTLE_ENDIAN ? "f32le" : "f32be";
    g_autofree char *seconds = g_strdup_printf("%u", most_seconds);
    g_autofree char *rate = g_strdup_printf("%d", RW_SAMPLE_RATE);
    decoder ffmpeg = {0};
    if (!start(&ffmpeg, path, "0",
               (const char *const[]){
                   "-map", "0:a:0", "-t", seconds, "-ar", rate, channels == 1 ? "-ac" : "-af",
                   channels == 1 ? "1" : "pan=stereo|FL<FL+FC+BL+SL|FR<FR+FC+BR+SR",
                   "-rematrix_maxval", "1.0", "-f", format, NULL},
               log)) {
        return NULL;
    }
    size_t size = channels * sizeof(float);
    g_autoptr(GArray) samples = g_array_new(FALSE, FALSE, (guint)size);
    float block[4096];
    for (size_t count = 0; (count = fread(block, size, sizeof block / size, ffmpeg.output)) > 0;) {
        g_array_append_vals(samples, block, (guint)count);
    }
    if (!samples->len) {
        complain(&ffmpeg, path, "it has no sound", log);
        return NULL;
    }
    if (!stop(&ffmpeg, true, NULL)) {
        rw_log_add(log, RW_SEVERITY_WARNING, path,
                   "ffmpeg could read only the first %.1f seconds of this",
                   (double)samples->len / RW_SAMPLE_RATE);
    }
    return g_steal_pointer(&samples);
}

bool rw_read_music(rw_arena *arena, const char *path, rw_music *music, rw_log *log) {
    GArray *samples = read_samples(path, 1, LONGEST_MUSIC_SECONDS, log);
    if (samples) {
        rw_arena_adopt(arena, samples, (GDestroyNotify)g_array_unref);
        *music = (rw_music){&g_array_index(samples, float, 0), samples->len};
    }
    return samples != NULL;
}

rw_sound *rw_sound_read(const char *path, rw_log *log) {
    g_autoptr(GArray) samples = read_samples(path, 2, LONGEST_SOUND_SECONDS, log);
    rw_sound *sound = samples ? g_new(rw_sound, 1) : NULL;
    if (sound) {
        sound->samples = g_array_steal(samples, &sound->count);
    }
    return sound;
}

void rw_sound_destroy(rw_sound *sound) {
    if (sound) {
        g_free(sound->samples);
        g_free(sound);
    }
}
