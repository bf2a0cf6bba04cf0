// What can be changed in a renderer after it is made.
#include "render/constants.h"
#include "render/film.h"
#include "render/keyed.h"

static void forget_frame(rw_renderer *renderer) {
    renderer->graph.is_current = false;
    renderer->stage.is_surveyed = false;
    renderer->showing.is_current = false;
    rw_film_clear(renderer->film);
}

// In every pass that has it.
bool rw_renderer_set(rw_renderer *renderer, const char *name, const double *values, size_t count,
                     rw_log *log) {
    RW_USE_DEFAULT_FLOATS();
    if (!RW_IS_GIVEN(renderer, log) || !RW_IS_GIVEN(name, log) || !RW_IS_GIVEN(values, log)) {
        return false;
    }
    rw_graph *graph = &renderer->graph;
    bool is_known = false;
    forget_frame(renderer);
    rw_drop_keys(graph, name);
    for (rw_node *node = graph->nodes; node < graph->nodes + RW_NODE_COUNT; node++) {
        is_known |= rw_uniforms_has(&node->uniforms, name);
        if (rw_uniforms_has(&node->uniforms, name) &&
            !rw_uniforms_set(&node->uniforms, name, values, count, log)) {
            return false;
        }
    }
    if (!is_known) {
        rw_refuse_setting(graph, name, log);
    }
    return is_known;
}

// One that an earlier pass has too is listed there.
static bool is_listed(const rw_graph *graph, const rw_node *node, const rw_uniform *uniform) {
    bool is_first = !uniform->is_host && !rw_is_left_to_host(&node->uniforms, uniform);
    for (const rw_node *earlier = graph->nodes; is_first && earlier < node; earlier++) {
        is_first = !rw_uniforms_has(&earlier->uniforms, uniform->name);
    }
    return is_first;
}

bool rw_renderer_uniform(const rw_renderer *renderer, size_t index, rw_uniform_info *uniform) {
    RW_USE_DEFAULT_FLOATS();
    const rw_graph *graph = &renderer->graph;
    for (const rw_node *node = graph->nodes; node < graph->nodes + RW_PASS_COUNT; node++) {
        for (uint32_t i = 0; node->is_needed && i < node->program->uniforms.count; i++) {
            if (is_listed(graph, node, &node->program->uniforms.items[i]) && index-- == 0) {
                *uniform = rw_uniforms_describe(&node->uniforms, &node->program->uniforms.items[i]);
                return true;
            }
        }
    }
    return false;
}

bool rw_renderer_reshape(rw_renderer *renderer, uint32_t width, uint32_t height, uint32_t samples,
                         rw_log *log) {
    RW_USE_DEFAULT_FLOATS();
    if (!RW_IS_GIVEN(renderer, log)) {
        return false;
    }
    rw_renderer_desc settings = renderer->settings;
    bool keeps_size = width == settings.width && height == settings.height;
    settings.width = width;
    settings.height = height;
    settings.samples = samples;
    if (!width || !height || !samples || renderer->starts != renderer->collections ||
        (!keeps_size && renderer->info.has_buffers)) {
        rw_log_error(log, RW_CODE_USAGE, NULL,
                     "a new shape needs a size and samples, nothing left to collect, and with "
                     "buffers the same size");
        return false;
    }
    if (!rw_check_settings(&settings, log)) {
        return false;
    }
    if (!keeps_size || !settings.keeps_samples) {
        rw_film_clear(renderer->film);
    }
    renderer->showing.is_current &= keeps_size;
    renderer->settings = settings;
    renderer->info.width = renderer->graph.shown->shape.width = width;
    renderer->info.height = renderer->graph.shown->shape.height = height;
    renderer->info.samples = samples;
    return true;
}

static bool is_same_place(const rw_binding *a, const rw_binding *b) {
    uint32_t channel = rw_channel_of_binding(a);
    return channel == rw_channel_of_binding(b) &&
           (channel == RW_NO_CHANNEL ? !g_strcmp0(a->name, b->name) : a->pass == b->pass);
}

bool rw_renderer_set_texture(rw_renderer *renderer, const rw_binding *binding, rw_log *log) {
    RW_USE_DEFAULT_FLOATS();
    if (!RW_IS_GIVEN(renderer, log) || !RW_IS_GIVEN(binding, log) ||
        !RW_IS_GIVEN(binding->picture, log)) {
        return false;
    }
    rw_graph *graph = &renderer->graph;
    RW_EACH (feed, graph->feeds.all) {
        if (feed->input.binding && is_same_place(feed->input.binding, binding)) {
            forget_frame(renderer);
            return rw_replace_picture(&graph->feeds, feed, binding->picture, log);
        }
    }
    rw_log_error(log, RW_CODE_USAGE, NULL,
                 "no pass that is run was given a picture from memory on that channel or sampler, "
                 "so there is "
                 "none to replace");
    return false;
}

void rw_renderer_cancel(rw_renderer *renderer) {
    rw_budget_cancel(renderer->graph.budget);
}
