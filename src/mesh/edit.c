#include "mesh/edit.h"

#include "mesh/clash.h"

static void make_room(rw_editor *editor, const rw_piece *piece) {
    editor->room = piece->vertex_count / 16 + 64;
    editor->piece = rw_copy_piece(piece, editor->room);
    rw_free_bvh(&editor->bvh);
    if (editor->caution != RW_TEST_NONE) {
        editor->bvh = rw_build_bvh(&editor->piece, piece->triangle_count + 2 * editor->room);
    }
}

rw_editor rw_begin_editing(const rw_volume *volume, const rw_piece *piece, rw_caution caution) {
    double margin = volume->inset / 16;
    rw_editor editor = {.volume = volume,
                        .caution = caution,
                        .margin = margin,
                        .inside = rw_grow_box(piece->box, -margin)};
    make_room(&editor, piece);
    return editor;
}

static void add_edge(const rw_piece *piece, rw_patch *patch, rw_corner edge) {
    patch->edges[patch->count] = edge;
    patch->rim[patch->count] = rw_index_at(piece, edge);
    patch->places[patch->count++] = rw_vertex_at(piece, edge)->place;
}

static void close_rim(rw_patch *patch) {
    patch->rim[patch->count] = patch->rim[0];
    patch->places[patch->count] = patch->places[0];
}

// Goes round the start of an edge, from one of the edge's triangles to the other.
static bool add_half(const rw_piece *piece, rw_patch *patch, rw_corner edge) {
    rw_corner last = rw_next_corner(rw_twin(piece, edge));
    for (rw_corner corner = rw_turn_at(piece, edge); corner != last;
         corner = rw_turn_at(piece, corner)) {
        if (patch->count == RW_LONGEST_RIM) {
            return false;
        }
        add_edge(piece, patch, rw_next_corner(corner));
    }
    return true;
}

// The rim must not touch itself, which is known as the link condition.
bool rw_patch_to_collapse(const rw_piece *piece, rw_corner edge, rw_patch *patch) {
    patch->count = 0;
    patch->collapsed = edge;
    patch->ends[0] = rw_index_at(piece, edge);
    patch->ends[1] = rw_index_at(piece, rw_next_corner(edge));
    bool is_simple = add_half(piece, patch, edge);
    patch->first_part = patch->count;
    is_simple = is_simple && add_half(piece, patch, rw_twin(piece, edge)) && patch->count > 2;
    for (uint32_t i = 1; i < patch->first_part; i++) {
        for (uint32_t j = patch->first_part + 1; j < patch->count; j++) {
            is_simple &= patch->rim[i] != patch->rim[j];
        }
    }
    close_rim(patch);
    return is_simple;
}

static void begin_patch(rw_patch *patch) {
    patch->count = 0;
    patch->collapsed = RW_NO_CORNER;
    patch->ends[0] = patch->ends[1] = RW_NO_VERTEX;
}

bool rw_patch_to_move(const rw_piece *piece, uint32_t vertex, rw_patch *patch) {
    begin_patch(patch);
    patch->ends[0] = patch->ends[1] = vertex;
    rw_corner corner = piece->vertices[vertex].corner;
    do {
        add_edge(piece, patch, rw_next_corner(corner));
        corner = rw_turn_at(piece, corner);
    } while (corner != piece->vertices[vertex].corner && patch->count < RW_LONGEST_RIM);
    close_rim(patch);
    return corner == piece->vertices[vertex].corner;
}

bool rw_patch_to_split_edge(const rw_piece *piece, rw_corner edge, rw_patch *patch) {
    const rw_corner sides[] = {edge, rw_twin(piece, edge)};
    if (sides[1] == RW_NO_CORNER) {
        return false;
    }
    begin_patch(patch);
    for (uint32_t i = 0; i < 2; i++) {
        add_edge(piece, patch, rw_next_corner(sides[i]));
        add_edge(piece, patch, rw_previous_corner(sides[i]));
    }
    close_rim(patch);
    return true;
}

void rw_patch_to_split_triangle(const rw_piece *piece, const rw_triangle *triangle,
                                rw_patch *patch) {
    begin_patch(patch);
    for (uint32_t i = 0; i < 3; i++) {
        add_edge(piece, patch, rw_first_corner(piece, triangle) + i);
    }
    close_rim(patch);
}

static bool is_in_patch(const rw_piece *piece, const rw_patch *patch, uint32_t triangle) {
    bool is_in = false;
    for (uint32_t i = 0; i < 3; i++) {
        uint32_t vertex = piece->triangles[triangle].vertices[i];
        is_in |= patch->ends[0] == RW_NO_VERTEX
                     ? triangle == patch->edges[i] / 4
                     : vertex == patch->ends[0] || vertex == patch->ends[1];
    }
    return is_in;
}

static bool are_near(const rw_box *a, const rw_box *b) {
    return a->low.x <= b->high.x && b->low.x <= a->high.x && a->low.y <= b->high.y &&
           b->low.y <= a->high.y && a->low.z <= b->high.z && b->low.z <= a->high.z;
}

// The old triangles and the fan then cover the same ground, which no other triangle lies over.
static bool is_in_height_field(const rw_editor *editor, const rw_patch *patch, rw_vector centre) {
    const rw_piece *piece = &editor->piece;
    rw_box box = {centre, centre};
    rw_vector up = {0};
    for (uint32_t i = 0; i < patch->count; i++) {
        box = rw_box_with(box, patch->places[i]);
        up = rw_add(up, rw_fan_normal(patch, i, centre));
    }
    for (uint32_t i = 0; i < patch->count; i++) {
        if (!rw_faces_along(rw_fan_normal(patch, i, centre), up)) {
            return false;
        }
    }
    for (uint32_t i = 0; i < 2 && patch->ends[i] != RW_NO_VERTEX; i++) {
        box = rw_box_with(box, piece->vertices[patch->ends[i]].place);
    }
    rw_bvh_walk walk = rw_walk_bvh(&editor->bvh, rw_grow_box(box, editor->margin));
    for (uint32_t near = 0; rw_next_in_bvh(&walk, &near);) {
        if (!rw_faces_along(rw_normal_of(piece, &piece->triangles[near]), up)) {
            return false;
        }
    }
    return true;
}

static bool would_clash(const rw_editor *editor, const rw_patch *patch, rw_vector centre) {
    const rw_piece *piece = &editor->piece;
    rw_facet fan[RW_LONGEST_RIM];
    rw_box boxes[RW_LONGEST_RIM];
    const rw_box point = {centre, centre};
    rw_box whole = point;
    for (uint32_t i = 0; i < patch->count; i++) {
        fan[i] = (rw_facet){{RW_NO_VERTEX, patch->rim[i], patch->rim[i + 1]},
                            {centre, patch->places[i], patch->places[i + 1]},
                            rw_fan_normal(patch, i, centre)};
        boxes[i] =
            rw_grow_box(rw_box_with(rw_box_with(point, patch->places[i]), patch->places[i + 1]),
                        editor->margin);
        whole = rw_box_with(whole, patch->places[i]);
        for (uint32_t j = 0; j < i; j++) {
            if (rw_do_clash(&fan[i], &fan[j], editor->margin)) {
                return true;
            }
        }
    }
    rw_bvh_walk walk = rw_walk_bvh(&editor->bvh, rw_grow_box(whole, editor->margin));
    for (uint32_t near = 0; rw_next_in_bvh(&walk, &near);) {
        if (is_in_patch(piece, patch, near)) {
            continue;
        }
        const rw_facet other = rw_facet_of(piece, &piece->triangles[near]);
        const rw_box box = rw_box_of(piece, &piece->triangles[near]);
        for (uint32_t i = 0; i < patch->count; i++) {
            if (are_near(&boxes[i], &box) && rw_do_clash(&fan[i], &other, editor->margin)) {
                return true;
            }
        }
    }
    return false;
}

static bool is_suspect(const rw_piece *piece, const rw_patch *patch) {
    if (patch->ends[0] != RW_NO_VERTEX) {
        return piece->vertices[patch->ends[0]].is_suspect ||
               piece->vertices[patch->ends[1]].is_suspect;
    }
    return piece->vertices[patch->rim[0]].is_suspect || piece->vertices[patch->rim[2]].is_suspect;
}

bool rw_has_room(const rw_editor *editor, const rw_patch *patch, rw_vector centre) {
    bool is_tested = editor->caution == RW_TEST_ALL ||
                     (editor->caution == RW_TEST_SUSPECTS && is_suspect(&editor->piece, patch));
    return rw_beyond(editor->inside, centre) < 0 &&
           (!is_tested || is_in_height_field(editor, patch, centre) ||
            !would_clash(editor, patch, centre));
}

static void remove_triangle(rw_editor *editor, rw_corner corner) {
    rw_triangle_at(&editor->piece, corner)->stage = RW_REMOVED;
    editor->piece.removed_count++;
    if (editor->caution != RW_TEST_NONE) {
        rw_update_bvh(&editor->bvh, &editor->piece, corner / 4);
    }
}

static void merge_ends(rw_editor *editor, const rw_patch *patch) {
    rw_vertex *kept = &editor->piece.vertices[patch->ends[0]];
    rw_vertex *gone = &editor->piece.vertices[patch->ends[1]];
    rw_add_quadric(&kept->quadric, &gone->quadric);
    rw_mix_palettes(&kept->palette, &gone->palette);
    kept->is_suspect |= gone->is_suspect;
    gone->is_gone = true;
    remove_triangle(editor, patch->collapsed);
    remove_triangle(editor, rw_twin(&editor->piece, patch->collapsed));
}

static uint32_t add_centre(rw_editor *editor, const rw_patch *patch) {
    if (!editor->room) {
        rw_piece old = editor->piece;
        make_room(editor, &old);
        rw_free_piece(&old);
    }
    editor->room--;
    rw_piece *piece = &editor->piece;
    piece->vertices[piece->vertex_count] =
        (rw_vertex){.is_unsure = true, .is_suspect = is_suspect(piece, patch)};
    return piece->vertex_count++;
}

// Gives each edge of the rim a triangle to itself.
static void share_out(rw_piece *piece, const rw_patch *patch, rw_corner *edges) {
    for (uint32_t i = 0; i < patch->count; i++) {
        edges[i] = patch->edges[i];
        if (i && patch->edges[i] / 4 == patch->edges[i - 1] / 4) {
            piece->triangles[piece->triangle_count] = *rw_triangle_at(piece, edges[i]);
            edges[i] = 4 * piece->triangle_count++ + edges[i] % 4;
            rw_pair_up(piece, edges[i], rw_twin(piece, edges[i]));
        }
    }
}

rw_vertex *rw_refill(rw_editor *editor, const rw_patch *patch, rw_vector centre) {
    if (patch->collapsed != RW_NO_CORNER) {
        merge_ends(editor, patch);
    }
    uint32_t number = patch->ends[0] == RW_NO_VERTEX ? add_centre(editor, patch) : patch->ends[0];
    rw_piece *piece = &editor->piece;
    rw_corner edges[RW_LONGEST_RIM];
    share_out(piece, patch, edges);
    rw_vertex *vertex = &piece->vertices[number];
    vertex->place = centre;
    for (uint32_t i = 0; i < patch->count; i++) {
        rw_triangle *triangle = rw_triangle_at(piece, edges[i]);
        vertex->corner = rw_previous_corner(edges[i]);
        triangle->vertices[vertex->corner % 4] = number;
        triangle->is_changed = true;
        rw_pair_up(piece, vertex->corner, rw_next_corner(edges[i ? i - 1 : patch->count - 1]));
        piece->vertices[patch->rim[i]].corner = edges[i];
        if (editor->caution != RW_TEST_NONE) {
            rw_update_bvh(&editor->bvh, piece, edges[i] / 4);
        }
    }
    return vertex;
}
