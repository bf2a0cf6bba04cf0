// Finds the exact place of an edge or a corner of the solid, from planes that touch it nearby.
#ifndef RW_MESH_CREASE_H
#define RW_MESH_CREASE_H

#include "mesh/piece.h"

typedef struct rw_plane {
    rw_vector normal;
    double offset;
} rw_plane;

typedef struct rw_crease {
    rw_vector place;
    rw_plane planes[RW_MOST_FACES];
    uint32_t count;
} rw_crease;

static inline rw_plane rw_plane_of(const rw_vertex *vertex, uint32_t face) {
    rw_vector normal = rw_widen(vertex->faces[face].normal);
    return (rw_plane){normal, rw_dot(normal, vertex->place) - vertex->faces[face].gap};
}

static inline double rw_height_above(rw_plane plane, rw_vector point) {
    return rw_dot(plane.normal, point) - plane.offset;
}

// Moves the place to the nearest point in which the planes meet. False if there is none within
// reach.
bool rw_meet_planes(rw_crease *crease, double reach);
// Whether the solid really has those faces there. Curved ones have their planes corrected.
bool rw_confirm_crease(const rw_volume *volume, rw_crease *crease);

#endif
