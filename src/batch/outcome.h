// What became of one input, and how that travels from a worker to the batch.
#ifndef RW_BATCH_OUTCOME_H
#define RW_BATCH_OUTCOME_H

#include "base/log.h"
#include "raywalk/render.h"

typedef struct rw_outcome {
    bool is_done, is_kept, is_flat;
    GPtrArray *files; // ends with NULL
    rw_log *log;
    GBytes *pixels; // for a sheet, or NULL
} rw_outcome;

rw_outcome *rw_outcome_create(void);
void rw_outcome_destroy(rw_outcome *outcome);

bool rw_send_outcome(int socket, const rw_outcome *outcome);
// NULL if the worker has died. A diagnostic about no file becomes one about the input.
rw_outcome *rw_receive_outcome(int socket, const char *input);

#endif
