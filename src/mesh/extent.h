// Finds where a solid is, with no bounds to start from.
#ifndef RW_MESH_EXTENT_H
#define RW_MESH_EXTENT_H

#include "mesh/volume.h"

// A solid that reaches further than this from the origin counts as endless.
#define RW_FURTHEST_SOLID 32768.0

// The box of all the points that were found on or in the solid, or rw_no_box(). It may miss a tip.
rw_box rw_find_extent(rw_solid *solid, float level);

#endif
