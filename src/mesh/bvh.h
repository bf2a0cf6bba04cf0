// A bounding volume hierarchy over a piece's triangles. They come in Morton order, so it needs no
// sorting: each node holds the next four of the level below.
#ifndef RW_MESH_BVH_H
#define RW_MESH_BVH_H

#include "mesh/piece.h"

enum {
    RW_BVH_LEVELS = 17
};

typedef struct rw_bounds {
    float low[3], high[3];
} rw_bounds;

typedef struct rw_bvh {
    rw_bounds *levels[RW_BVH_LEVELS]; // the first has a box for each triangle
    uint32_t top;
} rw_bvh;

typedef struct rw_bvh_walk {
    const rw_bvh *bvh;
    rw_bounds wanted;
    uint32_t level, node;
} rw_bvh_walk;

// It has room for `capacity` triangles.
rw_bvh rw_build_bvh(const rw_piece *piece, uint32_t capacity);
void rw_free_bvh(rw_bvh *bvh);
// For a triangle that is new, has moved, or was removed.
void rw_update_bvh(rw_bvh *bvh, const rw_piece *piece, uint32_t triangle);

rw_box rw_box_of(const rw_piece *piece, const rw_triangle *triangle);
rw_bvh_walk rw_walk_bvh(const rw_bvh *bvh, rw_box box);
bool rw_next_in_bvh(rw_bvh_walk *walk, uint32_t *triangle);

#endif
