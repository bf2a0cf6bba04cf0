// Few edits would make triangles cross, and testing one costs more than making it. So a piece is
// first edited with no tests, and the result is searched. Where it crosses itself the vertices
// become suspects, and the work is done again. The last attempt tests every edit.
#include "mesh/refine.h"

#include "mesh/clash.h"
#include "mesh/shells.h"

enum {
    MOST_HOPEFUL_ATTEMPTS = 3,
    // Every edit is tested in a piece with fewer triangles than this for each clash in its parts,
    // or fewer vertices than this for each suspect.
    TANGLED = 400,
    FEWEST_PER_SUSPECT = 3
};

// Edits keep the piece's border, which fixes how often a line goes in more than it comes out.
static bool is_height_field(const rw_editor *editor) {
    const rw_piece *piece = &editor->piece;
    rw_vector sum = {0};
    RW_EACH_TRIANGLE (triangle, piece) {
        sum = rw_add(sum, rw_normal_of(piece, triangle));
    }
    RW_EACH_TRIANGLE (triangle, piece) {
        if (!rw_faces_along(rw_normal_of(piece, triangle), sum)) {
            return false;
        }
    }
    return true;
}

static void accuse(rw_piece *original, const rw_bvh *bvh, rw_box first, rw_box second) {
    const rw_box both = {{MAX(first.low.x, second.low.x), MAX(first.low.y, second.low.y),
                          MAX(first.low.z, second.low.z)},
                         {MIN(first.high.x, second.high.x), MIN(first.high.y, second.high.y),
                          MIN(first.high.z, second.high.z)}};
    rw_bvh_walk walk = rw_walk_bvh(bvh, rw_grow_box(both, 1));
    for (uint32_t near = 0; rw_next_in_bvh(&walk, &near);) {
        for (uint32_t i = 0; i < 3; i++) {
            rw_vertex_of(original, &original->triangles[near], i)->is_suspect = true;
        }
    }
}

// Whether, seen along its mean normal, a fan goes once round its centre and never turns back. Then
// no two of its triangles can cross.
static bool is_flat_fan(const rw_editor *editor, const rw_patch *patch, rw_vector centre) {
    rw_vector normals[RW_LONGEST_RIM];
    rw_vector sum = {0};
    for (uint32_t i = 0; i < patch->count; i++) {
        normals[i] = rw_fan_normal(patch, i, centre);
        sum = rw_add(sum, normals[i]);
    }
    // Each time round, the rim comes once to the front of a plane through the centre.
    const rw_vector front = rw_subtract(patch->places[0], centre);
    const rw_vector across = rw_cross(sum, rw_cross(front, sum));
    uint32_t rounds = 0;
    bool was_in_front = true;
    for (uint32_t i = 0; i < patch->count; i++) {
        if (!rw_faces_along(normals[i], sum) ||
            !rw_is_tall_enough(editor, normals[i], rw_fan_side(patch, i, centre))) {
            return false;
        }
        bool is_in_front = rw_dot(rw_subtract(patch->places[i + 1], centre), across) > 0;
        rounds += is_in_front && !was_in_front;
        was_in_front = is_in_front;
    }
    return rounds == 1;
}

static bool *find_flat_stars(const rw_editor *editor) {
    const rw_piece *piece = &editor->piece;
    bool *are_flat = g_new0(bool, piece->vertex_count);
    RW_EACH_TRIANGLE (triangle, piece) {
        for (uint32_t i = 0; triangle->is_changed && i < 3; i++) {
            are_flat[triangle->vertices[i]] = true;
        }
    }
    for (uint32_t i = 0; i < piece->vertex_count; i++) {
        rw_patch star;
        are_flat[i] = are_flat[i] && !piece->vertices[i].is_locked &&
                      rw_patch_to_move(piece, i, &star) &&
                      is_flat_fan(editor, &star, piece->vertices[i].place);
    }
    return are_flat;
}

static bool share_flat_star(const rw_triangle *a, const rw_triangle *b, const bool *are_flat) {
    bool do_share = false;
    for (uint32_t i = 0; i < 3; i++) {
        uint32_t vertex = a->vertices[i];
        do_share |= are_flat[vertex] & ((vertex == b->vertices[0]) | (vertex == b->vertices[1]) |
                                        (vertex == b->vertices[2]));
    }
    return do_share;
}

// Most triangles are gone by now, and would only thin out the hierarchy. The copy has the piece's
// own vertices, and cannot be walked.
static rw_piece pack_triangles(const rw_piece *piece) {
    rw_piece packed = {.vertices = piece->vertices,
                       .triangles =
                           g_new(rw_triangle, piece->triangle_count - piece->removed_count + 1)};
    RW_EACH_TRIANGLE (triangle, piece) {
        packed.triangles[packed.triangle_count++] = *triangle;
    }
    return packed;
}

// Returns how many there are.
static uint32_t find_clashes(const rw_editor *editor, rw_piece *original) {
    const rw_piece packed = pack_triangles(&editor->piece);
    const rw_piece *piece = &packed;
    rw_bvh bvh = rw_build_bvh(piece, piece->triangle_count);
    rw_bvh originals = {0};
    g_autofree bool *are_flat = find_flat_stars(editor);
    uint32_t count = 0;
    RW_EACH_TRIANGLE (triangle, piece) {
        if (!triangle->is_changed) {
            continue;
        }
        const rw_facet own = rw_facet_of(piece, triangle);
        const rw_box box = rw_grow_box(rw_box_of(piece, triangle), editor->margin);
        rw_bvh_walk walk = rw_walk_bvh(&bvh, box);
        for (uint32_t near = 0; rw_next_in_bvh(&walk, &near);) {
            const rw_triangle *other = &piece->triangles[near];
            if ((other->is_changed && other >= triangle) ||
                share_flat_star(triangle, other, are_flat)) {
                continue;
            }
            const rw_facet facet = rw_facet_of(piece, other);
            if (rw_do_clash(&own, &facet, editor->margin)) {
                originals = count++ ? originals : rw_build_bvh(original, original->triangle_count);
                accuse(original, &originals, box, rw_box_of(piece, other));
            }
        }
    }
    rw_free_bvh(&originals);
    rw_free_bvh(&bvh);
    g_free(packed.triangles);
    return count;
}

static uint32_t count_suspects(const rw_piece *piece) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < piece->vertex_count; i++) {
        count += piece->vertices[i].is_suspect;
    }
    return count;
}

static rw_caution caution_for(const rw_piece *piece, uint32_t attempt) {
    if (!attempt) {
        return piece->findings.clashes * TANGLED > piece->triangle_count ? RW_TEST_ALL
                                                                         : RW_TEST_NONE;
    }
    return attempt == MOST_HOPEFUL_ATTEMPTS ||
                   count_suspects(piece) * FEWEST_PER_SUSPECT > piece->vertex_count
               ? RW_TEST_ALL
               : RW_TEST_SUSPECTS;
}

void rw_refine(const rw_volume *volume, rw_piece *piece, rw_goal goal) {
    if (!piece->triangle_count) {
        return;
    }
    rw_link_piece(piece);
    rw_drop_specks(piece);
    for (uint32_t attempt = 0;; attempt++) {
        rw_editor editor = rw_begin_editing(volume, piece, caution_for(piece, attempt));
        rw_sharpen(&editor, goal.is_last);
        if (rw_has_colours(volume)) {
            rw_paint(&editor);
        }
        rw_settle(&editor);
        rw_simplify(&editor, goal);
        rw_free_bvh(&editor.bvh);
        bool is_safe = editor.caution == RW_TEST_ALL || !rw_solid_check(volume->solid, NULL) ||
                       is_height_field(&editor);
        uint32_t clashes = is_safe ? 0 : find_clashes(&editor, piece);
        if (!clashes) {
            rw_free_piece(piece);
            *piece = editor.piece;
            rw_compact_piece(piece);
            return;
        }
        piece->findings.clashes += clashes;
        rw_free_piece(&editor.piece);
    }
}
