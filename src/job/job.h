// A job's state, and the parts that do it.
#ifndef RW_JOB_JOB_H
#define RW_JOB_JOB_H

#include "job/pattern.h"
#include "job/stamp.h"
#include "media/decode.h"
#include "render/flatness.h"

#include <pthread.h>

// Some frames, in order.
typedef struct rw_frame_runs {
    RW_LIST(rw_span) spans;
    uint32_t count;
} rw_frame_runs;

typedef struct rw_expectation {
    rw_pattern pattern;  // if the expected pictures are numbered
    rw_picture *picture; // of the frame in hand, which turns into the map of differences
    rw_comparison comparison;
    rw_frame_runs missed, absent;
    rw_log *findings;
} rw_expectation;

struct rw_job {
    rw_arena *arena;
    rw_job_desc desc; // these two with their own copies of all that they point to
    rw_renderer_desc shader;
    rw_job_info info;
    rw_budget *budget;

    const char *path; // NULL if the frames are only compared
    rw_pattern pattern;
    rw_output_desc file;
    rw_span frames; // of all the shards
    rw_span own;
    int32_t fade;       // how many of the first frames a loop fades in
    const char *joined; // the name of the frames to join, or NULL

    rw_log *log;  // while it runs
    size_t heard; // how many of the log's entries have been looked at
    bool has_run, is_stopped;
    bool is_in_batch; // so a still is stamped, and only a whole film takes its name
    bool only_looks;  // whether its still may be kept
    rw_stamp stamp;
    GHashTable *kept; // the numbers of frames that were finished before
    RW_LIST(int32_t) drawn;
    rw_expectation expectation;
    rw_sheet *sheet;
    double swept_value;   // which the last of the shader's settings points to
    rw_flatness flatness; // of all that is drawn

    pthread_mutex_t outputs_lock, files_lock;
    GSList *outputs;  // that have unfinished files
    GPtrArray *files; // that are finished
};

static inline uint32_t rw_job_threads(const rw_job *job) {
    return job->shader.threads ? job->shader.threads : rw_count_processors();
}

// plan.c
// With what is known once the shader is compiled.
bool rw_finish_plan(rw_job *job);
rw_frame rw_frame_of(const rw_job *job, int32_t number);

// run.c
void rw_job_report(rw_job *job, rw_job_stage stage, double done, int64_t total);
// Lets the listener see the log. False if that has a new error, or for a strict job a new warning.
bool rw_job_is_clean(rw_job *job);
// Another renderer for the same shader, whose warnings are not given twice.
rw_renderer *rw_open_companion(rw_job *job, rw_renderer_desc desc);

// files.c
// Any thread may call the first three.
rw_output *rw_open_file(rw_job *job, rw_output_desc desc, rw_log *log);
void rw_close_file(rw_job *job, rw_output *output);
void rw_note_file(rw_job *job, const char *path);
// Says so if the path is that of a file that the job reads.
bool rw_may_write(const rw_job *job, const char *path);
// Finishes an output of the job's, and notes its name.
bool rw_finish_file(rw_job *job, rw_output *output, const char *path);
// The same for a film that has this many frames. If that is too few it is kept, but gives false.
bool rw_finish_film(rw_job *job, rw_output *output, int32_t count);

// sequence.c
// Makes the folder and the stamp, and finds the frames to keep.
bool rw_prepare_sequence(rw_job *job);
// A batch treats a still as a sequence of one frame, if its format can hold a stamp.
bool rw_is_stamped_still(const rw_job *job);
bool rw_prepare_still(rw_job *job);

// draw.c
// Draws the job's own frames into the output, or for a sequence into their files. Even if it
// fails, it counts those that are fit to keep.
bool rw_draw_frames(rw_job *job, rw_output *output, int32_t *count);

// expect.c
// A still's expected picture is read at once. Ending gives the verdict, and must follow a
// beginning.
bool rw_begin_comparing(rw_job *job);
void rw_compare_band(rw_job *job, int32_t number, rw_rows rows);
bool rw_end_comparing(rw_job *job);
// Says so if the path is that of an expected picture.
bool rw_spares_expected(const rw_job *job, const char *path);

// cells.c
// Before the shader is compiled, whose size and settings it completes.
bool rw_prepare_sheet(rw_job *job);
bool rw_write_sheet(rw_job *job);

// soundtrack.c
// How many samples go with so many of the job's frames.
uint32_t rw_count_samples(const rw_job *job, int32_t frames);
// It does not say if the file is cut short.
rw_loaded_sound *rw_read_sound(rw_job *job, const char *path);
bool rw_write_soundtrack(rw_job *job, rw_output *output, uint32_t count);

// join.c
bool rw_join_frames(rw_job *job);

#endif
