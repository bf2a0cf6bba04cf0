// Reads the frames of a video.
#include "media/decode.h"
#include "media/decoder.h"
#include "media/reading.h"

#include <string.h>

// A frame further ahead than this is reached by starting ffmpeg again.
enum {
    MOST_SKIPPED_FRAMES = 120
};

struct rw_video {
    rw_decoder ffmpeg;
    const char *path;
    double fps;
    uint64_t next; // the frame that comes next out of the pipe
    rw_picture picture;
    rw_reading reading;
};

static void close_video(gpointer data) {
    rw_video *video = data;
    rw_decoder_stop(&video->ffmpeg, false, NULL);
    g_free(video->picture.pixels);
}

rw_video *rw_video_open(rw_arena *arena, const char *path, double fps) {
    rw_video *video = rw_arena_adopt(arena, RW_NEW(arena, rw_video), close_video);
    video->path = path;
    video->fps = fps;
    video->reading.picture = &video->picture;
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
    if (!picture->pixels &&
        !rw_reserve_picture(&video->reading, (uint32_t)width, (uint32_t)height, false)) {
        return video->reading.cause;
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
        rw_decoder_stop(&video->ffmpeg, false, NULL);
        video->next = number;
        if (!rw_decoder_start(&video->ffmpeg, video->path, "-1",
                              (const char *const[]){"-map", "0:v:0", "-vf", filter, "-fps_mode",
                                                    "passthrough", "-pix_fmt", "rgba", "-c:v",
                                                    "pam", "-f", "image2pipe", NULL},
                              log)) {
            return NULL;
        }
    }
    for (; video->next <= number; video->next++) {
        const char *fault = read_frame(video);
        if (fault) {
            rw_decoder_complain(&video->ffmpeg, video->path, fault, log);
            return NULL;
        }
    }
    return &video->picture;
}
