// A triangle's plane goes into the quadrics of its vertices, which share one whole weight. When
// they have been merged into one, its error is at least the square of its distance from that plane.
#include "mesh/crease.h"
#include "mesh/refine.h"

#define FULL_AREA 0.15 // in square cells; a smaller triangle says less about the surface
#define BORDER_WEIGHT 0.25
#define WIDEST_TILT 0.7 // as a cosine

// Adds the vertex's face that is nearest to a direction. Returns the cosine between them.
static double add_face(const rw_vertex *vertex, rw_vector direction, rw_vector *normals,
                       double *gaps) {
    double best = -1;
    const rw_face *nearest = NULL;
    for (const rw_face *face = vertex->faces; face < vertex->faces + vertex->face_count; face++) {
        double cosine = rw_dot(rw_widen(face->normal), direction);
        nearest = cosine > best ? face : nearest;
        best = MAX(cosine, best);
    }
    if (nearest) {
        *normals = rw_add(*normals, rw_widen(nearest->normal));
        *gaps += nearest->gap;
    }
    return best;
}

// The field's normals are more exact than a small triangle's own. With them a flat face is one
// plane, and a cylinder costs nothing along its axis.
static rw_plane plane_of(const rw_piece *piece, const rw_triangle *triangle, rw_vector own) {
    rw_vector normals = {0};
    double gaps = 0;
    bool do_agree = triangle->stage == RW_SMOOTH;
    for (uint32_t i = 0; i < 3; i++) {
        do_agree &= add_face(rw_vertex_of(piece, triangle, i), own, &normals, &gaps) > WIDEST_TILT;
    }
    rw_vector normal = do_agree ? rw_normalize(normals) : own;
    return (rw_plane){normal, rw_dot(normal, rw_middle_of(piece, triangle)) - do_agree * gaps / 3};
}

// A border of colours is held by a plane that stands upright on it.
static void hold_border(rw_piece *piece, rw_corner edge, rw_vector normal) {
    rw_corner twin = rw_twin(piece, edge);
    if (twin == RW_NO_CORNER || rw_triangle_at(piece, twin)->stage != RW_SETTLED ||
        rw_colour_difference(rw_triangle_at(piece, edge)->colour,
                             rw_triangle_at(piece, twin)->colour) <= RW_COLOUR_JUMP) {
        return;
    }
    rw_vertex *start = rw_vertex_at(piece, edge);
    rw_vertex *end = rw_vertex_at(piece, twin);
    rw_vector along = rw_subtract(end->place, start->place);
    const rw_quadric wall = rw_plane_quadric(rw_normalize(rw_cross(along, normal)), start->place,
                                             BORDER_WEIGHT * MIN(rw_square(along), 1));
    rw_add_quadric(&start->quadric, &wall);
    rw_add_quadric(&end->quadric, &wall);
}

void rw_settle(rw_editor *editor) {
    rw_piece *piece = &editor->piece;
    bool has_colours = rw_has_colours(editor->volume);
    RW_EACH_TRIANGLE (triangle, piece) {
        if (triangle->stage != RW_ROUND && triangle->stage != RW_SMOOTH) {
            continue;
        }
        rw_vector normal = rw_normal_of(piece, triangle);
        double area = rw_length(normal) / 2;
        rw_plane plane = plane_of(piece, triangle, rw_scale(normal, 0.5 / area));
        const rw_quadric share = rw_plane_quadric(
            plane.normal, rw_scale(plane.normal, plane.offset), MIN(area / FULL_AREA, 1) / 3);
        for (uint32_t i = 0; i < 3; i++) {
            rw_add_quadric(&rw_vertex_of(piece, triangle, i)->quadric, &share);
            if (has_colours) {
                rw_add_to_palette(&rw_vertex_of(piece, triangle, i)->palette, triangle->colour);
                hold_border(piece, rw_first_corner(piece, triangle) + i, plane.normal);
            }
        }
        triangle->stage = RW_SETTLED;
    }
    rw_pin_vertices(piece);
}
