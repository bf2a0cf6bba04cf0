// Wavefront OBJ, with the colour after each position, as most programs read it.
#include "mesh/formats/formats.h"

const char *rw_encode_obj(rw_arena *arena, const rw_mesh_info *mesh, GString *file) {
    const rw_wedges points = rw_find_wedges(arena, mesh, false);
    const rw_wedges normals = rw_find_wedges(arena, mesh, true);
    g_string_append(file, "# raywalk");
    for (const rw_wedge *point = points.items; point < points.items + points.count; point++) {
        const uint8_t channels[] = {point->colour.red, point->colour.green, point->colour.blue};
        for (size_t axis = 0; axis < 3; axis++) {
            rw_append_number(file, axis ? " " : "\nv ", RW_EXACT_FLOAT,
                             mesh->positions[3 * (size_t)point->vertex + axis]);
        }
        for (size_t i = 0; mesh->colours && i < 3; i++) {
            rw_append_number(file, " ", "%.4g", channels[i] / 255.0);
        }
    }
    for (uint32_t i = 0; i < 3 * normals.count; i++) {
        rw_append_number(file, i % 3 ? " " : "\nvn ", "%.4f",
                         rw_component(rw_widen(normals.items[i / 3].normal), i % 3));
    }
    for (size_t corner = 0; corner < 3 * mesh->triangle_count; corner++) {
        g_string_append_printf(file, "%s%u//%u", corner % 3 ? " " : "\nf ",
                               points.of_corners[corner] + 1, normals.of_corners[corner] + 1);
    }
    g_string_append_c(file, '\n');
    return NULL;
}
