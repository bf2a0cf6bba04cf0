// Video and music, decoded by the ffmpeg program. They are stepped by number, never by a clock.
#ifndef RW_MEDIA_DECODE_H
#define RW_MEDIA_DECODE_H

#include "base/arena.h"
#include "raywalk/output.h"

// It repeats for ever. It lives in the arena.
typedef struct rw_video rw_video;

rw_video *rw_video_open(rw_arena *arena, const char *path, double fps);
// What shows at the time number / fps, until the next call.
const rw_picture *rw_video_frame(rw_video *video, uint64_t number, rw_log *log);

// One channel, at RW_SAMPLE_RATE.
typedef struct rw_music {
    const float *samples;
    size_t count;
} rw_music;

bool rw_read_music(rw_arena *arena, const char *path, rw_music *music, rw_log *log);

enum {
    RW_SPECTRUM_WIDTH = 512
};

// Fills Shadertoy's two rows, the spectrum and the wave, for a frame. The music repeats.
void rw_analyse_music(const rw_music *music, double time, uint32_t earlier_frames, double fps,
                      rw_pixel rows[2][RW_SPECTRUM_WIDTH]);

#endif
