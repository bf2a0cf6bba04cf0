// Finds the frame of a video that shows at a time. ffmpeg gives the frames as they are stored, and
// each one's time through a second pipe.
#include "base/io.h"
#include "base/limits.h"
#include "media/decode.h"
#include "media/decoder.h"
#include "media/track.h"

#include <math.h>
#include <string.h>

// In seconds.
#define LONGEST_SKIP 2.0     // a frame further ahead is reached by seeking
#define FIRST_LEAD 0.25      // how long before the wanted time a seek asks for frames
#define LEAST_TOLERANCE 2e-6 // since times come in microseconds
#define MOST_TOLERANCE 6e-4  // for times that were rounded to milliseconds

enum {
    LEAD_GROWTH = 8,
    // A clip this small is kept whole, since starting ffmpeg for each repeat would take most of the
    // time.
    MOST_KEPT_BYTES = 32 * RW_MEBIBYTE
};

typedef struct {
    double time;
    rw_pixel pixels[];
} frame;

struct rw_video {
    rw_decoder decoder;
    rw_track track;
    double origin;      // the time that the file gives its first frame; NaN until that is read
    GQueue frames;      // the latest that were read, in order
    uint32_t most_kept; // the one that shows and the next, or all
    bool has_first;     // the oldest of them is the video's first
    bool has_ended;     // and the newest its last
    bool has_told_damage;
    rw_picture picture;
};

static size_t frame_size(const rw_video *video) {
    return (size_t)video->track.width * video->track.height * sizeof(rw_pixel);
}

static void stop(gpointer data) {
    rw_video *video = data;
    rw_decoder_kill(&video->decoder);
    g_queue_clear_full(&video->frames, g_free);
    video->has_ended = false;
}

static char *spell_filters(const rw_video *video, const char *start) {
    const rw_track *track = &video->track;
    return g_strdup_printf(
        "%s%s%ssettb=AVTB,metadata=mode=add:key=is:value=here,"
        "metadata=mode=print:direct=1:file='pipe\\:3',"
        "scale=%u:%u:in_color_matrix=%s:flags=bilinear+accurate_rnd+full_chroma_int",
        start ? "trim=start=" : "", start ? start : "", start ? "," : "", track->width,
        track->height, track->matrix ? track->matrix : "auto");
}

static bool start(rw_video *video, double time, rw_log *log) {
    const rw_track *track = &video->track;
    stop(video);
    video->has_first = time <= 0 || video->most_kept > 2;
    char digits[G_ASCII_DTOSTR_BUF_SIZE];
    const char *from = video->has_first
                           ? NULL
                           : g_ascii_formatd(digits, sizeof digits, "%.6f", video->origin + time);
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    if (track->has_index) {
        g_strv_builder_add_many(builder, "-copyts", from ? "-ss" : NULL, from, "-seek_timestamp",
                                "1", "-noaccurate_seek", NULL);
    }
    if (track->decoder) {
        g_strv_builder_add_many(builder, "-c:v", track->decoder, NULL);
    }
    if (track->is_gif) {
        g_strv_builder_add_many(builder, "-trans_color", "0", NULL);
    }
    g_auto(GStrv) before = g_strv_builder_end(builder);
    g_autofree char *filters = spell_filters(video, from);
    const char *const after[] = {
        "-map",           "0:v:0", "-vf",  filters,    "-fps_mode", "passthrough",
        "-pix_fmt",       "rgba",  "-c:v", "rawvideo", "-threads",  "1",
        "-flush_packets", "1",     "-f",   "rawvideo", "pipe:1",    NULL};
    return rw_decoder_start(&video->decoder, "ffmpeg", (const char *const *)before, after, log);
}

// A frame's remarks start with a line such as "frame:7    pts:233333  pts_time:0.233333".
static double read_time(rw_video *video) {
    for (const char *line = NULL;
         (line = rw_decoder_line(&video->decoder, video->decoder.remarks));) {
        const char *field = g_str_has_prefix(line, "frame:") ? strstr(line, "pts:") : NULL;
        if (field) {
            return g_ascii_strtod(field + strlen("pts:"), NULL) / G_USEC_PER_SEC;
        }
    }
    return NAN;
}

static void tell_damage(rw_video *video, const char *said, rw_log *log) {
    if (said && !video->has_told_damage && !video->track.is_cut) {
        rw_log_note(log, RW_CODE_BAD_MEDIA, video->decoder.path,
                    "ffmpeg found damage, so some frames may be wrong: %.200s", said);
        video->has_told_damage = true;
    }
}

static bool read_frame(rw_video *video, rw_log *log) {
    double time = read_time(video);
    g_autofree frame *next = NULL;
    if (!isnan(time) && video->frames.length == video->most_kept) {
        next = g_queue_pop_head(&video->frames);
        video->has_first = false;
    } else if (!isnan(time)) {
        next = rw_budget_allocate(NULL, sizeof *next + frame_size(video), video->decoder.path, log);
        if (!next) {
            return false;
        }
    }
    if (!next || rw_read_fully(video->decoder.output, next->pixels, frame_size(video),
                               video->decoder.budget) != (ssize_t)frame_size(video)) {
        g_autofree char *said = NULL;
        video->has_ended =
            rw_decoder_finish(&video->decoder, &said, video->track.is_cut ? NULL : log);
        video->has_ended |= video->track.is_cut && rw_budget_check(video->decoder.budget, log);
        tell_damage(video, video->has_ended ? said : NULL, log);
        return video->has_ended;
    }
    video->origin = isnan(video->origin) ? time : video->origin;
    next->time = time - video->origin;
    g_queue_push_tail(&video->frames, g_steal_pointer(&next));
    return true;
}

static double time_at(const GList *link) {
    return ((const frame *)link->data)->time;
}

// Whether reading on will find the frame, and sooner than seeking.
static bool lies_ahead(const rw_video *video, double time) {
    if (!video->frames.length || (!video->has_first && time < time_at(video->frames.head))) {
        return false;
    }
    return video->has_ended || video->most_kept > 2 || !video->track.has_index ||
           time < time_at(video->frames.tail) + LONGEST_SKIP;
}

// A frame lasts until the next, so that is read too.
static bool read_past(rw_video *video, double time, rw_log *log) {
    while (!video->has_ended && (!video->frames.length || time_at(video->frames.tail) <= time)) {
        if (!read_frame(video, log)) {
            stop(video);
            return false;
        }
    }
    g_autofree char *said = rw_ffmpeg_said(&video->decoder.program);
    tell_damage(video, said, log);
    return true;
}

// The frame that shows may have begun long before, so a seek that comes too late is made again.
static bool reach(rw_video *video, double time, rw_log *log) {
    double lead = FIRST_LEAD;
    while (!lies_ahead(video, time)) {
        if (!start(video, time - lead, log) || !read_past(video, time, log)) {
            return false;
        }
        if (time <= lead && !video->frames.length) {
            rw_log_error(log, RW_CODE_BAD_MEDIA, video->decoder.path,
                         "ffmpeg cannot read this: it has no picture");
            return false;
        }
        lead *= LEAD_GROWTH;
    }
    return read_past(video, time, log);
}

static double tolerance_of(const rw_video *video) {
    return fmin(fmax(video->track.tick / 2, 0) + LEAST_TOLERANCE, MOST_TOLERANCE);
}

double rw_video_time(const rw_video *video, double time) {
    double tolerance = tolerance_of(video);
    return time > 0 ? fmax(fmod(time + tolerance, video->track.length) - tolerance, 0) : 0;
}

const rw_track *rw_video_track(const rw_video *video) {
    return &video->track;
}

const rw_picture *rw_video_frame(rw_video *video, double time, rw_log *log) {
    if (video->track.is_cut && !(time < video->track.whole_end)) {
        rw_refuse_cut(video->decoder.path, video->track.whole_end, time, log);
        return NULL;
    }
    double wanted = rw_video_time(video, time) + tolerance_of(video);
    if (!reach(video, wanted, log)) {
        return NULL;
    }
    const GList *link = video->frames.tail;
    while (link->prev && time_at(link) > wanted) {
        link = link->prev;
    }
    video->picture.pixels = ((frame *)link->data)->pixels;
    return &video->picture;
}

static bool fits(const rw_track *track, const char *path, rw_log *log) {
    if (!track->width || !track->height) {
        rw_log_error(log, RW_CODE_BAD_MEDIA, path, "ffmpeg cannot read this: it has no picture");
        return false;
    }
    if (MAX(track->width, track->height) > RW_MAX_TEXTURE_SIDE) {
        rw_log_error(log, RW_CODE_LIMIT, path, "at %ux%u this passes the limit of %d pixels a side",
                     track->width, track->height, RW_MAX_TEXTURE_SIDE);
        return false;
    }
    return true;
}

rw_video *rw_video_open(rw_arena *arena, rw_budget *budget, const char *path, rw_log *log) {
    rw_video *video = rw_arena_adopt(arena, RW_NEW(arena, rw_video), stop);
    const rw_track *track = &video->track;
    video->decoder.path = path;
    video->decoder.budget = budget;
    video->origin = NAN;
    if (!rw_probe_track(path, RW_TRACK_VIDEO, budget, &video->track, log) ||
        !fits(track, path, log)) {
        return NULL;
    }
    bool is_small = rw_budget_bytes_left(budget) == UINT64_MAX &&
                    track->packet_count <= MOST_KEPT_BYTES / frame_size(video);
    video->most_kept = is_small ? (uint32_t)MAX(track->packet_count, 2) : 2;
    video->picture = (rw_picture){.width = track->width, .height = track->height};
    if (!rw_budget_take(budget, video->most_kept * frame_size(video), path, log) ||
        !rw_video_frame(video, 0, log)) {
        return NULL;
    }
    if (track->is_cut) {
        rw_note_cut(path, track->whole_end, log);
    }
    return video;
}
