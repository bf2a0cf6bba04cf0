// What ffprobe says of a file's first track of one kind, without decoding it.
#ifndef RW_MEDIA_TRACK_H
#define RW_MEDIA_TRACK_H

#include "base/budget.h"

typedef enum rw_track_kind {
    RW_TRACK_VIDEO,
    RW_TRACK_SOUND
} rw_track_kind;

// Times are in seconds, from its start.
typedef struct rw_track {
    double length;    // after which it repeats
    bool is_cut;      // the file lacks its end
    double whole_end; // if so, all that shows before this is there
    uint64_t packet_count;
    bool has_index; // so ffmpeg can seek to a key frame

    // Of video. The size is as it is shown: turned upright, with square pixels.
    uint32_t width, height;
    double tick;         // to which its times are rounded
    const char *matrix;  // for its colours, if it names none; else NULL
    const char *decoder; // that it needs, or NULL
    bool is_gif;
} rw_track;

bool rw_probe_track(const char *path, rw_track_kind kind, rw_budget *budget, rw_track *track,
                    rw_log *log);

// ending.c
// Whether the structure of a RIFF, AIFF, Ogg or GIF file goes on past its end. ffmpeg passes over
// that.
bool rw_lacks_ending(const char *path);

#endif
