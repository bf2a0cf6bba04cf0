// What `render` or `join` is to write, and the parts that do it.
#ifndef RW_CLI_JOB_H
#define RW_CLI_JOB_H

#include "cli/expect.h"
#include "cli/paths.h"
#include "cli/stamp.h"

typedef enum cli_job_kind {
    CLI_STILL,
    CLI_SEQUENCE,
    CLI_FILM,
    CLI_SOUND
} cli_job_kind;

typedef struct cli_job {
    cli_context *context;
    cli_job_kind kind;
    char *path; // NULL if a still is only compared
    cli_pattern pattern;
    rw_output_desc file;
    cli_span frames; // of all the shards
    cli_span own;
    int32_t fade; // how many of the first frames a loop fades in

    rw_renderer *renderer;
    cli_stamp stamp;
    GHashTable *kept; // the numbers of frames that were finished before

    GArray *drawn;    // the numbers of frames, if JSON is wanted
    GPtrArray *files; // that are finished, likewise
} cli_job;

// job.c
// These two say what is wrong with the usage. Free the job even so. It starts as zero, or with the
// kind CLI_FILM if a pipe is to be one.
bool cli_plan_file(cli_context *context, cli_job *job);
bool cli_plan_frames(cli_job *job);
void cli_free_job(cli_job *job);
rw_frame cli_frame_of(const cli_job *job, int32_t number);

// finish.c
void cli_note_file(cli_job *job, const char *path);
// Finishes an output of the job's, and notes its name.
bool cli_finish_file(cli_job *job, rw_output *output, const char *path);
// The same for a film that has this many frames. If that is too few it is kept, but gives false.
bool cli_finish_film(cli_job *job, rw_output *output, int32_t count);

// sequence.c
// Makes the folder and the stamp, and finds the frames to keep.
bool cli_prepare_sequence(cli_job *job);

// draw.c
// Draws the job's own frames into the output, or for a sequence into their files. Even if it
// fails, it counts those that are fit to keep.
bool cli_draw_frames(cli_job *job, rw_output *output, cli_comparison *comparison, int32_t *count);

// soundtrack.c
// How many samples go with so many of the job's frames.
uint32_t cli_count_samples(const cli_job *job, int32_t frames);
// It does not say if the file is cut short.
rw_sound *cli_read_sound(cli_context *context, const char *path);
bool cli_write_soundtrack(cli_job *job, rw_output *output, uint32_t count);

// result.c
void cli_print_result(const cli_job *job, bool is_done);

#endif
