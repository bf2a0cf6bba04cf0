// Draws a few pixels of a pass on the interpreter while it is being compiled.
#ifndef RW_RENDER_REHEARSAL_H
#define RW_RENDER_REHEARSAL_H

#include "render/graph.h"

typedef struct rw_node_rehearsal {
    rw_ir_rehearsal rehearsal;
    const rw_graph *graph;
    const rw_node *node;
} rw_node_rehearsal;

rw_node_rehearsal rw_rehearsal_of(const rw_graph *graph, const rw_node *node);

#endif
