// What a renderer gives: rows of pixels, sound, and a scene's camera.
#include "render/exposure.h"

#include <string.h>

rw_frame rw_renderer_frame(const rw_renderer *renderer, int32_t number) {
    RW_USE_DEFAULT_FLOATS();
    return (rw_frame){.number = number,
                      .time = renderer->settings.start + number / renderer->settings.fps};
}

bool rw_renderer_camera(rw_renderer *renderer, const rw_frame *frame, rw_camera *camera) {
    RW_USE_DEFAULT_FLOATS();
    if (renderer->stage.scene) {
        *camera = rw_stage_camera(&renderer->stage, frame);
    } else if (renderer->graph.viewpoint) {
        *camera = rw_graph_view(&renderer->graph, frame);
    }
    return renderer->info.has_camera;
}

static bool lie_in_picture(const rw_renderer *renderer, rw_rows rows, rw_log *log) {
    const rw_renderer_desc *settings = &renderer->settings;
    if ((uint64_t)rows.first + rows.count > settings->height || settings->pass == RW_PASS_SOUND) {
        rw_log_error(log, RW_CODE_USAGE, NULL, "the rows to draw must lie within a picture's %u",
                     settings->height);
        return false;
    }
    return true;
}

bool rw_renderer_advance(rw_renderer *renderer, const rw_frame *frame, rw_log *log) {
    RW_USE_DEFAULT_FLOATS();
    if (!RW_IS_GIVEN(renderer, log) || !RW_IS_GIVEN(frame, log)) {
        return false;
    }
    return rw_graph_advance(&renderer->graph, frame, log);
}

bool rw_renderer_draw(rw_renderer *renderer, const rw_frame *frame, rw_rows rows, rw_log *log) {
    RW_USE_DEFAULT_FLOATS();
    if (!RW_IS_GIVEN(renderer, log) || !RW_IS_GIVEN(frame, log)) {
        return false;
    }
    bool are_bytes = renderer->settings.values == RW_VALUES_BYTES;
    if (!rows.pixels == are_bytes || !rows.colours != are_bytes) {
        rw_log_error(log, RW_CODE_USAGE, NULL, "the rows to draw need memory, for %s alone",
                     are_bytes ? "pixels" : "colours");
        return false;
    }
    return lie_in_picture(renderer, rows, log) && rw_expose(renderer, frame, rows, log);
}

bool rw_renderer_measure_depth(rw_renderer *renderer, const rw_frame *frame, uint32_t first,
                               uint32_t count, float *depths, rw_log *log) {
    RW_USE_DEFAULT_FLOATS();
    if (!RW_IS_GIVEN(renderer, log) || !RW_IS_GIVEN(frame, log) || !RW_IS_GIVEN(depths, log)) {
        return false;
    }
    if (!renderer->stage.scene || !renderer->settings.measures_depth) {
        rw_log_error(log, RW_CODE_USAGE, NULL,
                     "only a scene that is made to measure depth gives it");
        return false;
    }
    const rw_rows rows = {.first = first, .count = count};
    rw_frame step = rw_graph_last_step(&renderer->graph, frame);
    return lie_in_picture(renderer, rows, log) && rw_graph_advance(&renderer->graph, frame, log) &&
           rw_stage_measure_depth(&renderer->stage, &step, rows, depths, log);
}

bool rw_renderer_start(rw_renderer *renderer, const rw_frame *frame, uint32_t first, uint32_t count,
                       rw_log *log) {
    RW_USE_DEFAULT_FLOATS();
    if (!RW_IS_GIVEN(renderer, log) || !RW_IS_GIVEN(frame, log)) {
        return false;
    }
    rw_engine *engine = renderer->graph.engine;
    rw_values values = renderer->settings.values;
    if (renderer->starts - renderer->collections == RW_MOST_STARTED) {
        rw_log_error(log, RW_CODE_USAGE, NULL,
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
    RW_USE_DEFAULT_FLOATS();
    if (!RW_IS_GIVEN(renderer, log) || !RW_IS_GIVEN(rows, log)) {
        return false;
    }
    rw_engine *engine = renderer->graph.engine;
    if (renderer->starts == renderer->collections) {
        rw_log_error(log, RW_CODE_USAGE, NULL,
                     "no drawing is started, so there is none to collect");
        return false;
    }
    uint32_t place = renderer->collections++ % RW_MOST_STARTED;
    *rows = renderer->started[place];
    return !engine->settle || engine->settle(engine, place, log);
}

bool rw_renderer_play(rw_renderer *renderer, uint32_t first, uint32_t count, rw_sample *samples,
                      rw_log *log) {
    RW_USE_DEFAULT_FLOATS();
    if (!RW_IS_GIVEN(renderer, log) || !RW_IS_GIVEN(samples, log)) {
        return false;
    }
    rw_graph *graph = &renderer->graph;
    if (renderer->settings.pass != RW_PASS_SOUND || (uint64_t)first + count > INT32_MAX) {
        rw_log_error(log, RW_CODE_USAGE, NULL,
                     "sound needs a renderer of the Sound pass, and ends at sample %d", INT32_MAX);
        return false;
    }
    bool is_played = rw_graph_advance(graph, &(rw_frame){0}, log);
    rw_drawing drawing = rw_node_drawing(graph->shown);
    uint32_t block = drawing.width * drawing.height;
    g_autofree rw_texel *texels = g_new(rw_texel, block);
    drawing.floats = texels;
    for (uint32_t done = 0; is_played && done < count; done += block) {
        memset(texels, 0, block * sizeof *texels);
        RW_SUPPLY(&graph->shown->uniforms, "rw_first_sample", first + done);
        rw_uniforms_prepare(&graph->shown->uniforms, &renderer->settings, &(rw_frame){0});
        is_played = rw_graph_draw(graph, &drawing, &(rw_outcome){0}, log);
        for (uint32_t i = 0; i < MIN(block, count - done); i++) {
            samples[done + i] = (rw_sample){texels[i].channels[0], texels[i].channels[1]};
        }
    }
    return is_played;
}

static bool reads_clock(const rw_ir_function *function) {
    static const char *const clocks[] = {"rw_time", "rw_frame", "rw_date", "rw_fps", NULL};
    bool reads = false;
    RW_IR_EACH_WITHIN (node, function->body) {
        reads |= node->op == RW_OP_LOAD && node->variable->storage == RW_IR_UNIFORM &&
                 g_strv_contains(clocks, node->variable->name);
    }
    return reads;
}

bool rw_renderer_is_still(const rw_renderer *renderer) {
    const rw_scene *scene = renderer->stage.scene;
    const rw_node *drawn =
        renderer->settings.show ? &renderer->graph.nodes[RW_NODE_SHOW] : renderer->graph.shown;
    const rw_ir_module *module = drawn->program->module;
    bool moves = !scene || scene->orbit != 0 || scene->path.keys.count > 1 ||
                 scene->path.tracks.count || renderer->info.has_buffers ||
                 (module->setup && reads_clock(module->setup));
    RW_EACH (feed, renderer->graph.feeds.all) {
        moves |= feed->input.kind != RW_INPUT_PICTURE && feed->input.kind != RW_INPUT_CUBEMAP &&
                 feed->input.kind != RW_INPUT_VOLUME;
    }
    RW_EACH (function, module->functions) {
        moves = moves || reads_clock(function);
    }
    return !moves;
}
