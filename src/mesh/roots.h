// Finds where the surface crosses edges of the grid.
#ifndef RW_MESH_ROOTS_H
#define RW_MESH_ROOTS_H

#include "mesh/piece.h"

typedef struct rw_crossing {
    rw_vector inside, way; // one end of an edge, and the step to the other
    float inner, outer;    // the values there
} rw_crossing;

// Gives each vertex its place and its normal. They depend on nothing but its own edge. Returns
// whether any lies on the bounds.
bool rw_find_roots(const rw_volume *volume, const rw_crossing *crossings, rw_vertex *vertices,
                   uint32_t count);

// Counts the points, which are near the surface, at which a wall is thinner than a cell.
void rw_find_thin_walls(const rw_volume *volume, const rw_vector *points, uint32_t count,
                        rw_findings *findings);

#endif
