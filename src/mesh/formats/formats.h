// Each of these appends a whole file. The binary ones are little-endian, like every processor that
// raywalk runs on.
#ifndef RW_MESH_FORMATS_FORMATS_H
#define RW_MESH_FORMATS_FORMATS_H

#include "mesh/formats/wedges.h"

// Gives why it cannot, or NULL.
typedef const char *rw_mesh_encoder(rw_arena *arena, const rw_mesh_info *mesh, GString *file);

rw_mesh_encoder rw_encode_stl, rw_encode_3mf, rw_encode_glb, rw_encode_obj, rw_encode_ply;

#define RW_APPEND_BYTES(file, value)                                                               \
    g_string_append_len(file, (const char *)&(value), sizeof(value))

static inline void rw_append_position(GString *file, const rw_mesh_info *mesh, uint32_t vertex) {
    g_string_append_len(file, (const char *)&mesh->positions[3 * (size_t)vertex],
                        3 * sizeof(float));
}

// With digits enough to read back as the same float.
#define RW_EXACT_FLOAT "%.9g"

static inline void rw_append_number(GString *file, const char *before, const char *format,
                                    double number) {
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    g_string_append(g_string_append(file, before),
                    g_ascii_formatd(text, sizeof text, format, number));
}

#endif
