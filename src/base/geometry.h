// Vectors and unit quaternions.
#ifndef RW_BASE_GEOMETRY_H
#define RW_BASE_GEOMETRY_H

#include "raywalk/scene.h"

#include <glib.h>
#include <math.h>

static inline double rw_radians(double degrees) {
    return degrees * G_PI / 180;
}
static inline rw_vector rw_add(rw_vector a, rw_vector b) {
    return (rw_vector){a.x + b.x, a.y + b.y, a.z + b.z};
}
static inline rw_vector rw_subtract(rw_vector a, rw_vector b) {
    return (rw_vector){a.x - b.x, a.y - b.y, a.z - b.z};
}
static inline rw_vector rw_scale(rw_vector a, double factor) {
    return (rw_vector){a.x * factor, a.y * factor, a.z * factor};
}
static inline double rw_dot(rw_vector a, rw_vector b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}
static inline rw_vector rw_cross(rw_vector a, rw_vector b) {
    return (rw_vector){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}
static inline double rw_length(rw_vector a) {
    return sqrt(rw_dot(a, a));
}
static inline double rw_distance(rw_vector a, rw_vector b) {
    return rw_length(rw_subtract(a, b));
}
static inline rw_vector rw_normalize(rw_vector a) {
    return rw_scale(a, 1 / rw_length(a));
}

static inline rw_vector rw_least(rw_vector a, rw_vector b) {
    return (rw_vector){fmin(a.x, b.x), fmin(a.y, b.y), fmin(a.z, b.z)};
}
static inline rw_vector rw_greatest(rw_vector a, rw_vector b) {
    return (rw_vector){fmax(a.x, b.x), fmax(a.y, b.y), fmax(a.z, b.z)};
}

// Anticlockwise, seen from the tip of the axis.
rw_quaternion rw_turn(rw_vector axis, double radians);
// The shortest turn from one direction to another; none if they are opposite.
rw_quaternion rw_turn_between(rw_vector from, rw_vector to);
// Turns by `first` and then by `second`.
rw_quaternion rw_compose(rw_quaternion second, rw_quaternion first);
rw_vector rw_rotate(rw_vector point, rw_quaternion rotation);
rw_quaternion rw_slerp(rw_quaternion from, rw_quaternion to, double share);
// A rotation has two quaternions. This takes the way round that the two that are given imply.
rw_quaternion rw_slerp_as_given(rw_quaternion from, rw_quaternion to, double share);
// Of its two, the one that is nearer to the other.
rw_quaternion rw_on_side_of(rw_quaternion rotation, rw_quaternion other);
// The axis of the shortest turn, times its angle.
rw_vector rw_turn_from_to(rw_quaternion from, rw_quaternion to);

// Whether two directions lie along one line.
bool rw_are_parallel(rw_vector a, rw_vector b);
// The orientation of a camera. If it looks along `up`, its right is the nearest to +x.
rw_quaternion rw_look_along(rw_vector ahead, rw_vector up);

static inline rw_vector rw_ahead(rw_quaternion orientation) {
    return rw_rotate((rw_vector){0, 0, -1}, orientation);
}
static inline rw_vector rw_above(rw_quaternion orientation) {
    return rw_rotate((rw_vector){0, 1, 0}, orientation);
}
static inline double rw_zoom_of(double fov) {
    return 0.5 / tan(rw_radians(fov) / 2);
}
static inline double rw_fov_of(double zoom) {
    return 2 * atan(0.5 / zoom) * 180 / G_PI;
}

#endif
