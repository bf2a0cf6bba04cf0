#include "support/surface.h"

#include "raywalk/raywalk.h"

#include <stdlib.h>

rw_mesh *mesh_of(const char *text, rw_mesh_desc desc) {
    g_autoptr(rw_log) log = rw_log_create();
    rw_renderer_desc shader = text_shader(text, 1, 1);
    shader.device = RW_DEVICE_CPU;
    rw_mesh *mesh = rw_mesh_create(&shader, &desc, log);
    if (!mesh) {
        give_up("%s\n%s", text, first_error(log, text)->message);
    }
    return mesh;
}

static rw_vector vertex_of(const rw_mesh_info *mesh, size_t vertex) {
    return (rw_vector){mesh->positions[3 * vertex], mesh->positions[3 * vertex + 1],
                       mesh->positions[3 * vertex + 2]};
}

rw_vector corner_of(const rw_mesh_info *mesh, size_t corner) {
    return vertex_of(mesh, mesh->triangles[corner]);
}

// 0 where rounding leaves a doubt.
static int32_t side_of(rw_vector a, rw_vector b, rw_vector c, rw_vector point) {
    rw_vector u = rw_subtract(b, a);
    rw_vector v = rw_subtract(c, a);
    rw_vector w = rw_subtract(point, a);
    double volume = rw_dot(rw_cross(u, v), w);
    double doubt = 1e-14 * rw_length(u) * rw_length(v) * rw_length(w);
    return (volume > doubt) - (volume < -doubt);
}

static bool pierces(rw_vector from, rw_vector to, const rw_vector *triangle) {
    if (side_of(triangle[0], triangle[1], triangle[2], from) *
            side_of(triangle[0], triangle[1], triangle[2], to) >=
        0) {
        return false;
    }
    int32_t sum = 0;
    for (size_t i = 0; i < 3; i++) {
        sum += side_of(from, to, triangle[i], triangle[(i + 1) % 3]);
    }
    return abs(sum) >= 2;
}

bool do_triangles_cross(const rw_vector *a, const rw_vector *b) {
    for (size_t i = 0; i < 3; i++) {
        if (pierces(a[i], a[(i + 1) % 3], b) || pierces(b[i], b[(i + 1) % 3], a)) {
            return true;
        }
    }
    return false;
}

typedef struct {
    rw_vector corners[3], low, high;
} boxed_triangle;

static int compare_lows(const void *a, const void *b) {
    double difference = ((const boxed_triangle *)a)->low.x - ((const boxed_triangle *)b)->low.x;
    return (difference > 0) - (difference < 0);
}

static void assert_no_crossing(const rw_mesh_info *mesh, const char *what) {
    g_autofree boxed_triangle *all = g_new(boxed_triangle, mesh->triangle_count);
    for (size_t i = 0; i < mesh->triangle_count; i++) {
        rw_vector a = corner_of(mesh, 3 * i);
        rw_vector b = corner_of(mesh, 3 * i + 1);
        rw_vector c = corner_of(mesh, 3 * i + 2);
        all[i] = (boxed_triangle){
            {a, b, c},
            {fmin(fmin(a.x, b.x), c.x), fmin(fmin(a.y, b.y), c.y), fmin(fmin(a.z, b.z), c.z)},
            {fmax(fmax(a.x, b.x), c.x), fmax(fmax(a.y, b.y), c.y), fmax(fmax(a.z, b.z), c.z)}};
        if (!(rw_length(rw_cross(rw_subtract(b, a), rw_subtract(c, a))) > 0)) {
            give_up("%s\nhas a triangle with no area at %g,%g,%g", what, a.x, a.y, a.z);
        }
    }
    qsort(all, mesh->triangle_count, sizeof *all, compare_lows);
    for (const boxed_triangle *a = all; a < all + mesh->triangle_count; a++) {
        for (const boxed_triangle *b = a + 1;
             b < all + mesh->triangle_count && b->low.x <= a->high.x; b++) {
            if (b->low.y <= a->high.y && a->low.y <= b->high.y && b->low.z <= a->high.z &&
                a->low.z <= b->high.z && do_triangles_cross(a->corners, b->corners)) {
                give_up("%s\ncrosses itself near %g,%g,%g", what, a->low.x, a->low.y, a->low.z);
            }
        }
    }
}

static int compare_places(const void *a, const void *b) {
    rw_vector way = rw_subtract(*(const rw_vector *)a, *(const rw_vector *)b);
    double second = way.y != 0 ? way.y : way.z;
    double first = way.x != 0 ? way.x : second;
    return (first > 0) - (first < 0);
}

static void assert_vertices_differ(const rw_mesh_info *mesh, const char *what) {
    g_autofree rw_vector *places = g_new(rw_vector, mesh->vertex_count);
    for (size_t i = 0; i < mesh->vertex_count; i++) {
        places[i] = vertex_of(mesh, i);
    }
    qsort(places, mesh->vertex_count, sizeof *places, compare_places);
    for (size_t i = 1; i < mesh->vertex_count; i++) {
        if (!compare_places(&places[i - 1], &places[i])) {
            give_up("%s\nhas two vertices at %g,%g,%g", what, places[i].x, places[i].y,
                    places[i].z);
        }
    }
}

typedef struct {
    uint32_t start, end, apex;
} directed_edge;

static int compare_edges(const void *first, const void *second) {
    const directed_edge *a = first;
    const directed_edge *b = second;
    int64_t difference =
        a->start != b->start ? (int64_t)a->start - b->start : (int64_t)a->end - b->end;
    return (difference > 0) - (difference < 0);
}

// The triangles at each vertex must make one closed fan.
static void assert_manifold(const rw_mesh_info *mesh, const char *what) {
    size_t count = 3 * mesh->triangle_count;
    g_autofree directed_edge *edges = g_new(directed_edge, count);
    for (size_t i = 0; i < count; i++) {
        const uint32_t *own = &mesh->triangles[i - i % 3];
        edges[i] = (directed_edge){own[i % 3], own[(i + 1) % 3], own[(i + 2) % 3]};
    }
    qsort(edges, count, sizeof *edges, compare_edges);
    size_t vertices = 0;
    for (size_t first = 0, end = 0; first < count; first = end, vertices++) {
        while (end < count && edges[end].start == edges[first].start) {
            end++;
        }
        const directed_edge *at = &edges[first];
        size_t turns = 0;
        do {
            at = bsearch(&(directed_edge){at->start, at->apex, 0}, edges + first, end - first,
                         sizeof *edges, compare_edges);
        } while (++turns < end - first && at && at != &edges[first]);
        if (at != &edges[first] || turns != end - first || turns < 3) {
            give_up("%s\nis not a closed manifold at vertex %u", what, edges[first].start);
        }
    }
    assert_int_equal(vertices, mesh->vertex_count);
}

int64_t assert_sound(const rw_mesh_info *mesh, const char *what) {
    assert_vertices_differ(mesh, what);
    assert_manifold(mesh, what);
    assert_no_crossing(mesh, what);
    assert_true(mesh->volume > 0);
    return (int64_t)mesh->vertex_count - (int64_t)(mesh->triangle_count / 2);
}
