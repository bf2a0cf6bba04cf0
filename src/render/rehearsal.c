// Buffers are black in it, and a scene that has not been framed yet is seen from the usual place.
#include "render/rehearsal.h"

#include "interp/interp.h"
#include "ir/field.h"
#include "render/stage.h"

#include <math.h>

// The four pixels of a trial are the corners of a packet, which skips only what all of them do.
enum {
    PACKET_WIDTH = 8,
    PACKET_HEIGHT = 4,
    MOST_TRIALS = 256,
    MOMENTS = 4,
    LONGEST_SECONDS = 24
};

static uint32_t take_all_steps(G_GNUC_UNUSED rw_locator *locator, G_GNUC_UNUSED uint32_t field,
                               G_GNUC_UNUSED const rw_lane_values *places,
                               G_GNUC_UNUSED rw_lanes lanes) {
    return 0;
}

static const rw_word *const *list_all_steps(rw_arena *arena, const rw_ir_module *module) {
    const rw_word **steps = RW_NEW_ARRAY(arena, const rw_word *, module->fields.count);
    for (uint32_t i = 0; i < module->fields.count; i++) {
        uint32_t count = module->fields.items[i]->slot_count;
        rw_word *next = RW_NEW_ARRAY(arena, rw_word, count + 1);
        for (uint32_t slot = 0; slot < count; slot++) {
            next[slot].u = slot + 1;
        }
        steps[i] = next;
    }
    return steps;
}

// Untouched pages of zeros take no memory.
static bool stand_in_for_textures(rw_arena *arena, rw_node *node) {
    bool reads[RW_CHANNEL_COUNT] = {0};
    rw_ir_find_channels(node->program->module, reads);
    for (uint32_t channel = 0; channel < RW_CHANNEL_COUNT; channel++) {
        if (reads[channel] && node->sources[channel]) {
            rw_node *source = node->sources[channel] =
                rw_arena_copy(arena, node->sources[channel], sizeof *source);
            source->texture = RW_NEW(arena, rw_texture);
            source->texture->shape = source->shape;
            source->texture->bytes = rw_arena_adopt(
                arena, g_try_malloc0_n(rw_texture_words(&source->shape), sizeof(rw_word)), g_free);
            if (!source->texture->bytes) {
                return false;
            }
        }
    }
    return true;
}

static void prepare(const rw_graph *graph, rw_node *node, uint32_t moment) {
    const rw_renderer_desc *settings = graph->settings;
    double length = settings->frame_count ? (settings->frame_count - 1) / settings->fps : INFINITY;
    double first = MAX(settings->scene.framing_time, settings->start);
    double share = moment < MOMENTS / 2 ? 0 : (moment + 1.0) / MOMENTS;
    rw_frame frame = {.time = first + share * MIN(length, LONGEST_SECONDS)};
    frame.number = (int32_t)MIN((frame.time - settings->start) * settings->fps, INT32_MAX);
    rw_node_drawing(node);
    if (graph->scene && node->program->is_scene) {
        rw_supply_scene(&node->uniforms, graph->scene, rw_scene_camera(graph->scene, frame.time));
    }
    rw_node_prepare(graph, node, &frame);
}

// By a sequence of low discrepancy, so that however few there are, they are spread out.
static void place_trial(rw_lane_values *inputs, rw_texture_shape shape, uint32_t trial) {
    double across = fmod(0.5 + 0.7548776662466927 * trial, 1);
    double up = fmod(0.5 + 0.5698402909980532 * trial, 1);
    for (uint32_t lane = 0; lane < 4; lane++) {
        inputs[0][lane].f =
            (float)(floor(across * shape.width) + 0.5 + (lane & 1) * (PACKET_WIDTH - 1));
        inputs[1][lane].f =
            (float)(floor(up * shape.height) + 0.5 + (lane >> 1) * (PACKET_HEIGHT - 1));
    }
}

static void run(const rw_ir_rehearsal *base, rw_ir_module *module, rw_ir_counts *counts) {
    const rw_node_rehearsal *own = (const rw_node_rehearsal *)base;
    const rw_renderer_desc *settings = own->graph->settings;
    rw_arena *arena = rw_arena_create();
    rw_node node = *own->node;
    node.uniforms = rw_uniforms_create(arena, node.program);
    for (size_t i = 0; i < settings->uniform_count; i++) {
        const rw_setting *given = &settings->uniforms[i];
        rw_uniforms_set(&node.uniforms, given->name, given->values, given->count, NULL);
    }
    const rw_kernel *kernel = rw_adopt_kernel(arena, rw_interp_create(module));
    rw_lane_values *values =
        RW_NEW_ARRAY(arena, rw_lane_values, 2 + module->entry->body->construct->results.count);
    const rw_word *texels[RW_CHANNEL_COUNT];
    rw_packet packet = {.inputs = values,
                        .outputs = values + 2,
                        .uniforms = node.uniforms.words,
                        .textures = texels,
                        .locator = &(rw_locator){take_all_steps},
                        .steps = list_all_steps(arena, module),
                        .scratch = RW_NEW_ARRAY(arena, rw_word, kernel->scratch_size),
                        .lanes = 0xF,
                        .cancel_flag = rw_budget_flag(own->graph->budget)};
    bool can_draw = !rw_ir_has_op(module, RW_OP_SAMPLE) && !rw_ir_has_op(module, RW_OP_FETCH) &&
                    stand_in_for_textures(arena, &node);
    for (uint32_t trial = 0; can_draw && trial < MOST_TRIALS && counts->work < counts->most_work;
         trial++) {
        prepare(own->graph, &node, trial % MOMENTS);
        rw_find_texels(node.uniforms.textures, texels);
        place_trial(values, node.shape, trial);
        packet.turns_left = INT32_MAX;
        rw_interp_count(kernel, &packet, counts);
    }
    rw_arena_destroy(arena);
}

rw_node_rehearsal rw_rehearsal_of(const rw_graph *graph, const rw_node *node) {
    return (rw_node_rehearsal){{run}, graph, node};
}
