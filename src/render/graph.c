// Builds the graph of passes.
#include "render/graph.h"

#include "render/shader.h"

enum {
    CUBE_SIDE = 1024,
    SOUND_SIDE = 256,
    USUAL_WARM_UP = 30
};

static void shape_passes(rw_graph *graph) {
    for (rw_pass pass = RW_PASS_IMAGE; pass <= RW_PASS_SOUND; pass++) {
        uint32_t side = pass == RW_PASS_SOUND ? SOUND_SIDE : CUBE_SIDE;
        bool is_square = pass >= RW_PASS_CUBE_A;
        graph->nodes[pass].shape =
            (rw_texture_shape){pass == RW_PASS_CUBE_A ? RW_TEXTURE_CUBE : RW_TEXTURE_2D,
                               true,
                               is_square ? side : graph->settings->width,
                               is_square ? side : graph->settings->height,
                               1,
                               false};
    }
    for (size_t i = 0; i < (size_t)RW_PASS_COUNT * RW_INPUT_COUNT; i++) {
        const rw_input *input =
            &graph->project->passes[i / RW_INPUT_COUNT].inputs[i % RW_INPUT_COUNT];
        graph->nodes[input->pass].shape.has_levels |=
            input->kind == RW_INPUT_PASS && input->sampler.filter == RW_FILTER_MIPMAP;
    }
}

static bool compile_node(rw_graph *graph, rw_pass pass, rw_log *log) {
    rw_node *node = &graph->nodes[pass];
    rw_pass_request request = {
        .pass = pass, .shader = &graph->settings->shader, .scene = &graph->settings->scene};
    for (uint32_t channel = 0; channel < RW_INPUT_COUNT; channel++) {
        const rw_input *input = &graph->project->passes[pass].inputs[channel];
        request.channels[channel].sampler = input->kind == RW_INPUT_KEYBOARD
                                                ? (rw_sampler){RW_FILTER_NEAREST, false}
                                                : input->sampler;
        if (input->kind == RW_INPUT_PASS) {
            node->sources[channel] = &graph->nodes[input->pass];
            request.channels[channel].shape = node->sources[channel]->shape;
        } else if (input->kind != RW_INPUT_NONE) {
            node->feeds[channel] = rw_open_feed(&graph->feeds, graph->project, input, log);
            if (!node->feeds[channel]) {
                return false;
            }
            request.channels[channel].shape = node->feeds[channel]->texture->shape;
        }
    }
    node->sources[RW_BACKBUFFER_CHANNEL] = node;
    request.channels[RW_BACKBUFFER_CHANNEL].shape = node->shape;
    node->program = rw_compile_pass(graph->project, &request, log);
    return node->program != NULL;
}

bool rw_graph_compile(rw_graph *graph, rw_log *log) {
    rw_project *project = graph->project;
    rw_pass shown = graph->settings->pass;
    graph->feeds = (rw_feeds){.arena = graph->arena, .settings = graph->settings};
    graph->shown = &graph->nodes[shown];
    // A single file may be a Sound pass.
    if (shown == RW_PASS_SOUND && !project->is_shadertoy) {
        project->passes[shown] = project->passes[RW_PASS_IMAGE];
    }
    if (!project->passes[shown].source) {
        rw_log_add(log, RW_SEVERITY_ERROR, project->name, "the shader has no pass '%s'%s",
                   rw_pass_name(shown),
                   project->passes[RW_PASS_SOUND].source ? "; '-o NAME.wav' renders its sound"
                                                         : "");
        return false;
    }
    shape_passes(graph);
    for (rw_pass pass = RW_PASS_IMAGE; pass <= RW_PASS_SOUND; pass++) {
        if (project->passes[pass].source && (pass == RW_PASS_SOUND) == (shown == RW_PASS_SOUND) &&
            !compile_node(graph, pass, log)) {
            return false;
        }
    }
    return true;
}

static bool need_texture(rw_graph *graph, const rw_node *node, rw_texture **texture, rw_log *log) {
    if (!*texture) {
        *texture = rw_texture_create(graph->arena, node->shape,
                                     rw_pass_name((rw_pass)(node - graph->nodes)), log);
    }
    return *texture != NULL;
}

// What a pass reads is known only once its dead code is gone.
static bool build_node(rw_graph *graph, rw_node *node, rw_build build, rw_device *device,
                       rw_log *log) {
    if (node->kernel || !node->program) {
        return true;
    }
    rw_ir_module *module = node->program->module;
    rw_build own = build;
    own.pixels_per_thread *= (double)node->shape.width * node->shape.height *
                             (node == graph->shown ? graph->settings->samples : USUAL_WARM_UP);
    node->kernel = rw_build_kernel(module, &own, device, log);
    if (!node->kernel) {
        return false;
    }
    node->uniforms = rw_uniforms_create(graph->arena, node->program);
    node->has_derivatives = rw_ir_has_derivatives(module);
    rw_ir_find_channels(module, node->reads);
    for (uint32_t channel = 0; channel < RW_CHANNEL_COUNT; channel++) {
        rw_node *source = node->reads[channel] ? node->sources[channel] : NULL;
        if (source && !(need_texture(graph, source, &source->texture, log) &&
                        build_node(graph, source, build,
                                   source == graph->shown ? device : &(rw_device){0}, log))) {
            return false;
        }
        if (source == node && !need_texture(graph, node, &node->spare, log)) {
            return false;
        }
    }
    return true;
}

static void put_in_order(rw_graph *graph, rw_pass pass) {
    rw_node *node = &graph->nodes[pass];
    if (!node->kernel) {
        return;
    }
    for (uint32_t channel = 0; channel < RW_CHANNEL_COUNT; channel++) {
        bool is_later =
            node->reads[channel] && node->sources[channel] && node->sources[channel]->kernel;
        RW_EACH (earlier, graph->order) {
            is_later &= earlier != node->sources[channel];
        }
        graph->has_feedback |= is_later;
    }
    if (node->texture) {
        RW_PUSH(graph->arena, graph->order, node);
    }
}

bool rw_graph_build(rw_graph *graph, rw_build build, rw_device *device, rw_log *log) {
    rw_pass shown = graph->settings->pass;
    if (!build_node(graph, graph->shown, build, device, log)) {
        return false;
    }
    if (shown != RW_PASS_IMAGE && shown != RW_PASS_SOUND &&
        !need_texture(graph, graph->shown, &graph->shown->texture, log)) {
        return false;
    }
    RW_EACH (buffer, graph->project->buffers) {
        put_in_order(graph, buffer);
    }
    put_in_order(graph, RW_PASS_CUBE_A);
    put_in_order(graph, RW_PASS_IMAGE);
    return true;
}

void rw_graph_destroy(rw_graph *graph) {
    for (rw_node *node = graph->nodes; node < graph->nodes + RW_PASS_COUNT; node++) {
        if (node->kernel) {
            node->kernel->destroy(node->kernel);
        }
    }
}
