// A camera. Unturned, it looks along -z.
struct rw_Shot {
    vec3 eye, target;
    vec4 turn; // a quaternion
    float fov; // in degrees, across the shorter side
};

vec3 rw_rotated(vec3 point, vec4 turn) {
    vec3 across = 2.0 * cross(turn.xyz, point);
    return point + turn.w * across + cross(turn.xyz, across);
}

// Carries a camera round an axis through its target.
void rw_revolve(inout rw_Shot shot, vec3 axis, float angle) {
    if (angle != 0.0) {
        vec4 by = normalize(vec4(sin(0.5 * angle) * axis, cos(0.5 * angle)));
        shot.eye = shot.target + rw_rotated(shot.eye - shot.target, by);
        shot.turn = vec4(by.w * shot.turn.xyz + shot.turn.w * by.xyz + cross(by.xyz, shot.turn.xyz),
                         by.w * shot.turn.w - dot(by.xyz, shot.turn.xyz));
    }
}
