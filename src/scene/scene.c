#include "scene/scene.h"

#include "base/embedded.h"
#include "base/geometry.h"
#include "scene/camera_path.h"
#include "scene/options.h"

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
           desc->orbit != 0 || desc->light || desc->shade || desc->marker_count ||
           desc->is_orthographic || rw_is_look_asked_for(desc->look);
}

rw_vector rw_upright(rw_vector direction, rw_vector up) {
    const rw_vector y = {0, 1, 0};
    bool is_inverted = rw_are_parallel(up, y) && up.y < 0;
    return rw_rotate(direction,
                     is_inverted ? rw_turn((rw_vector){0, 0, 1}, G_PI) : rw_turn_between(y, up));
}

static const char *find_fault(rw_arena *arena, const rw_scene_desc *desc) {
    const rw_vector origin = {0};
    if (desc->light && !isnormal(rw_length(*desc->light))) {
        return "the direction of the light is zero";
    }
    if (desc->marker_count > RW_MAX_MARKERS) {
        return rw_arena_printf(arena, "the points pass the limit of %d", RW_MAX_MARKERS);
    }
    if (desc->is_orthographic && desc->look && desc->look->is_panoramic) {
        return "`ortho` and `panorama` both say how rays leave the eye; give one of them";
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
        .has_solid = has_solid,
        .has_target = desc->target != NULL,
        .target = desc->target ? *desc->target : (rw_vector){0},
        .up = desc->up ? rw_normalize(*desc->up) : (rw_vector){0, 1, 0},
        .fov = has_solid ? DEFAULT_FOV : rw_fov_of(MARKERS_ZOOM),
        .orbit = desc->orbit,
        .framing_time = desc->framing_time,
        .shade = desc->shade,
    };
    const rw_look *look = desc->look ? desc->look : &(rw_look){0};
    scene->has_fog = look->density != NULL;
    scene->needs_floor =
        has_solid && (look->has_floor || look->floor_colour) && !look->floor_height;
    scene->floor_height = look->floor_height ? *look->floor_height : 0;
    if (desc->fov || desc->zoom) {
        scene->fov = desc->fov ? *desc->fov : rw_fov_of(*desc->zoom);
    }
    scene->light = rw_normalize(desc->light ? *desc->light : rw_upright(default_light, scene->up));
    for (size_t i = 0; i < desc->marker_count; i++) {
        RW_PUSH(sources->arena, scene->markers, desc->markers[i]);
    }
    if (desc->camera_path && !rw_read_camera_file(sources, desc->camera_path, scene->up, scene->fov,
                                                  &scene->path, log)) {
        return NULL;
    }
    if (scene->path.keys.count && (desc->eye || desc->target)) {
        rw_log_error(log, RW_CODE_BAD_CAMERA, NULL,
                     "a camera file gives the eye and the target, so they cannot be given as well");
        return NULL;
    }
    scene->needs_framing = has_solid && !desc->eye && !scene->path.keys.count;
    if (scene->path.keys.count) {
        return scene;
    }
    hold_camera(sources->arena, scene,
                desc->eye ? *desc->eye : rw_add(scene->target, rw_upright(markers_eye, scene->up)));
    return scene;
}

rw_camera rw_scene_camera(const rw_scene *scene, double time) {
    return rw_orbit(rw_camera_on_path(&scene->path, time), scene->up, scene->orbit * time);
}
