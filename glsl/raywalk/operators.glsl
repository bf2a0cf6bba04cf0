// Ways to combine and change shapes. Those that take distances give a bound if they are given
// bounds. Those that take a point give the point at which to measure the shape.
#pragma once
#include "quaternion.glsl"

float opUnion(float a, float b) {
    return min(a, b);
}

float opIntersection(float a, float b) {
    return max(a, b);
}

// The first shape with the second cut out of it.
float opDifference(float kept, float cut) {
    return max(kept, -cut);
}

// min(a, b) is their mean less half of |a - b|. Within `width` of where they are equal, a parabola
// takes the place of that absolute value, and meets it with the same slope.
float opSmoothUnion(float a, float b, float width) {
    float apart = abs(a - b);
    return apart < width ? 0.5 * (a + b) - 0.25 * (width + apart * apart / width) : min(a, b);
}

float opSmoothIntersection(float a, float b, float width) {
    return -opSmoothUnion(-a, -b, width);
}

float opSmoothDifference(float kept, float cut, float width) {
    return opSmoothIntersection(kept, -cut, width);
}

// Grows a shape, which rounds its edges.
float opRound(float gap, float radius) {
    return gap - radius;
}

// Keeps a wall on both sides of the surface.
float opShell(float gap, float halfThickness) {
    return abs(gap) - halfThickness;
}

// Gives a flat shape depth. `gap` is its distance, and `along` the remaining coordinate.
float opExtrude(float gap, float along, float halfDepth) {
    vec2 excess = vec2(gap, abs(along) - halfDepth);
    float most = max(excess.x, excess.y);
    return most < 0.0 ? most : length(max(excess, 0.0));
}

// Sweeps a flat shape about the y axis, with its origin at `radius` from that.
vec2 opRevolve(vec3 point, float radius) {
    return vec2(length(point.xz) - radius, point.y);
}

// Cuts a shape at its middle, pulls the parts apart, and fills the gap.
vec3 opElongate(vec3 point, vec3 halfGap) {
    return point - clamp(point, -halfGap, halfGap);
}

// Twists about the y axis, by `rate` radians for each unit of height. This stretches space, so
// pass the distance through twistBound.
vec3 opTwist(vec3 point, float rate) {
    point.xz = rotate(point.xz, rate * point.y);
    return point;
}

// For a shape that stays within `radius` of the axis. A twist is a shear that grows with the
// distance from the axis, and this divides by the most that the shear can stretch a line.
float twistBound(float gap, vec3 point, float rate, float radius) {
    float halfShear = 0.5 * abs(rate) * max(length(point.xz), radius);
    return gap / (halfShear + sqrt(1.0 + halfShear * halfShear));
}

// Bends the x axis towards +y, by `rate` radians for each unit. Pass the distance through bendBound.
vec3 opBend(vec3 point, float rate) {
    point.xy = rotate(point.xy, -rate * point.x);
    return point;
}

// For a shape that stays within `radius` of the z axis.
float bendBound(float gap, vec3 point, float rate, float radius) {
    return gap / (1.0 + abs(rate) * max(length(point.xy), radius));
}
