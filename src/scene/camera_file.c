#include "scene/camera_file.h"

#include "base/geometry.h"
#include "load/file.h"
#include "load/json.h"

enum {
    SMOOTH_VERSION = 2,
    MOST_TRACKS = 256
};

typedef struct {
    rw_arena *arena;
    rw_camera_path *path;
    rw_vector up; // for keys that give none
    double fov;
    double first_time, last_time; // of the keys so far
    const char *fault;            // the first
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

// NaN if the key does not say.
static double read_ease(reader *state, const json_t *object) {
    const json_t *value = json_object_get(object, "ease");
    double ease = json_is_boolean(value) ? json_is_true(value) : json_number_value(value);
    if (value && !json_is_boolean(value) && !(json_is_number(value) && ease >= 0 && ease <= 1)) {
        object_to(state, "'ease' must be true, false or a number from 0 to 1");
    }
    return value ? ease : NAN;
}

static void read_uniform(reader *state, const char *name, json_t *value, rw_uniform_key key) {
    size_t size = json_is_array(value) ? json_array_size(value) : 1;
    bool fits = size > 0 && size <= RW_MOST_KEYED_NUMBERS;
    for (size_t i = 0; fits && i < size; i++) {
        const json_t *item = json_is_array(value) ? json_array_get(value, i) : value;
        fits = json_is_number(item) || json_is_boolean(item);
        key.values[i] = json_is_true(item) ? 1 : json_number_value(item);
    }
    uint32_t number = 0;
    while (number < state->path->tracks.count &&
           !g_str_equal(state->path->tracks.items[number].name, name)) {
        number++;
    }
    if (number == state->path->tracks.count) {
        RW_PUSH(state->arena, state->path->tracks,
                (rw_uniform_track){rw_arena_copy_text(state->arena, name), (uint32_t)size, {0}});
    }
    rw_uniform_track *track = &state->path->tracks.items[number];
    if (!fits || size != track->size) {
        object_to(state, rw_arena_printf(state->arena,
                                         "the uniform '%s' must be a number, or a list of up to "
                                         "%d, with as many in every key",
                                         name, RW_MOST_KEYED_NUMBERS));
    }
    RW_PUSH(state->arena, track->keys, key);
}

static void read_uniforms(reader *state, json_t *uniforms, rw_uniform_key key) {
    if (!json_is_object(uniforms) || json_object_size(uniforms) > MOST_TRACKS) {
        object_to(state, "'uniforms' must be an object such as {\"radius\": 1.5}, of at most 256");
    }
    for (void *field = json_object_iter(uniforms); field && !state->fault;
         field = json_object_iter_next(uniforms, field)) {
        read_uniform(state, json_object_iter_key(field), json_object_iter_value(field), key);
    }
    if (state->path->tracks.count > MOST_TRACKS) {
        object_to(state, "the uniforms that have keys pass the limit of 256");
    }
}

static void read_camera(reader *state, json_t *object, rw_camera_key key) {
    rw_camera *camera = &key.camera;
    rw_vector given_up = {0};
    double given_zoom = 0;
    json_t *orientation = json_object_get(object, "orientation");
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

static void read_key(reader *state, json_t *object, bool is_first) {
    static const char *const fields[] = {"ease", "uniforms",    "time", "eye",  "target",
                                         "up",   "orientation", "fov",  "zoom", NULL};
    if (!json_is_object(object)) {
        object_to(state, "it must be an object, such as {\"time\": 0, \"eye\": [0, 1, 5]}");
    }
    json_t *uniforms = json_object_get(object, "uniforms");
    bool has_ease = json_object_get(object, "ease") != NULL;
    if (!state->path->is_smooth && (uniforms || has_ease)) {
        object_to(state, "'ease' and 'uniforms' need \"version\": 2 at the top of the file");
    }
    check_fields(state, object, fields);
    double time = 0;
    if (!read_number(state, object, "time", &time)) {
        object_to(state, "it has no 'time'");
    }
    if (!is_first && time <= state->last_time) {
        object_to(state, "its 'time' must be later than that of the key before it");
    }
    state->first_time = is_first ? time : state->first_time;
    state->last_time = time;
    double ease = read_ease(state, object);
    if (uniforms) {
        read_uniforms(state, uniforms, (rw_uniform_key){.time = time, .ease = ease});
    }
    if (!uniforms || json_object_size(object) > 2U + has_ease) {
        read_camera(state, object, (rw_camera_key){.time = time, .ease = ease});
    }
}

// A last key at the end of the period is the first one again. A smooth path that does not repeat
// starts and ends at rest, unless those keys say otherwise.
#define SETTLE(path, keys)                                                                         \
    do {                                                                                           \
        (keys).count -=                                                                            \
            (keys).count > 1 && RW_LAST(keys).time - (keys).items->time == (path)->period;         \
        for (uint32_t at = 0; at < (keys).count; at++) {                                           \
            bool rests =                                                                           \
                (path)->is_smooth && (path)->period == 0 && (!at || at + 1 == (keys).count);       \
            (keys).items[at].ease = isnan((keys).items[at].ease) ? rests : (keys).items[at].ease;  \
        }                                                                                          \
    } while (0)

static void read_path(reader *state, json_t *root) {
    rw_camera_path *path = state->path;
    json_t *keys = json_is_array(root) ? root : json_object_get(root, "keys");
    double version = 0;
    if (read_number(state, root, "version", &version) && version != 1 &&
        version != SMOOTH_VERSION) {
        object_to(state, "its 'version' is not 1 or 2, so it is from a later raywalk");
    }
    path->is_smooth = version == SMOOTH_VERSION;
    check_fields(state, root, (const char *const[]){"version", "period", "keys", NULL});
    const double *period = read_number(state, root, "period", &path->period);
    if (!json_array_size(keys)) {
        object_to(state, "it needs \"keys\": a list of at least one key frame");
    }
    for (size_t i = 0; !state->fault && i < json_array_size(keys); i++) {
        read_key(state, json_array_get(keys, i), i == 0);
        if (state->fault) {
            state->fault = rw_arena_printf(state->arena, "key frame %zu: %s", i + 1, state->fault);
        }
    }
    if (period && (!(*period > 0) || *period < state->last_time - state->first_time)) {
        object_to(state, "the 'period' must be at least the time from the first key to the last");
    }
    SETTLE(path, path->keys);
    for (uint32_t i = 0; i < path->tracks.count; i++) {
        SETTLE(path, path->tracks.items[i].keys);
    }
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

bool rw_read_uniform_keys(rw_sources *sources, const char *file, rw_camera_path *path,
                          rw_log *log) {
    const double any_fov = 40;
    return rw_read_camera_file(sources, file, (rw_vector){0, 1, 0}, any_fov, path, log);
}
