// Turns the first triangles of a piece into the last. Each step leaves what is near the piece's
// border for the larger piece that it becomes part of.
#ifndef RW_MESH_REFINE_H
#define RW_MESH_REFINE_H

#include "mesh/edit.h"

typedef struct rw_goal {
    double deviation;   // in cells
    uint64_t triangles; // at which simplifying stops
    bool is_last;       // no larger piece follows
} rw_goal;

// All the steps below, in order. The piece need not be linked, and afterwards is not.
void rw_refine(const rw_volume *volume, rw_piece *piece, rw_goal goal);

// Puts vertices on the edges and corners of the solid.
void rw_sharpen(rw_editor *editor, bool is_last);
// Puts vertices on the borders of colours, and colours the triangles.
void rw_paint(rw_editor *editor);
// Records in each vertex what simplifying must keep, and gives curved faces their true volume.
void rw_settle(rw_editor *editor);
void rw_simplify(rw_editor *editor, rw_goal goal);

#endif
