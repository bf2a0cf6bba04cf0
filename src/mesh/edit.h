// The one edit that is made to a surface: a patch of triangles gives way to a fan from its rim to a
// new centre. Collapsing an edge, splitting one and moving a vertex are all that, and none changes
// the topology.
#ifndef RW_MESH_EDIT_H
#define RW_MESH_EDIT_H

#include "mesh/bvh.h"

enum {
    RW_LONGEST_RIM = 96
};

#define RW_NO_VERTEX UINT32_MAX

// Which edits are tested for crossings.
typedef enum rw_caution {
    RW_TEST_NONE,
    RW_TEST_SUSPECTS,
    RW_TEST_ALL
} rw_caution;

typedef struct rw_editor {
    const rw_volume *volume;
    rw_piece piece;
    rw_caution caution;
    rw_bvh bvh;    // unless nothing is tested
    uint32_t room; // for more vertices
    double margin; // between triangles
    rw_box inside; // where vertices may be
} rw_editor;

typedef struct rw_patch {
    // Anticlockwise. Each edge has its corner in one of the old triangles.
    rw_corner edges[RW_LONGEST_RIM];
    uint32_t rim[RW_LONGEST_RIM + 1]; // the first again at the end, like the places
    rw_vector places[RW_LONGEST_RIM + 1];
    uint32_t count;
    uint32_t ends[2]; // the vertices within the rim, or RW_NO_VERTEX
    // For a collapse: the edge, and how many of the rim's edges lie around its start.
    rw_corner collapsed;
    uint32_t first_part;
} rw_patch;

// It works on a copy of the piece, which must be linked.
rw_editor rw_begin_editing(const rw_volume *volume, const rw_piece *piece, rw_caution caution);

// These give false if that would not leave a manifold. No vertex within the rim may be locked.
bool rw_patch_to_collapse(const rw_piece *piece, rw_corner edge, rw_patch *patch);
bool rw_patch_to_move(const rw_piece *piece, uint32_t vertex, rw_patch *patch);
bool rw_patch_to_split_edge(const rw_piece *piece, rw_corner edge, rw_patch *patch);
void rw_patch_to_split_triangle(const rw_piece *piece, const rw_triangle *triangle,
                                rw_patch *patch);

// Of the new triangle on one edge of the rim. Its length is twice the area.
static inline rw_vector rw_fan_normal(const rw_patch *patch, uint32_t edge, rw_vector centre) {
    return rw_cross(rw_subtract(patch->places[edge], centre),
                    rw_subtract(patch->places[edge + 1], centre));
}

// The square of that triangle's longest side.
static inline double rw_fan_side(const rw_patch *patch, uint32_t edge, rw_vector centre) {
    double first = rw_square(rw_subtract(patch->places[edge], centre));
    double second = rw_square(rw_subtract(patch->places[edge + 1], centre));
    double third = rw_square(rw_subtract(patch->places[edge + 1], patch->places[edge]));
    return MAX(MAX(first, second), third);
}

// Whether a triangle with that normal and that side would last through rounding.
static inline bool rw_is_tall_enough(const rw_editor *editor, rw_vector normal, double side) {
    return rw_square(normal) > 16 * editor->margin * editor->margin * side;
}

// Whether it is within 60 degrees. A line goes into and out of a solid by turns. So if all the
// triangles in a box face along a line, they are a height field: it meets only one of them there.
static inline bool rw_faces_along(rw_vector normal, rw_vector direction) {
    double along = rw_dot(normal, direction);
    return along > 0 && 4 * along * along >= rw_square(normal) * rw_square(direction);
}

// Whether the fan stays in the piece and, as far as that is tested, crosses nothing.
bool rw_has_room(const rw_editor *editor, const rw_patch *patch, rw_vector centre);
// Gives the centre, which after a collapse has the quadrics and colours of both ends. Each new
// triangle has the stage and colour of the old one on its edge. The piece's arrays may move.
rw_vertex *rw_refill(rw_editor *editor, const rw_patch *patch, rw_vector centre);

#endif
