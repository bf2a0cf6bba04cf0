// From directions to the faces of a cube: +x, -x, +y, -y, +z and -z, oriented as in OpenGL.

// A vector in the axes of the face that `direction` meets: along u, along v, and outwards.
vec3 rw_in_face(vec3 direction, vec3 vector) {
    vec3 size = abs(direction);
    vec3 side = mix(vec3(1.0), vec3(-1.0), lessThan(direction, vec3(0.0)));
    vec3 onX = vec3(-side.x * vector.z, -vector.y, side.x * vector.x);
    vec3 onY = vec3(vector.x, side.y * vector.z, side.y * vector.y);
    vec3 onZ = vec3(side.z * vector.x, -vector.y, side.z * vector.z);
    return mix(mix(onX, onY, bvec3(size.y >= size.x)), onZ, bvec3(size.z >= max(size.x, size.y)));
}

// u and v from 0 to 1, and the face's number.
vec3 rw_on_cube(vec3 direction) {
    vec3 size = abs(direction);
    vec3 faces = vec3(0, 2, 4) + vec3(lessThan(direction, vec3(0.0)));
    float face = size.z >= max(size.x, size.y) ? faces.z : size.y >= size.x ? faces.y : faces.x;
    vec3 local = rw_in_face(direction, direction);
    return vec3(clamp(0.5 + local.xy * (0.5 / local.z), 0.0, 0.9999999), face);
}

// How far u and v move for a small change of the direction.
vec3 rw_step_on_cube(vec3 direction, vec3 change) {
    vec3 local = rw_in_face(direction, direction);
    vec3 moved = rw_in_face(direction, change);
    return vec3((moved.xy * local.z - local.xy * moved.z) * (0.5 / (local.z * local.z)), 0.0);
}
