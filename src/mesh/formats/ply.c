// Binary PLY.
#include "mesh/formats/formats.h"

const char *rw_encode_ply(rw_arena *arena, const rw_mesh_info *mesh, GString *file) {
    const rw_wedges wedges = rw_find_wedges(arena, mesh, true);
    g_string_append_printf(
        file,
        "ply\nformat binary_little_endian 1.0\ncomment raywalk\n"
        "element vertex %u\n"
        "property float x\nproperty float y\nproperty float z\n"
        "property float nx\nproperty float ny\nproperty float nz\n%s"
        "element face %zu\nproperty list uchar uint vertex_indices\nend_header\n",
        wedges.count,
        mesh->colours ? "property uchar red\nproperty uchar green\nproperty uchar blue\n" : "",
        mesh->triangle_count);
    for (const rw_wedge *wedge = wedges.items; wedge < wedges.items + wedges.count; wedge++) {
        rw_append_position(file, mesh, wedge->vertex);
        RW_APPEND_BYTES(file, wedge->normal);
        g_string_append_len(file, (const char *)&wedge->colour, mesh->colours ? 3 : 0);
    }
    for (size_t i = 0; i < mesh->triangle_count; i++) {
        g_string_append_c(file, 3);
        g_string_append_len(file, (const char *)&wedges.of_corners[3 * i], 3 * sizeof(uint32_t));
    }
    return NULL;
}
