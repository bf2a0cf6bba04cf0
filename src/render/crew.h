// Threads that wait between jobs, since starting them can take as long as a frame.
#ifndef RW_RENDER_CREW_H
#define RW_RENDER_CREW_H

#include <glib.h>
#include <stdint.h>

typedef struct rw_crew rw_crew;

// The size counts the thread that gives the jobs.
rw_crew *rw_crew_create(uint32_t size);
void rw_crew_destroy(rw_crew *crew);
// From now on `work` may use this many bytes of stack more. If that is more than the calling thread
// can be trusted to have, it leaves the work to the others.
void rw_crew_reserve_stack(rw_crew *crew, size_t bytes);
// Calls `work` on the calling thread, and at the same time on others up to `most` in all. Each call
// must go on until nothing is left to take up.
void rw_crew_run(rw_crew *crew, uint32_t most, GThreadFunc work, gpointer job);

#endif
