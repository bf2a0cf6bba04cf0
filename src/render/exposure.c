#include "render/exposure.h"

#include "render/film.h"
#include "render/show.h"

enum {
    REPORTED_BANDS = 16,
    BAND_ALIGNMENT = 8
};

static uint32_t common_divisor(uint32_t a, uint32_t b) {
    return b ? common_divisor(b, a % b) : a;
}

// The moments are evenly spaced while the shutter is open. Samples take them in strides, since in
// order they would go with the places across the pixel.
static double delay_of(const rw_renderer_desc *settings, uint32_t sample, uint32_t samples) {
    uint32_t stride = (uint32_t)(samples * (G_SQRT2 - 1)) + 1;
    while (common_divisor(samples, stride) != 1) {
        stride++;
    }
    return (sample * stride % samples + 0.5) / samples * settings->shutter / settings->fps;
}

static bool prepare(const rw_exposer *exposer, uint32_t sample, rw_drawing *drawing, rw_log *log) {
    rw_renderer *renderer = exposer->renderer;
    rw_graph *graph = &renderer->graph;
    rw_frame moment = *exposer->step;
    moment.time += delay_of(&renderer->settings, sample, exposer->moments);
    if (renderer->settings.shutter > 0 && !rw_graph_visit(graph, &moment, log)) {
        return false;
    }
    *drawing = rw_node_drawing(graph->shown);
    if (renderer->stage.scene) {
        rw_stage_prepare(&renderer->stage, &moment);
    }
    rw_node_prepare(graph, graph->shown, &moment);
    return true;
}

static bool draw_samples(const rw_exposer *exposer, rw_rows rows, bool *has_alpha, rw_log *log) {
    const rw_renderer *renderer = exposer->renderer;
    const rw_renderer_desc *settings = &renderer->settings;
    uint32_t at_once = settings->shutter > 0 ? 1 : settings->samples;
    for (uint32_t sample = 0; sample < settings->samples; sample += at_once) {
        rw_drawing drawing;
        if (!prepare(exposer, sample, &drawing, log)) {
            return false;
        }
        drawing.rows = rows;
        drawing.samples = settings->samples;
        drawing.first_sample = sample;
        drawing.end_sample = sample + at_once;
        drawing.tracks_alpha = renderer->stage.scene != NULL;
        rw_outcome outcome = {0};
        if (!rw_graph_draw(&renderer->graph, &drawing, &outcome, log)) {
            return false;
        }
        *has_alpha |= outcome.has_alpha;
    }
    return true;
}

static rw_rows part_of(const rw_renderer_desc *settings, rw_rows rows, uint32_t skipped,
                       uint32_t most) {
    size_t row_words = settings->width * rw_pixel_words(settings->values);
    return rw_rows_in(rw_words_of_rows(rows) + skipped * row_words, settings->values,
                      rows.first + skipped, MIN(most, rows.count - skipped));
}

static bool draw_shown(rw_renderer *renderer, const rw_frame *step, rw_rows rows, rw_log *log) {
    const rw_renderer_desc *settings = &renderer->settings;
    rw_stage *stage = &renderer->stage;
    if (stage->scene) {
        rw_stage_begin(stage, step, log);
    }
    uint32_t at_once = settings->shutter > 0 || settings->is_adaptive || renderer->film
                           ? RW_MOST_AVERAGED_PIXELS / settings->width
                           : rows.count;
    const rw_exposer exposer = {prepare, renderer, step, settings->samples};
    bool has_alpha = false;
    for (uint32_t done = 0; done < rows.count; done += at_once) {
        rw_rows part = part_of(settings, rows, done, at_once);
        bool is_drawn = false;
        if (renderer->film) {
            is_drawn = rw_draw_film(&exposer, part, &has_alpha, log);
        } else {
            is_drawn = (settings->is_adaptive ? rw_draw_adaptively : draw_samples)(&exposer, part,
                                                                                   &has_alpha, log);
        }
        if (!is_drawn) {
            return false;
        }
    }
    if (stage->scene) {
        rw_stage_note_rows(stage, rows, has_alpha, log);
    }
    return true;
}

static bool draw_rows(rw_renderer *renderer, const rw_frame *frame, rw_rows rows, rw_log *log) {
    rw_graph *graph = &renderer->graph;
    if (!rw_graph_advance(graph, frame, log)) {
        return false;
    }
    if (!rows.count) {
        return true;
    }
    rw_frame step = rw_graph_last_step(graph, frame);
    if (renderer->settings.show) {
        return rw_draw_show(renderer, &step, rows, log);
    }
    return graph->shown->texture
               ? graph->engine->show(graph->engine, graph->shown->texture, rows, log)
               : draw_shown(renderer, &step, rows, log);
}

static bool report(const rw_renderer *renderer, double share, rw_log *log) {
    const rw_progress *progress = &renderer->settings.progress;
    bool goes_on = progress->report(progress->listener, share);
    if (!goes_on) {
        rw_log_error(log, RW_CODE_CANCELLED, NULL, "the drawing was cancelled");
    }
    return goes_on;
}

// Each earlier frame that feedback needs counts as much as the picture.
static bool draw_reporting(rw_renderer *renderer, const rw_frame *frame, rw_rows rows,
                           rw_log *log) {
    const rw_graph *graph = &renderer->graph;
    int64_t next = graph->steps_run / renderer->settings.accumulate;
    bool is_at_hand = graph->is_current && graph->last_frame.number == frame->number;
    int32_t first = next <= frame->number ? (int32_t)next : 0;
    int32_t earlier = graph->has_feedback && !is_at_hand ? MAX(frame->number - first, 0) : 0;
    for (int32_t done = 0; done < earlier; done++) {
        rw_frame before = *frame;
        before.number = first + done;
        before.time = rw_renderer_frame(renderer, before.number).time;
        if (!rw_renderer_advance(renderer, &before, log) ||
            !report(renderer, (done + 1) / (earlier + 1.0), log)) {
            return false;
        }
    }
    uint32_t band = (rows.count / REPORTED_BANDS / BAND_ALIGNMENT + 1) * BAND_ALIGNMENT;
    band = renderer->settings.is_adaptive ? MAX(band, RW_LEAST_ADAPTIVE_BAND) : band;
    for (uint32_t done = 0; done < rows.count; done += band) {
        rw_rows some = part_of(&renderer->settings, rows, done, band);
        if (!draw_rows(renderer, frame, some, log) ||
            !report(renderer,
                    (earlier + (double)(done + some.count) / rows.count) / (earlier + 1.0), log)) {
            return false;
        }
    }
    return true;
}

bool rw_expose_ahead(rw_renderer *renderer, const rw_frame *frame, uint32_t first, uint32_t count,
                     rw_log *log) {
    if (!rw_graph_advance(&renderer->graph, frame, log)) {
        return false;
    }
    rw_frame step = rw_graph_last_step(&renderer->graph, frame);
    rw_stage_begin(&renderer->stage, &step, log);
    return rw_draw_film(&(rw_exposer){prepare, renderer, &step, 1},
                        (rw_rows){.first = first, .count = count}, &(bool){false}, log);
}

bool rw_expose(rw_renderer *renderer, const rw_frame *frame, rw_rows rows, rw_log *log) {
    return (renderer->settings.progress.report ? draw_reporting : draw_rows)(renderer, frame, rows,
                                                                             log);
}
