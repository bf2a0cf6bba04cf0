// Finds a distance function whose steps go into a surface.
#ifndef RW_INSPECT_OVERSHOOT_H
#define RW_INSPECT_OVERSHOOT_H

#include "inspect/subject.h"

typedef struct rw_marching rw_marching;

// It lives as long as the subject, and watches as rw_take_census's second observer.
rw_marching *rw_watch_marching(const rw_subject *subject);
rw_observer *rw_marching_observer(rw_marching *marching);
void rw_note_overshoot(const rw_marching *marching, rw_log *log);

#endif
