// Makes a renderer: loads the shader, and compiles it for a device.
#include "render/renderer.h"

#include "cpu/cpu.h"
#include "render/constants.h"
#include "render/device.h"
#include "render/film.h"
#include "render/fingerprint.h"
#include "render/hosting.h"
#include "render/keyed.h"
#include "render/panorama.h"
#include "render/pragmas.h"
#include "render/show.h"

enum {
    STUDIO_SAMPLES = 4,
    BLUR_SAMPLES = 16,
    LENS_SAMPLES = 32,
    PATH_SAMPLES = 64,
    MOST_PATH_SAMPLES = 1024
};

static const char *const *list_files(rw_renderer *renderer) {
    RW_LIST(const char *) files = {0};
    RW_EACH (file, renderer->graph.feeds.files) {
        RW_PUSH(renderer->arena, files, file.path);
    }
    RW_EACH (source, renderer->graph.project->sources.all) {
        if (source->is_file) {
            RW_PUSH(renderer->arena, files, source->name);
        }
    }
    if (renderer->settings.scene.look->background_path) {
        RW_PUSH(renderer->arena, files, renderer->settings.scene.look->background_path);
    }
    RW_PUSH(renderer->arena, files, NULL);
    return files.items;
}

static const char *find_music(const rw_feeds *feeds) {
    RW_EACH (feed, feeds->all) {
        if (feed->music.count) {
            return feed->input.path;
        }
    }
    return NULL;
}

// What the caller left at zero has had its default, for the sake of the hosts' passes. The scene's
// own word comes before that.
static bool take_look(rw_renderer *renderer, const rw_renderer_desc *given, rw_log *log) {
    rw_renderer_desc *settings = &renderer->settings;
    rw_project *project = renderer->graph.project;
    settings->width = given->width;
    settings->height = given->height;
    settings->scene.step_scale = given->scene.step_scale;
    bool is_read = renderer->graph.purpose.function || settings->pass != RW_PASS_IMAGE ||
                   rw_obey_pragmas(project, settings, log);
    *settings = rw_with_defaults(*settings);
    const char *panorama = settings->scene.look->background_path;
    return is_read && (!settings->show || rw_settle_show(settings, log)) &&
           (!panorama || rw_add_panorama(project, panorama, log));
}

static bool load(rw_renderer *renderer, rw_log *log) {
    static const char nothing[] = "float map(vec3 p) { return 1e30; }";
    rw_renderer_desc *settings = &renderer->settings;
    renderer->has_only_markers = rw_has_only_markers(&settings->shader, &settings->scene);
    const rw_shader_desc *shader = &settings->shader;
    if (renderer->has_only_markers) {
        const rw_shader_desc points = {.path = "points", .text = nothing, .budget = shader->budget};
        shader = rw_arena_copy(renderer->arena, &points, sizeof points);
    }
    rw_project *project = renderer->graph.project = rw_load_project(renderer->arena, shader, log);
    if (!project) {
        return false;
    }
    project->tunings = (rw_tunings){settings->uniforms, settings->uniform_count};
    rw_move_function_to_image(project, shader, renderer->graph.purpose.function, &settings->pass,
                              log);
    return rw_host_project(project, &settings->shader, settings->width, settings->height, log);
}

static bool compile_for(rw_renderer *renderer, rw_device_kind kind, const rw_debug *debug,
                        rw_log *log) {
    rw_graph *graph = &renderer->graph;
    if (graph->engine) {
        graph->engine->destroy(graph->engine);
    }
    *graph = (rw_graph){.arena = renderer->arena,
                        .budget = graph->budget,
                        .settings = &renderer->settings,
                        .engine = rw_open_engine(kind, &renderer->settings, debug, log),
                        .project = graph->project,
                        .viewpoint = graph->viewpoint,
                        .keyed = graph->keyed,
                        .purpose = graph->purpose};
    if (!graph->engine) {
        return false;
    }
    graph->engine->finish = (rw_finish){renderer->settings.values, renderer->settings.keeps_alpha};
    return rw_graph_compile(graph, log) && rw_prefer_uniforms(graph, log);
}

static bool build_graph(rw_renderer *renderer, rw_log *log) {
    rw_graph *graph = &renderer->graph;
    return rw_stage_compile(&renderer->stage, log) &&
           (!graph->purpose.add_functions || graph->purpose.add_functions(graph, log)) &&
           (!graph->settings->show || rw_graph_add_show(graph, log)) && rw_graph_build(graph, log);
}

// What a GPU cannot take goes to the processor, unless a GPU was asked for.
static bool build(rw_renderer *renderer, const rw_debug *debug, rw_log *log) {
    rw_graph *graph = &renderer->graph;
    if (graph->engine->kind != RW_DEVICE_GPU || renderer->settings.device == RW_DEVICE_GPU) {
        return build_graph(renderer, log);
    }
    rw_log *attempt = rw_log_create();
    bool is_built = build_graph(renderer, attempt);
    if (!is_built && rw_budget_check(graph->budget, log)) {
        const rw_diagnostic *cause = rw_log_first_error(attempt);
        rw_log_warning(log, RW_CODE_CPU_FALLBACK, cause->file, "%s, so the CPU runs it",
                       cause->message);
        rw_log_clear(attempt);
        // Its warnings have been given once.
        if (compile_for(renderer, rw_best_processor(), debug, attempt)) {
            is_built = build_graph(renderer, log);
        } else {
            rw_log_take(log, attempt);
        }
    }
    rw_log_destroy(attempt);
    return is_built;
}

// The host's camera is where the host puts it, but for what the user has said.
static bool place_viewpoint(rw_renderer *renderer, rw_log *log) {
    rw_graph *graph = &renderer->graph;
    const rw_camera *usual = NULL;
    for (const rw_node *node = graph->nodes; node < graph->nodes + RW_PASS_COUNT; node++) {
        usual = node->program && node->program->has_camera
                    ? rw_host_of(node->program->dialect)->camera
                    : usual;
    }
    if (!usual) {
        return true;
    }
    rw_scene_desc desc =
        graph->shown->program->is_scene ? (rw_scene_desc){0} : renderer->settings.scene;
    if (!desc.eye && !desc.camera_path) {
        desc.eye = &usual->eye;
        desc.target = desc.target ? desc.target : &usual->target;
    }
    desc.fov = desc.fov || desc.zoom ? desc.fov : &usual->fov;
    rw_scene *viewpoint = rw_scene_create(&graph->project->sources, &desc, false, log);
    graph->viewpoint = viewpoint;
    graph->keyed = viewpoint ? &viewpoint->path : NULL;
    return viewpoint != NULL;
}

static uint32_t usual_samples(const rw_renderer *renderer, bool is_scene) {
    const rw_renderer_desc *settings = &renderer->settings;
    const double *aperture = settings->scene.look->aperture;
    bool is_studio = is_scene && settings->scene.shade == RW_SHADE_STUDIO;
    if (is_scene && settings->scene.shade == RW_SHADE_PATH) {
        return settings->is_adaptive ? MOST_PATH_SAMPLES : PATH_SAMPLES;
    }
    if (is_studio && aperture && *aperture > 0) {
        return LENS_SAMPLES;
    }
    if (settings->shutter > 0 || settings->is_adaptive) {
        return BLUR_SAMPLES;
    }
    return is_studio && !renderer->has_only_markers ? STUDIO_SAMPLES : 1;
}

static void settle_samples(rw_renderer *renderer, bool is_scene, rw_log *log) {
    rw_renderer_desc *settings = &renderer->settings;
    const char *name = renderer->graph.project->name;
    if (is_scene && rw_gives_numbers(settings)) {
        if (settings->samples > 1 || settings->shutter > 0) {
            rw_log_warning(
                log, RW_CODE_NO_EFFECT, name,
                "depth and normals have one sample a pixel, since a mean at an edge would "
                "lie on no surface");
        }
        settings->samples = 1;
        settings->shutter = 0;
    }
    settings->samples = settings->samples ? settings->samples : usual_samples(renderer, is_scene);
    settings->is_adaptive &= settings->samples > 2 && settings->pass != RW_PASS_SOUND;
    if (is_scene && settings->scene.look->is_denoised && settings->scene.shade != RW_SHADE_PATH) {
        rw_log_note(log, RW_CODE_NO_EFFECT, name, "`denoise` does nothing without `shade` path");
    }
}

// A shader that draws itself may still have a host's camera, and uniforms with keys.
static bool warn_of_idle_options(rw_renderer *renderer, rw_log *log) {
    rw_graph *graph = &renderer->graph;
    rw_scene_desc idle = renderer->settings.scene;
    if (graph->viewpoint) {
        idle = (rw_scene_desc){
            .shade = idle.shade, .marker_count = idle.marker_count, .look = idle.look};
    } else if (idle.camera_path) {
        graph->keyed = RW_NEW(renderer->arena, rw_camera_path);
        if (!rw_read_uniform_keys(&graph->project->sources, idle.camera_path, graph->keyed, log)) {
            return false;
        }
        idle.camera_path = graph->keyed->tracks.count ? NULL : idle.camera_path;
    }
    if (rw_scene_is_asked_for(&idle)) {
        rw_log_warning(log, RW_CODE_NO_EFFECT, graph->project->name,
                       "this shader draws itself, so the options for a scene do nothing; `sdf` "
                       "draws one of its functions as a scene");
    }
    return true;
}

static bool set_stage(rw_renderer *renderer, rw_log *log) {
    rw_renderer_desc *settings = &renderer->settings;
    rw_project *project = renderer->graph.project;
    bool is_scene = renderer->graph.shown->program->is_scene;
    settle_samples(renderer, is_scene, log);
    if (!place_viewpoint(renderer, log)) {
        return false;
    }
    project->end_hosts_source = project->sources.all.count;
    if (!is_scene) {
        return warn_of_idle_options(renderer, log);
    }
    rw_scene *scene = renderer->stage.scene =
        rw_scene_create(&project->sources, &settings->scene, !renderer->has_only_markers, log);
    renderer->graph.keyed = scene ? &scene->path : NULL;
    if (scene && scene->shade == RW_SHADE_PATH) {
        renderer->film = rw_film_create(renderer, log);
        return renderer->film != NULL;
    }
    return scene != NULL;
}

static bool compile(rw_renderer *renderer, const rw_renderer_desc *given, rw_log *log) {
    const rw_renderer_desc *settings = &renderer->settings;
    rw_graph *graph = &renderer->graph;
    rw_renderer_info *info = &renderer->info;
    rw_debug debug;
    if (!rw_parse_debug(renderer->arena, settings->debug, &debug, log)) {
        return false;
    }
    debug.options.listing = renderer->listing;
    debug.options.budget = graph->budget;
    if (!load(renderer, log) || !take_look(renderer, given, log) ||
        !compile_for(renderer, settings->device, &debug, log) || !set_stage(renderer, log) ||
        !build(renderer, &debug, log) || !rw_check_keys(graph, log)) {
        return false;
    }
    info->device = graph->shown->pipeline->device;
    info->listing = renderer->listing->str;
    info->width = settings->width;
    info->height = settings->height;
    info->dialect = graph->shown->program->dialect;
    info->is_scene = renderer->stage.scene != NULL;
    info->has_camera = info->is_scene || graph->viewpoint;
    info->has_buffers = graph->order.count > 0;
    info->samples = settings->samples;
    info->has_feedback = graph->has_feedback;
    info->has_sound = graph->project->passes[RW_PASS_SOUND].source ||
                      (!graph->project->is_shadertoy && graph->nodes[RW_PASS_IMAGE].program &&
                       graph->nodes[RW_PASS_IMAGE].program->has_sound);
    RW_EACH (feed, graph->feeds.all) {
        info->reads_keyboard |= feed->is_read && feed->input.kind == RW_INPUT_KEYBOARD;
    }
    info->music = find_music(&graph->feeds);
    renderer->settings_text = rw_spell_settings(renderer->arena, settings);
    info->files = list_files(renderer);
    if (graph->shown->texture && renderer->stage.scene) {
        rw_log_error(log, RW_CODE_SCENE, graph->project->name,
                     "this pass is kept from frame to frame, so it cannot be a scene");
        return false;
    }
    if (graph->shown->texture && settings->samples > 1) {
        rw_log_warning(
            log, RW_CODE_NO_EFFECT, graph->project->name,
            "this pass is kept from frame to frame, so it can have only one sample a pixel");
    }
    return true;
}

rw_renderer *rw_make_renderer(const rw_renderer_desc *desc, rw_purpose purpose, rw_log *log) {
    rw_renderer_desc settings = rw_with_defaults(*desc);
    if (!rw_check_settings(&settings, log)) {
        return NULL;
    }
    rw_arena *arena = rw_arena_create();
    rw_renderer *renderer = RW_NEW(arena, rw_renderer);
    renderer->arena = arena;
    renderer->listing = g_string_new(NULL);
    renderer->settings = rw_copy_settings(arena, settings);
    renderer->graph.purpose = purpose;
    renderer->stage.graph = &renderer->graph;
    rw_shader_desc *shader = &renderer->settings.shader;
    renderer->graph.budget = shader->budget = rw_budget_part_in(arena, shader->budget);
    rw_log *said = rw_log_create();
    bool is_made =
        rw_conclude(compile(renderer, desc, said) && rw_budget_check(shader->budget, said), said,
                    shader->budget, log);
    if (is_made && rw_apply_settings(renderer, log) &&
        (!desc->show || rw_scale_show(renderer, log))) {
        return renderer;
    }
    rw_renderer_destroy(renderer);
    return NULL;
}

rw_renderer *rw_make_function_renderer(const rw_renderer_desc *desc, rw_purpose purpose,
                                       rw_log *log) {
    rw_renderer_desc plain = *desc;
    plain.scene = (rw_scene_desc){.step_scale = desc->scene.step_scale};
    plain.samples = 1;
    plain.shutter = 0;
    plain.is_adaptive = false;
    plain.show = NULL;
    plain.frame_count = MAX(plain.frame_count, 1);
    return rw_make_renderer(&plain, purpose, log);
}

rw_renderer *rw_renderer_create(const rw_renderer_desc *desc, rw_log *log) {
    RW_USE_DEFAULT_FLOATS();
    return RW_IS_GIVEN(desc, log) ? rw_make_renderer(desc, (rw_purpose){0}, log) : NULL;
}

void rw_renderer_destroy(rw_renderer *renderer) {
    RW_USE_DEFAULT_FLOATS();
    if (renderer) {
        if (renderer->graph.engine) {
            renderer->graph.engine->destroy(renderer->graph.engine);
        }
        g_clear_pointer(&renderer->adaptive.pool, rw_thread_pool_destroy);
        g_free(renderer->adaptive.bytes);
        g_free(renderer->graph.shown_values);
        g_string_free(renderer->listing, TRUE);
        rw_arena_destroy(renderer->arena);
    }
}

const rw_renderer_info *rw_renderer_describe(const rw_renderer *renderer) {
    return &renderer->info;
}

const rw_scene_desc *rw_renderer_scene(const rw_renderer *renderer) {
    return &renderer->settings.scene;
}
