// What a renderer gives: rows of pixels, sound, and a scene's camera.
#include "render/renderer.h"

bool rw_renderer_camera(rw_renderer *renderer, const rw_frame *frame, rw_camera *camera) {
    if (renderer->scene) {
        *camera = rw_scene_camera(&(rw_stage){renderer->scene, &renderer->graph}, frame);
    }
    return renderer->scene != NULL;
}

static bool draw_shown(rw_renderer *renderer, const rw_frame *frame, rw_rows rows, rw_log *log) {
    rw_graph *graph = &renderer->graph;
    rw_drawing drawing = rw_node_drawing(graph->shown);
    drawing.rows = rows;
    drawing.samples = renderer->settings.samples;
    drawing.tracks_alpha = renderer->scene != NULL;
    rw_stage stage = {renderer->scene, graph};
    const char *name = renderer->has_only_markers ? NULL : graph->project->name;
    if (stage.scene) {
        rw_scene_prepare(&stage, frame, name, log);
    }
    rw_uniforms_prepare(&graph->shown->uniforms, &renderer->settings, frame);
    rw_outcome outcome = {0};
    bool is_drawn = rw_graph_draw(graph, &drawing, &outcome, log);
    if (is_drawn && stage.scene) {
        rw_scene_note_rows(&stage, rows, outcome.has_alpha, name, log);
    }
    return is_drawn;
}

static bool lie_in_picture(const rw_renderer *renderer, rw_rows rows, rw_log *log) {
    const rw_renderer_desc *settings = &renderer->settings;
    if ((uint64_t)rows.first + rows.count > settings->height || settings->pass == RW_PASS_SOUND) {
        rw_log_add(log, RW_SEVERITY_ERROR, NULL, "the rows to draw must lie within a picture's %u",
                   settings->height);
        return false;
    }
    return true;
}

bool rw_renderer_draw(rw_renderer *renderer, const rw_frame *frame, rw_rows rows, rw_log *log) {
    rw_graph *graph = &renderer->graph;
    if (!rows.pixels) {
        rw_log_add(log, RW_SEVERITY_ERROR, NULL, "the rows to draw need memory");
        return false;
    }
    if (!lie_in_picture(renderer, rows, log) || !rw_graph_advance(graph, frame, log)) {
        return false;
    }
    if (!rows.count) {
        return true;
    }
    rw_frame step = rw_graph_last_step(graph, frame);
    return graph->shown->texture
               ? graph->engine->show(graph->engine, graph->shown->texture, rows, log)
               : draw_shown(renderer, &step, rows, log);
}

bool rw_renderer_start(rw_renderer *renderer, const rw_frame *frame, uint32_t first, uint32_t count,
                       rw_log *log) {
    rw_engine *engine = renderer->graph.engine;
    rw_rows rows = {.first = first, .count = count};
    if (renderer->starts - renderer->collections == RW_MOST_STARTED) {
        rw_log_add(log, RW_SEVERITY_ERROR, NULL,
                   "%d drawings are started, and one must be collected first", RW_MOST_STARTED);
        return false;
    }
    // One at a time needs only one place.
    if (renderer->starts == renderer->collections) {
        renderer->starts = renderer->collections = 0;
    }
    uint32_t place = renderer->starts % RW_MOST_STARTED;
    if (lie_in_picture(renderer, rows, log)) {
        rows.pixels =
            engine->lend(engine, place, (size_t)MAX(count, 1) * renderer->settings.width, log);
    }
    if (!rows.pixels || !rw_renderer_draw(renderer, frame, rows, log)) {
        return false;
    }
    renderer->started[place] = rows;
    renderer->starts++;
    return true;
}

bool rw_renderer_collect(rw_renderer *renderer, rw_rows *rows, rw_log *log) {
    rw_engine *engine = renderer->graph.engine;
    if (renderer->starts == renderer->collections) {
        rw_log_add(log, RW_SEVERITY_ERROR, NULL,
                   "no drawing is started, so there is none to collect");
        return false;
    }
    uint32_t place = renderer->collections++ % RW_MOST_STARTED;
    *rows = renderer->started[place];
    return !engine->settle || engine->settle(engine, place, log);
}

bool rw_renderer_play(rw_renderer *renderer, uint32_t first, uint32_t count, rw_sample *samples,
                      rw_log *log) {
    rw_graph *graph = &renderer->graph;
    if (renderer->settings.pass != RW_PASS_SOUND || (uint64_t)first + count > INT32_MAX) {
        rw_log_add(log, RW_SEVERITY_ERROR, NULL,
                   "sound needs a renderer of the Sound pass, and ends at sample %d", INT32_MAX);
        return false;
    }
    bool is_played = rw_graph_advance(graph, &(rw_frame){0}, log);
    rw_drawing drawing = rw_node_drawing(graph->shown);
    uint32_t block = drawing.width * drawing.height;
    g_autofree rw_texel *texels = g_new0(rw_texel, block);
    drawing.floats = texels;
    for (uint32_t done = 0; is_played && done < count; done += block) {
        RW_SUPPLY(&graph->shown->uniforms, "rw_first_sample", first + done);
        rw_uniforms_prepare(&graph->shown->uniforms, &renderer->settings, &(rw_frame){0});
        is_played = rw_graph_draw(graph, &drawing, &(rw_outcome){0}, log);
        for (uint32_t i = 0; i < MIN(block, count - done); i++) {
            samples[done + i] = (rw_sample){texels[i].channels[0], texels[i].channels[1]};
        }
    }
    return is_played;
}
