#include "scene/camera_file.h"

#include "base/geometry.h"
#include "load/file.h"
#include "load/json.h"

enum {
    FORMAT_VERSION = 1
};

typedef struct {
    rw_arena *arena;
    rw_camera_path *path;
    rw_vector up; // for keys that give none
    double fov;
    const char *fault; // the first
} reader;

// A float is all that the shader gets.
static bool is_usable(rw_vector vector) {
    return rw_length(vector) < 1e30;
}

const char *rw_camera_fault(const rw_vector *eye, const rw_vector *target, const rw_vector *up,
                            const double *fov, const double *zoom) {
    if ((eye && !is_usable(*eye)) || (target && !is_usable(*target))) {
        return "the eye or the target is too far from the origin";
    }
    if (eye && target && !(rw_distance(*eye, *target) > 1e-30)) {
        return "the eye and the target are the same point, so the camera has no direction";
    }
    if (up && !(rw_length(*up) > 0 && is_usable(*up))) {
        return "'up' is zero or too long, so it gives no direction";
    }
    if (fov && zoom) {
        return "'fov' and 'zoom' both set the field of view; give one of them";
    }
    if (fov && !(*fov > 0 && *fov < 180)) {
        return "the field of view ('fov') must be between 0 and 180 degrees";
    }
    return zoom && !(*zoom > 0 && *zoom < 1e30) ? "the field of view's 'zoom' must be above 0"
                                                : NULL;
}

static void object_to(reader *state, const char *fault) {
    state->fault = state->fault ? state->fault : fault;
}

static void check_fields(reader *state, json_t *object, const char *const *known) {
    for (void *field = json_object_iter(object); field && !state->fault;
         field = json_object_iter_next(object, field)) {
        rw_suggestion nearest = {.word = json_object_iter_key(field)};
        for (const char *const *name = known; *name; name++) {
            rw_suggestion_offer(&nearest, *name);
        }
        if (!g_strv_contains(known, nearest.word)) {
            object_to(state, rw_arena_printf(state->arena, "there is no field '%s'%s", nearest.word,
                                             rw_suggestion_text(state->arena, &nearest)));
        }
    }
}

// These give NULL if the field is missing.
static const double *read_number(reader *state, const json_t *object, const char *name,
                                 double *number) {
    const json_t *value = json_object_get(object, name);
    if (value && !json_is_number(value)) {
        object_to(state, rw_arena_printf(state->arena, "'%s' must be a number", name));
    }
    *number = json_number_value(value);
    return value ? number : NULL;
}

static const rw_vector *read_vector(reader *state, const json_t *object, const char *name,
                                    rw_vector *vector) {
    json_t *value = json_object_get(object, name);
    if (value && json_unpack(value, "[FFF!]", &vector->x, &vector->y, &vector->z) != 0) {
        object_to(state, rw_arena_printf(state->arena,
                                         "'%s' must be three numbers, such as [0, 1, 0]", name));
    }
    return value ? vector : NULL;
}

static rw_quaternion read_orientation(reader *state, json_t *value) {
    rw_quaternion given = {0};
    bool is_read = json_unpack(value, "[FFFF!]", &given.x, &given.y, &given.z, &given.w) == 0;
    double length = hypot(hypot(given.x, given.y), hypot(given.z, given.w));
    if (!is_read || !isnormal(length)) {
        object_to(state, "'orientation' must be a quaternion [x, y, z, w] that is not zero");
    }
    return (rw_quaternion){given.x / length, given.y / length, given.z / length, given.w / length};
}

// A key that looks along the up axis keeps the roll of the one before, and the next goes on from
// there, upside down if the camera has crossed the pole.
static rw_quaternion orient_without_up(reader *state, rw_vector ahead) {
    if (!state->path->keys.count) {
        return rw_look_along(ahead, state->up);
    }
    rw_quaternion before = RW_LAST(state->path->keys).camera.orientation;
    rw_quaternion carried = rw_compose(rw_turn_between(rw_ahead(before), ahead), before);
    if (rw_are_parallel(ahead, state->up)) {
        return rw_look_along(ahead, rw_above(carried));
    }
    if (rw_are_parallel(rw_ahead(before), state->up) &&
        rw_dot(rw_above(carried), state->up) < -1e-6) {
        state->up = rw_scale(state->up, -1);
    }
    return rw_look_along(ahead, state->up);
}

static void read_key(reader *state, json_t *object) {
    rw_camera_key key = {0};
    rw_camera *camera = &key.camera;
    rw_vector given_up = {0};
    double given_zoom = 0;
    json_t *orientation = json_object_get(object, "orientation");
    if (!json_is_object(object)) {
        object_to(state, "it must be an object, such as {\"time\": 0, \"eye\": [0, 1, 5]}");
    }
    check_fields(
        state, object,
        (const char *const[]){"time", "eye", "target", "up", "orientation", "fov", "zoom", NULL});
    if (!read_number(state, object, "time", &key.time)) {
        object_to(state, "it has no 'time'");
    }
    if (!read_vector(state, object, "eye", &camera->eye)) {
        object_to(state, "it has no 'eye'");
    }
    const rw_vector *target = read_vector(state, object, "target", &camera->target);
    const rw_vector *up = read_vector(state, object, "up", &given_up);
    const double *fov = read_number(state, object, "fov", &camera->fov);
    const double *zoom = read_number(state, object, "zoom", &given_zoom);
    if (orientation && up) {
        object_to(state, "'orientation' and 'up' both set the roll; give one of them");
    }
    if (state->path->keys.count && key.time <= RW_LAST(state->path->keys).time) {
        object_to(state, "its 'time' must be later than that of the key before it");
    }
    object_to(state, rw_camera_fault(&camera->eye, target || !orientation ? &camera->target : NULL,
                                     up, fov, zoom));
    if (state->fault) {
        return;
    }
    if (!fov) {
        camera->fov = zoom ? rw_fov_of(*zoom) : state->fov;
    }
    state->fov = camera->fov;
    rw_vector ahead = rw_subtract(camera->target, camera->eye);
    if (orientation) {
        // The target then says only how far away the subject is.
        camera->orientation = read_orientation(state, orientation);
        camera->target = rw_add(camera->eye, rw_scale(rw_ahead(camera->orientation),
                                                      rw_length(ahead) > 0 ? rw_length(ahead) : 1));
    } else {
        camera->orientation = up ? rw_look_along(ahead, *up) : orient_without_up(state, ahead);
    }
    RW_PUSH(state->arena, state->path->keys, key);
}

static void read_path(reader *state, json_t *root) {
    rw_camera_path *path = state->path;
    json_t *keys = json_is_array(root) ? root : json_object_get(root, "keys");
    double version = 0;
    if (read_number(state, root, "version", &version) && version != FORMAT_VERSION) {
        object_to(state, "its 'version' is not 1, so it is from a later raywalk");
    }
    check_fields(state, root, (const char *const[]){"version", "period", "keys", NULL});
    const double *period = read_number(state, root, "period", &path->period);
    if (!json_array_size(keys)) {
        object_to(state, "it needs \"keys\": a list of at least one key frame");
    }
    for (size_t i = 0; !state->fault && i < json_array_size(keys); i++) {
        read_key(state, json_array_get(keys, i));
        if (state->fault) {
            state->fault = rw_arena_printf(state->arena, "key frame %zu: %s", i + 1, state->fault);
        }
    }
    if (state->fault || !period || !path->keys.count) {
        return;
    }
    double span = RW_LAST(path->keys).time - path->keys.items[0].time;
    if (!(*period > 0) || *period < span) {
        object_to(state, "the 'period' must be at least the time from the first key to the last");
    }
    // A last key at the end of the period is the first one again.
    path->keys.count -= *period > 0 && *period == span;
}

bool rw_read_camera_file(rw_sources *sources, const char *file, rw_vector up, double fov,
                         rw_camera_path *path, rw_log *log) {
    reader state = {.arena = sources->arena, .path = path, .up = rw_normalize(up), .fov = fov};
    const rw_source *source = rw_read_source(sources, file, &state.fault);
    json_t *root = source ? rw_parse_json(sources, source, log) : NULL;
    if (root) {
        read_path(&state, root);
    }
    if (state.fault) {
        rw_log_error(log, RW_CODE_BAD_CAMERA, file, "%s%s",
                     source ? "" : "cannot read the camera: ", state.fault);
    }
    return root && !state.fault;
}
