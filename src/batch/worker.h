// A process that does the jobs of a batch, one after another.
#ifndef RW_BATCH_WORKER_H
#define RW_BATCH_WORKER_H

#include "raywalk/batch.h"

typedef struct rw_assignment {
    size_t index; // of the input
    uint32_t threads;
} rw_assignment;

typedef struct rw_worker_desc {
    const rw_renderer_desc *shader;
    const rw_batch_desc *batch;
    int socket;   // assignments come in, and outcomes go out
    int lifeline; // a pipe, whose closing ends the process at once
} rw_worker_desc;

_Noreturn void rw_work(const rw_worker_desc *desc);

// The job of one input, with the batch's own `resumes` and `shard` left out.
rw_job *rw_create_batch_job(const rw_renderer_desc *shader, const rw_batch_desc *batch,
                            rw_log *log);

#endif
