// The operations whose result GLSL leaves open, and what another GPU might give for them.
#ifndef RW_INSPECT_DOUBT_H
#define RW_INSPECT_DOUBT_H

#include "inspect/subject.h"

bool rw_is_in_doubt(const rw_event *event);
// Gives such an event another result. Each guess is a different one, where there is a choice.
void rw_decide_otherwise(const rw_event *event, uint32_t guess);
// What happened, and why it matters.
const char *rw_describe_doubt(rw_arena *arena, const rw_event *event);

#endif
