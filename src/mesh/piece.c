#include "mesh/piece.h"

#include <string.h>

typedef struct {
    rw_corner next; // at the same vertex
    uint32_t end;   // the vertex that its edge goes to
} listed_corner;

// Each vertex lists the edges from it that have no twin yet, so the lists stay short.
void rw_link_piece(rw_piece *piece) {
    g_autofree listed_corner *listed = g_new0(listed_corner, 4 * (size_t)piece->triangle_count);
    g_autofree rw_corner *firsts = g_new(rw_corner, piece->vertex_count);
    for (uint32_t i = 0; i < piece->vertex_count; i++) {
        firsts[i] = RW_NO_CORNER;
    }
    RW_EACH_CORNER (corner, piece) {
        uint32_t start = rw_index_at(piece, corner);
        uint32_t end = rw_index_at(piece, rw_next_corner(corner));
        rw_corner *link = &firsts[end];
        while (*link != RW_NO_CORNER && listed[*link].end != start) {
            link = &listed[*link].next;
        }
        rw_pair_up(piece, corner, *link);
        piece->vertices[start].corner = corner;
        if (*link == RW_NO_CORNER) {
            listed[corner] = (listed_corner){firsts[start], end};
            firsts[start] = corner;
        } else {
            *link = listed[*link].next;
        }
    }
    for (uint32_t i = 0; i < piece->vertex_count; i++) {
        piece->vertices[i].is_locked = firsts[i] != RW_NO_CORNER;
    }
}

static guint hash_key(gconstpointer vertex) {
    return (guint)(((const rw_vertex *)vertex)->key * 0x9E3779B97F4A7C15U >> 32);
}

static gboolean have_one_key(gconstpointer a, gconstpointer b) {
    return ((const rw_vertex *)a)->key == ((const rw_vertex *)b)->key;
}

static uint32_t add_vertex(rw_piece *whole, GHashTable *seam, const rw_vertex *vertex) {
    rw_vertex *same = vertex->is_locked ? g_hash_table_lookup(seam, vertex) : NULL;
    if (same) {
        rw_add_quadric(&same->quadric, &vertex->quadric);
        same->bulge += vertex->bulge;
        rw_mix_palettes(&same->palette, &vertex->palette);
        return (uint32_t)(same - whole->vertices);
    }
    whole->vertices[whole->vertex_count] = *vertex;
    whole->vertices[whole->vertex_count].is_suspect = false;
    if (vertex->is_locked) {
        g_hash_table_add(seam, &whole->vertices[whole->vertex_count]);
    }
    return whole->vertex_count++;
}

static void add_triangle(rw_piece *whole, rw_triangle triangle, const uint32_t *numbers) {
    for (uint32_t i = 0; i < 3; i++) {
        triangle.vertices[i] = numbers[triangle.vertices[i]];
    }
    triangle.is_changed = false;
    whole->triangles[whole->triangle_count++] = triangle;
}

static void add_findings(rw_findings *sum, rw_findings more) {
    sum->thin_place = sum->thin_places ? sum->thin_place : more.thin_place;
    sum->thin_places += more.thin_places;
    sum->specks += more.specks;
    sum->clashes += more.clashes;
    sum->is_cut |= more.is_cut;
}

rw_piece rw_join_pieces(rw_piece *parts, uint32_t count, rw_box box) {
    size_t vertices = 0;
    size_t triangles = 0;
    for (const rw_piece *part = parts; part < parts + count; part++) {
        vertices += part->vertex_count;
        triangles += part->triangle_count;
    }
    rw_piece whole = {.box = box,
                      .vertices = g_new(rw_vertex, vertices + 1),
                      .triangles = g_new(rw_triangle, triangles + 1)};
    g_autoptr(GHashTable) seam = g_hash_table_new(hash_key, have_one_key);
    for (rw_piece *part = parts; part < parts + count; part++) {
        g_autofree uint32_t *numbers = g_new(uint32_t, part->vertex_count + 1);
        for (uint32_t i = 0; i < part->vertex_count; i++) {
            numbers[i] = add_vertex(&whole, seam, &part->vertices[i]);
        }
        for (uint32_t i = 0; i < part->triangle_count; i++) {
            add_triangle(&whole, part->triangles[i], numbers);
        }
        add_findings(&whole.findings, part->findings);
        rw_free_piece(part);
    }
    return whole;
}

rw_piece rw_copy_piece(const rw_piece *piece, uint32_t room) {
    rw_piece copy = *piece;
    copy.vertices = memcpy(g_new(rw_vertex, piece->vertex_count + room), piece->vertices,
                           piece->vertex_count * sizeof(rw_vertex));
    copy.triangles = memcpy(g_new(rw_triangle, piece->triangle_count + 2 * room), piece->triangles,
                            piece->triangle_count * sizeof(rw_triangle));
    return copy;
}

void rw_pin_vertices(rw_piece *piece) {
    for (rw_vertex *vertex = piece->vertices; vertex < piece->vertices + piece->vertex_count;
         vertex++) {
        vertex->is_pinned = vertex->is_locked;
    }
    RW_EACH_TRIANGLE (triangle, piece) {
        for (uint32_t i = 0; triangle->stage == RW_WAITING && i < 3; i++) {
            rw_vertex_of(piece, triangle, i)->is_pinned = true;
        }
    }
}

void rw_compact_piece(rw_piece *piece) {
    g_autofree uint32_t *numbers = g_new(uint32_t, piece->vertex_count + 1);
    const rw_piece old = *piece;
    piece->vertex_count = piece->triangle_count = piece->removed_count = 0;
    for (uint32_t i = 0; i < old.vertex_count; i++) {
        numbers[i] = piece->vertex_count;
        if (!old.vertices[i].is_gone) {
            piece->vertices[piece->vertex_count++] = old.vertices[i];
        }
    }
    RW_EACH_TRIANGLE (triangle, &old) {
        add_triangle(piece, *triangle, numbers);
    }
    piece->vertices = g_renew(rw_vertex, piece->vertices, piece->vertex_count + 1);
    piece->triangles = g_renew(rw_triangle, piece->triangles, piece->triangle_count + 1);
}

void rw_free_piece(rw_piece *piece) {
    g_free(piece->vertices);
    g_free(piece->triangles);
    *piece = (rw_piece){0};
}
