// Whether two triangles cross, or come so near that rounding could make them.
#ifndef RW_MESH_CLASH_H
#define RW_MESH_CLASH_H

#include "mesh/piece.h"

typedef struct rw_facet {
    uint32_t vertices[3];
    rw_vector places[3];
    rw_vector normal; // of any length
} rw_facet;

static inline rw_facet rw_facet_of(const rw_piece *piece, const rw_triangle *triangle) {
    return (rw_facet){{triangle->vertices[0], triangle->vertices[1], triangle->vertices[2]},
                      {rw_place_of(piece, triangle, 0), rw_place_of(piece, triangle, 1),
                       rw_place_of(piece, triangle, 2)},
                      rw_normal_of(piece, triangle)};
}

// They may meet in the vertices or the edge that they share. It errs towards yes.
bool rw_do_clash(const rw_facet *a, const rw_facet *b, double margin);

#endif
