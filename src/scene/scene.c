#include "scene/scene.h"

#include "base/embedded.h"
#include "base/geometry.h"
#include "scene/camera_path.h"

enum {
    DEFAULT_FOV = 40,
    MARKERS_ZOOM = 2
};

static const rw_vector default_light = {-0.45, 0.72, 0.53};
static const rw_vector markers_eye = {0, 3, 5};

const char *rw_starter_scene(size_t *size) {
    const rw_source *starter = rw_find_embedded("scene/starter.glsl");
    *size = starter->size;
    return starter->text;
}

bool rw_scene_is_asked_for(const rw_scene_desc *desc) {
    return desc->eye || desc->target || desc->up || desc->fov || desc->zoom || desc->camera_path ||
           desc->orbit != 0 || desc->light || desc->shade || desc->marker_count;
}

rw_vector rw_upright(rw_vector direction, rw_vector up) {
    const rw_vector y = {0, 1, 0};
    bool is_inverted = rw_are_parallel(up, y) && up.y < 0;
    return rw_rotate(direction,
                     is_inverted ? rw_turn((rw_vector){0, 0, 1}, G_PI) : rw_turn_between(y, up));
}

static const char *find_fault(rw_arena *arena, const rw_scene_desc *desc) {
    const rw_vector origin = {0};
    if (desc->camera_path && (desc->eye || desc->target)) {
        return "a camera file gives the eye and the target, so they cannot be given as well";
    }
    if (desc->light && !isnormal(rw_length(*desc->light))) {
        return "the direction of the light is zero";
    }
    if (desc->marker_count > RW_MAX_MARKERS) {
        return rw_arena_printf(arena, "the points pass the limit of %d", RW_MAX_MARKERS);
    }
    if (!isfinite(desc->orbit)) {
        return "the speed of the orbit must be a number";
    }
    return rw_camera_fault(desc->eye, desc->target ? desc->target : &origin, desc->up, desc->fov,
                           desc->zoom);
}

static void hold_camera(rw_arena *arena, rw_scene *scene, rw_vector eye) {
    rw_camera camera = {eye, scene->target,
                        rw_look_along(rw_subtract(scene->target, eye), scene->up), scene->fov};
    RW_PUSH(arena, scene->path.keys, (rw_camera_key){.camera = camera});
}

rw_scene *rw_scene_create(rw_sources *sources, const rw_scene_desc *desc, bool has_solid,
                          rw_log *log) {
    const char *fault = find_fault(sources->arena, desc);
    if (fault) {
        rw_log_error(log, RW_CODE_BAD_CAMERA, NULL, "%s", fault);
        return NULL;
    }
    rw_scene *scene = RW_NEW(sources->arena, rw_scene);
    *scene = (rw_scene){
        .needs_framing = has_solid && !desc->eye && !desc->camera_path,
        .has_solid = has_solid,
        .has_target = desc->target != NULL,
        .target = desc->target ? *desc->target : (rw_vector){0},
        .up = desc->up ? rw_normalize(*desc->up) : (rw_vector){0, 1, 0},
        .fov = has_solid ? DEFAULT_FOV : rw_fov_of(MARKERS_ZOOM),
        .orbit = desc->orbit,
        .framing_time = desc->framing_time,
        .shade = desc->shade,
    };
    if (desc->fov || desc->zoom) {
        scene->fov = desc->fov ? *desc->fov : rw_fov_of(*desc->zoom);
    }
    scene->light = rw_normalize(desc->light ? *desc->light : rw_upright(default_light, scene->up));
    for (size_t i = 0; i < desc->marker_count; i++) {
        RW_PUSH(sources->arena, scene->markers, desc->markers[i]);
    }
    if (desc->camera_path) {
        return rw_read_camera_file(sources, desc->camera_path, scene->up, scene->fov, &scene->path,
                                   log)
                   ? scene
                   : NULL;
    }
    hold_camera(sources->arena, scene,
                desc->eye ? *desc->eye : rw_add(scene->target, rw_upright(markers_eye, scene->up)));
    return scene;
}

static void supply_vector(rw_uniforms *uniforms, const char *name, rw_vector vector) {
    RW_SUPPLY(uniforms, name, vector.x, vector.y, vector.z);
}

// A device that fails here fails again in the drawing, which says why.
bool rw_run_task(const rw_stage *stage, const rw_frame *frame, rw_task task, uint32_t width,
                 uint32_t height, rw_texel *answers) {
    rw_graph *graph = stage->graph;
    rw_drawing drawing = rw_node_drawing(graph->shown);
    drawing.floats = answers;
    drawing.width = width;
    drawing.height = drawing.rows.count = height;
    RW_SUPPLY(&graph->shown->uniforms, "rw_task", task);
    rw_uniforms_prepare(&graph->shown->uniforms, graph->settings, frame);
    rw_log *unheard = rw_log_create();
    bool has_run = rw_graph_draw(graph, &drawing, &(rw_outcome){0}, unheard);
    rw_log_destroy(unheard);
    return has_run;
}

double rw_scene_distance(const rw_stage *stage, const rw_frame *frame, rw_vector point) {
    rw_texel answer = {0};
    supply_vector(&stage->graph->shown->uniforms, "rw_eye", point);
    return rw_run_task(stage, frame, RW_TASK_MEASURE_EYE, 1, 1, &answer) ? answer.channels[0] : NAN;
}

rw_camera rw_scene_camera(const rw_stage *stage, const rw_frame *frame) {
    rw_scene *scene = stage->scene;
    if (frame->camera) {
        return *frame->camera;
    }
    if (scene->needs_framing) {
        scene->path.keys.items[0].camera =
            rw_frame_scene(stage, &(rw_frame){.time = scene->framing_time, .mouse = frame->mouse});
        scene->needs_framing = false;
    }
    return rw_orbit(rw_camera_on_path(&scene->path, frame->time), scene->up,
                    scene->orbit * frame->time);
}

void rw_scene_check_eye(const rw_stage *stage, const rw_frame *frame, const char *name,
                        rw_log *log) {
    rw_scene *scene = stage->scene;
    rw_camera camera = rw_scene_camera(stage, frame);
    if (!scene->has_warned_of_eye && scene->shade != RW_SHADE_SLICE &&
        rw_scene_distance(stage, frame, camera.eye) < 0) {
        rw_log_warning(
            log, RW_CODE_EYE_INSIDE, name,
            "the eye is inside the solid at %.4g,%.4g,%.4g, where the distance is negative; "
            "move it with --eye",
            camera.eye.x, camera.eye.y, camera.eye.z);
        scene->has_warned_of_eye = true;
    }
}

void rw_scene_prepare(const rw_stage *stage, const rw_frame *frame) {
    const rw_scene *scene = stage->scene;
    rw_uniforms *uniforms = &stage->graph->shown->uniforms;
    rw_camera camera = rw_scene_camera(stage, frame);
    double focus = rw_distance(camera.eye, camera.target);
    RW_SUPPLY(uniforms, "rw_task", RW_TASK_DRAW);
    RW_SUPPLY(uniforms, "rw_orientation", camera.orientation.x, camera.orientation.y,
              camera.orientation.z, camera.orientation.w);
    RW_SUPPLY(uniforms, "rw_zoom", rw_zoom_of(camera.fov));
    RW_SUPPLY(uniforms, "rw_focus", focus);
    RW_SUPPLY(uniforms, "rw_scale", focus * sin(rw_radians(camera.fov) / 2));
    supply_vector(uniforms, "rw_eye", camera.eye);
    supply_vector(uniforms, "rw_up", scene->up);
    supply_vector(uniforms, "rw_light", scene->light);
    g_autoptr(GArray) numbers = g_array_new(FALSE, FALSE, sizeof(double));
    RW_EACH (marker, scene->markers) {
        const double row[] = {marker.place.x,  marker.place.y,  marker.place.z,
                              marker.colour.x, marker.colour.y, marker.colour.z};
        g_array_append_vals(numbers, row, G_N_ELEMENTS(row));
    }
    if (numbers->len) {
        rw_uniforms_supply(uniforms, "rw_points", &g_array_index(numbers, double, 0), numbers->len);
    }
}

void rw_scene_note_rows(const rw_stage *stage, rw_rows rows, bool has_hit, const char *name,
                        rw_log *log) {
    rw_scene *scene = stage->scene;

    if (rows.first == 0) {
        scene->rows_without_a_hit = 0;
    }
    scene->rows_without_a_hit += has_hit ? 0 : rows.count;
    if (scene->rows_without_a_hit == stage->graph->settings->height &&
        !scene->has_warned_of_nothing) {
        rw_log_warning(log, RW_CODE_NOTHING_HIT, name, "no ray hit anything: %s",
                       scene->has_solid
                           ? "the object is out of view, or its distance never comes to "
                             "zero (--shade slice shows it)"
                           : "no point is in view");
        scene->has_warned_of_nothing = true;
    }
}
