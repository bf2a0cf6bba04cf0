// The part of the surface that lies in one box of the grid.
//
// Vertices on the box's faces are shared with the pieces around it, and are locked. All others stay
// strictly inside, so pieces can be worked on at the same time and never cross each other.
#ifndef RW_MESH_PIECE_H
#define RW_MESH_PIECE_H

#include "mesh/palette.h"
#include "mesh/quadric.h"
#include "mesh/volume.h"

enum {
    RW_MOST_FACES = 4 // that meet in a vertex, and are told apart
};

#define RW_NO_CORNER UINT32_MAX

// Four times a triangle's number, and 0 to 2. It also stands for the edge to the next corner.
typedef uint32_t rw_corner;

typedef struct rw_direction {
    float x, y, z;
} rw_direction;

// A plane that touches the surface at a vertex.
typedef struct rw_face {
    rw_direction normal;
    float gap; // how far above it the vertex lies
} rw_face;

typedef struct rw_vertex {
    rw_vector place;
    rw_corner corner; // one that it is at
    bool is_locked;
    bool is_pinned;  // a triangle at it is not settled, so its quadric is not complete
    bool is_gone;    // it was merged into another
    bool is_unsure;  // no collapse has been tried since its neighbours last changed
    bool is_suspect; // edits at it are tested for crossings
    bool is_border;  // it was put where the colour jumps
    uint8_t face_count;
    rw_palette palette;
    float bulge; // the volume that its triangles cut off a curved surface, until it makes up for it
    rw_quadric quadric;
    uint64_t key; // the edge of the grid that it started on
    // From the field's gradient: one, or more on a crease, or none where the field jumps.
    rw_face faces[RW_MOST_FACES];
} rw_vertex;

typedef enum __attribute__((packed)) rw_stage_of_triangle {
    RW_FRESH,
    RW_WAITING, // it lies across a crease or a border of colours, and cannot be mended in this
                // piece
    RW_ROUND,   // its vertices have different normals, but there is no crease between them
    RW_SMOOTH,  // they have one in common
    RW_SETTLED, // its plane is in their quadrics, and its colour in their palettes
    RW_REMOVED
} rw_stage_of_triangle;

typedef struct rw_triangle {
    uint32_t vertices[3];
    rw_corner twins[3]; // the same edges, the other way round
    rw_pixel colour;
    rw_stage_of_triangle stage;
    uint8_t waits; // how many pieces have failed to sharpen it
    uint8_t tries; // to make room for that
    bool is_changed;
} rw_triangle;

// What was noticed in making a piece.
typedef struct rw_findings {
    uint64_t specks, thin_places;
    rw_vector thin_place; // the first
    bool is_cut;
    uint64_t clashes; // that untested edits made
} rw_findings;

typedef struct rw_piece {
    rw_box box;
    rw_vertex *vertices;
    rw_triangle *triangles;
    uint32_t vertex_count, triangle_count;
    uint32_t removed_count; // of those triangles
    rw_findings findings;
} rw_piece;

// Finds the twins, the vertices' corners, and which are locked.
void rw_link_piece(rw_piece *piece);
// Frees the parts. The whole is not yet linked.
rw_piece rw_join_pieces(rw_piece *parts, uint32_t count, rw_box box);
// With room for so many more vertices, and twice as many triangles.
rw_piece rw_copy_piece(const rw_piece *piece, uint32_t room);
// Pins the vertices that are locked, or are at a triangle that waits.
void rw_pin_vertices(rw_piece *piece);
// Drops what was removed. The piece must be linked again before it is walked.
void rw_compact_piece(rw_piece *piece);
void rw_free_piece(rw_piece *piece);

static inline size_t rw_piece_bytes(const rw_piece *piece) {
    return piece->vertex_count * sizeof(rw_vertex) + piece->triangle_count * sizeof(rw_triangle);
}

static inline rw_corner rw_next_corner(rw_corner corner) {
    return corner % 4 == 2 ? corner - 2 : corner + 1;
}

static inline rw_corner rw_previous_corner(rw_corner corner) {
    return corner % 4 == 0 ? corner + 2 : corner - 1;
}

static inline rw_triangle *rw_triangle_at(const rw_piece *piece, rw_corner corner) {
    return &piece->triangles[corner / 4];
}

static inline uint32_t rw_index_at(const rw_piece *piece, rw_corner corner) {
    return rw_triangle_at(piece, corner)->vertices[corner % 4];
}

static inline rw_vertex *rw_vertex_at(const rw_piece *piece, rw_corner corner) {
    return &piece->vertices[rw_index_at(piece, corner)];
}

static inline rw_corner rw_twin(const rw_piece *piece, rw_corner corner) {
    return rw_triangle_at(piece, corner)->twins[corner % 4];
}

// The next corner at the same vertex, anticlockwise. The vertex must not be locked.
static inline rw_corner rw_turn_at(const rw_piece *piece, rw_corner corner) {
    return rw_twin(piece, rw_previous_corner(corner));
}

static inline void rw_pair_up(rw_piece *piece, rw_corner corner, rw_corner twin) {
    rw_triangle_at(piece, corner)->twins[corner % 4] = twin;
    if (twin != RW_NO_CORNER) {
        rw_triangle_at(piece, twin)->twins[twin % 4] = corner;
    }
}

static inline rw_corner rw_first_corner(const rw_piece *piece, const rw_triangle *triangle) {
    return 4 * (rw_corner)(triangle - piece->triangles);
}

static inline rw_vertex *rw_vertex_of(const rw_piece *piece, const rw_triangle *triangle,
                                      uint32_t corner) {
    return &piece->vertices[triangle->vertices[corner]];
}

static inline bool rw_is_at_pin(const rw_piece *piece, const rw_triangle *triangle) {
    return rw_vertex_of(piece, triangle, 0)->is_pinned ||
           rw_vertex_of(piece, triangle, 1)->is_pinned ||
           rw_vertex_of(piece, triangle, 2)->is_pinned;
}

static inline rw_vector rw_place_of(const rw_piece *piece, const rw_triangle *triangle,
                                    uint32_t corner) {
    return piece->vertices[triangle->vertices[corner]].place;
}

// Its length is twice the area.
static inline rw_vector rw_normal_of(const rw_piece *piece, const rw_triangle *triangle) {
    rw_vector first = rw_place_of(piece, triangle, 0);
    return rw_cross(rw_subtract(rw_place_of(piece, triangle, 1), first),
                    rw_subtract(rw_place_of(piece, triangle, 2), first));
}

static inline rw_vector rw_middle_of(const rw_piece *piece, const rw_triangle *triangle) {
    return rw_scale(rw_add(rw_add(rw_place_of(piece, triangle, 0), rw_place_of(piece, triangle, 1)),
                           rw_place_of(piece, triangle, 2)),
                    1.0 / 3);
}

static inline rw_box rw_box_of(const rw_piece *piece, const rw_triangle *triangle) {
    rw_box first = {rw_place_of(piece, triangle, 0), rw_place_of(piece, triangle, 0)};
    return rw_box_with(rw_box_with(first, rw_place_of(piece, triangle, 1)),
                       rw_place_of(piece, triangle, 2));
}

static inline rw_vector rw_widen(rw_direction direction) {
    return (rw_vector){direction.x, direction.y, direction.z};
}

static inline rw_direction rw_narrow(rw_vector vector) {
    return (rw_direction){(float)vector.x, (float)vector.y, (float)vector.z};
}

#define RW_EACH_TRIANGLE(name, piece)                                                              \
    for (rw_triangle *name = (piece)->triangles;                                                   \
         name < (piece)->triangles + (piece)->triangle_count; name++)                              \
        if (name->stage != RW_REMOVED)

#define RW_EACH_CORNER(name, piece)                                                                \
    for (rw_corner name = 0; name < 4 * (piece)->triangle_count; name += 1U + (name % 4 == 2))     \
        if (rw_triangle_at(piece, name)->stage != RW_REMOVED)

#endif
