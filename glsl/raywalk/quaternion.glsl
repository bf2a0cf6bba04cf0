// Rotations as unit quaternions: xyz is the axis times the sine of half the angle, and w its cosine.
#pragma once

// Anticlockwise, seen from the tip of the axis.
vec4 quaternion(vec3 axis, float angle) {
    return vec4(normalize(axis) * sin(0.5 * angle), cos(0.5 * angle));
}

// Turns by `first` and then by `second`.
vec4 quaternionProduct(vec4 second, vec4 first) {
    vec3 axis = second.w * first.xyz + first.w * second.xyz + cross(second.xyz, first.xyz);
    return vec4(axis, second.w * first.w - dot(second.xyz, first.xyz));
}

vec4 quaternionInverse(vec4 rotation) {
    return vec4(-rotation.xyz, rotation.w);
}

// The rotation that takes the x, y and z axes to the columns of a matrix.
vec4 quaternion(mat3 axes) {
    // Each column here is the answer times four of one of its components. The longest is safest.
    vec3 twist = vec3(axes[1].z - axes[2].y, axes[2].x - axes[0].z, axes[0].y - axes[1].x);
    float trace = axes[0].x + axes[1].y + axes[2].z;
    mat3 outer = axes + transpose(axes) + mat3(1.0 - trace);
    vec4 best = vec4(twist, 1.0 + trace);
    for (int axis = 0; axis < 3; axis++) {
        vec4 column = vec4(outer[axis], twist[axis]);
        best = dot(column, column) > dot(best, best) ? column : best;
    }
    return normalize(best);
}

vec3 rotate(vec3 point, vec4 rotation) {
    vec4 turned = quaternionProduct(rotation, vec4(point, 0.0));
    return quaternionProduct(turned, quaternionInverse(rotation)).xyz;
}

// Anticlockwise.
vec2 rotate(vec2 point, float angle) {
    return cos(angle) * point + sin(angle) * vec2(-point.y, point.x);
}

// Goes the short way from one rotation to another, at an even speed.
vec4 slerp(vec4 from, vec4 to, float share) {
    vec4 between = quaternionProduct(to, quaternionInverse(from));
    between = between.w < 0.0 ? -between : between;
    float sine = length(between.xyz);
    if (sine == 0.0) {
        return from;
    }
    return quaternionProduct(quaternion(between.xyz, 2.0 * share * atan(sine, between.w)), from);
}
