#include "mesh/formats/wedges.h"

#define SHARP_EDGE 0.82 // the cosine of 35 degrees

typedef struct {
    rw_direction normal;
    float area;
} side;

// Large faces count most, so that a flat one stays flat beside a fillet.
static rw_direction smooth_normal(const side *sides, const uint32_t *corners, uint32_t count,
                                  uint32_t own) {
    rw_vector sum = {0};
    for (uint32_t i = 0; i < count; i++) {
        rw_vector normal = rw_widen(sides[corners[i] / 3].normal);
        if (rw_dot(normal, rw_widen(sides[own / 3].normal)) > SHARP_EDGE) {
            sum = rw_add(sum, rw_scale(normal, sides[corners[i] / 3].area));
        }
    }
    return rw_narrow(rw_normalize(sum));
}

static bool are_alike(rw_wedge a, rw_wedge b) {
    return a.normal.x == b.normal.x && a.normal.y == b.normal.y && a.normal.z == b.normal.z &&
           !rw_colour_difference(a.colour, b.colour);
}

// Sorts the corners by their vertices, and gives where those of each vertex end.
static uint32_t *sort_corners(const rw_mesh_info *mesh, uint32_t *corners) {
    uint32_t *ends = g_new0(uint32_t, mesh->vertex_count + 1);
    for (size_t corner = 0; corner < 3 * mesh->triangle_count; corner++) {
        ends[mesh->triangles[corner] + 1]++;
    }
    for (size_t i = 1; i < mesh->vertex_count; i++) {
        ends[i] += ends[i - 1];
    }
    for (uint32_t corner = 0; corner < 3 * mesh->triangle_count; corner++) {
        corners[ends[mesh->triangles[corner]]++] = corner;
    }
    return ends;
}

rw_wedges rw_find_wedges(rw_arena *arena, const rw_mesh_info *mesh, bool has_normals) {
    g_autofree uint32_t *corners = g_new(uint32_t, 3 * mesh->triangle_count);
    g_autofree uint32_t *ends = sort_corners(mesh, corners);
    g_autofree side *sides = g_new(side, mesh->triangle_count);
    for (size_t i = 0; i < mesh->triangle_count; i++) {
        rw_vector normal = rw_triangle_normal(mesh, i);
        sides[i] = (side){rw_narrow(rw_normalize(normal)), (float)rw_length(normal)};
    }
    rw_wedges wedges = {rw_arena_adopt(arena, g_new(rw_wedge, 3 * mesh->triangle_count), g_free), 0,
                        RW_NEW_ARRAY(arena, uint32_t, 3 * mesh->triangle_count)};
    for (uint32_t vertex = 0, start = 0; vertex < mesh->vertex_count; start = ends[vertex++]) {
        for (uint32_t i = start, first = wedges.count; i < ends[vertex]; i++) {
            const rw_wedge own = {vertex,
                                  has_normals ? smooth_normal(sides, corners + start,
                                                              ends[vertex] - start, corners[i])
                                              : (rw_direction){0},
                                  mesh->colours ? mesh->colours[corners[i]] : (rw_pixel){0}};
            uint32_t same = first;
            wedges.items[wedges.count] = own;
            while (same < wedges.count && !are_alike(wedges.items[same], own)) {
                same++;
            }
            wedges.count += same == wedges.count;
            wedges.of_corners[corners[i]] = same;
        }
    }
    return wedges;
}
