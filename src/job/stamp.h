// What a numbered frame says of the job that made it, as JSON in its file's comment.
#ifndef RW_JOB_STAMP_H
#define RW_JOB_STAMP_H

#include "base/log.h"
#include "raywalk/job.h"

typedef struct rw_stamp {
    rw_fingerprint fingerprint; // its settings take in the options that are not the renderer's
    int32_t frame;
    rw_span frames; // of all the shards
    double fps;
    bool has_sound;
    bool is_from_gpu;
} rw_stamp;

char *rw_spell_stamp(const rw_stamp *stamp);

typedef struct rw_found_frame {
    bool is_whole, has_stamp;
    rw_stamp stamp;
} rw_found_frame;

bool rw_examine_frame(const char *path, rw_found_frame *found, rw_log *log);
// The same from the file's start alone, so `is_whole` is left false.
bool rw_glance_at_frame(const char *path, rw_found_frame *found, rw_log *log);
// "another shader" or the like, or NULL if the two are of one job.
const char *rw_stamp_difference(const rw_stamp *first, const rw_stamp *second);

#endif
