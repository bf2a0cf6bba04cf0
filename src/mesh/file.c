// A mesh's file, in the format that its name asks for.
#include "base/float_mode.h"
#include "base/io.h"
#include "base/log.h"
#include "base/text.h"
#include "media/destination.h"
#include "mesh/formats/formats.h"

#include <errno.h>

static const struct {
    const char *extension;
    rw_mesh_encoder *encode;
} formats[] = {[RW_MESH_FORMAT_STL] = {".stl", rw_encode_stl},
               [RW_MESH_FORMAT_3MF] = {".3mf", rw_encode_3mf},
               [RW_MESH_FORMAT_GLB] = {".glb", rw_encode_glb},
               [RW_MESH_FORMAT_OBJ] = {".obj", rw_encode_obj},
               [RW_MESH_FORMAT_PLY] = {".ply", rw_encode_ply}};

struct rw_mesh_file {
    rw_mesh_format format;
    rw_destination destination;
};

rw_mesh_format rw_mesh_format_of_path(const char *path) {
    for (rw_mesh_format format = RW_MESH_FORMAT_STL; path && format < G_N_ELEMENTS(formats);
         format++) {
        if (rw_has_extension(path, formats[format].extension)) {
            return format;
        }
    }
    return RW_MESH_FORMAT_NONE;
}

rw_up_axis rw_mesh_format_up(rw_mesh_format format) {
    return format == RW_MESH_FORMAT_STL || format == RW_MESH_FORMAT_3MF ? RW_UP_Z : RW_UP_Y;
}

rw_mesh_file *rw_mesh_file_open(const char *path, rw_log *log) {
    if (!RW_IS_GIVEN(path, log)) {
        return NULL;
    }
    if (!rw_mesh_format_of_path(path)) {
        rw_log_error(log, RW_CODE_USAGE, path,
                     "a mesh's name must end in .stl, .3mf, .glb, .obj or .ply");
        return NULL;
    }
    rw_mesh_file *file = g_new0(rw_mesh_file, 1);
    file->format = rw_mesh_format_of_path(path);
    if (!rw_destination_open(&file->destination, path, log)) {
        rw_mesh_file_destroy(file);
        return NULL;
    }
    return file;
}

bool rw_mesh_file_write(rw_mesh_file *file, const rw_mesh *mesh, rw_log *log) {
    RW_USE_DEFAULT_FLOATS();
    if (!RW_IS_GIVEN(file, log) || !RW_IS_GIVEN(mesh, log) ||
        !rw_spares_inputs(file->destination.name, mesh->info.files, log)) {
        return false;
    }
    rw_arena *arena = rw_arena_create();
    g_autoptr(GString) bytes = g_string_new(NULL);
    const char *fault = formats[file->format].encode(arena, &mesh->info, bytes);
    rw_arena_destroy(arena);
    if (!fault && !rw_write_fully(file->destination.file, bytes->str, bytes->len)) {
        fault = g_strerror(errno);
    }
    return fault ? rw_destination_fail(&file->destination, fault, log)
                 : rw_destination_finish(&file->destination, log);
}

void rw_mesh_file_destroy(rw_mesh_file *file) {
    if (file) {
        rw_destination_close(&file->destination);
        g_free(file);
    }
}

const char *rw_mesh_file_unfinished_path(const rw_mesh_file *file) {
    return file->destination.unfinished;
}
