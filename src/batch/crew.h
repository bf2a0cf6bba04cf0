// The processes of a batch, as its own process sees them.
#ifndef RW_BATCH_CREW_H
#define RW_BATCH_CREW_H

#include "batch/outcome.h"
#include "batch/worker.h"

typedef struct rw_crew rw_crew;

// A worker that takes longer than `patience` over one input, in seconds, is killed; 0 means never.
rw_crew *rw_crew_create(const rw_renderer_desc *shader, const rw_batch_desc *batch, uint32_t size,
                        double patience, rw_log *log);
// Ends the workers, busy or not, and waits for them.
void rw_crew_destroy(rw_crew *crew);

bool rw_crew_has_room(const rw_crew *crew);
// Starts a process if it needs one. False if that cannot be done.
bool rw_crew_assign(rw_crew *crew, rw_assignment assignment, rw_log *log);
// Waits for a moment. Gives an input's outcome and its index, or NULL if none has come.
rw_outcome *rw_crew_await(rw_crew *crew, size_t *index);

#endif
