#include "inspect/subject.h"

#include "base/limits.h"
#include "cpu/cpu.h"
#include "ir/passes/passes.h"

#include <string.h>

enum {
    TRIAL_PIXELS = 12,
    FEWEST_PIXELS = 24,
    MOST_STEPS = 300000000 // for a grid; a few seconds
};

rw_renderer *rw_open_inspected(const rw_renderer_desc *desc, bool is_barely_drawn, rw_log *log) {
    if (desc->pass == RW_PASS_SOUND) {
        rw_log_error(log, RW_CODE_USAGE, NULL, "only Image or a buffer can be looked into");
        return NULL;
    }
    rw_renderer_desc plain = *desc;
    plain.device = desc->device == RW_DEVICE_INTERP ? RW_DEVICE_INTERP : rw_best_processor();
    plain.samples = plain.frame_count = 1;
    plain.shutter = 0;
    plain.show = NULL;
    plain.progress = (rw_progress){0};
    plain.values = RW_VALUES_BYTES;
    return rw_make_renderer(&plain, (rw_purpose){.is_barely_drawn = is_barely_drawn}, log);
}

bool rw_close_inspected(rw_renderer *renderer, bool has_succeeded, rw_log *said, rw_log *log) {
    const rw_budget *budget = renderer ? renderer->graph.budget : NULL;
    has_succeeded = rw_conclude(has_succeeded && !rw_is_cancelled(budget), said, budget, log);
    rw_renderer_destroy(renderer);
    return has_succeeded;
}

bool rw_pose(rw_renderer *renderer, rw_node *node, const rw_frame *frame, rw_log *log) {
    rw_graph *graph = &renderer->graph;
    if (!(node->texture ? rw_graph_stop_before(graph, frame, node, log)
                        : rw_graph_advance(graph, frame, log))) {
        return false;
    }
    rw_frame step = rw_graph_last_step(graph, frame);
    if (renderer->stage.scene && node == graph->shown) {
        rw_stage_prepare(&renderer->stage, &step);
    }
    rw_node_drawing(node);
    rw_node_prepare(graph, node, &step);
    return true;
}

static void forget_our_places(const rw_sources *sources, const rw_ir_module *module) {
    RW_EACH (function, module->functions) {
        for (rw_ir_node *node = function->body; node; node = rw_ir_step(node, function->body)) {
            const rw_source *source = rw_sources_find(sources, node->location.at);
            node->location = source && !source->is_builtin ? node->location : (rw_location){0};
        }
    }
}

// The interpreter is slow, so by default it gives up as soon as a GPU would.
bool rw_load_subject(rw_subject *subject, rw_renderer *renderer, rw_node *node, rw_noting noting,
                     rw_log *log) {
    const rw_graph *graph = &renderer->graph;
    rw_log *again = rw_log_create();
    *subject = (rw_subject){.graph = graph,
                            .node = node,
                            .program = rw_graph_recompile(graph, node, noting, again),
                            .loop_limit = graph->settings->loop_limit ? graph->settings->loop_limit
                                                                      : RW_DEFAULT_GPU_LOOP_LIMIT};
    if (subject->program) {
        forget_our_places(&graph->project->sources, subject->program->module);
    } else {
        rw_log_take(log, again);
    }
    rw_log_destroy(again);
    return subject->program != NULL;
}

bool rw_optimize_subject(rw_subject *subject, rw_log *log) {
    rw_graph_optimize(subject->graph, subject->program->module);
    return rw_budget_check(subject->graph->budget, log);
}

// The uniforms that are declared lie alike in both compilations. Those worked out from them follow.
void rw_ready_subject(rw_subject *subject) {
    rw_arena *arena = subject->graph->arena;
    rw_ir_module *module = subject->program->module;
    const rw_uniforms *posed = &subject->node->uniforms;
    rw_ir_weigh_turns(module);
    subject->kernel = rw_adopt_kernel(arena, rw_interp_create(module));
    subject->has_derivatives = rw_ir_has_derivatives(module);
    subject->id_count = rw_ir_number(module);
    subject->uniforms = RW_NEW_ARRAY(arena, rw_word, module->uniform_size);
    memcpy(subject->uniforms, posed->words,
           MIN(module->uniform_size, posed->program->module->uniform_size) * sizeof(rw_word));
    // A channel that the drawing does without may still be read for a value that is noted.
    rw_find_texels(posed->textures, subject->texels);
    bool reads[RW_CHANNEL_COUNT] = {0};
    rw_ir_find_channels(module, reads);
    for (uint32_t channel = 0; channel < RW_CHANNEL_COUNT; channel++) {
        if (reads[channel] && !subject->texels[channel]) {
            subject->texels[channel] = RW_NEW_ARRAY(
                arena, rw_word, rw_texture_words(&subject->program->channels[channel].shape));
        }
    }
    rw_interp_run_setup(module, subject->uniforms, subject->texels);
}

rw_word *rw_new_scratch(const rw_subject *subject) {
    return g_new0(rw_word, subject->kernel->scratch_size);
}

rw_run rw_run_pixel(const rw_subject *subject, rw_word *scratch, rw_place pixel,
                    uint64_t loop_limit, rw_observer *observer) {
    uint32_t lane = rw_lane_of(pixel);
    int64_t limit = (int64_t)MIN(loop_limit, INT64_MAX / 2);
    rw_lane_values position[2];
    rw_lane_values outputs[RW_IR_OUTPUT_COUNT];
    for (uint32_t i = 0; i < subject->kernel->width * subject->kernel->height; i++) {
        position[0][i].f = (float)((pixel.x & ~1U) + (i & 1)) + 0.5F;
        position[1][i].f = (float)((pixel.y & ~1U) + (i >> 1)) + 0.5F;
    }
    rw_packet packet = {.inputs = position,
                        .outputs = outputs,
                        .uniforms = subject->uniforms,
                        .textures = subject->texels,
                        .lanes = subject->has_derivatives ? 0xF : 1U << lane,
                        .turns_left = limit,
                        .cancel_flag = rw_budget_flag(subject->graph->budget)};
    packet.scratch = scratch;
    rw_interp_observe(subject->kernel, &packet, observer);
    rw_run run = {.is_discarded = packet.outputs[RW_IR_DISCARDED][lane].u,
                  .has_ended = packet.turns_left >= 0,
                  .stuck_at = packet.stuck_at,
                  .turns = (uint64_t)(limit - MAX(packet.turns_left, -1))};
    for (uint32_t channel = RW_IR_RED; run.has_ended && channel <= RW_IR_ALPHA; channel++) {
        run.colour.channels[channel] = packet.outputs[channel][lane].f;
    }
    return run;
}

void rw_report_stuck(const rw_subject *subject, rw_place pixel, const rw_run *run, rw_log *log) {
    rw_report_overrun(&subject->graph->project->sources,
                      (rw_overrun){.x = pixel.x, .y = pixel.y, .loop = run->stuck_at},
                      subject->loop_limit, log);
}

// Each is somewhere else within its cell of the grid, so that they do not fall in step with a
// pattern.
static GArray *lay_grid(const rw_subject *subject, uint32_t count) {
    uint32_t width = subject->node->shape.width;
    uint32_t height = subject->node->shape.height;
    uint32_t across = (uint32_t)CLAMP(ceil(sqrt((double)count * width / height)), 1, width);
    uint32_t up = CLAMP((count + across - 1) / across, 1, height);
    GArray *pixels = g_array_new(FALSE, FALSE, sizeof(rw_place));
    for (uint32_t i = 0; i < across * up; i++) {
        uint32_t row = i / across;
        rw_sample_place within = rw_place_sample(i * 7 % 31, 31);
        rw_place pixel = {(uint32_t)((i % across + (double)within.x) * width / across),
                          (uint32_t)((row + (double)within.y) * height / up)};
        g_array_append_val(pixels, pixel);
    }
    return pixels;
}

typedef struct {
    rw_observer observer;
    uint64_t count;
} step_counter;

static void count_step(rw_observer *observer, G_GNUC_UNUSED const rw_event *event) {
    ((step_counter *)observer)->count++;
}

GArray *rw_spread_pixels(const rw_subject *subject, uint32_t most) {
    g_autoptr(GArray) trials = lay_grid(subject, TRIAL_PIXELS);
    g_autofree rw_word *scratch = rw_new_scratch(subject);
    step_counter steps = {{count_step}, 1};
    uint64_t tried = 0;
    for (; tried < trials->len && !rw_is_cancelled(subject->graph->budget) &&
           steps.count < MOST_STEPS / FEWEST_PIXELS;
         tried++) {
        rw_run_pixel(subject, scratch, g_array_index(trials, rw_place, tried), subject->loop_limit,
                     &steps.observer);
    }
    return lay_grid(subject,
                    (uint32_t)CLAMP(MOST_STEPS * tried / steps.count, FEWEST_PIXELS, most));
}

rw_texel *rw_draw_floats(const rw_subject *subject, rw_pipeline *pipeline, const rw_word *uniforms,
                         rw_budget *budget, rw_log *log) {
    rw_drawing drawing = rw_node_drawing(subject->node);
    g_autofree rw_texel *texels =
        rw_budget_allocate(budget, (size_t)drawing.width * drawing.height * sizeof *texels,
                           "the picture's values", log);
    if (!texels) {
        return NULL;
    }
    drawing.pipeline = pipeline;
    drawing.uniforms = uniforms;
    drawing.floats = texels;
    return rw_graph_draw(subject->graph, &drawing, &(rw_outcome){0}, log) ? g_steal_pointer(&texels)
                                                                          : NULL;
}
