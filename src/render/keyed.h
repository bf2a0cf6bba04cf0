// Gives uniforms the values that a camera file's keys have for them.
#ifndef RW_RENDER_KEYED_H
#define RW_RENDER_KEYED_H

#include "render/graph.h"

// Refuses keys for a uniform that the shader lacks, or that do not fit it.
bool rw_check_keys(rw_graph *graph, rw_log *log);
void rw_follow_keys(const rw_graph *graph, rw_uniforms *uniforms, double time);
bool rw_is_keyed(const rw_graph *graph, const char *name);
// Once the user has set it.
void rw_drop_keys(rw_graph *graph, const char *name);

#endif
