// The connected surfaces of a linked piece.
#ifndef RW_MESH_SHELLS_H
#define RW_MESH_SHELLS_H

#include "mesh/piece.h"

typedef struct rw_shell_count {
    size_t all, cavities;
} rw_shell_count;

// Removes closed ones that hold less than a cell. The grid shows such things only by chance.
void rw_drop_specks(rw_piece *piece);
// For a whole surface. Removes any that an edit has left on the wrong side of another, such as a
// sliver at a sharp edge, and counts the rest.
rw_shell_count rw_sort_out_shells(rw_piece *piece);

#endif
