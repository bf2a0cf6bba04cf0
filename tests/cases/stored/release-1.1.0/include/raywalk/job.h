// Whole jobs, from a shader to its files: a still, a film with its sound, numbered frames, or a
// sound. Frames are drawn in bands, and written by other threads while the next are drawn.
#ifndef RAYWALK_JOB_H
#define RAYWALK_JOB_H

#include "raywalk/sheet.h"

typedef struct rw_job rw_job;

// The frames from the first up to, but not including, the end.
typedef struct rw_span {
    int32_t first, end;
} rw_span;

typedef enum rw_job_stage {
    RW_JOB_PREPARING,      // only the log has news
    RW_JOB_EARLIER_FRAMES, // which feedback needs
    RW_JOB_DRAWING,
    RW_JOB_JOINING
} rw_job_stage;

typedef struct rw_job_progress {
    rw_job_stage stage;
    double done; // in frames, from 0
    int64_t total;
    RW_RESERVED(2);
} rw_job_progress;

// Is told on the thread that runs the job, and may read the log. Once it returns false, a film or a
// sequence stops after the frame that is being drawn, and keeps those that are finished.
typedef struct rw_job_listener {
    bool (*report)(void *listener, const rw_job_progress *progress);
    void *listener; // the caller's own, which must outlive the job
} rw_job_listener;

// A contact sheet of the job's frames, or of one moment with many values of a setting. The shader's
// size is that of a cell. A cell that fails is crossed out, and the job fails once it is written.
typedef struct rw_job_sheet {
    // Of cells. For frames it is the most, and they are evenly spaced; default: all of up to 30
    // frames, and 20 of more.
    uint32_t count;
    uint32_t columns;
    const char *swept;  // as an rw_setting names it; NULL for frames
    double first, last; // its values in the first and the last cell
    RW_RESERVED(6);
} rw_job_sheet;

typedef struct rw_job_desc {
    // A still's path with %04d or the like in it names numbered frames. It may be NULL for frames
    // that are only compared. The job sets the size, the sound and the comment, and but for joining
    // the rate.
    rw_output_desc output;
    bool is_literal; // a % in that path is only part of the name
    // One moment, for a still or for one numbered frame; default: frame 0.
    const int32_t *frame;
    const double *time;
    // Or many, by one of these; default: ten seconds, or for joining all that there are.
    rw_span frames;
    double duration;
    rw_mouse mouse;
    bool is_looped; // what follows the end fades into the start
    // Of numbered frames, it draws only this part, counted from 0, of so many.
    uint32_t shard, shard_count;
    bool resumes; // it keeps the numbered frames that are whole
    // A still fails if it is further than the tolerance from this picture, and the misses are then
    // drawn in another, if that has a path. For many frames `expected` names numbered ones. All are
    // compared, and each map of misses has its frame's number in its name.
    const char *expected, *difference_path;
    uint32_t tolerance;
    bool is_strict; // a warning fails the job, and leaves no file
    rw_job_listener listener;
    double outliers;           // the percentage of a frame's pixels that may pass the tolerance
    const rw_job_sheet *sheet; // the still is then such a sheet
    RW_RESERVED(14);
} rw_job_desc;

// These only check the descriptors. The job sets the shader's `values`, `keeps_alpha` and
// `frame_count`, and its budget is the shader's.
RW_API rw_job *rw_job_create(const rw_renderer_desc *shader, const rw_job_desc *desc, rw_log *log);
// A job that makes a film of numbered frames, with the rate and the sound that they were drawn for.
// If the output `is_linear`, all OpenEXR frames are taken to be.
RW_API rw_job *rw_job_create_join(const char *pattern, const rw_job_desc *desc, rw_log *log);
RW_API void rw_job_destroy(rw_job *job);

// A job runs once. Even if it fails, its finished frames are kept.
RW_API bool rw_job_run(rw_job *job, rw_log *log);

typedef enum rw_job_kind {
    RW_JOB_STILL,
    RW_JOB_SEQUENCE,
    RW_JOB_FILM,
    RW_JOB_SOUND
} rw_job_kind;

typedef struct rw_job_info {
    rw_job_kind kind;
    rw_renderer *renderer; // NULL until it is compiled, and for joining
    size_t drawn_count;    // of frames
    size_t kept_count;     // by `resumes`
    bool is_flat;          // all that it drew is one colour
    RW_RESERVED(3);
} rw_job_info;

RW_API const rw_job_info *rw_job_describe(const rw_job *job);
// The frames that were drawn, in order. False past the last one.
RW_API bool rw_job_frame(const rw_job *job, size_t index, rw_frame *frame);

// Any thread may call these two while the job runs.
// The files that are finished. NULL past the last one.
RW_API const char *rw_job_file(rw_job *job, size_t index);
// Removes the unfinished files, for a program that is about to end. The job then waits for ever
// when it would open or close one.
RW_API void rw_job_abandon(rw_job *job);

#endif
