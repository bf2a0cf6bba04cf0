#include "base/geometry.h"

static rw_vector axis_of(rw_quaternion rotation) {
    return (rw_vector){rotation.x, rotation.y, rotation.z};
}

static rw_quaternion joined(rw_vector axis, double w) {
    return (rw_quaternion){axis.x, axis.y, axis.z, w};
}

static rw_quaternion inverse(rw_quaternion rotation) {
    return joined(rw_scale(axis_of(rotation), -1), rotation.w);
}

rw_quaternion rw_turn(rw_vector axis, double radians) {
    double length = rw_length(axis);
    return length > 0 ? joined(rw_scale(axis, sin(radians / 2) / length), cos(radians / 2))
                      : (rw_quaternion){.w = 1};
}

rw_quaternion rw_turn_between(rw_vector from, rw_vector to) {
    rw_vector axis = rw_cross(from, to);
    return rw_turn(axis, atan2(rw_length(axis), rw_dot(from, to)));
}

rw_quaternion rw_compose(rw_quaternion second, rw_quaternion first) {
    rw_vector a = axis_of(second);
    rw_vector b = axis_of(first);
    return joined(rw_add(rw_add(rw_scale(b, second.w), rw_scale(a, first.w)), rw_cross(a, b)),
                  second.w * first.w - rw_dot(a, b));
}

rw_vector rw_rotate(rw_vector point, rw_quaternion rotation) {
    return axis_of(rw_compose(rw_compose(rotation, joined(point, 0)), inverse(rotation)));
}

rw_quaternion rw_slerp(rw_quaternion from, rw_quaternion to, double share) {
    rw_quaternion between = rw_compose(to, inverse(from));
    double half_angle = atan2(rw_length(axis_of(between)), fabs(between.w));
    return rw_compose(
        rw_turn(axis_of(between), copysign(2 * share * half_angle, between.w < 0 ? -share : share)),
        from);
}

rw_quaternion rw_slerp_as_given(rw_quaternion from, rw_quaternion to, double share) {
    rw_quaternion between = rw_compose(to, inverse(from));
    double half_angle = atan2(rw_length(axis_of(between)), between.w);
    return rw_compose(rw_turn(axis_of(between), 2 * share * half_angle), from);
}

rw_quaternion rw_on_side_of(rw_quaternion rotation, rw_quaternion other) {
    bool is_opposite = rw_compose(rotation, inverse(other)).w < 0;
    return is_opposite ? joined(rw_scale(axis_of(rotation), -1), -rotation.w) : rotation;
}

rw_vector rw_turn_from_to(rw_quaternion from, rw_quaternion to) {
    rw_quaternion between = rw_compose(rw_on_side_of(to, from), inverse(from));
    double sine = rw_length(axis_of(between));
    return rw_scale(axis_of(between), sine > 0 ? 2 * atan2(sine, between.w) / sine : 0);
}

bool rw_are_parallel(rw_vector a, rw_vector b) {
    return rw_length(rw_cross(rw_normalize(a), rw_normalize(b))) < 1e-6;
}

// Turns the camera to face the right way, and then rolls it.
rw_quaternion rw_look_along(rw_vector ahead, rw_vector up) {
    const rw_vector x = {1, 0, 0};
    const rw_vector z = {0, 0, 1};
    rw_vector back = rw_normalize(rw_scale(ahead, -1));
    rw_vector right = rw_cross(up, back);
    if (rw_are_parallel(up, back)) {
        right = fabs(back.x) < 0.9 ? x : rw_scale(z, -1);
    }
    rw_quaternion facing =
        back.z < 0 ? rw_compose(rw_turn_between(rw_scale(z, -1), back), rw_turn(x, G_PI))
                   : rw_turn_between(z, back);
    rw_vector unrolled = rw_rotate(x, facing);
    return rw_compose(
        rw_turn(back, atan2(rw_dot(rw_cross(unrolled, right), back), rw_dot(unrolled, right))),
        facing);
}
