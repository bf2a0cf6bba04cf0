// A distance function as a solid of triangles, and the files that hold one.
#ifndef RAYWALK_MESH_H
#define RAYWALK_MESH_H

#include "raywalk/render.h"

typedef struct rw_box {
    rw_vector low, high;
} rw_box;

// The axis of the mesh that the scene's up is turned into.
typedef enum rw_up_axis {
    RW_UP_AS_IN_SCENE,
    RW_UP_Y,
    RW_UP_Z
} rw_up_axis;

// Lengths are in the scene's units, but for `fit`.
typedef struct rw_mesh_desc {
    double cell;          // default: about 1/256 of the longest side
    const rw_box *bounds; // what lies beyond is cut off; default: the whole solid
    double level;         // the solid is where the distance is below this
    // How far simplifying may move the surface. Default: a tenth of a cell, or with `triangles` as
    // far as it must.
    const double *deviation;
    uint64_t triangles; // the most that there should be
    double fit;         // the length that the longest side is scaled to
    rw_up_axis up;
    rw_frame frame; // which gives the time
    RW_RESERVED(8);
} rw_mesh_desc;

typedef struct rw_mesh rw_mesh;

// The mesh is closed and manifold, faces outwards and does not cross itself. It is made on the
// processor, and is the same on any number of threads. Of the shader's scene, only `up` counts. Its
// `progress` is told of the whole work.
RW_API rw_mesh *rw_mesh_create(const rw_renderer_desc *shader, const rw_mesh_desc *desc,
                               rw_log *log);
RW_API void rw_mesh_destroy(rw_mesh *mesh);

typedef struct rw_mesh_info {
    const float *positions; // three numbers for each vertex
    size_t vertex_count;
    const uint32_t *triangles; // three vertices for each, anticlockwise from outside
    size_t triangle_count;
    // In sRGB, for each corner of each triangle. NULL if the scene has no material.
    const rw_pixel *colours;

    rw_box extent;
    double volume, area;
    size_t part_count;   // connected surfaces
    size_t cavity_count; // those of them that face inwards

    double cell; // in the scene's units, like the next
    rw_box bounds;
    bool has_thin_walls, touches_bounds;
    const char *const *files; // that were read; ends with NULL
} rw_mesh_info;

RW_API const rw_mesh_info *rw_mesh_describe(const rw_mesh *mesh);

typedef enum rw_mesh_format {
    RW_MESH_FORMAT_NONE,
    RW_MESH_FORMAT_STL,
    RW_MESH_FORMAT_3MF,
    RW_MESH_FORMAT_GLB,
    RW_MESH_FORMAT_OBJ,
    RW_MESH_FORMAT_PLY
} rw_mesh_format;

// By its extension.
RW_API rw_mesh_format rw_mesh_format_of_path(const char *path);
// What programs that read the format take to be up.
RW_API rw_up_axis rw_mesh_format_up(rw_mesh_format format);

typedef struct rw_mesh_file rw_mesh_file;

// It may be opened before there is a mesh, to learn early whether it can be written.
RW_API rw_mesh_file *rw_mesh_file_open(const char *path, rw_log *log);
// Once. The file takes its name only when it is whole.
RW_API bool rw_mesh_file_write(rw_mesh_file *file, const rw_mesh *mesh, rw_log *log);
RW_API void rw_mesh_file_destroy(rw_mesh_file *file);
// As for an rw_output.
RW_API const char *rw_mesh_file_unfinished_path(const rw_mesh_file *file);

#endif
