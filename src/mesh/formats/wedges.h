// Most formats give a vertex one normal and one colour. So a vertex on a sharp edge or on a border
// of colours becomes several wedges.
#ifndef RW_MESH_FORMATS_WEDGES_H
#define RW_MESH_FORMATS_WEDGES_H

#include "mesh/mesh.h"

typedef struct rw_wedge {
    uint32_t vertex;
    rw_direction normal;
    rw_pixel colour;
} rw_wedge;

typedef struct rw_wedges {
    rw_wedge *items; // in the order of their vertices
    uint32_t count;
    uint32_t *of_corners;
} rw_wedges;

// Without `has_normals`, only colours part a vertex.
rw_wedges rw_find_wedges(rw_arena *arena, const rw_mesh_info *mesh, bool has_normals);

#endif
