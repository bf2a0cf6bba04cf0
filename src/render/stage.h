// Joins a scene to the graph: its uniforms, its measurements, and the warnings about what it shows.
#ifndef RW_RENDER_STAGE_H
#define RW_RENDER_STAGE_H

#include "media/denoise.h"
#include "render/graph.h"
#include "scene/scene.h"

typedef struct rw_stage {
    rw_scene *scene; // NULL if the shader is not one
    rw_graph *graph;
    bool is_surveyed; // for fog and glowing parts, as at that frame
    rw_frame surveyed;
    // For the warnings, each of which is given once.
    uint32_t rows_without_a_hit;
    bool has_warned_of_nothing, has_warned_of_eye;
} rw_stage;

// Adds the functions that measure the scene, before the graph is built.
bool rw_stage_compile(const rw_stage *stage, rw_log *log);
// Frames the scene first, if that is still to do.
rw_camera rw_stage_camera(const rw_stage *stage, const rw_frame *frame);
// Finds the fog and the glowing parts as they are in a frame, and warns if the eye is in the solid.
void rw_stage_begin(rw_stage *stage, const rw_frame *frame, rw_log *log);
void rw_supply_scene(rw_uniforms *uniforms, const rw_scene *scene, rw_camera camera);
// The samples that the path tracer takes in one drawing.
void rw_supply_run(rw_uniforms *uniforms, uint32_t first, uint32_t count);
// Sets the scene's uniforms for drawing.
void rw_stage_prepare(rw_stage *stage, const rw_frame *frame);
void rw_stage_note_rows(rw_stage *stage, rw_rows rows, bool has_hit, rw_log *log);

// For each pixel of some rows, and of the whole picture.
bool rw_stage_measure_depth(rw_stage *stage, const rw_frame *frame, rw_rows rows, float *depths,
                            rw_log *log);
bool rw_stage_guide(rw_stage *stage, const rw_frame *frame, uint32_t samples, rw_guide *guides,
                    rw_log *log);

// A live picture cannot wait for it.
static inline bool rw_is_denoised(const rw_renderer_desc *settings) {
    return settings->scene.look->is_denoised && settings->scene.shade == RW_SHADE_PATH &&
           !settings->keeps_samples;
}

#endif
