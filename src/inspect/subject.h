// One pass at one frame, ready to have single pixels run under an observer.
#ifndef RW_INSPECT_SUBJECT_H
#define RW_INSPECT_SUBJECT_H

#include "interp/interp.h"
#include "render/renderer.h"

// On the processor, with one sample. The descriptor must outlive it.
rw_renderer *rw_open_inspected(const rw_renderer_desc *desc, bool is_barely_drawn, rw_log *log);
// Ends the work that was done with such a renderer, which may be NULL. A pixel that was cancelled
// looks like one that never ends, so after cancelling the work has failed whatever it found.
bool rw_close_inspected(rw_renderer *renderer, bool has_succeeded, rw_log *said, rw_log *log);
// Brings the textures and the uniforms to what a pass has in a frame.
bool rw_pose(rw_renderer *renderer, rw_node *node, const rw_frame *frame, rw_log *log);

// It lives as long as the renderer. In its IR, only the shader's own code has places.
typedef struct rw_subject {
    const rw_graph *graph;
    rw_node *node;
    rw_program *program;
    rw_word *uniforms;
    const rw_word *texels[RW_CHANNEL_COUNT];
    const rw_kernel *kernel;
    uint32_t id_count;
    bool has_derivatives;
    uint64_t loop_limit;
} rw_subject;

// Compiles the pass that is posed again, as far as the IR as it was written.
bool rw_load_subject(rw_subject *subject, rw_renderer *renderer, rw_node *node, rw_noting noting,
                     rw_log *log);
// Gives it the IR that the renderer would draw with, and so the same roundings.
bool rw_optimize_subject(rw_subject *subject, rw_log *log);
// After the last change to its IR.
void rw_ready_subject(rw_subject *subject);

typedef struct rw_place {
    uint32_t x, y;
} rw_place;

typedef struct rw_run {
    rw_texel colour;
    bool is_discarded;
    bool has_ended;
    rw_position stuck_at;
    uint64_t turns;
} rw_run;

// An observer sees the pixel's neighbours too, if there are derivatives.
static inline uint32_t rw_lane_of(rw_place pixel) {
    return pixel.y % 2 * 2 + pixel.x % 2;
}

// Image's alpha is not shown.
static inline uint32_t rw_kept_channels(const rw_subject *subject) {
    return subject->node == &subject->graph->nodes[RW_PASS_IMAGE] &&
                   !subject->graph->settings->keeps_alpha
               ? RW_IR_ALPHA
               : RW_IR_ALPHA + 1;
}

// Any number of threads may, each with its own scratch memory.
rw_word *rw_new_scratch(const rw_subject *subject);
rw_run rw_run_pixel(const rw_subject *subject, rw_word *scratch, rw_place pixel,
                    uint64_t loop_limit, rw_observer *observer);
void rw_report_stuck(const rw_subject *subject, rw_place pixel, const rw_run *run, rw_log *log);
// Pixels, as rw_place, spread evenly over the picture: about `most`, or fewer if they are slow.
GArray *rw_spread_pixels(const rw_subject *subject, uint32_t most);
// Runs a pipeline of the posed pass over the whole picture. The texels are from the bottom row up.
rw_texel *rw_draw_floats(const rw_subject *subject, rw_pipeline *pipeline, const rw_word *uniforms,
                         rw_budget *budget, rw_log *log);

#endif
