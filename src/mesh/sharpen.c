// Marching cubes bevels the edges of a solid. A triangle of such a bevel is blunt: its vertices lie
// on different faces. It is mended by an edit whose centre is where those faces meet.
#include "mesh/crease.h"
#include "mesh/refine.h"

enum {
    MOST_ROUNDS = 16,
    MOST_TRIES = 6,
    LONGEST_WAIT = 2 // in pieces, for a triangle that is not on a border
};

#define SAME_FACE 0.044 // the squared difference of normals that are 12 degrees apart
// In cells.
#define NEAR 1.2
#define FAR 3.0
#define FLATNESS 0.05
#define LOWEST_STEP 0.02

typedef struct {
    rw_editor *editor;
    rw_corner first; // of the triangle
    const rw_vertex *vertices[3];
    double tolerance;
    bool has_crease;
} blunt_triangle;

static double difference(rw_direction a, rw_direction b) {
    return rw_square(rw_subtract(rw_widen(a), rw_widen(b)));
}

// Beside a sharp edge, the normals of one curved face may differ by more.
static double tolerance_of(const rw_vertex *const *vertices) {
    double widest = 0;
    for (uint32_t pair = 0; pair < 3; pair++) {
        const rw_vertex *a = vertices[pair];
        const rw_vertex *b = vertices[(pair + 1) % 3];
        for (uint32_t i = 0; i < a->face_count; i++) {
            for (uint32_t j = 0; j < b->face_count; j++) {
                double own = difference(a->faces[i].normal, b->faces[j].normal);
                widest = MAX(widest, own);
            }
        }
    }
    return MAX(SAME_FACE, widest / 9);
}

// A vertex with no normal goes with any.
static bool has_face(const rw_vertex *vertex, rw_direction normal, double tolerance) {
    for (uint32_t i = 0; i < vertex->face_count; i++) {
        if (difference(vertex->faces[i].normal, normal) < tolerance) {
            return true;
        }
    }
    return !vertex->face_count;
}

// A bit for each face of the first that the others have too.
static uint32_t common_faces(const rw_vertex *a, const rw_vertex *b, const rw_vertex *c,
                             double tolerance) {
    uint32_t common = 0;
    for (uint32_t i = 0; i < a->face_count; i++) {
        common |= (uint32_t)(has_face(b, a->faces[i].normal, tolerance) &&
                             has_face(c, a->faces[i].normal, tolerance))
                  << i;
    }
    return common;
}

static bool is_blunt(const blunt_triangle *own) {
    bool has_normals = false;
    for (uint32_t i = 0; i < 3; i++) {
        if (common_faces(own->vertices[i], own->vertices[(i + 1) % 3], own->vertices[(i + 2) % 3],
                         own->tolerance)) {
            return false;
        }
        has_normals |= own->vertices[i]->face_count;
    }
    return has_normals;
}

// A new triangle that lies on a face must look the same way.
static bool is_well_turned(const rw_editor *editor, const rw_patch *patch, uint32_t edge,
                           const rw_vertex *centre) {
    const rw_piece *piece = &editor->piece;
    rw_vector normal = rw_fan_normal(patch, edge, centre->place);
    if (!rw_is_tall_enough(editor, normal, rw_fan_side(patch, edge, centre->place))) {
        return false;
    }
    normal = rw_normalize(normal);
    const rw_triangle *old = rw_triangle_at(piece, patch->edges[edge]);
    if (old->stage == RW_SETTLED) {
        return rw_dot(normal, rw_normalize(rw_normal_of(piece, old))) > 0.8;
    }
    const rw_vertex *vertices[] = {centre, &piece->vertices[patch->rim[edge]],
                                   &piece->vertices[patch->rim[edge + 1]]};
    uint32_t common = common_faces(centre, vertices[1], vertices[2], tolerance_of(vertices));
    for (uint32_t i = 0; i < centre->face_count; i++) {
        bool is_shared = common >> i & 1;
        if ((is_shared || !common) &&
            rw_dot(normal, rw_widen(centre->faces[i].normal)) > (is_shared ? 0.8 : 0)) {
            return true;
        }
    }
    return false;
}

static bool is_well_shaped(const rw_editor *editor, const rw_patch *patch,
                           const rw_vertex *centre) {
    for (uint32_t i = 0; i < patch->count; i++) {
        if (!is_well_turned(editor, patch, i, centre)) {
            return false;
        }
    }
    return true;
}

static rw_vertex vertex_on(const rw_crease *crease, rw_vector place) {
    rw_vertex vertex = {.place = place, .face_count = (uint8_t)crease->count};
    for (uint32_t i = 0; i < crease->count; i++) {
        vertex.faces[i] = (rw_face){rw_narrow(crease->planes[i].normal),
                                    (float)rw_height_above(crease->planes[i], place)};
    }
    return vertex;
}

static void refill(rw_editor *editor, const rw_patch *patch, const rw_vertex *centre) {
    rw_vertex *vertex = rw_refill(editor, patch, centre->place);
    vertex->face_count = centre->face_count;
    for (uint32_t i = 0; i < centre->face_count; i++) {
        vertex->faces[i] = centre->faces[i];
    }
    rw_corner corner = vertex->corner;
    for (uint32_t i = 0; i < patch->count; i++, corner = rw_turn_at(&editor->piece, corner)) {
        rw_triangle *triangle = rw_triangle_at(&editor->piece, corner);
        triangle->stage = triangle->stage == RW_SETTLED ? RW_SETTLED : RW_FRESH;
    }
}

// Where two parts of the solid touch, each keeps a little way back.
static bool try_patch(const blunt_triangle *own, const rw_patch *patch, const rw_crease *crease) {
    rw_editor *editor = own->editor;
    rw_vertex centre = vertex_on(crease, crease->place);
    if (!is_well_shaped(editor, patch, &centre)) {
        return false;
    }
    if (!rw_has_room(editor, patch, centre.place)) {
        rw_vector back = rw_subtract(
            rw_middle_of(&editor->piece, rw_triangle_at(&editor->piece, own->first)), centre.place);
        centre = vertex_on(
            crease, rw_add(centre.place, rw_scale(rw_normalize(back), editor->volume->inset)));
        if (rw_beyond(editor->inside, crease->place) >= 0 ||
            !is_well_shaped(editor, patch, &centre) || !rw_has_room(editor, patch, centre.place)) {
            return false;
        }
    }
    refill(editor, patch, &centre);
    return true;
}

// False if there are too many, or if one vertex has them all.
static bool gather_faces(const blunt_triangle *own, rw_crease *corner) {
    uint32_t most = 0;
    for (uint32_t i = 0; i < 3; i++) {
        const rw_vertex *vertex = own->vertices[i];
        most = MAX(most, vertex->face_count);
        for (uint32_t face = 0; face < vertex->face_count; face++) {
            bool is_known = false;
            for (uint32_t j = 0; j < corner->count; j++) {
                is_known |= difference(rw_narrow(corner->planes[j].normal),
                                       vertex->faces[face].normal) < own->tolerance;
            }
            if (!is_known && corner->count == RW_MOST_FACES) {
                return false;
            }
            if (!is_known) {
                corner->planes[corner->count++] = rw_plane_of(vertex, face);
            }
        }
    }
    return corner->count > MAX(most, 2);
}

static bool try_corner(blunt_triangle *own, double nearest, double furthest) {
    const rw_piece *piece = &own->editor->piece;
    const rw_triangle *triangle = rw_triangle_at(piece, own->first);
    rw_vector middle = rw_middle_of(piece, triangle);
    rw_crease corner = {.place = middle};
    if (!gather_faces(own, &corner) || !rw_meet_planes(&corner, furthest) ||
        rw_distance(corner.place, middle) < nearest ||
        !rw_confirm_crease(own->editor->volume, &corner)) {
        return false;
    }
    own->has_crease = true;
    rw_patch patch;
    for (uint32_t i = 0; i < 3; i++) {
        if (rw_patch_to_collapse(piece, own->first + i, &patch) &&
            try_patch(own, &patch, &corner)) {
            return true;
        }
    }
    for (uint32_t i = 0; i < 3; i++) {
        if (rw_patch_to_move(piece, triangle->vertices[i], &patch) &&
            try_patch(own, &patch, &corner)) {
            return true;
        }
    }
    rw_patch_to_split_triangle(piece, triangle, &patch);
    return try_patch(own, &patch, &corner);
}

// A collapse leaves fewer triangles, but only a split spares the other creases of its ends.
static bool try_faces(blunt_triangle *own, uint32_t edge, rw_plane first, rw_plane second) {
    const rw_vertex *start = own->vertices[edge];
    const rw_vertex *end = own->vertices[(edge + 1) % 3];
    rw_crease crease = {rw_between(start->place, end->place, 0.5), {first, second}, 2};
    double heights[] = {rw_height_above(first, end->place), rw_height_above(second, start->place)};
    bool is_step =
        heights[0] * heights[1] < 0 && MIN(fabs(heights[0]), fabs(heights[1])) > LOWEST_STEP;
    if (is_step || !rw_meet_planes(&crease, FAR) ||
        !rw_confirm_crease(own->editor->volume, &crease)) {
        return false;
    }
    own->has_crease = true;
    const rw_piece *piece = &own->editor->piece;
    rw_patch patch;
    rw_corner corners[] = {own->first + edge, rw_next_corner(own->first + edge)};
    bool is_made = (start->face_count + end->face_count == 2 &&
                    rw_patch_to_collapse(piece, own->first + edge, &patch) &&
                    try_patch(own, &patch, &crease)) ||
                   (rw_patch_to_split_edge(piece, own->first + edge, &patch) &&
                    try_patch(own, &patch, &crease));
    for (uint32_t i = 0; i < 2 && !is_made; i++) {
        is_made = rw_vertex_at(piece, corners[i])->face_count == 1 &&
                  rw_patch_to_move(piece, rw_index_at(piece, corners[i]), &patch) &&
                  try_patch(own, &patch, &crease);
    }
    return is_made;
}

static bool try_edges(blunt_triangle *own) {
    for (uint32_t edge = 0; edge < 3; edge++) {
        const rw_vertex *start = own->vertices[edge];
        const rw_vertex *end = own->vertices[(edge + 1) % 3];
        uint32_t pairs =
            common_faces(start, end, end, own->tolerance) ? 0 : start->face_count * end->face_count;
        for (uint32_t pair = 0; pair < pairs; pair++) {
            if (try_faces(own, edge, rw_plane_of(start, pair / end->face_count),
                          rw_plane_of(end, pair % end->face_count))) {
                return true;
            }
        }
    }
    return false;
}

static bool lies_on_a_face(const rw_vertex *vertex, rw_vector point) {
    bool does = false;
    for (uint32_t i = 0; i < vertex->face_count; i++) {
        does |= fabs(rw_height_above(rw_plane_of(vertex, i), point)) < FLATNESS;
    }
    return does;
}

// Merges the end of an edge into its start, if no shape is lost by that.
static bool try_absorbing(const blunt_triangle *own, rw_corner edge) {
    const rw_piece *piece = &own->editor->piece;
    const rw_vertex kept = *rw_vertex_at(piece, edge);
    const rw_vertex *gone = rw_vertex_at(piece, rw_next_corner(edge));
    rw_patch patch;
    bool can = !gone->is_locked && lies_on_a_face(&kept, gone->place) &&
               rw_distance(kept.place, gone->place) < FAR &&
               common_faces(gone, &kept, &kept, own->tolerance) == (1U << gone->face_count) - 1 &&
               rw_patch_to_collapse(piece, edge, &patch) &&
               is_well_shaped(own->editor, &patch, &kept) &&
               rw_has_room(own->editor, &patch, kept.place);
    if (can) {
        refill(own->editor, &patch, &kept);
    }
    return can;
}

// The triangle also goes if one of its vertices absorbs another. Failing that they absorb a
// neighbour, which leaves more room for the next try.
static bool try_dissolving(const blunt_triangle *own) {
    const rw_piece *piece = &own->editor->piece;
    for (rw_corner edge = own->first; edge < own->first + 3; edge++) {
        if (try_absorbing(own, edge) || try_absorbing(own, rw_twin(piece, edge))) {
            return true;
        }
    }
    if (rw_triangle_at(piece, own->first)->tries++ >= MOST_TRIES) {
        return false;
    }
    for (rw_corner first = own->first; first < own->first + 3; first++) {
        for (rw_corner edge = rw_turn_at(piece, first); edge != first;
             edge = rw_turn_at(piece, edge)) {
            if (try_absorbing(own, edge)) {
                return true;
            }
        }
    }
    return false;
}

static bool is_on_border(const rw_piece *piece, const rw_triangle *triangle) {
    return rw_vertex_of(piece, triangle, 0)->is_locked ||
           rw_vertex_of(piece, triangle, 1)->is_locked ||
           rw_vertex_of(piece, triangle, 2)->is_locked;
}

// Returns whether it made an edit.
static bool examine(rw_editor *editor, uint32_t number) {
    rw_triangle *triangle = &editor->piece.triangles[number];
    blunt_triangle own = {.editor = editor, .first = 4 * number};
    for (uint32_t i = 0; i < 3; i++) {
        own.vertices[i] = rw_vertex_of(&editor->piece, triangle, i);
        own.has_crease |= own.vertices[i]->face_count > 2;
    }
    own.tolerance = tolerance_of(own.vertices);
    if (!is_blunt(&own)) {
        triangle->stage = RW_SMOOTH;
        return false;
    }
    bool is_locked = is_on_border(&editor->piece, triangle);
    if (!is_locked && (try_corner(&own, 0, NEAR) || try_edges(&own) ||
                       try_corner(&own, NEAR, FAR) || (own.has_crease && try_dissolving(&own)))) {
        return true;
    }
    triangle->stage = is_locked || own.has_crease ? RW_WAITING : RW_ROUND;
    return false;
}

// What looks round may be part of a corner that a neighbour has yet to make.
static void choose_who_waits(rw_piece *piece, bool is_last) {
    RW_EACH_TRIANGLE (triangle, piece) {
        if (triangle->stage <= RW_WAITING) {
            triangle->waits = (uint8_t)(triangle->waits + !is_on_border(piece, triangle));
            triangle->stage = is_last || triangle->waits > LONGEST_WAIT ? RW_ROUND : RW_WAITING;
        }
    }
    rw_pin_vertices(piece);
    RW_EACH_TRIANGLE (triangle, piece) {
        if (triangle->stage == RW_ROUND && rw_is_at_pin(piece, triangle)) {
            triangle->stage = RW_WAITING;
        }
    }
}

void rw_sharpen(rw_editor *editor, bool is_last) {
    rw_piece *piece = &editor->piece;
    RW_EACH_TRIANGLE (triangle, piece) {
        triangle->stage = triangle->stage == RW_WAITING ? RW_FRESH : triangle->stage;
    }
    bool has_changed = true;
    for (uint32_t round = 0; round < MOST_ROUNDS && has_changed; round++) {
        has_changed = false;
        for (uint32_t i = 0, count = piece->triangle_count; i < count; i++) {
            has_changed |= piece->triangles[i].stage == RW_FRESH && examine(editor, i);
        }
    }
    choose_who_waits(piece, is_last);
}
