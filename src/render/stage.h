// Joins a scene to the graph: its uniforms, its measurements, and the warnings about what it shows.
#ifndef RW_RENDER_STAGE_H
#define RW_RENDER_STAGE_H

#include "render/graph.h"
#include "scene/scene.h"

typedef struct rw_stage {
    rw_scene *scene; // NULL if the shader is not one
    rw_graph *graph;
    // For the warnings, each of which is given once.
    uint32_t rows_without_a_hit;
    bool has_warned_of_nothing, has_warned_of_eye;
} rw_stage;

// Adds the functions that measure the scene, before the graph is built.
bool rw_stage_compile(const rw_stage *stage, rw_log *log);
// Frames the scene first, if that is still to do.
rw_camera rw_stage_camera(const rw_stage *stage, const rw_frame *frame);
// Warns if it is inside the solid.
void rw_stage_check_eye(rw_stage *stage, const rw_frame *frame, rw_log *log);
void rw_supply_scene(rw_uniforms *uniforms, const rw_scene *scene, rw_camera camera);
// Sets the scene's uniforms for drawing.
void rw_stage_prepare(const rw_stage *stage, const rw_frame *frame);
void rw_stage_note_rows(rw_stage *stage, rw_rows rows, bool has_hit, rw_log *log);

#endif
