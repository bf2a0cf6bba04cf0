// What a job may spend: time and memory. It is also how a job is cancelled.
//
// Any number of threads may use a budget at once. Whatever is given one shares it until its own
// end, so the caller may destroy it at any time. NULL stands for a budget with no limits.
#ifndef RAYWALK_BUDGET_H
#define RAYWALK_BUDGET_H

#include "raywalk/log.h"

typedef struct rw_budget rw_budget;

typedef struct rw_budget_desc {
    double seconds; // after which it cancels itself; default: never
    // For textures, buffers, rows, decoded media and parsed JSON, on the host and on a GPU
    // together. The compiler's own memory does not count. Default: no limit.
    uint64_t bytes;
    // If set, this is a part of that one: it is cancelled with it, and its memory counts there too
    // until it ends.
    rw_budget *whole;
    RW_RESERVED(4);
} rw_budget_desc;

// It fails only for a time that is not a number above 0, or for which no thread can be started.
RW_API rw_budget *rw_budget_create(const rw_budget_desc *desc, rw_log *log);
RW_API void rw_budget_destroy(rw_budget *budget);

// Makes all work under it fail from now on. Drawing stops at the next turn of a loop, or on a GPU
// after the slice that is running. Compiling stops between its passes.
RW_API void rw_budget_cancel(rw_budget *budget);
// False once it is cancelled or out of time, and the log then says which.
RW_API bool rw_budget_check(const rw_budget *budget, rw_log *log);

// Counts memory that is about to be taken, or refuses it. `what` is such as "a frame".
RW_API bool rw_budget_take(rw_budget *budget, uint64_t bytes, const char *what, rw_log *log);
// UINT64_MAX if there is no limit.
RW_API uint64_t rw_budget_bytes_left(const rw_budget *budget);

// How many processors this process may keep busy, by its affinity and its cgroup's quota.
RW_API uint32_t rw_count_processors(void);

#endif
