// Builds the graph of passes.
#include "render/graph.h"

#include "base/limits.h"
#include "base/log.h"
#include "base/thread_pool.h"
#include "ir/passes/passes.h"
#include "render/rehearsal.h"
#include "render/shader.h"

#include <stdatomic.h>
#include <string.h>

enum {
    CUBE_SIDE = 1024,
    SOUND_SIDE = 256,
    USUAL_WARM_UP = 30
};

static rw_texture_shape shape_of(const rw_graph *graph, rw_pass pass) {
    const rw_pass_text *text = &graph->project->passes[pass];
    bool has_own_size = text->width && pass != graph->settings->pass;
    rw_texture_shape shape = {.kind = pass == RW_PASS_CUBE_A ? RW_TEXTURE_CUBE : RW_TEXTURE_2D,
                              .is_float = true,
                              .width = has_own_size ? text->width : graph->settings->width,
                              .height = has_own_size ? text->height : graph->settings->height,
                              .depth = 1};
    if (pass == RW_PASS_CUBE_A || pass == RW_PASS_SOUND) {
        shape.width = shape.height = pass == RW_PASS_SOUND ? SOUND_SIDE : CUBE_SIDE;
    }
    return shape;
}

static void shape_passes(rw_graph *graph) {
    for (size_t pass = 0; pass < RW_PASS_COUNT; pass++) {
        graph->nodes[pass].shape = shape_of(graph, (rw_pass)pass);
    }
    for (size_t i = 0; i < (size_t)RW_PASS_COUNT * RW_CHANNEL_COUNT; i++) {
        const rw_input *input =
            &graph->project->passes[i / RW_CHANNEL_COUNT].inputs[i % RW_CHANNEL_COUNT];
        graph->nodes[input->pass].shape.has_levels |=
            input->kind == RW_INPUT_PASS && input->sampler.filter == RW_FILTER_MIPMAP;
    }
}

static rw_pass_request request_for(const rw_graph *graph, rw_pass pass) {
    return (rw_pass_request){
        .pass = pass,
        .shader = &graph->settings->shader,
        .scene = &graph->settings->scene,
        .function = &graph->nodes[pass] == graph->shown ? graph->purpose.function : NULL,
        .keeps_tree = graph->purpose.keeps_tree,
        .settings = graph->settings->uniforms,
        .setting_count = graph->settings->uniform_count,
        .keeps_alpha = graph->settings->keeps_alpha,
        .gives_numbers = rw_gives_numbers(graph->settings),
        .sampling = graph->engine->sampling};
}

rw_program *rw_graph_recompile(const rw_graph *graph, const rw_node *node, rw_noting noting,
                               rw_log *log) {
    rw_pass_request request = request_for(graph, (rw_pass)(node - graph->nodes));
    request.noting = noting;
    request.watches = graph->watches;
    memcpy(request.channels, node->program->channels, sizeof request.channels);
    return rw_compile_pass(graph->project, &request, log);
}

// The shown pass has given the warnings already.
bool rw_graph_add_function(rw_graph *graph, rw_node *node, const char *name, double invocations,
                           rw_log *log) {
    rw_pass_request request = request_for(graph, RW_PASS_IMAGE);
    request.function = &(rw_function_request){.name = name};
    memcpy(request.channels, graph->shown->program->channels, sizeof request.channels);
    rw_project *fork = rw_fork_project(graph->arena, graph->project);
    rw_log *again = rw_log_create();
    *node = *graph->shown;
    node->project = fork;
    node->invocations = invocations;
    node->program = rw_compile_pass(fork, &request, again);
    if (!node->program) {
        rw_log_take(log, again);
    }
    rw_log_destroy(again);
    return node->program != NULL;
}

bool rw_graph_add_show(rw_graph *graph, rw_log *log) {
    const rw_show *show = graph->settings->show;
    const rw_program *plain = graph->shown->program;
    rw_watch *watch = RW_NEW(graph->arena, rw_watch);
    *watch = (rw_watch){.text = show->expression,
                        .file = show->file,
                        .line = show->line,
                        .entry = plain->distance_name};
    rw_pass_request request = request_for(graph, graph->settings->pass);
    request.watches = (rw_watches){.items = watch, .count = 1};
    request.shows_watch = true;
    memcpy(request.channels, plain->channels, sizeof request.channels);
    rw_log *again = rw_log_create();
    rw_node *node = &graph->nodes[RW_NODE_SHOW];
    *node = *graph->shown;
    node->precision = RW_PRECISION_FLOAT;
    node->program = rw_compile_pass(graph->project, &request, again);
    if (!node->program) {
        rw_log_take(log, again);
    }
    rw_log_destroy(again);
    return node->program != NULL;
}

static bool compile_node(rw_graph *graph, rw_pass pass, rw_log *log) {
    rw_node *node = &graph->nodes[pass];
    rw_pass_request request = request_for(graph, pass);
    for (uint32_t channel = 0; channel < RW_CHANNEL_COUNT; channel++) {
        const rw_input *input = &graph->project->passes[pass].inputs[channel];
        request.channels[channel].sampler = input->kind == RW_INPUT_KEYBOARD
                                                ? (rw_sampler){.filter = RW_FILTER_NEAREST}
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
    node->precision =
        pass == RW_PASS_CUBE_A ? RW_PRECISION_HALF : graph->project->passes[pass].precision;
    node->project = graph->project;
    node->invocations = graph->purpose.invocations;
    node->form =
        request.function && request.function->has_gradient ? RW_FORM_GRADIENT : RW_FORM_PLAIN;
    node->program = rw_compile_pass(graph->project, &request, log);
    return node->program != NULL;
}

bool rw_graph_compile(rw_graph *graph, rw_log *log) {
    rw_project *project = graph->project;
    rw_pass shown = graph->settings->pass;
    graph->feeds = (rw_feeds){.arena = graph->arena,
                              .budget = graph->budget,
                              .settings = graph->settings,
                              .engine = graph->engine};
    graph->shown = &graph->nodes[shown];
    // A single file may be a Sound pass.
    if (shown == RW_PASS_SOUND && !project->is_shadertoy) {
        project->passes[shown] = project->passes[RW_PASS_IMAGE];
        project->passes[shown].precision = RW_PRECISION_FLOAT;
    }
    if (!project->passes[shown].source) {
        rw_log_error(log, RW_CODE_ENTRY_POINT, project->name, "the shader has no pass '%s'%s",
                     rw_pass_name(shown),
                     project->passes[RW_PASS_SOUND].source ? "; its sound can be written as a .wav"
                                                           : "");
        return false;
    }
    shape_passes(graph);
    g_autoptr(GHashTable) told = rw_create_told_set();
    rw_log *own = rw_log_create();
    bool is_compiled = true;
    for (rw_pass pass = RW_PASS_IMAGE; is_compiled && pass < (rw_pass)RW_PASS_COUNT; pass++) {
        is_compiled = !project->passes[pass].source ||
                      (pass == RW_PASS_SOUND) != (shown == RW_PASS_SOUND) ||
                      compile_node(graph, pass, own);
        rw_log_take_new(log, own, told);
    }
    rw_log_destroy(own);
    return is_compiled;
}

static bool need_texture(rw_graph *graph, const rw_node *node, rw_texture **texture, rw_log *log) {
    if (*texture) {
        return true;
    }
    *texture = RW_NEW(graph->arena, rw_texture);
    (*texture)->shape = node->shape;
    return graph->engine->allocate(graph->engine, *texture,
                                   rw_pass_name((rw_pass)(node - graph->nodes)), log);
}

static bool traces_paths(const rw_graph *graph) {
    return graph->scene && graph->scene->shade == RW_SHADE_PATH;
}

static double count_invocations(const rw_graph *graph, const rw_node *node) {
    const rw_renderer_desc *settings = graph->settings;
    double frames = settings->frame_count ? settings->frame_count : (double)INFINITY;
    double pixels = (double)node->shape.width * node->shape.height;
    if (node->program->module->domain == RW_IR_ARRAYS) {
        return node->invocations;
    }
    if (node == &graph->nodes[RW_NODE_SHOW]) {
        return pixels * frames;
    }
    if (node != graph->shown) {
        return pixels * (frames + USUAL_WARM_UP);
    }
    return (graph->purpose.is_barely_drawn || settings->show) && !graph->has_feedback
               ? 0
               : pixels * frames *
                     (settings->is_adaptive && !traces_paths(graph)
                          ? 2 * sqrt(settings->samples) - 1
                          : settings->samples);
}

static void optimize(const rw_graph *graph, rw_ir_module *module, rw_form form,
                     const rw_ir_options *options) {
    const rw_engine *engine = graph->engine;
    if (engine->takes_raw_ir) {
        if (form == RW_FORM_GRADIENT) {
            rw_ir_differentiate(module);
        }
        rw_ir_weigh_turns(module);
        return;
    }
    rw_ir_optimize(module, options);
    if (form == RW_FORM_GRADIENT) {
        rw_ir_add_gradient(module, options);
    } else if (form == RW_FORM_BOXES) {
        rw_ir_work_on_boxes(module, options);
    }
    rw_ir_lower(module, &engine->target, options);
}

void rw_graph_optimize(const rw_graph *graph, rw_ir_module *module) {
    rw_ir_options options = graph->engine->options;
    options.skipping = options.pruning = RW_SAVING_OFF;
    optimize(graph, module, RW_FORM_PLAIN, &options);
}

static bool can_differentiate(const rw_graph *graph, const rw_ir_module *module, rw_log *log) {
    uint64_t copies = module->entry->body->construct->parameters.count + 1;
    if (rw_ir_has_op(module, RW_OP_SAMPLE)) {
        rw_log_error(log, RW_CODE_DEVICE, graph->project->name,
                     "a GPU cannot give the gradient of a texture");
    } else if (rw_ir_module_bulk(module) * copies > (uint64_t)RW_MAX_OPERATIONS * 4) {
        rw_log_error(log, RW_CODE_LIMIT, graph->project->name,
                     "with its gradient, the function passes the limit of %d operations",
                     RW_MAX_OPERATIONS * 4);
    } else {
        return true;
    }
    return false;
}

// What a pass reads is known only once its dead code is gone.
static bool need_node(rw_graph *graph, rw_node *node, rw_log *log) {
    if (node->is_needed || !node->program) {
        return true;
    }
    node->is_needed = true;
    if (node->form == RW_FORM_GRADIENT && !can_differentiate(graph, node->program->module, log)) {
        return false;
    }
    const rw_engine *engine = graph->engine;
    rw_ir_options options = engine->options;
    options.payback = engine->payback && node->form != RW_FORM_BOXES
                          ? engine->payback(engine, count_invocations(graph, node))
                          : 0;
    const rw_node_rehearsal rehearsal = rw_rehearsal_of(graph, node);
    options.rehearsal = node->program->module->domain == RW_IR_PIXELS ? &rehearsal.rehearsal : NULL;
    optimize(graph, node->program->module, node->form, &options);
    if (!rw_budget_check(graph->budget, log)) {
        return false;
    }
    node->uniforms = rw_uniforms_create(graph->arena, node->program);
    rw_ir_find_channels(node->program->module, node->reads);
    for (uint32_t channel = 0; channel < RW_CHANNEL_COUNT; channel++) {
        rw_node *source = node->reads[channel] ? node->sources[channel] : NULL;
        if (source && !(need_texture(graph, source, &source->texture, log) &&
                        need_node(graph, source, log))) {
            return false;
        }
        if (source == node && !need_texture(graph, node, &node->spare, log)) {
            return false;
        }
        if (node->reads[channel] && node->feeds[channel]) {
            node->feeds[channel]->is_read = true;
        }
    }
    return true;
}

static void make_pipeline(rw_graph *graph, rw_node *node, rw_log *log) {
    rw_pipeline_desc desc = {.module = node->program->module,
                             .name = graph->project->name,
                             .channels = node->program->channels,
                             .has_target = node->texture != NULL,
                             .takes_spots = node == graph->shown && !node->texture &&
                                            (graph->settings->is_adaptive || traces_paths(graph)),
                             .precision = node->precision,
                             .invocations = count_invocations(graph, node)};
    node->pipeline = graph->engine->compile(graph->engine, &desc, log);
}

typedef struct {
    rw_graph *graph;
    rw_log *logs[RW_NODE_COUNT];
    atomic_uint next;
} compiling;

static gpointer take_passes(gpointer data) {
    compiling *job = data;
    for (uint32_t pass = job->next++; pass < RW_NODE_COUNT; pass = job->next++) {
        if (job->graph->nodes[pass].is_needed) {
            make_pipeline(job->graph, &job->graph->nodes[pass], job->logs[pass]);
        }
    }
    return NULL;
}

// The messages come in the order of the passes, and end with the first that fails.
static bool make_pipelines(rw_graph *graph, rw_log *log) {
    compiling job = {.graph = graph};
    uint32_t count = 0;
    for (uint32_t pass = 0; pass < RW_NODE_COUNT; pass++) {
        job.logs[pass] = rw_log_create();
        count += graph->nodes[pass].is_needed;
    }
    rw_thread_pool *pool =
        rw_thread_pool_create(graph->engine->compiles_at_once ? graph->settings->threads : 1);
    rw_thread_pool_run(pool, count, take_passes, &job);
    rw_thread_pool_destroy(pool);
    bool are_made = true;
    for (uint32_t pass = 0; pass < RW_NODE_COUNT; pass++) {
        if (are_made) {
            rw_log_take(log, job.logs[pass]);
            are_made = !graph->nodes[pass].is_needed || graph->nodes[pass].pipeline;
        }
        rw_log_destroy(job.logs[pass]);
    }
    return are_made;
}

// A discarded pixel keeps what the pass drew there before.
static bool keeps_pixels(const rw_node *node) {
    if (!node->texture || !node->program->has_discard) {
        return false;
    }
    const rw_ir_node *body = node->program->module->entry->body;
    RW_IR_EACH_WITHIN (exit, body) {
        const rw_ir_node *verdict =
            rw_ir_is_exit_of(exit, body) ? rw_ir_operand(exit, RW_IR_DISCARDED) : NULL;
        if (verdict && (verdict->op != RW_OP_CONSTANT || verdict->constant.u)) {
            return true;
        }
    }
    return false;
}

static void put_in_order(rw_graph *graph, rw_pass pass) {
    rw_node *node = &graph->nodes[pass];
    if (!node->is_needed) {
        return;
    }
    for (uint32_t channel = 0; channel < RW_CHANNEL_COUNT; channel++) {
        bool is_later =
            node->reads[channel] && node->sources[channel] && node->sources[channel]->is_needed;
        RW_EACH (earlier, graph->order) {
            is_later &= earlier != node->sources[channel];
        }
        graph->has_feedback |= is_later;
    }
    graph->has_feedback |= keeps_pixels(node);
    if (node->texture) {
        RW_PUSH(graph->arena, graph->order, node);
    }
}

bool rw_graph_build(rw_graph *graph, rw_log *log) {
    rw_pass shown = graph->settings->pass;
    bool is_built = need_node(graph, graph->shown, log) &&
                    (shown == RW_PASS_IMAGE || shown == RW_PASS_SOUND ||
                     need_texture(graph, graph->shown, &graph->shown->texture, log));
    for (size_t node = RW_PASS_COUNT; is_built && node < RW_NODE_COUNT; node++) {
        is_built = need_node(graph, &graph->nodes[node], log);
    }
    if (is_built && graph->purpose.function && graph->shown->texture) {
        rw_log_error(log, RW_CODE_BAD_INPUT, graph->project->name,
                     "the function reads what Image drew before, and Image is not drawn here");
        return false;
    }
    RW_EACH (buffer, graph->project->buffers) {
        put_in_order(graph, buffer);
    }
    put_in_order(graph, RW_PASS_CUBE_A);
    put_in_order(graph, RW_PASS_IMAGE);
    is_built = is_built && make_pipelines(graph, log);
    RW_EACH (feed, graph->feeds.all) {
        is_built = is_built && (!feed->is_read || rw_publish_feed(&graph->feeds, feed, log));
    }
    return is_built;
}
