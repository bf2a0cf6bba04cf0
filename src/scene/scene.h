// The host's side of a scene: its camera, light and markers, as uniforms for glsl/scene.
#ifndef RW_SCENE_SCENE_H
#define RW_SCENE_SCENE_H

#include "scene/camera_file.h"
#include "render/graph.h"

// What the scene's kernel does.
typedef enum rw_task {
    RW_TASK_DRAW,
    RW_TASK_FIND_SURFACE,
    RW_TASK_MEASURE_EYE
} rw_task;

typedef struct rw_scene {
    rw_camera_path path;
    bool needs_framing;
    bool has_solid; // not only markers
    bool has_target;
    rw_vector target, up, light;
    double fov, orbit, framing_time;
    rw_shade shade;
    RW_LIST(rw_marker) markers;

    // For the warnings, each of which is given once.
    uint32_t rows_without_a_hit;
    bool has_warned_of_nothing, has_warned_of_eye;
} rw_scene;

// Checks the descriptor, and reads the camera's file. The scene lives in the arena of the sources.
rw_scene *rw_scene_create(rw_sources *sources, const rw_scene_desc *desc, bool has_solid,
                          rw_log *log);
// Whether any of the descriptor is set that only a scene can use.
bool rw_scene_is_asked_for(const rw_scene_desc *desc);

// What it takes to run the scene's kernel.
typedef struct rw_stage {
    rw_scene *scene;
    rw_graph *graph;
} rw_stage;

// Frames the scene first, if that is still to do.
rw_camera rw_scene_camera(const rw_stage *stage, const rw_frame *frame);
// Warns if it is inside the solid.
void rw_scene_check_eye(const rw_stage *stage, const rw_frame *frame, const char *name,
                        rw_log *log);
// Sets the scene's uniforms for drawing.
void rw_scene_prepare(const rw_stage *stage, const rw_frame *frame);
void rw_scene_note_rows(const rw_stage *stage, rw_rows rows, bool has_hit, const char *name,
                        rw_log *log);

// For framing.c.

// Finds the object, and gives the camera that shows it.
rw_camera rw_frame_scene(const rw_stage *stage, const rw_frame *frame);
// Runs the scene's kernel on a small grid, from the bottom row up. False if it does not end.
bool rw_run_task(const rw_stage *stage, const rw_frame *frame, rw_task task, uint32_t width,
                 uint32_t height, rw_texel *answers);
// The distance function at a point; NaN if it does not end.
double rw_scene_distance(const rw_stage *stage, const rw_frame *frame, rw_vector point);
// A direction given as if `up` were +y.
rw_vector rw_upright(rw_vector direction, rw_vector up);

#endif
