// Builds the whole surface from the chunks of the grid, on all threads.
//
// Ranges rule out most of the tree. Each chunk that is left is extracted and refined, and whichever
// thread finishes a node's last child joins the children and refines their seams. So few first
// triangles exist at once, and the result does not depend on who did what.
#ifndef RW_MESH_OCTREE_H
#define RW_MESH_OCTREE_H

#include "mesh/refine.h"

// Gives the last piece. False if it was cancelled or memory would run out.
bool rw_build_surface(const rw_volume *volume, double deviation, rw_progress progress,
                      rw_piece *surface, rw_log *log);

#endif
