// Runs the graph of passes, frame by frame.
#include "render/graph.h"

#include "base/geometry.h"
#include "render/keyed.h"

#include <inttypes.h>
#include <string.h>

rw_drawing rw_node_drawing(rw_node *node) {
    double sizes[RW_CHANNEL_COUNT][3] = {{0}};
    double clocks[RW_CHANNEL_COUNT][3] = {{0}};
    double times[RW_CHANNEL_COUNT] = {0};
    for (uint32_t channel = 0; channel < RW_CHANNEL_COUNT; channel++) {
        const rw_feed *feed = node->feeds[channel];
        const rw_node *source = node->sources[channel];
        const rw_texture *texture = source ? source->texture : NULL;
        texture = feed ? feed->texture : texture;
        node->uniforms.textures[channel] = texture;
        rw_texture_shape shape = source ? source->shape : (rw_texture_shape){0};
        shape = texture ? texture->shape : shape;
        memcpy(sizes[channel], (double[]){shape.width, shape.height, shape.depth}, sizeof *sizes);
        times[channel] = feed ? feed->time : 0;
        if (feed && feed->video) {
            const rw_track *track = rw_video_track(feed->video);
            memcpy(clocks[channel],
                   (double[]){feed->time, track->length, (double)track->packet_count},
                   sizeof *clocks);
        }
    }
    rw_uniforms_supply(&node->uniforms, "iChannelResolution", (const double *)sizes,
                       sizeof sizes / sizeof(double));
    rw_uniforms_supply(&node->uniforms, "rw_channel_sizes", (const double *)sizes,
                       sizeof sizes / sizeof(double));
    rw_uniforms_supply(&node->uniforms, "rw_channel_clocks", (const double *)clocks,
                       sizeof clocks / sizeof(double));
    rw_uniforms_supply(&node->uniforms, "iChannelTime", times, G_N_ELEMENTS(times));
    RW_SUPPLY(&node->uniforms, "rw_size", node->shape.width, node->shape.height);
    rw_drawing drawing = {.pipeline = node->pipeline,
                          .uniforms = node->uniforms.words,
                          .width = node->shape.width,
                          .height = node->shape.height,
                          .samples = 1,
                          .end_sample = 1,
                          .rows.count = node->shape.height};
    memcpy(drawing.textures, node->uniforms.textures, sizeof drawing.textures);
    return drawing;
}

rw_camera rw_graph_view(const rw_graph *graph, const rw_frame *frame) {
    if (!graph->viewpoint) {
        return (rw_camera){0};
    }
    return frame->camera ? *frame->camera : rw_scene_camera(graph->viewpoint, frame->time);
}

static void supply_view(const rw_graph *graph, rw_uniforms *uniforms, rw_camera view) {
    const rw_scene_desc *given = &graph->settings->scene;
    rw_vector light = given->light ? *given->light : (rw_vector){0};
    rw_quaternion turn = view.orientation;
    RW_SUPPLY(uniforms, "rw_view_eye", view.eye.x, view.eye.y, view.eye.z);
    RW_SUPPLY(uniforms, "rw_view_target", view.target.x, view.target.y, view.target.z);
    RW_SUPPLY(uniforms, "rw_view_turn", turn.x, turn.y, turn.z, turn.w);
    RW_SUPPLY(uniforms, "rw_view_fov", rw_radians(view.fov));
    RW_SUPPLY(uniforms, "rw_view_has_fov", given->fov || given->zoom || given->camera_path);
    RW_SUPPLY(uniforms, "rw_view_light", light.x, light.y, light.z);
    RW_SUPPLY(uniforms, "rw_view_has_light", given->light != NULL);
}

void rw_node_prepare(const rw_graph *graph, rw_node *node, const rw_frame *step) {
    if (graph->viewpoint) {
        supply_view(graph, &node->uniforms, rw_graph_view(graph, step));
    }
    rw_follow_keys(graph, &node->uniforms, step->time);
    rw_uniforms_prepare(&node->uniforms, graph->settings, step);
}

void rw_report_overrun(const rw_sources *sources, rw_overrun overrun, uint64_t limit, rw_log *log) {
    g_autofree char *message =
        g_strdup_printf("this seems never to end: here pixel %u,%u passes the limit of %" PRIu64
                        " loop turns, which `loop_limit` raises",
                        overrun.x, overrun.y, limit);
    rw_diagnostic *entry = rw_log_at(log, RW_SEVERITY_ERROR, RW_CODE_LOOP_LIMIT, sources,
                                     (rw_location){.at = overrun.loop}, message);
    rw_blame_pixel(entry, overrun.x, overrun.y);
}

bool rw_graph_has_ended(const rw_graph *graph, const rw_outcome *outcome, rw_log *log) {
    if (!rw_budget_check(graph->budget, log)) {
        return false;
    }
    if (outcome->is_stuck) {
        rw_report_overrun(&graph->project->sources, outcome->overrun, graph->engine->loop_limit,
                          log);
    }
    return !outcome->is_stuck;
}

bool rw_graph_draw(const rw_graph *graph, const rw_drawing *drawing, rw_outcome *outcome,
                   rw_log *log) {
    return graph->engine->draw(graph->engine, drawing, outcome, log) &&
           rw_graph_has_ended(graph, outcome, log);
}

bool rw_graph_shade(const rw_graph *graph, const rw_drawing *drawing, rw_spots spots, rw_log *log) {
    rw_outcome outcome = {0};
    return graph->engine->shade(graph->engine, drawing, spots, &outcome, log) &&
           rw_graph_has_ended(graph, &outcome, log);
}

bool rw_graph_run(const rw_graph *graph, rw_node *node, const rw_frame *step, rw_batch batch,
                  rw_outcome *outcome, rw_log *log) {
    node->shape = graph->shown->shape;
    rw_drawing bound = rw_node_drawing(node);
    rw_node_prepare(graph, node, step);
    batch.pipeline = bound.pipeline;
    batch.uniforms = bound.uniforms;
    batch.textures = bound.textures;
    return graph->engine->run(graph->engine, &batch, outcome, log) &&
           rw_budget_check(graph->budget, log);
}

static bool run_node(rw_graph *graph, rw_node *node, const rw_frame *frame, rw_log *log) {
    rw_drawing drawing = rw_node_drawing(node);
    drawing.target = node->spare ? node->spare : node->texture;
    drawing.earlier = node->texture;
    for (; drawing.face < rw_level_of(&node->shape, 0).depth; drawing.face++) {
        RW_SUPPLY(&node->uniforms, "rw_face_number", drawing.face);
        rw_node_prepare(graph, node, frame);
        if (!rw_graph_draw(graph, &drawing, &(rw_outcome){0}, log)) {
            return false;
        }
    }
    node->spare = node->spare ? node->texture : NULL;
    node->texture = drawing.target;
    return graph->engine->complete(graph->engine, node->texture, log);
}

bool rw_graph_take_values(rw_graph *graph, const rw_frame *step, rw_log *log) {
    rw_node *node = &graph->nodes[RW_NODE_SHOW];
    node->shape = graph->shown->shape;
    size_t size = (size_t)node->shape.width * node->shape.height * sizeof(rw_texel);
    if (size > graph->shown_capacity) {
        g_free(graph->shown_values);
        rw_budget_give_back(graph->budget, graph->shown_capacity);
        graph->shown_values = rw_budget_allocate(graph->budget, size, "the values to show", log);
        graph->shown_capacity = graph->shown_values ? size : 0;
    }
    rw_drawing drawing = rw_node_drawing(node);
    rw_node_prepare(graph, node, step);
    drawing.floats = graph->shown_values;
    return drawing.floats && rw_graph_draw(graph, &drawing, &(rw_outcome){0}, log);
}

// A pass may read what it drew before, so the values to show are taken just before it draws.
static bool run_nodes(rw_graph *graph, const rw_frame *step, rw_log *log) {
    RW_EACH (node, graph->order) {
        if (node == graph->halt && step->number == graph->halt_step) {
            break;
        }
        bool gives_values = graph->settings->show && node == graph->shown &&
                            step->number == rw_graph_last_step(graph, &graph->last_frame).number;
        if ((gives_values && !rw_graph_take_values(graph, step, log)) ||
            !run_node(graph, node, step, log)) {
            return false;
        }
    }
    return true;
}

bool rw_graph_visit(rw_graph *graph, const rw_frame *step, rw_log *log) {
    if (graph->has_feedback || !graph->order.count) {
        return true;
    }
    graph->is_current = false;
    return run_nodes(graph, step, log);
}

// A step is one run of all the passes. A frame is as many steps as it accumulates.
static bool run_step(rw_graph *graph, int64_t step, const rw_frame *wanted, rw_log *log) {
    const rw_renderer_desc *settings = graph->settings;
    rw_frame frame = *wanted;
    frame.number = (int32_t)(step / settings->accumulate);
    frame.time = frame.number == wanted->number ? wanted->time
                                                : settings->start + frame.number / settings->fps;
    RW_EACH (feed, graph->feeds.all) {
        if (!rw_advance_feed(&graph->feeds, feed, &frame, step % settings->accumulate == 0, log)) {
            return false;
        }
    }
    frame.number = (int32_t)step;
    return run_nodes(graph, &frame, log);
}

bool rw_is_same_frame(const rw_frame *a, const rw_frame *b) {
    const rw_mouse *m = &a->mouse;
    const rw_mouse *n = &b->mouse;
    return a->number == b->number && a->time == b->time && m->is_known == n->is_known &&
           m->is_down == n->is_down && m->x == n->x && m->y == n->y && m->press_x == n->press_x &&
           m->press_y == n->press_y && m->press_frame == n->press_frame;
}

bool rw_is_same_view(const rw_camera *a, const rw_camera *b) {
    rw_quaternion p = a->orientation;
    rw_quaternion q = b->orientation;
    return rw_distance(a->eye, b->eye) == 0 && rw_distance(a->target, b->target) == 0 &&
           a->fov == b->fov && p.x == q.x && p.y == q.y && p.z == q.z && p.w == q.w;
}

rw_frame rw_graph_last_step(const rw_graph *graph, const rw_frame *frame) {
    rw_frame step = *frame;
    step.number = (int32_t)(((int64_t)frame->number + 1) * graph->settings->accumulate - 1);
    return step;
}

bool rw_graph_advance(rw_graph *graph, const rw_frame *frame, rw_log *log) {
    int64_t end = ((int64_t)frame->number + 1) * graph->settings->accumulate;
    rw_camera view = rw_graph_view(graph, frame);
    if (graph->is_current && rw_is_same_frame(frame, &graph->last_frame) &&
        rw_is_same_view(&view, &graph->last_view)) {
        return true;
    }
    if (end <= 0 || end - 1 > INT32_MAX) {
        rw_log_error(log, RW_CODE_USAGE, NULL, "frame %d would take iFrame outside 0 to %d",
                     frame->number, INT32_MAX);
        return false;
    }
    graph->is_current = false;
    if (graph->has_feedback && graph->steps_run >= end) {
        graph->steps_run = INT64_MAX;
        RW_EACH (node, graph->order) {
            if (!graph->engine->clear(graph->engine, node->texture, log)) {
                return false;
            }
        }
        graph->steps_run = 0;
    }
    graph->last_frame = *frame;
    graph->last_view = view;
    graph->is_current = true;
    for (int64_t step = graph->has_feedback ? graph->steps_run : end - 1;
         graph->is_current && step < end; step++) {
        graph->is_current = run_step(graph, step, frame, log);
    }
    // After a failure the textures are of no frame, so the next starts again.
    graph->steps_run = graph->is_current ? end : INT64_MAX;
    return graph->is_current;
}

bool rw_graph_stop_before(rw_graph *graph, const rw_frame *frame, const rw_node *node,
                          rw_log *log) {
    graph->halt = node;
    graph->halt_step = rw_graph_last_step(graph, frame).number;
    graph->is_current = false;
    bool has_run = rw_graph_advance(graph, frame, log);
    graph->halt = NULL;
    graph->is_current = false;
    graph->steps_run = INT64_MAX;
    return has_run;
}
