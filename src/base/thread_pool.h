// Threads that wait between jobs, since starting them can take as long as a frame.
#ifndef RW_BASE_THREAD_POOL_H
#define RW_BASE_THREAD_POOL_H

#include <glib.h>
#include <stdatomic.h>
#include <stdint.h>

typedef struct rw_thread_pool rw_thread_pool;

// The size counts the thread that gives the jobs.
rw_thread_pool *rw_thread_pool_create(uint32_t size);
void rw_thread_pool_destroy(rw_thread_pool *pool);
// From now on `work` may use this many bytes of stack more. If that is more than the calling thread
// can be trusted to have, it leaves the work to the others.
void rw_thread_pool_reserve_stack(rw_thread_pool *pool, size_t bytes);
// Calls `work` on the calling thread, and at the same time on others up to `most` in all. Each call
// must go on until nothing is left to take up.
void rw_thread_pool_run(rw_thread_pool *pool, uint32_t most, GThreadFunc work, gpointer job);

// Work in numbered parts. Each kind of job starts with this.
typedef struct rw_shared_work {
    void (*run)(struct rw_shared_work *work, size_t part);
    size_t count;
    atomic_size_t next;
} rw_shared_work;

void rw_thread_pool_share(rw_thread_pool *pool, rw_shared_work *work);
// Of the thread that calls: below the size, and the same in every job.
uint32_t rw_thread_pool_place(void);
uint32_t rw_thread_pool_size(const rw_thread_pool *pool);

#endif
