// The renderer of the public interface: one shader, compiled for one device and one size.
#include "base/limits.h"
#include "render/graph.h"
#include "render/scene.h"
#include "render/shader.h"

#include <math.h>
#include <string.h>

enum {
    DEFAULT_WIDTH = 1280,
    DEFAULT_HEIGHT = 720,
    DEFAULT_FPS = 60,
    STUDIO_SAMPLES = 4
};

struct rw_renderer {
    rw_arena *arena;
    rw_renderer_desc settings;
    rw_renderer_info info;
    rw_graph graph;
    rw_scene *scene;
    bool has_only_markers;
};

static rw_renderer_desc with_defaults(rw_renderer_desc desc) {
    desc.width = desc.width ? desc.width : DEFAULT_WIDTH;
    desc.height = desc.height ? desc.height : DEFAULT_HEIGHT;
    desc.scene.step_scale = desc.scene.step_scale != 0 ? desc.scene.step_scale : 1;
    desc.fps = desc.fps != 0 ? desc.fps : DEFAULT_FPS;
    desc.threads = MIN(desc.threads ? desc.threads : g_get_num_processors(), RW_MAX_THREADS);
    desc.loop_limit = desc.loop_limit ? desc.loop_limit : RW_DEFAULT_LOOP_LIMIT;
    desc.accumulate = MAX(desc.accumulate, 1);
    return desc;
}

static bool check_settings(const rw_renderer_desc *settings, rw_log *log) {
    if (MAX(settings->width, settings->height) > RW_MAX_PICTURE_SIDE) {
        rw_log_add(log, RW_SEVERITY_ERROR, NULL,
                   "a picture of %ux%u passes the limit of %d pixels a side", settings->width,
                   settings->height, RW_MAX_PICTURE_SIDE);
    } else if (settings->samples > RW_MAX_SAMPLES) {
        rw_log_add(log, RW_SEVERITY_ERROR, NULL, "%u samples pass the limit of %d a pixel",
                   settings->samples, RW_MAX_SAMPLES);
    } else if (!isfinite(settings->fps) || settings->fps < 0) {
        rw_log_add(log, RW_SEVERITY_ERROR, NULL, "the frame rate must be above 0");
    } else if (!(settings->scene.step_scale > 0 && isfinite(settings->scene.step_scale))) {
        rw_log_add(log, RW_SEVERITY_ERROR, NULL, "the step scale must be above 0");
    } else if (!rw_pass_name(settings->pass) || settings->pass == RW_PASS_CUBE_A) {
        rw_log_add(log, RW_SEVERITY_ERROR, NULL, "only Image, a buffer or Sound can be shown");
    } else if (!rw_shade_name(settings->scene.shade)) {
        rw_log_add(log, RW_SEVERITY_ERROR, NULL, "there is no shade number %u",
                   settings->scene.shade);
    } else if (!rw_device_kind_name(settings->device)) {
        rw_log_add(log, RW_SEVERITY_ERROR, NULL, "there is no kind of device number %u",
                   settings->device);
    } else {
        return true;
    }
    return false;
}

static const char *const *list_files(rw_renderer *renderer) {
    rw_feeds *feeds = &renderer->graph.feeds;
    RW_EACH (source, renderer->graph.project->sources.all) {
        if (source->is_file) {
            RW_PUSH(renderer->arena, feeds->files, source->name);
        }
    }
    RW_PUSH(renderer->arena, feeds->files, NULL);
    return feeds->files.items;
}

static bool load(rw_renderer *renderer, rw_log *log) {
    static const char nothing[] = "float map(vec3 p) { return 1e30; }";
    rw_renderer_desc *settings = &renderer->settings;
    rw_key *keys = RW_NEW_ARRAY(renderer->arena, rw_key, settings->key_count);
    settings->keys = settings->key_count
                         ? memcpy(keys, settings->keys, settings->key_count * sizeof *keys)
                         : NULL;
    renderer->has_only_markers = rw_has_only_markers(&settings->shader, &settings->scene);
    const rw_shader_desc *shader =
        renderer->has_only_markers
            ? &(rw_shader_desc){.path = "points", .text = nothing, .text_size = sizeof nothing - 1}
            : &settings->shader;
    renderer->graph = (rw_graph){.arena = renderer->arena,
                                 .settings = settings,
                                 .project = rw_load_project(renderer->arena, shader, log)};
    return renderer->graph.project && rw_graph_compile(&renderer->graph, log);
}

static bool set_stage(rw_renderer *renderer, rw_log *log) {
    rw_renderer_desc *settings = &renderer->settings;
    rw_project *project = renderer->graph.project;
    bool is_scene = renderer->graph.shown->program->is_scene;
    if (!settings->samples) {
        settings->samples =
            is_scene && settings->scene.shade == RW_SHADE_STUDIO && !renderer->has_only_markers
                ? STUDIO_SAMPLES
                : 1;
    }
    if (is_scene) {
        renderer->scene =
            rw_scene_create(&project->sources, &settings->scene, !renderer->has_only_markers, log);
    } else if (rw_scene_is_asked_for(&settings->scene)) {
        rw_log_add(log, RW_SEVERITY_WARNING, project->name,
                   "this shader draws itself, so the options for a scene do nothing; --sdf NAME "
                   "draws one of its functions as a scene");
    }
    return !is_scene || renderer->scene;
}

static bool compile(rw_renderer *renderer, rw_log *log) {
    const rw_renderer_desc *settings = &renderer->settings;
    rw_graph *graph = &renderer->graph;
    rw_renderer_info *info = &renderer->info;
    rw_build build = {.kind = settings->device,
                      .pixels_per_thread =
                          settings->is_one_frame ? 1.0 / settings->threads : INFINITY};
    if (!rw_parse_debug(renderer->arena, settings->debug, &build.debug, log) ||
        !load(renderer, log) || !set_stage(renderer, log)) {
        return false;
    }
    build.listing = g_string_new(NULL);
    bool is_built = rw_graph_build(graph, build, &info->device, log);
    info->listing = rw_arena_adopt(renderer->arena, g_string_free(build.listing, FALSE), g_free);
    info->width = settings->width;
    info->height = settings->height;
    info->dialect = graph->shown->program->dialect;
    info->is_scene = renderer->scene != NULL;
    info->has_buffers = graph->order.count > 0;
    info->files = list_files(renderer);
    if (is_built && graph->shown->texture && (settings->samples > 1 || renderer->scene)) {
        rw_log_add(log, renderer->scene ? RW_SEVERITY_ERROR : RW_SEVERITY_WARNING,
                   graph->project->name, "this pass is kept from frame to frame, so it can %s",
                   renderer->scene ? "not be a scene" : "have only one sample a pixel");
        return !renderer->scene;
    }
    return is_built;
}

rw_renderer *rw_renderer_create(const rw_renderer_desc *desc, rw_log *log) {
    rw_arena *arena = rw_arena_create();
    rw_renderer *renderer = RW_NEW(arena, rw_renderer);
    renderer->arena = arena;
    renderer->settings = with_defaults(*desc);
    if (check_settings(&renderer->settings, log) && compile(renderer, log)) {
        return renderer;
    }
    rw_renderer_destroy(renderer);
    return NULL;
}

void rw_renderer_destroy(rw_renderer *renderer) {
    if (renderer) {
        rw_graph_destroy(&renderer->graph);
        rw_arena_destroy(renderer->arena);
    }
}

const rw_renderer_info *rw_renderer_describe(const rw_renderer *renderer) {
    return &renderer->info;
}

// In every pass that has it. If none has, the shown pass says so.
bool rw_renderer_set(rw_renderer *renderer, const char *name, const double *values, size_t count,
                     rw_log *log) {
    rw_graph *graph = &renderer->graph;
    bool is_known = false;
    graph->is_current = false;
    for (rw_node *node = graph->nodes; node < graph->nodes + RW_PASS_COUNT; node++) {
        is_known |= rw_uniforms_has(&node->uniforms, name);
        if (rw_uniforms_has(&node->uniforms, name) &&
            !rw_uniforms_set(&node->uniforms, name, values, count, log)) {
            return false;
        }
    }
    return is_known || rw_uniforms_set(&graph->shown->uniforms, name, values, count, log);
}

bool rw_renderer_camera(rw_renderer *renderer, const rw_frame *frame, rw_camera *camera) {
    rw_node *shown = renderer->graph.shown;
    rw_drawing drawing = rw_graph_drawing(&renderer->graph, shown);
    if (renderer->scene) {
        *camera = rw_scene_camera(&(rw_stage){renderer->scene, &drawing, &shown->uniforms}, frame);
    }
    return renderer->scene != NULL;
}

static bool draw_shown(rw_renderer *renderer, const rw_frame *frame, rw_rows rows, rw_log *log) {
    rw_graph *graph = &renderer->graph;
    rw_drawing drawing = rw_graph_drawing(graph, graph->shown);
    drawing.rows = rows;
    drawing.samples = renderer->settings.samples;
    drawing.tracks_alpha = renderer->scene != NULL;
    rw_stage stage = {renderer->scene, &drawing, &graph->shown->uniforms};
    const char *name = renderer->has_only_markers ? NULL : graph->project->name;
    if (stage.scene) {
        rw_scene_prepare(&stage, frame, name, log);
    }
    rw_uniforms_prepare(stage.uniforms, &renderer->settings, frame);
    rw_outcome outcome = {0};
    bool is_drawn = rw_graph_draw(graph, &drawing, &outcome, log);
    if (is_drawn && stage.scene) {
        rw_scene_note_rows(&stage, outcome.has_alpha, name, log);
    }
    return is_drawn;
}

bool rw_renderer_draw(rw_renderer *renderer, const rw_frame *frame, rw_rows rows, rw_log *log) {
    const rw_renderer_desc *settings = &renderer->settings;
    rw_graph *graph = &renderer->graph;
    if (!rows.pixels || (uint64_t)rows.first + rows.count > settings->height ||
        settings->pass == RW_PASS_SOUND) {
        rw_log_add(log, RW_SEVERITY_ERROR, NULL,
                   "the rows to draw need memory, and must lie within a picture's %u",
                   settings->height);
        return false;
    }
    if (!rw_graph_advance(graph, frame, log)) {
        return false;
    }
    const rw_texture *kept = graph->shown->texture;
    for (size_t row = 0; kept && row < rows.count; row++) {
        rw_quantize_texels(kept->floats +
                               (settings->height - 1 - rows.first - row) * settings->width,
                           settings->width, rows.pixels + row * settings->width);
    }
    rw_frame step = rw_graph_last_step(graph, frame);
    return kept || draw_shown(renderer, &step, rows, log);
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
    rw_drawing drawing = rw_graph_drawing(graph, graph->shown);
    uint32_t block = drawing.width * drawing.height;
    g_autofree rw_texel *texels = g_new0(rw_texel, block);
    drawing.canvas = (rw_canvas){.texels = texels, .earlier = texels, .row = drawing.width};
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
