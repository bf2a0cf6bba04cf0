// The camera of a host that has one. Unturned, it looks along -z.

uniform vec3 rw_view_eye, rw_view_target;
uniform vec4 rw_view_turn; // a quaternion
uniform float rw_view_fov; // in radians

vec3 rw_view_axis(vec3 axis) {
    vec3 across = 2.0 * cross(rw_view_turn.xyz, axis);
    return axis + rw_view_turn.w * across + cross(rw_view_turn.xyz, across);
}

mat4 rw_view_to_world() {
    return mat4(rw_view_axis(vec3(1, 0, 0)), 0, rw_view_axis(vec3(0, 1, 0)), 0,
                rw_view_axis(vec3(0, 0, 1)), 0, rw_view_eye, 1);
}
