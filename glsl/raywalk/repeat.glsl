// Repetition. Cell 0 is centred on the origin, and an axis with a spacing of 0 is not repeated.
//
// All but the mirrored form measure only the copy in the point's own cell. That is right if the
// shape fits its cell and is symmetric within it. Otherwise use the neighbours.
#pragma once
#include "quaternion.glsl"

// The whole numbers that name the point's cell.
vec3 repeatCell(vec3 point, vec3 spacing) {
    return mix(round(point / spacing), vec3(0.0), equal(spacing, vec3(0.0)));
}

vec3 opRepeat(vec3 point, vec3 spacing) {
    return point - spacing * repeatCell(point, spacing);
}

// Only the cells from `first` to `last`.
vec3 opRepeatLimited(vec3 point, vec3 spacing, vec3 first, vec3 last) {
    return point - spacing * clamp(repeatCell(point, spacing), first, last);
}

// Each cell is the mirror image of the next, so any shape joins up.
vec3 opRepeatMirrored(vec3 point, vec3 spacing) {
    return opRepeat(point, spacing) * (1.0 - 2.0 * mod(repeatCell(point, spacing), 2.0));
}

// Copies about the y axis of a shape that stands on +x.
vec3 opRepeatPolar(vec3 point, int count) {
    float wedge = radians(360.0) / float(count);
    point.xz = rotate(point.xz, -wedge * round(atan(point.z, point.x) / wedge));
    return point;
}

// When cells differ, the nearest shape may be a neighbour's. Each must still fit its own cell.
//
//     float gap = neighbourLimit(point, spacing);
//     for (int i = 0; i < 8; i++) {
//         vec3 cell = neighbourCell(point, spacing, i);
//         gap = min(gap, shape(point - cell * spacing, cell));
//     }
//
// These are the eight cells that meet at the nearest corner. If y is not repeated, the first four
// are all that there are.
vec3 neighbourCell(vec3 point, vec3 spacing, int index) {
    vec3 towards = sign(opRepeat(point, spacing) * spacing);
    return repeatCell(point, spacing) + towards * vec3(ivec3(index) >> ivec3(0, 2, 1) & 1);
}

// The distance to the nearest cell that is not among those eight.
float neighbourLimit(vec3 point, vec3 spacing) {
    vec3 room = 0.5 * abs(spacing) + abs(opRepeat(point, spacing));
    room = mix(room, vec3(1e30), equal(spacing, vec3(0.0)));
    return min(room.x, min(room.y, room.z));
}
