// Video and music, decoded by the ffmpeg program. They are stepped by number, never by a clock.
#ifndef RW_MEDIA_DECODE_H
#define RW_MEDIA_DECODE_H

#include "base/budget.h"
#include "media/track.h"
#include "raywalk/output.h"

// It repeats for ever. It lives in the arena.
typedef struct rw_video rw_video;

rw_video *rw_video_open(rw_arena *arena, rw_budget *budget, const char *path, rw_log *log);
// How far into one repeat a time is. Before 0 it stands at its start.
double rw_video_time(const rw_video *video, double time);
const rw_track *rw_video_track(const rw_video *video);
// What shows at a time, until the next call.
const rw_picture *rw_video_frame(rw_video *video, double time, rw_log *log);

// One channel, at RW_SAMPLE_RATE.
typedef struct rw_music {
    const float *samples;
    size_t count;
    bool is_cut_short; // so it does not repeat
} rw_music;

bool rw_read_music(rw_arena *arena, rw_budget *budget, const char *path, rw_music *music,
                   rw_log *log);

// An rw_sound, for rw_sound_destroy. Its samples count in the budget until then.
typedef struct rw_loaded_sound {
    rw_sound sound;
    bool is_cut_short;
    rw_budget *budget;
} rw_loaded_sound;

rw_loaded_sound *rw_load_sound(const char *path, rw_budget *budget, rw_log *log);

// A file that is cut short serves up to that point, with a note. A later time is an error.
static inline void rw_note_cut(const char *path, double end, rw_log *log) {
    rw_log_note(log, RW_CODE_CUT_SHORT, path,
                "the file is cut short: only its first %.2f s are there", end);
}

static inline void rw_refuse_cut(const char *path, double end, double time, rw_log *log) {
    rw_log_error(log, RW_CODE_CUT_SHORT, path,
                 "the file is cut short at %.2f s, so it has nothing for the time %g", end, time);
}

#endif
