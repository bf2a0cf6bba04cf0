// The passes of a shader, compiled and joined to what they read.
#ifndef RW_RENDER_GRAPH_H
#define RW_RENDER_GRAPH_H

#include "engine/engine.h"
#include "render/feeds.h"
#include "render/uniforms.h"
#include "scene/scene.h"

// What is made of a function between the stages.
typedef enum rw_form {
    RW_FORM_PLAIN,
    RW_FORM_GRADIENT,
    RW_FORM_BOXES
} rw_form;

typedef struct rw_node {
    rw_program *program;       // NULL if there is no such pass
    const rw_project *project; // whose sources the program's places are in
    double invocations;        // that are expected, if it is for arrays
    rw_form form;
    bool is_needed; // something that is shown depends on it
    rw_pipeline *pipeline;
    rw_uniforms uniforms;

    bool reads[RW_CHANNEL_COUNT];
    rw_feed *feeds[RW_CHANNEL_COUNT];
    struct rw_node *sources[RW_CHANNEL_COUNT]; // the passes on its channels

    rw_texture_shape shape;
    rw_precision precision;
    rw_texture *texture; // what it last drew, if a pass reads that
    rw_texture *spare;   // where it draws, if it reads itself
} rw_node;

// Besides the passes, there are these functions of Image, compiled for arrays. The last three are a
// solid's, and the others a scene's.
enum {
    RW_NODE_DISTANCE = RW_PASS_COUNT,
    RW_NODE_SURVEY,
    RW_NODE_LAND,
    RW_NODE_FOG,
    RW_NODE_DEPTH,
    RW_NODE_GUIDE,
    RW_NODE_GRADIENT,
    RW_NODE_BOXES,
    RW_NODE_COLOUR,
    RW_NODE_SHOW, // the shown pass again, for pixels, giving the value of an expression
    RW_NODE_COUNT
};

struct rw_graph;

// What a renderer is made for, if not to draw.
typedef struct rw_purpose {
    bool is_barely_drawn; // the shown pass is mostly looked into, so it gets the quickest compile
    bool keeps_tree;
    bool skips_unknown_settings;         // which are for other passes
    const rw_function_request *function; // which takes the shown pass's place
    double invocations;                  // of that function
    // If set, it adds more functions to the graph before that is built.
    bool (*add_functions)(struct rw_graph *graph, rw_log *log);
} rw_purpose;

typedef struct rw_graph {
    rw_arena *arena;
    rw_budget *budget;
    const rw_renderer_desc *settings;
    rw_engine *engine;
    rw_project *project;
    rw_feeds feeds;
    rw_node nodes[RW_NODE_COUNT];
    rw_node *shown;
    const rw_scene *scene;     // if the shown pass is one
    const rw_scene *viewpoint; // if a pass reads the camera of its host
    rw_camera_path *keyed;     // the camera file, if it has keys for uniforms
    RW_LIST(rw_node *) order;  // of those that draw into a texture
    bool has_feedback;         // a frame depends on those before it

    int64_t steps_run;
    rw_frame last_frame;
    rw_camera last_view;
    bool is_current;     // the textures are those of `last_frame`
    const rw_node *halt; // before which the step `halt_step` ends
    int32_t halt_step;
    rw_purpose purpose;
    rw_watches watches;     // for rw_graph_recompile
    rw_texel *shown_values; // of the expression that is shown, from the bottom row up
    size_t shown_capacity;
} rw_graph;

// Reads the media, and takes every pass as far as the IR.
bool rw_graph_compile(rw_graph *graph, rw_log *log);
// Compiles a function of the shown pass as one of the other nodes, with the same inputs.
bool rw_graph_add_function(rw_graph *graph, rw_node *node, const char *name, double invocations,
                           rw_log *log);
// Compiles the node for the expression that is shown.
bool rw_graph_add_show(rw_graph *graph, rw_log *log);
// One pass again, with notes.
rw_program *rw_graph_recompile(const rw_graph *graph, const rw_node *node, rw_noting noting,
                               rw_log *log);
// Takes a module through both stages, for the graph's engine, but leaves it all the work that was
// written.
void rw_graph_optimize(const rw_graph *graph, rw_ir_module *module);
// Makes pipelines and textures for the shown pass, its functions, and all that they depend on.
bool rw_graph_build(rw_graph *graph, rw_log *log);

// Brings the textures to a frame, through the frames before it if there is feedback. The shown
// pass is run only if it has a texture.
bool rw_graph_advance(rw_graph *graph, const rw_frame *frame, rw_log *log);
// Brings them to what a pass reads in that frame.
bool rw_graph_stop_before(rw_graph *graph, const rw_frame *frame, const rw_node *node, rw_log *log);
// Brings them on to a later moment within that frame, unless there is feedback. The inputs stay.
bool rw_graph_visit(rw_graph *graph, const rw_frame *step, rw_log *log);
// Fills `shown_values`, from the textures as they are.
bool rw_graph_take_values(rw_graph *graph, const rw_frame *step, rw_log *log);
// The frame as the shown pass sees it: its number counts the runs that gather samples.
rw_frame rw_graph_last_step(const rw_graph *graph, const rw_frame *frame);
// Sets a pass's uniforms for its channels, and describes a drawing of it, but for where that goes.
rw_drawing rw_node_drawing(rw_node *node);
// Sets the rest of its uniforms, for a step.
void rw_node_prepare(const rw_graph *graph, rw_node *node, const rw_frame *step);
// All zero if there is no viewpoint.
rw_camera rw_graph_view(const rw_graph *graph, const rw_frame *frame);
bool rw_graph_draw(const rw_graph *graph, const rw_drawing *drawing, rw_outcome *outcome,
                   rw_log *log);
bool rw_graph_shade(const rw_graph *graph, const rw_drawing *drawing, rw_spots spots, rw_log *log);
// Runs a node that is for arrays, as at this step. The batch needs only its count and columns.
bool rw_graph_run(const rw_graph *graph, rw_node *node, const rw_frame *step, rw_batch batch,
                  rw_outcome *outcome, rw_log *log);

// False, with the cause in the log, if a pixel was stuck or the work is cancelled.
bool rw_graph_has_ended(const rw_graph *graph, const rw_outcome *outcome, rw_log *log);
bool rw_is_same_frame(const rw_frame *a, const rw_frame *b);
bool rw_is_same_view(const rw_camera *a, const rw_camera *b);

void rw_report_overrun(const rw_sources *sources, rw_overrun overrun, uint64_t limit, rw_log *log);

#endif
