#include "scene/camera_path.h"

#include "base/float_mode.h"
#include "base/geometry.h"

// Past its ends a path repeats, or else its end keys stand in.
static rw_camera_key key_at(const rw_camera_path *path, int64_t index) {
    int64_t count = path->keys.count;
    if (path->period == 0) {
        return path->keys.items[CLAMP(index, 0, count - 1)];
    }
    int64_t laps = (index + count) / count - 1;
    rw_camera_key key = path->keys.items[index - laps * count];
    key.time += (double)laps * path->period;
    return key;
}

// From the key before to the key after; but a camera that is held still starts and stops at rest.
static rw_vector velocity(const rw_camera_key around[3]) {
    for (size_t side = 0; side <= 2; side += 2) {
        if (around[side].time != around[1].time &&
            rw_distance(around[side].camera.eye, around[1].camera.eye) == 0) {
            return (rw_vector){0};
        }
    }
    return rw_scale(rw_subtract(around[2].camera.eye, around[0].camera.eye),
                    (1 - around[1].ease) / (around[2].time - around[0].time));
}

// The cubic with the right place and velocity at the middle two of four keys.
static rw_vector eye_between(const rw_camera_key keys[4], double share) {
    double span = keys[2].time - keys[1].time;
    double rest = 1 - share;
    rw_vector eye =
        rw_add(keys[1].camera.eye, rw_scale(rw_subtract(keys[2].camera.eye, keys[1].camera.eye),
                                            share * share * (3 - 2 * share)));
    eye = rw_add(eye, rw_scale(velocity(keys), span * share * rest * rest));
    return rw_subtract(eye, rw_scale(velocity(keys + 1), span * share * share * rest));
}

static double focus_of(const rw_camera_key *key) {
    return rw_distance(key->camera.eye, key->camera.target);
}

static bool share_target(const rw_camera_key *a, const rw_camera_key *b) {
    return a->time != b->time &&
           rw_distance(a->camera.target, b->camera.target) <= 1e-9 * focus_of(a);
}

// In radians a second, about its own direction. It is none beside a stretch that does not turn.
// Where a target is kept in the middle, all but the roll follows from the motion of the eye.
static rw_vector spin(const rw_camera_key around[3]) {
    const rw_camera *own = &around[1].camera;
    rw_vector before = rw_turn_from_to(around[0].camera.orientation, own->orientation);
    rw_vector after = rw_turn_from_to(own->orientation, around[2].camera.orientation);
    bool is_held = (around[0].time != around[1].time && rw_length(before) < 1e-9) ||
                   (around[2].time != around[1].time && rw_length(after) < 1e-9);
    rw_vector turning =
        rw_scale(rw_add(before, after),
                 is_held ? 0 : (1 - around[1].ease) / (around[2].time - around[0].time));
    if (!share_target(&around[1], &around[0]) && !share_target(&around[1], &around[2])) {
        return turning;
    }
    rw_vector ahead = rw_ahead(own->orientation);
    return rw_add(rw_scale(ahead, rw_dot(turning, ahead)),
                  rw_scale(rw_cross(velocity(around), ahead), 1 / focus_of(&around[1])));
}

// A Bezier curve of rotations, whose inner points give it the spin of each key.
static rw_quaternion turn_smoothly(const rw_camera_key keys[4], double share) {
    double third = (keys[2].time - keys[1].time) / 3;
    rw_vector leaving = spin(keys);
    rw_vector arriving = spin(keys + 1);
    rw_quaternion points[] = {
        keys[1].camera.orientation,
        rw_compose(rw_turn(leaving, third * rw_length(leaving)), keys[1].camera.orientation),
        rw_compose(rw_turn(arriving, -third * rw_length(arriving)), keys[2].camera.orientation),
        keys[2].camera.orientation};
    // Between two that are on the same side, the way round cannot change from moment to moment.
    for (size_t i = 1; i < G_N_ELEMENTS(points); i++) {
        points[i] = rw_on_side_of(points[i], points[i - 1]);
    }
    for (size_t count = G_N_ELEMENTS(points) - 1; count > 0; count--) {
        for (size_t i = 0; i < count; i++) {
            points[i] = rw_slerp_as_given(points[i], points[i + 1], share);
        }
    }
    return points[0];
}

static double zoom_smoothly(const rw_camera_key keys[4], double share) {
    rw_uniform_key angles[4];
    rw_uniform_track track = {.size = 1, .keys.items = angles};
    for (size_t i = 0; i < 4; i++) {
        if (i == 0 || keys[i].time != keys[i - 1].time) {
            angles[track.keys.count++] =
                (rw_uniform_key){keys[i].time, keys[i].ease, {keys[i].camera.fov}};
        }
    }
    double fov = 0;
    rw_values_on_track(&track, 0, keys[1].time + share * (keys[2].time - keys[1].time), false,
                       &fov);
    return fov;
}

static rw_camera camera_between(const rw_camera_key keys[4], double share, bool is_smooth) {
    const rw_camera *from = &keys[1].camera;
    const rw_camera *to = &keys[2].camera;
    rw_camera camera = {.eye = eye_between(keys, share),
                        .orientation = rw_slerp(from->orientation, to->orientation, share),
                        .fov = from->fov + share * (to->fov - from->fov)};
    if (is_smooth) {
        camera.orientation = turn_smoothly(keys, share);
        camera.fov = zoom_smoothly(keys, share);
    }
    double focus = (1 - share) * rw_distance(from->eye, from->target) +
                   share * rw_distance(to->eye, to->target);
    rw_vector to_target = rw_subtract(from->target, camera.eye);
    // Two keys that share a target keep it in the middle all the way.
    if (rw_distance(from->target, to->target) <= 1e-9 * focus &&
        rw_length(to_target) > 1e-6 * focus) {
        camera.orientation = rw_compose(rw_turn_between(rw_ahead(camera.orientation), to_target),
                                        camera.orientation);
        focus = rw_length(to_target);
    }
    camera.target = rw_add(camera.eye, rw_scale(rw_ahead(camera.orientation), focus));
    return camera;
}

rw_camera rw_camera_on_path(const rw_camera_path *path, double time) {
    const rw_camera_key *first = &path->keys.items[0];
    if (path->period > 0) {
        time -= path->period * floor((time - first->time) / path->period);
    }
    int64_t last_passed = 0;
    while (last_passed + 1 < path->keys.count && path->keys.items[last_passed + 1].time <= time) {
        last_passed++;
    }
    rw_camera_key keys[4];
    for (int64_t i = 0; i < 4; i++) {
        keys[i] = key_at(path, last_passed + i - 1);
    }
    bool is_moving = time > keys[1].time && keys[2].time > keys[1].time;
    return is_moving ? camera_between(keys, (time - keys[1].time) / (keys[2].time - keys[1].time),
                                      path->is_smooth)
                     : keys[1].camera;
}

rw_camera rw_orbit(rw_camera camera, rw_vector axis, double degrees) {
    rw_quaternion turn = rw_turn(axis, rw_radians(fmod(degrees, 360)));
    camera.eye = rw_add(camera.target, rw_rotate(rw_subtract(camera.eye, camera.target), turn));
    camera.orientation = rw_compose(turn, camera.orientation);
    return camera;
}

rw_vector rw_camera_up(const rw_camera *camera, rw_vector usual) {
    RW_USE_DEFAULT_FLOATS();
    rw_vector above = rw_above(camera->orientation);
    return rw_distance(above, rw_above(rw_look_along(rw_ahead(camera->orientation), usual))) < 1e-6
               ? usual
               : above;
}

// Upside down, the way round is reversed, so that the picture still follows a pointer.
rw_camera rw_camera_swing(rw_camera camera, rw_vector up, double round, double over,
                          double retreat) {
    RW_USE_DEFAULT_FLOATS();
    camera = rw_orbit(camera, up, rw_dot(rw_above(camera.orientation), up) < 0 ? -round : round);
    camera = rw_orbit(camera, rw_rotate((rw_vector){-1, 0, 0}, camera.orientation), over);
    camera.eye = rw_add(camera.target, rw_scale(rw_subtract(camera.eye, camera.target), retreat));
    return camera;
}

rw_camera rw_camera_turn(rw_camera camera, rw_vector up, double left, double upwards) {
    RW_USE_DEFAULT_FLOATS();
    rw_camera swung = rw_camera_swing(camera, up, left, -upwards, 1);
    swung.target = rw_add(swung.target, rw_subtract(camera.eye, swung.eye));
    swung.eye = camera.eye;
    return swung;
}

rw_camera rw_camera_shift(rw_camera camera, rw_vector step) {
    RW_USE_DEFAULT_FLOATS();
    step = rw_scale(rw_rotate(step, camera.orientation), rw_distance(camera.eye, camera.target));
    camera.eye = rw_add(camera.eye, step);
    camera.target = rw_add(camera.target, step);
    return camera;
}
