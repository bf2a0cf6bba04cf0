// The names of numbered frames.
#ifndef RW_JOB_PATTERN_H
#define RW_JOB_PATTERN_H

#include "base/log.h"
#include "raywalk/job.h"

// The name of numbered frames.
typedef struct rw_pattern {
    char *before, *after; // NULL if the name has no place for a number
    int digits;           // at least
} rw_pattern;

// The number is the last %04d or the like in a still's name, or a %d that no letter follows.
rw_pattern rw_find_pattern(const char *path);
void rw_free_pattern(rw_pattern *pattern);
char *rw_frame_path(const rw_pattern *pattern, int32_t number);
// Where the sound of these frames is kept.
char *rw_sound_path(const rw_pattern *pattern, rw_span frames);
// Whether a file's name, without its folder, is that of a frame.
bool rw_number_of_frame(const rw_pattern *pattern, const char *name, int32_t *number);
// The numbers of the frames that are there, in order, as int32_t.
GArray *rw_list_frames(const rw_pattern *pattern);

#endif
