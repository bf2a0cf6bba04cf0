// Finds the numbered frames of one job, and checks that all are there.
#ifndef RW_JOB_GATHER_H
#define RW_JOB_GATHER_H

#include "job/job.h"

typedef struct rw_gathering {
    rw_span frames;
    double fps;     // 0 if no frame says
    GArray *sounds; // of rw_span: the frames that each file of sound goes with
} rw_gathering;

// The frames are those that the job names, or else all that their stamps speak of. `sounds` is to
// be freed even if this fails.
bool rw_gather(const rw_job *job, const rw_pattern *pattern, rw_gathering *gathering);

#endif
