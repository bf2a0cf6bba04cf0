// The renderer of the public interface: one shader, compiled for one device and one size.
#include "base/limits.h"
#include "render/device.h"
#include "render/scene.h"
#include "render/shader.h"
#include "render/tiles.h"
#include "render/uniforms.h"

#include <inttypes.h>
#include <math.h>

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
    rw_shader *shader;
    rw_kernel *kernel;
    rw_uniforms uniforms;
    rw_scene *scene;
    bool has_derivatives;
};

static rw_renderer_desc with_defaults(rw_renderer_desc desc) {
    desc.width = desc.width ? desc.width : DEFAULT_WIDTH;
    desc.height = desc.height ? desc.height : DEFAULT_HEIGHT;
    desc.scene.step_scale = desc.scene.step_scale != 0 ? desc.scene.step_scale : 1;
    desc.fps = desc.fps != 0 ? desc.fps : DEFAULT_FPS;
    desc.threads = MIN(desc.threads ? desc.threads : g_get_num_processors(), RW_MAX_THREADS);
    desc.loop_limit = desc.loop_limit ? desc.loop_limit : RW_DEFAULT_LOOP_LIMIT;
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
    RW_LIST(const char *) files = {0};
    RW_EACH (source, renderer->shader->sources.all) {
        if (source->is_file) {
            RW_PUSH(renderer->arena, files, source->name);
        }
    }
    RW_PUSH(renderer->arena, files, NULL);
    return files.items;
}

static bool set_stage(rw_renderer *renderer, rw_log *log) {
    rw_renderer_desc *settings = &renderer->settings;
    rw_shader *shader = renderer->shader;
    bool is_scene = shader->program->is_scene;
    if (!settings->samples) {
        settings->samples =
            is_scene && settings->scene.shade == RW_SHADE_STUDIO && !shader->has_only_markers
                ? STUDIO_SAMPLES
                : 1;
    }
    if (is_scene) {
        renderer->scene =
            rw_scene_create(&shader->sources, &settings->scene, !shader->has_only_markers, log);
    } else if (rw_scene_is_asked_for(&settings->scene)) {
        rw_log_add(log, RW_SEVERITY_WARNING, shader->source->name,
                   "this shader draws itself, so the options for a scene do nothing; --sdf NAME "
                   "draws one of its functions as a scene");
    }
    return !is_scene || renderer->scene;
}

static bool compile(rw_renderer *renderer, rw_log *log) {
    const rw_renderer_desc *settings = &renderer->settings;
    rw_build build = {.kind = settings->device};
    if (!rw_parse_debug(renderer->arena, settings->debug, &build.debug, log)) {
        return false;
    }
    renderer->shader = rw_shader_compile(renderer->arena, &settings->shader, &settings->scene, log);
    if (!renderer->shader || !set_stage(renderer, log)) {
        return false;
    }
    const rw_program *program = renderer->shader->program;
    build.pixels_per_thread = settings->is_one_frame ? (double)settings->width * settings->height *
                                                           settings->samples / settings->threads
                                                     : INFINITY;
    build.listing = g_string_new(NULL);
    renderer->kernel = rw_build_kernel(program->module, &build, &renderer->info.device, log);
    renderer->uniforms = rw_uniforms_create(renderer->arena, program);
    renderer->has_derivatives = rw_ir_has_derivatives(program->module);
    renderer->info.listing =
        rw_arena_adopt(renderer->arena, g_string_free(build.listing, FALSE), g_free);
    renderer->info.width = settings->width;
    renderer->info.height = settings->height;
    renderer->info.dialect = program->dialect;
    renderer->info.is_scene = program->is_scene;
    renderer->info.files = list_files(renderer);
    return renderer->kernel != NULL;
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
    if (!renderer) {
        return;
    }
    if (renderer->kernel) {
        renderer->kernel->destroy(renderer->kernel);
    }
    rw_arena_destroy(renderer->arena);
}

const rw_renderer_info *rw_renderer_describe(const rw_renderer *renderer) {
    return &renderer->info;
}

bool rw_renderer_set(rw_renderer *renderer, const char *name, const double *values, size_t count,
                     rw_log *log) {
    return rw_uniforms_set(&renderer->uniforms, name, values, count, log);
}

static rw_drawing drawing_of(const rw_renderer *renderer, rw_rows rows) {
    return (rw_drawing){renderer->kernel,          renderer->uniforms.words, &renderer->settings,
                        renderer->has_derivatives, renderer->scene != NULL,  rows};
}

bool rw_renderer_camera(rw_renderer *renderer, const rw_frame *frame, rw_camera *camera) {
    rw_drawing drawing = drawing_of(renderer, (rw_rows){0});
    if (renderer->scene) {
        *camera =
            rw_scene_camera(&(rw_stage){renderer->scene, &drawing, &renderer->uniforms}, frame);
    }
    return renderer->scene != NULL;
}

bool rw_renderer_draw(rw_renderer *renderer, const rw_frame *frame, rw_rows rows, rw_log *log) {
    const rw_renderer_desc *settings = &renderer->settings;
    if (!rows.pixels || (uint64_t)rows.first + rows.count > settings->height) {
        rw_log_add(log, RW_SEVERITY_ERROR, NULL,
                   "the rows to draw need memory, and must lie within the picture's %u",
                   settings->height);
        return false;
    }
    rw_drawing drawing = drawing_of(renderer, rows);
    rw_stage stage = {renderer->scene, &drawing, &renderer->uniforms};
    const char *name = renderer->shader->has_only_markers ? NULL : renderer->shader->source->name;
    if (stage.scene) {
        rw_scene_prepare(&stage, frame, name, log);
    }
    rw_uniforms_prepare(&renderer->uniforms, settings, frame);
    rw_outcome outcome = {0};
    if (!rows.count || rw_draw_tiles(&drawing, &outcome)) {
        if (stage.scene) {
            rw_scene_note_rows(&stage, outcome.has_alpha, name, log);
        }
        return true;
    }
    rw_overrun overrun = outcome.overrun;
    g_autofree char *message =
        g_strdup_printf("this seems never to end: here pixel %u,%u passes the limit of %" PRIu64
                        " loop turns, which --loop-limit raises",
                        overrun.x, overrun.y, settings->loop_limit);
    rw_log_at(log, RW_SEVERITY_ERROR, &renderer->shader->sources, (rw_location){.at = overrun.loop},
              message);
    return false;
}
