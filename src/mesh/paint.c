// An edge whose ends differ in colour is split where the colour jumps. Then each triangle has one
// colour, which is taken at its middle.
#include "mesh/refine.h"

enum {
    BISECTIONS = 8
};

#define NEAREST_SPLIT 0.02 // to an end, in cells

typedef struct {
    uint32_t ends[2];
    rw_vector places[2]; // on either side of the jump
    rw_pixel colours[2];
} border_edge;

static bool is_ready(const rw_triangle *triangle) {
    return triangle->stage == RW_ROUND || triangle->stage == RW_SMOOTH;
}

// Only those of triangles that are ready.
static rw_pixel *colour_vertices(const rw_editor *editor) {
    const rw_piece *piece = &editor->piece;
    rw_pixel *colours = g_new0(rw_pixel, piece->vertex_count);
    g_autoptr(GArray) places = g_array_new(FALSE, FALSE, sizeof(rw_vector));
    RW_EACH_CORNER (corner, piece) {
        colours[rw_index_at(piece, corner)].alpha |= is_ready(rw_triangle_at(piece, corner));
    }
    for (uint32_t i = 0; i < piece->vertex_count; i++) {
        g_array_append_vals(places, &piece->vertices[i].place, colours[i].alpha);
    }
    g_autofree rw_pixel *samples = g_new(rw_pixel, places->len + 1);
    rw_sample_colours(editor->volume, (const rw_vector *)places->data, samples, places->len);
    for (uint32_t i = 0, next = 0; i < piece->vertex_count; i++) {
        colours[i] = colours[i].alpha ? samples[next++] : colours[i];
    }
    return colours;
}

static bool may_jump(const rw_piece *piece, const rw_pixel *colours, rw_corner edge) {
    uint32_t start = rw_index_at(piece, edge);
    uint32_t end = rw_index_at(piece, rw_next_corner(edge));
    return is_ready(rw_triangle_at(piece, edge)) && !piece->vertices[start].is_border &&
           !piece->vertices[end].is_border &&
           rw_colour_difference(colours[start], colours[end]) > RW_COLOUR_JUMP;
}

static GArray *find_edges(rw_editor *editor) {
    rw_piece *piece = &editor->piece;
    g_autofree rw_pixel *colours = colour_vertices(editor);
    RW_EACH_CORNER (edge, piece) {
        if (may_jump(piece, colours, edge) && rw_is_at_pin(piece, rw_triangle_at(piece, edge))) {
            rw_triangle_at(piece, edge)->stage = RW_WAITING;
        }
    }
    GArray *edges = g_array_new(FALSE, FALSE, sizeof(border_edge));
    RW_EACH_CORNER (edge, piece) {
        rw_corner twin = rw_twin(piece, edge);
        if (may_jump(piece, colours, edge) &&
            (edge < twin || !is_ready(rw_triangle_at(piece, twin)))) {
            uint32_t start = rw_index_at(piece, edge);
            uint32_t end = rw_index_at(piece, twin);
            const border_edge found = {{start, end},
                                       {piece->vertices[start].place, piece->vertices[end].place},
                                       {colours[start], colours[end]}};
            g_array_append_val(edges, found);
        }
    }
    return edges;
}

static void bisect(const rw_volume *volume, border_edge *edges, uint32_t count) {
    g_autofree rw_vector *middles = g_new(rw_vector, count + 1);
    g_autofree rw_pixel *colours = g_new(rw_pixel, count + 1);
    for (uint32_t step = 0; step < BISECTIONS; step++) {
        for (uint32_t i = 0; i < count; i++) {
            middles[i] = rw_between(edges[i].places[0], edges[i].places[1], 0.5);
        }
        rw_sample_colours(volume, middles, colours, count);
        for (uint32_t i = 0; i < count; i++) {
            bool side = rw_colour_difference(colours[i], edges[i].colours[1]) <
                        rw_colour_difference(colours[i], edges[i].colours[0]);
            edges[i].places[side] = middles[i];
            edges[i].colours[side] = colours[i];
        }
    }
}

static void split(rw_editor *editor, const border_edge *edge) {
    const rw_piece *piece = &editor->piece;
    rw_vector place = rw_between(edge->places[0], edge->places[1], 0.5);
    rw_corner corner = piece->vertices[edge->ends[0]].corner;
    while (rw_index_at(piece, rw_next_corner(corner)) != edge->ends[1]) {
        corner = rw_turn_at(piece, corner);
    }
    rw_patch patch;
    bool can_split = rw_patch_to_split_edge(piece, corner, &patch);
    for (uint32_t i = 0; can_split && i < patch.count; i++) {
        can_split = rw_distance(patch.places[i], place) > NEAREST_SPLIT &&
                    rw_is_tall_enough(editor, rw_fan_normal(&patch, i, place),
                                      rw_fan_side(&patch, i, place));
    }
    if (can_split && rw_has_room(editor, &patch, place)) {
        rw_refill(editor, &patch, place)->is_border = true;
    }
}

static void colour_triangles(rw_editor *editor) {
    rw_piece *piece = &editor->piece;
    g_autofree rw_vector *middles = g_new(rw_vector, piece->triangle_count);
    g_autofree rw_pixel *colours = g_new(rw_pixel, piece->triangle_count);
    size_t count = 0;
    RW_EACH_TRIANGLE (triangle, piece) {
        if (is_ready(triangle)) {
            middles[count++] = rw_middle_of(piece, triangle);
        }
    }
    rw_sample_colours(editor->volume, middles, colours, count);
    const rw_pixel *next = colours;
    RW_EACH_TRIANGLE (triangle, piece) {
        if (is_ready(triangle)) {
            triangle->colour = *next++;
        }
    }
}

void rw_paint(rw_editor *editor) {
    g_autoptr(GArray) list = find_edges(editor);
    border_edge *edges = (border_edge *)list->data;
    bisect(editor->volume, edges, list->len);
    for (uint32_t i = 0; i < list->len; i++) {
        if (rw_colour_difference(edges[i].colours[0], edges[i].colours[1]) > RW_COLOUR_JUMP) {
            split(editor, &edges[i]);
        }
    }
    colour_triangles(editor);
}
