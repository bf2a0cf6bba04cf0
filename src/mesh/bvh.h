// A bounding volume hierarchy over a piece's triangles. They come in Morton order, so it needs no
// sorting: each node holds the next four of the level below.
#ifndef RW_MESH_BVH_H
#define RW_MESH_BVH_H

#include "mesh/piece.h"

enum {
    RW_BVH_LEVELS = 16
};

typedef float rw_four_floats __attribute__((vector_size(16)));

// The boxes of four children, which are tested at once.
typedef struct rw_bvh_node {
    rw_four_floats low[3], high[3];
} rw_bvh_node;

typedef struct rw_bvh {
    rw_bvh_node *levels[RW_BVH_LEVELS]; // the children of the first are triangles
    uint32_t top;
} rw_bvh;

typedef struct rw_bvh_walk {
    const rw_bvh *bvh;
    rw_bvh_node wanted; // four times over
    uint32_t level, node;
    uint64_t
        left; // four bits for the children still to visit at each level, with this one's lowest
} rw_bvh_walk;

// It has room for `capacity` triangles.
rw_bvh rw_build_bvh(const rw_piece *piece, uint32_t capacity);
void rw_free_bvh(rw_bvh *bvh);
// For a triangle that is new, has moved, or was removed.
void rw_update_bvh(rw_bvh *bvh, const rw_piece *piece, uint32_t triangle);

rw_bvh_walk rw_walk_bvh(const rw_bvh *bvh, rw_box box);
bool rw_next_in_bvh(rw_bvh_walk *walk, uint32_t *triangle);

#endif
