// Makes the first triangles of one chunk of the grid, by marching cubes.
#ifndef RW_MESH_EXTRACT_H
#define RW_MESH_EXTRACT_H

#include "mesh/piece.h"

enum {
    RW_CHUNK_SIDE = 32, // in cells
    RW_GRID_BITS = 20   // of a coordinate
};

// One thread's tables and room.
typedef struct rw_extractor rw_extractor;

rw_extractor *rw_extractor_create(const rw_volume *volume);
void rw_extractor_destroy(rw_extractor *extractor);
// The piece is not yet linked.
rw_piece rw_extract(rw_extractor *extractor, rw_box chunk);

#endif
