#include "mesh/shells.h"

#include "mesh/bvh.h"

#define LONGEST_SPECK 3.0

typedef struct {
    rw_box box;
    double volume;
    rw_vector origin; // from which that is measured
    const rw_triangle *first;
    bool is_open, is_dropped;
} shell;

typedef struct {
    uint32_t *numbers; // of each vertex's shell
    shell *shells;
    uint32_t count;
} shell_list;

static uint32_t root_of(uint32_t *parents, uint32_t vertex) {
    while (parents[vertex] != vertex) {
        vertex = parents[vertex] = parents[parents[vertex]];
    }
    return vertex;
}

// By union and find. A parent always comes before its child.
static shell_list number_shells(const rw_piece *piece) {
    uint32_t *parents = g_new(uint32_t, piece->vertex_count + 1);
    for (uint32_t i = 0; i < piece->vertex_count; i++) {
        parents[i] = i;
    }
    RW_EACH_TRIANGLE (triangle, piece) {
        uint32_t a = root_of(parents, triangle->vertices[0]);
        uint32_t b = root_of(parents, triangle->vertices[1]);
        uint32_t c = root_of(parents, triangle->vertices[2]);
        parents[a] = parents[b] = parents[c] = MIN(MIN(a, b), c);
    }
    shell_list list = {.numbers = parents};
    for (uint32_t i = 0; i < piece->vertex_count; i++) {
        parents[i] = parents[i] == i ? list.count++ : parents[parents[i]];
    }
    list.shells = g_new0(shell, list.count + 1);
    return list;
}

static shell *shell_of(const shell_list *list, const rw_triangle *triangle) {
    return &list->shells[list->numbers[triangle->vertices[0]]];
}

static shell_list find_shells(const rw_piece *piece) {
    shell_list list = number_shells(piece);
    for (uint32_t i = 0; i < piece->vertex_count; i++) {
        list.shells[list.numbers[i]].is_open |= piece->vertices[i].is_locked;
    }
    RW_EACH_TRIANGLE (triangle, piece) {
        shell *own = shell_of(&list, triangle);
        if (own->is_open) {
            continue;
        }
        if (!own->first) {
            *own = (shell){
                .box = rw_no_box(), .origin = rw_place_of(piece, triangle, 0), .first = triangle};
        }
        rw_box box = rw_box_of(piece, triangle);
        own->box = rw_box_with(rw_box_with(own->box, box.low), box.high);
        own->volume += rw_dot(rw_normal_of(piece, triangle),
                              rw_subtract(rw_place_of(piece, triangle, 0), own->origin)) /
                       6;
    }
    return list;
}

// Frees the list too.
static void remove_dropped(rw_piece *piece, shell_list *list) {
    RW_EACH_TRIANGLE (triangle, piece) {
        if (shell_of(list, triangle)->is_dropped) {
            triangle->stage = RW_REMOVED;
            piece->removed_count++;
            for (uint32_t i = 0; i < 3; i++) {
                rw_vertex_of(piece, triangle, i)->is_gone = true;
            }
        }
    }
    g_free(list->numbers);
    g_free(list->shells);
}

void rw_drop_specks(rw_piece *piece) {
    shell_list list = find_shells(piece);
    for (shell *own = list.shells; own < list.shells + list.count; own++) {
        own->is_dropped =
            own->first && fabs(own->volume) < 1 && rw_longest_side(own->box) < LONGEST_SPECK;
        piece->findings.specks += own->is_dropped;
    }
    remove_dropped(piece, &list);
}

// 1 where a ray along +x leaves the solid through the triangle, -1 where it enters, or 0.
static int32_t passage(const rw_piece *piece, const rw_triangle *triangle, rw_vector start) {
    rw_vector normal = rw_normal_of(piece, triangle);
    bool is_met =
        normal.x * rw_dot(normal, rw_subtract(rw_place_of(piece, triangle, 0), start)) > 0;
    for (uint32_t i = 0; i < 3; i++) {
        rw_vector from = rw_subtract(rw_place_of(piece, triangle, i), start);
        rw_vector to = rw_subtract(rw_place_of(piece, triangle, (i + 1) % 3), start);
        is_met &= normal.x * rw_cross(from, to).x > 0;
    }
    return is_met * (normal.x > 0 ? 1 : -1);
}

// The ray starts at odd shares of a triangle, so that no symmetry puts it through an edge.
static bool is_inside_others(const rw_piece *piece, const rw_bvh *bvh, const shell_list *list,
                             const shell *own) {
    rw_vector start = rw_between(rw_between(rw_place_of(piece, own->first, 0),
                                            rw_place_of(piece, own->first, 1), G_SQRT2 - 1),
                                 rw_place_of(piece, own->first, 2), 1 / G_PI);
    rw_bvh_walk walk = rw_walk_bvh(bvh, (rw_box){start, {INFINITY, start.y, start.z}});
    int32_t winding = 0;
    for (uint32_t near = 0; rw_next_in_bvh(&walk, &near);) {
        const shell *other = shell_of(list, &piece->triangles[near]);
        if (other != own && !other->is_dropped && rw_beyond(other->box, start) < 0) {
            winding += passage(piece, &piece->triangles[near], start);
        }
    }
    return winding > 0;
}

rw_shell_count rw_sort_out_shells(rw_piece *piece) {
    shell_list list = find_shells(piece);
    rw_bvh bvh = list.count > 1 ? rw_build_bvh(piece, piece->triangle_count) : (rw_bvh){0};
    rw_shell_count count = {0};
    for (shell *own = list.shells; own < list.shells + list.count; own++) {
        bool is_cavity = own->volume < 0;
        own->is_dropped = !own->first || is_cavity != (list.count > 1 &&
                                                       is_inside_others(piece, &bvh, &list, own));
        count.all += !own->is_dropped;
        count.cavities += !own->is_dropped && is_cavity;
    }
    rw_free_bvh(&bvh);
    remove_dropped(piece, &list);
    return count;
}
