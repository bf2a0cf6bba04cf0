// What a renderer gives: rows of pixels, sound, and a scene's camera.
#include "render/renderer.h"

bool rw_renderer_camera(rw_renderer *renderer, const rw_frame *frame, rw_camera *camera) {
    if (renderer->scene) {
        *camera = rw_scene_camera(&(rw_stage){renderer->scene, &renderer->graph}, frame);
    }
    return renderer->scene != NULL;
}

static uint32_t common_divisor(uint32_t a, uint32_t b) {
    return b ? common_divisor(b, a % b) : a;
}

// The moments are evenly spaced while the shutter is open. Samples take them in strides, since in
// order they would go with the places across the pixel.
static double delay_of(const rw_renderer_desc *settings, uint32_t sample) {
    uint32_t samples = settings->samples;
    uint32_t stride = (uint32_t)(samples * (G_SQRT2 - 1)) + 1;
    while (common_divisor(samples, stride) != 1) {
        stride++;
    }
    return (sample * stride % samples + 0.5) / samples * settings->shutter / settings->fps;
}

static bool draw_samples(rw_renderer *renderer, const rw_frame *step, rw_rows rows, bool *has_alpha,
                         rw_log *log) {
    const rw_renderer_desc *settings = &renderer->settings;
    rw_graph *graph = &renderer->graph;
    uint32_t at_once = settings->shutter > 0 ? 1 : settings->samples;
    for (uint32_t sample = 0; sample < settings->samples; sample += at_once) {
        rw_frame moment = *step;
        moment.time += delay_of(settings, sample);
        if (settings->shutter > 0 && !rw_graph_visit(graph, &moment, log)) {
            return false;
        }
        rw_drawing drawing = rw_node_drawing(graph->shown);
        drawing.rows = rows;
        drawing.samples = settings->samples;
        drawing.first_sample = sample;
        drawing.end_sample = sample + at_once;
        drawing.tracks_alpha = renderer->scene != NULL;
        if (renderer->scene) {
            rw_scene_prepare(&(rw_stage){renderer->scene, graph}, &moment);
        }
        rw_uniforms_prepare(&graph->shown->uniforms, settings, &moment);
        rw_outcome outcome = {0};
        if (!rw_graph_draw(graph, &drawing, &outcome, log)) {
            return false;
        }
        *has_alpha |= outcome.has_alpha;
    }
    return true;
}

static bool draw_shown(rw_renderer *renderer, const rw_frame *step, rw_rows rows, rw_log *log) {
    const rw_renderer_desc *settings = &renderer->settings;
    rw_stage stage = {renderer->scene, &renderer->graph};
    const char *name = renderer->has_only_markers ? NULL : renderer->graph.project->name;
    if (stage.scene) {
        rw_scene_check_eye(&stage, step, name, log);
    }
    uint32_t at_once =
        settings->shutter > 0 ? RW_MOST_AVERAGED_PIXELS / settings->width : rows.count;
    size_t row_words = settings->width * rw_pixel_words(settings->values);
    bool has_alpha = false;
    for (uint32_t done = 0; done < rows.count; done += at_once) {
        rw_rows some = rw_rows_in(rw_words_of_rows(rows) + done * row_words, settings->values,
                                  rows.first + done, MIN(at_once, rows.count - done));
        if (!draw_samples(renderer, step, some, &has_alpha, log)) {
            return false;
        }
    }
    if (stage.scene) {
        rw_scene_note_rows(&stage, rows, has_alpha, name, log);
    }
    return true;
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

bool rw_renderer_advance(rw_renderer *renderer, const rw_frame *frame, rw_log *log) {
    return rw_graph_advance(&renderer->graph, frame, log);
}

bool rw_renderer_draw(rw_renderer *renderer, const rw_frame *frame, rw_rows rows, rw_log *log) {
    rw_graph *graph = &renderer->graph;
    bool are_bytes = renderer->settings.values == RW_VALUES_BYTES;
    if (!rows.pixels == are_bytes || !rows.colours != are_bytes) {
        rw_log_add(log, RW_SEVERITY_ERROR, NULL, "the rows to draw need memory, for %s alone",
                   are_bytes ? "pixels" : "colours");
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
    rw_values values = renderer->settings.values;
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
    if (!lie_in_picture(renderer, (rw_rows){.first = first, .count = count}, log)) {
        return false;
    }
    rw_word *words = engine->lend(
        engine, place, rw_pixel_words(values) * MAX(count, 1) * renderer->settings.width, log);
    rw_rows rows = rw_rows_in(words, values, first, count);
    if (!words || !rw_renderer_draw(renderer, frame, rows, log)) {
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
