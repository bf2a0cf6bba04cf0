// A triangle's plane goes into the quadrics of its vertices, which share one whole weight. When
// they have been merged into one, its error is at least the square of its distance from that plane.
#include "mesh/crease.h"
#include "mesh/refine.h"

#define FULL_AREA 0.15 // in square cells; a smaller triangle says less about the surface
#define SLIVER_AREA 0.02
#define BORDER_WEIGHT 0.25
// In cells.
#define LEAST_BULGE 0.004
#define HIGHEST_LIFT 0.15
#define WIDEST_TILT 0.7 // as a cosine

// The one that is nearest to a direction, or NULL if none is near.
static const rw_face *face_towards(const rw_vertex *vertex, rw_vector direction) {
    double best = WIDEST_TILT;
    const rw_face *nearest = NULL;
    for (const rw_face *face = vertex->faces; face < vertex->faces + vertex->face_count; face++) {
        double cosine = rw_dot(rw_widen(face->normal), direction);
        nearest = cosine > best ? face : nearest;
        best = MAX(cosine, best);
    }
    return nearest;
}

// A sliver's own normal can point anywhere.
static rw_vector facing_of(const rw_piece *piece, const rw_triangle *triangle, rw_vector own,
                           double area) {
    for (uint32_t i = 0; i < 3 && triangle->stage == RW_SMOOTH && area < SLIVER_AREA; i++) {
        if (rw_vertex_of(piece, triangle, i)->face_count == 1) {
            return rw_widen(rw_vertex_of(piece, triangle, i)->faces[0].normal);
        }
    }
    return own;
}

// The field's normals are more exact than a small triangle's own. With them a flat face is one
// plane, and a cylinder costs nothing along its axis. They also give the mean height of the surface
// above the triangle, since at the middle of an edge that is an eighth of its length times its
// bend.
static rw_plane plane_of(const rw_piece *piece, const rw_triangle *triangle, rw_vector own,
                         double *height) {
    const rw_face *faces[3];
    rw_vector middle = rw_middle_of(piece, triangle);
    for (uint32_t i = 0; i < 3; i++) {
        faces[i] = face_towards(rw_vertex_of(piece, triangle, i), own);
        if (!faces[i]) {
            return (rw_plane){own, rw_dot(own, middle)};
        }
    }
    rw_vector normals = {0};
    double gap = 0;
    for (uint32_t i = 0; i < 3; i++) {
        normals = rw_add(normals, rw_widen(faces[i]->normal));
        gap += faces[i]->gap / 3;
        *height += rw_dot(rw_widen(faces[i]->normal),
                          rw_subtract(rw_place_of(piece, triangle, i), middle)) /
                   8;
    }
    rw_vector normal = triangle->stage == RW_SMOOTH ? rw_normalize(normals) : own;
    *height = fabs(*height) > LEAST_BULGE ? *height : 0;
    return (rw_plane){normal, rw_dot(normal, middle) - gap + *height};
}

// Triangles whose vertices lie on a tube hold less than it does: 8 % less if it is three cells
// wide.
static void make_up_bulge(rw_editor *editor, uint32_t number) {
    rw_vertex *vertex = &editor->piece.vertices[number];
    rw_patch patch;
    if (vertex->face_count != 1 || !rw_patch_to_move(&editor->piece, number, &patch)) {
        return;
    }
    rw_vector facing = {0};
    for (uint32_t i = 0; i < patch.count; i++) {
        facing = rw_add(facing, rw_fan_normal(&patch, i, vertex->place));
    }
    rw_vector outward = rw_widen(vertex->faces[0].normal);
    double lift = 6 * vertex->bulge / rw_dot(facing, outward);
    rw_vector place = rw_add(vertex->place, rw_scale(outward, lift));
    bool is_fit = fabs(lift) < HIGHEST_LIFT;
    for (uint32_t i = 0; i < patch.count && is_fit; i++) {
        rw_vector normal = rw_fan_normal(&patch, i, place);
        is_fit = rw_dot(normal, outward) > 0 &&
                 rw_is_tall_enough(editor, normal, rw_fan_side(&patch, i, place));
    }
    if (is_fit && rw_has_room(editor, &patch, place)) {
        rw_refill(editor, &patch, place);
    }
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
        double height = 0;
        rw_plane plane =
            plane_of(piece, triangle,
                     facing_of(piece, triangle, rw_scale(normal, 0.5 / area), area), &height);
        const rw_quadric share = rw_plane_quadric(
            plane.normal, rw_scale(plane.normal, plane.offset), MIN(area / FULL_AREA, 1) / 3);
        for (uint32_t i = 0; i < 3; i++) {
            rw_add_quadric(&rw_vertex_of(piece, triangle, i)->quadric, &share);
            rw_vertex_of(piece, triangle, i)->bulge += (float)(area * height / 3);
            if (has_colours) {
                rw_add_to_palette(&rw_vertex_of(piece, triangle, i)->palette, triangle->colour);
                hold_border(piece, rw_first_corner(piece, triangle) + i, plane.normal);
            }
        }
        triangle->stage = RW_SETTLED;
    }
    rw_pin_vertices(piece);
    for (uint32_t i = 0; i < piece->vertex_count; i++) {
        if (piece->vertices[i].bulge != 0 && !piece->vertices[i].is_pinned &&
            !piece->vertices[i].is_gone) {
            make_up_bulge(editor, i);
            piece->vertices[i].bulge = 0;
        }
    }
}
