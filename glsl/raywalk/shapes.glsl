// Distances to solids, negative inside. They are exact unless they say that they are bounds, which
// are never too large. Each is centred on the origin, and any axis it has is y.
#pragma once
#include "operators.glsl"
#include "shapes2d.glsl"

float sdSphere(vec3 point, float radius) {
    return length(point) - radius;
}

// Everything below the plane that lies `height` along `normal`.
float sdPlane(vec3 point, vec3 normal, float height) {
    return dot(point, normalize(normal)) - height;
}

float sdBox(vec3 point, vec3 halfSize) {
    vec3 excess = abs(point) - halfSize;
    float most = max(excess.x, max(excess.y, excess.z));
    return most < 0.0 ? most : length(max(excess, 0.0));
}

// The rounding is taken off the box, which keeps its size.
float sdRoundBox(vec3 point, vec3 halfSize, float radius) {
    return sdBox(point, halfSize - radius) - radius;
}

// Round rods along the twelve edges of a box. Inside their joints it is a bound.
float sdBoxFrame(vec3 point, vec3 halfSize, float radius) {
    vec3 excess = abs(point) - halfSize;
    // The nearest edge runs along the axis on which the point is deepest inside.
    float deepest = min(min(excess.x, excess.y), min(excess.z, 0.0));
    vec3 alongEdge = vec3(equal(excess, vec3(deepest)));
    alongEdge.yz *= (1.0 - alongEdge.x) * vec2(1.0, 1.0 - alongEdge.y);
    return length(excess * (1.0 - alongEdge)) - radius;
}

float sdTorus(vec3 point, float radius, float tubeRadius) {
    return sdCircle(opRevolve(point, radius), tubeRadius);
}

// A part of a torus, `halfAngle` to each side of +z, with round ends.
float sdHorseshoe(vec3 point, float radius, float tubeRadius, float halfAngle) {
    return sdCircle(vec2(sdArc(point.xz, radius, halfAngle), point.y), tubeRadius);
}

// A link of a chain: a torus whose halves are pulled apart along x.
float sdLink(vec3 point, float radius, float tubeRadius, float halfGap) {
    return sdTorus(opElongate(point, vec3(halfGap, 0.0, 0.0)), radius, tubeRadius);
}

float sdCapsule(vec3 point, vec3 start, vec3 end, float radius) {
    vec3 run = end - start;
    float share = dot(point - start, run) / dot(run, run);
    return distance(point, mix(start, end, clamp(share, 0.0, 1.0))) - radius;
}

float sdCylinder(vec3 point, float radius, float halfHeight) {
    return sdRectangle(opRevolve(point, 0.0), vec2(radius, halfHeight));
}

// A top radius of 0 gives it a tip.
float sdCone(vec3 point, float bottomRadius, float topRadius, float halfHeight) {
    return sdTrapezoid(opRevolve(point, 0.0), bottomRadius, topRadius, halfHeight);
}

// What a ball sweeps out as it goes up the axis and changes size.
float sdRoundCone(vec3 point, float bottomRadius, float topRadius, float halfHeight) {
    vec2 section = opRevolve(point, 0.0);
    // The nearest ball is where a normal of the side, through the point, meets the axis.
    float sine = clamp(0.5 * (bottomRadius - topRadius) / halfHeight, -0.999999, 0.999999);
    float height = section.y - section.x * sine * inversesqrt(1.0 - sine * sine);
    height = clamp(height, -halfHeight, halfHeight);
    float radius = mix(bottomRadius, topRadius, 0.5 + 0.5 * height / halfHeight);
    return sdCircle(section - vec2(0.0, height), radius);
}

// The lower part of a hollow ball, `halfAngle` to each side of -y, with a round rim.
float sdBowl(vec3 point, float radius, float halfThickness, float halfAngle) {
    return sdArc(opRevolve(-point, 0.0), radius, halfAngle) - halfThickness;
}

// A bound. Squeezed to a ball, it has every distance scaled by at most its shortest radius; and
// outside, the plane that touches that ball is a plane that touches the ellipsoid too.
float sdEllipsoid(vec3 point, vec3 radii) {
    vec3 squeezed = point / radii;
    float size = length(squeezed);
    float shortest = min(radii.x, min(radii.y, radii.z));
    return (size - 1.0) * (size < 1.0 ? shortest : size / length(squeezed / radii));
}

// Its ends are regular polygons with a corner on +z.
float sdPrism(vec3 point, int sides, float radius, float halfHeight) {
    return opExtrude(sdPolygon(point.xz, sides, radius), point.y, halfHeight);
}

// To a triangle, negative behind it. Seen from the front, its corners run anticlockwise.
float rw_face(vec3 point, vec3 a, vec3 b, vec3 c) {
    vec3 across = normalize(b - a);
    vec3 normal = normalize(cross(across, c - a));
    mat3 axes = mat3(across, cross(normal, across), normal);
    vec3 local = (point - a) * axes;
    float beside = sdTriangle(local.xy, vec2(0.0), ((b - a) * axes).xy, ((c - a) * axes).xy);
    float gap = length(vec2(max(beside, 0.0), local.z));
    return local.z < 0.0 ? -gap : gap;
}

// Its corners lie on the axes. Three mirrors fold all its faces onto one.
float sdOctahedron(vec3 point, float radius) {
    mat3 corners = mat3(radius);
    return rw_face(abs(point), corners[0], corners[1], corners[2]);
}

// Its corners are those of a cube of this half size that have x y z > 0.
float sdTetrahedron(vec3 point, float halfSize) {
    // A half turn about an axis flips two signs, so the face towards (-1, -1, -1) can be made the
    // nearest: all coordinates negative, but for the smallest if their product is positive.
    vec3 size = abs(point);
    float least = min(size.x, min(size.y, size.z));
    float most = max(size.x, max(size.y, size.z));
    float middle = max(min(size.x, size.y), min(max(size.x, size.y), size.z));
    vec3 signs = sign(point);
    vec3 folded = vec3(least * signs.x * signs.y * signs.z, -middle, -most);
    vec2 corner = vec2(halfSize, -halfSize);
    return rw_face(folded, corner.xyy, corner.yyx, corner.yxy);
}

// It has a square base.
float sdPyramid(vec3 point, float halfWidth, float halfHeight) {
    vec2 size = abs(point.xz);
    vec3 folded = vec3(min(size.x, size.y), point.y, max(size.x, size.y));
    vec3 corner = vec3(halfWidth, -halfHeight, halfWidth);
    float toSide = rw_face(folded, corner * vec3(-1, 1, 1), corner, vec3(0.0, halfHeight, 0.0));
    float toBase = length(vec2(max(sdRectangle(size, corner.xz), 0.0), point.y + halfHeight));
    float gap = min(abs(toSide), toBase);
    return toSide < 0.0 && point.y > -halfHeight ? -gap : gap;
}

// A bound: an endless curved wall that repeats every `period`. The slope of the wave is at most
// the root of 3.
float sdGyroid(vec3 point, float period, float halfThickness) {
    float rate = radians(360.0) / period;
    float wave = dot(sin(rate * point), cos(rate * point.yzx));
    return abs(wave) / (sqrt(3.0) * rate) - halfThickness;
}
