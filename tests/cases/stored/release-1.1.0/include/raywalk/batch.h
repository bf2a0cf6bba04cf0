// One job for each of many shaders, in processes of their own, so that none can stop the others.
#ifndef RAYWALK_BATCH_H
#define RAYWALK_BATCH_H

#include "raywalk/job.h"
#include "raywalk/sheet.h"

// What became of one input. It lives until the listener returns.
typedef struct rw_batch_result {
    size_t index;
    const char *input;
    bool is_done;
    bool is_kept;             // by `resumes`, so nothing was drawn, and what follows is not known
    bool is_flat;             // all that was drawn is one colour
    bool has_stand_ins;       // for media that it lacks
    const char *const *files; // that are finished; ends with NULL
    const rw_log *log;
} rw_batch_result;

// Is told on the calling thread: of each input in its order, and with no result a few times a
// second. Once it returns false, the batch ends, and leaves no unfinished file.
typedef struct rw_batch_listener {
    bool (*report)(void *listener, const rw_batch_result *result, const rw_job_progress *progress);
    void *listener; // the caller's own
} rw_batch_listener;

typedef struct rw_batch_desc {
    const char *const *inputs; // ends with NULL
    // In its paths, {name} stands for an input's name without its folder and extension, and {path}
    // for all of it. `shard` is of the inputs, `resumes` keeps the files that are finished, and
    // the listener is not used.
    rw_job_desc job;
    rw_budget_desc limits; // for each input, with no `whole`
    // If set, each input is drawn into its cell of this, in place of a file.
    rw_sheet *sheet;
    rw_batch_listener listener;
    RW_RESERVED(8);
} rw_batch_desc;

// Whether a path has {name} or {path} in it.
RW_API bool rw_names_each_input(const char *path);

// `shader` is for them all, but for its path and its budget. True if every input was done; the log
// has only what is wrong with the whole batch. This forks, so no other thread may be inside the
// library meanwhile, and the process must not have used a GPU.
RW_API bool rw_batch_run(const rw_renderer_desc *shader, const rw_batch_desc *desc, rw_log *log);

#endif
