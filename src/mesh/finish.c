#include "mesh/mesh.h"

// A quarter turn then moves numbers without rounding them.
static double snap(double number) {
    return fabs(number - round(number)) < 1e-12 ? round(number) : number;
}

static void find_axes(rw_vector up, rw_up_axis wanted, rw_vector *axes) {
    rw_vector target = wanted == RW_UP_AS_IN_SCENE ? up : rw_axis(wanted == RW_UP_Y ? 1 : 2);
    bool is_inverted = rw_are_parallel(up, target) && rw_dot(up, target) < 0;
    rw_quaternion turn = is_inverted ? rw_turn(rw_axis(0), G_PI) : rw_turn_between(up, target);
    for (uint32_t i = 0; i < 3; i++) {
        rw_vector axis = rw_rotate(rw_axis(i), turn);
        axes[i] = (rw_vector){snap(axis.x), snap(axis.y), snap(axis.z)};
    }
}

static rw_vector turned(const rw_vector *axes, rw_vector point) {
    return rw_add(rw_add(rw_scale(axes[0], point.x), rw_scale(axes[1], point.y)),
                  rw_scale(axes[2], point.z));
}

static void place_vertices(rw_mesh *mesh, const rw_volume *volume, const rw_piece *surface,
                           const rw_vector *axes, double fit) {
    rw_box extent = rw_no_box();
    for (uint32_t i = 0; i < surface->vertex_count; i++) {
        extent = rw_box_with(extent, turned(axes, rw_in_scene(volume, surface->vertices[i].place)));
    }
    double scale = fit > 0 ? fit / rw_longest_side(extent) : 1;
    float *numbers = RW_NEW_ARRAY(mesh->arena, float, 3 * (size_t)surface->vertex_count);
    mesh->info.positions = numbers;
    mesh->info.vertex_count = surface->vertex_count;
    for (uint32_t i = 0; i < surface->vertex_count; i++) {
        rw_vector place =
            rw_scale(turned(axes, rw_in_scene(volume, surface->vertices[i].place)), scale);
        for (uint32_t axis = 0; axis < 3; axis++) {
            *numbers++ = (float)rw_component(place, axis);
        }
    }
}

static void list_triangles(rw_mesh *mesh, const rw_piece *surface) {
    uint32_t *numbers = RW_NEW_ARRAY(mesh->arena, uint32_t, 3 * (size_t)surface->triangle_count);
    mesh->info.triangles = numbers;
    mesh->info.triangle_count = surface->triangle_count;
    RW_EACH_CORNER (corner, surface) {
        *numbers++ = rw_index_at(surface, corner);
    }
}

static void colour_corners(rw_mesh *mesh, const rw_volume *volume, const rw_piece *surface) {
    g_autofree rw_vector *places = g_new(rw_vector, surface->vertex_count);
    g_autofree rw_pixel *samples = g_new(rw_pixel, surface->vertex_count);
    for (uint32_t i = 0; i < surface->vertex_count; i++) {
        places[i] = surface->vertices[i].place;
    }
    rw_sample_colours(volume, places, samples, surface->vertex_count);
    rw_pixel *colours = RW_NEW_ARRAY(mesh->arena, rw_pixel, 3 * (size_t)surface->triangle_count);
    mesh->info.colours = colours;
    RW_EACH_CORNER (corner, surface) {
        *colours++ = rw_pick_from_palette(&rw_vertex_at(surface, corner)->palette,
                                          rw_triangle_at(surface, corner)->colour,
                                          samples[rw_index_at(surface, corner)]);
    }
}

static void measure(rw_mesh_info *info) {
    info->extent = rw_no_box();
    for (size_t corner = 0; corner < 3 * info->triangle_count; corner++) {
        info->extent = rw_box_with(info->extent, rw_corner_place(info, corner));
    }
    for (size_t i = 0; i < info->triangle_count; i++) {
        rw_vector normal = rw_triangle_normal(info, i);
        info->area += rw_length(normal) / 2;
        info->volume +=
            rw_dot(normal, rw_subtract(rw_corner_place(info, 3 * i), info->extent.low)) / 6;
    }
}

void rw_finish_mesh(rw_mesh *mesh, const rw_volume *volume, const rw_piece *surface,
                    const rw_mesh_desc *desc, rw_vector up) {
    rw_vector axes[3];
    find_axes(rw_normalize(up), desc->up, axes);
    place_vertices(mesh, volume, surface, axes, desc->fit);
    list_triangles(mesh, surface);
    if (rw_has_colours(volume)) {
        colour_corners(mesh, volume, surface);
    }
    measure(&mesh->info);
}
