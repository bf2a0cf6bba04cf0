// A finished mesh.
#ifndef RW_MESH_MESH_H
#define RW_MESH_MESH_H

#include "base/arena.h"
#include "mesh/piece.h"

struct rw_mesh {
    rw_arena *arena;
    rw_mesh_info info;
};

// Fills in the vertices, triangles, colours and measures, from a surface with nothing removed. It
// is turned and scaled as `desc` asks. `up` is the scene's.
void rw_finish_mesh(rw_mesh *mesh, const rw_volume *volume, const rw_piece *surface,
                    const rw_mesh_desc *desc, rw_vector up);

static inline rw_vector rw_corner_place(const rw_mesh_info *mesh, size_t corner) {
    const float *numbers = &mesh->positions[3 * (size_t)mesh->triangles[corner]];
    return (rw_vector){numbers[0], numbers[1], numbers[2]};
}

// Its length is twice the area.
static inline rw_vector rw_triangle_normal(const rw_mesh_info *mesh, size_t triangle) {
    rw_vector first = rw_corner_place(mesh, 3 * triangle);
    return rw_cross(rw_subtract(rw_corner_place(mesh, 3 * triangle + 1), first),
                    rw_subtract(rw_corner_place(mesh, 3 * triangle + 2), first));
}

#endif
