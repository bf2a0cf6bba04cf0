// Binary STL.
#include "mesh/formats/formats.h"

const char *rw_encode_stl(G_GNUC_UNUSED rw_arena *arena, const rw_mesh_info *mesh, GString *file) {
    const char header[80] = "raywalk";
    const uint32_t count = (uint32_t)mesh->triangle_count;
    const uint16_t attributes = 0;
    RW_APPEND_BYTES(file, header);
    RW_APPEND_BYTES(file, count);
    for (size_t i = 0; i < count; i++) {
        const rw_direction normal = rw_narrow(rw_normalize(rw_triangle_normal(mesh, i)));
        RW_APPEND_BYTES(file, normal);
        for (size_t corner = 3 * i; corner < 3 * i + 3; corner++) {
            rw_append_position(file, mesh, mesh->triangles[corner]);
        }
        RW_APPEND_BYTES(file, attributes);
    }
    return NULL;
}
