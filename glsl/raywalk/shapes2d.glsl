// Exact distances to flat shapes, negative inside. All but a segment and a triangle are centred on
// the origin and symmetric about the y axis. Angles are in radians.
#pragma once

float sdCircle(vec2 point, float radius) {
    return length(point) - radius;
}

// Outside, only the axes on which the point sticks out count. Inside, the nearest side does.
float sdRectangle(vec2 point, vec2 halfSize) {
    vec2 excess = abs(point) - halfSize;
    float most = max(excess.x, excess.y);
    return most < 0.0 ? most : length(max(excess, 0.0));
}

// It has no inside: subtract a radius to give it one.
float sdSegment(vec2 point, vec2 start, vec2 end) {
    vec2 run = end - start;
    float share = dot(point - start, run) / dot(run, run);
    return distance(point, mix(start, end, clamp(share, 0.0, 1.0)));
}

// Positive to the right of the line from `start` to `end`.
float rw_side(vec2 point, vec2 start, vec2 end) {
    return determinant(mat2(point - start, end - start));
}

// To one edge of an outline that runs anticlockwise.
float rw_edge(vec2 point, vec2 start, vec2 end) {
    float gap = sdSegment(point, start, end);
    return rw_side(point, start, end) < 0.0 ? -gap : gap;
}

float sdTriangle(vec2 point, vec2 a, vec2 b, vec2 c) {
    float gap = min(sdSegment(point, a, b), min(sdSegment(point, b, c), sdSegment(point, c, a)));
    vec3 sides = vec3(rw_side(point, a, b), rw_side(point, b, c), rw_side(point, c, a));
    // Inside, the point is on the same side of each edge as the corner across from it.
    return all(greaterThan(sides * rw_side(c, a, b), vec3(0.0))) ? -gap : gap;
}

float sdRhombus(vec2 point, vec2 halfSize) {
    return rw_edge(abs(point), vec2(halfSize.x, 0.0), vec2(0.0, halfSize.y));
}

float sdTrapezoid(vec2 point, float bottomHalfWidth, float topHalfWidth, float halfHeight) {
    point.x = abs(point.x);
    vec2 bottom = vec2(bottomHalfWidth, -halfHeight);
    vec2 top = vec2(topHalfWidth, halfHeight);
    float toBottom = distance(point, vec2(min(point.x, bottom.x), bottom.y));
    float toTop = distance(point, vec2(min(point.x, top.x), top.y));
    float gap = min(sdSegment(point, bottom, top), min(toBottom, toTop));
    return abs(point.y) < halfHeight && rw_side(point, bottom, top) < 0.0 ? -gap : gap;
}

// The point at a distance from the origin, turned clockwise from +y.
vec2 rw_dial(float angle, float radius) {
    return radius * vec2(sin(angle), cos(angle));
}

// The mirror lines through the tips and notches fold the whole outline onto one edge.
float sdStar(vec2 point, int tips, float outerRadius, float innerRadius) {
    float wedge = radians(360.0) / float(tips);
    float angle = atan(point.x, point.y);
    vec2 folded = rw_dial(abs(angle - wedge * round(angle / wedge)), length(point));
    return rw_edge(folded, rw_dial(0.5 * wedge, innerRadius), vec2(0.0, outerRadius));
}

// A regular polygon with a corner on +y: a star whose notches lie on its sides.
float sdPolygon(vec2 point, int sides, float radius) {
    return sdStar(point, sides, radius, radius * cos(radians(180.0) / float(sides)));
}

// Whether a point on the right lies within `halfAngle` of +y.
bool rw_within(vec2 point, float halfAngle) {
    return rw_side(point, vec2(0.0), rw_dial(halfAngle, 1.0)) < 0.0;
}

// A part of a circle's outline, `halfAngle` to each side of +y. It has no inside.
float sdArc(vec2 point, float radius, float halfAngle) {
    point.x = abs(point.x);
    return rw_within(point, halfAngle) ? abs(length(point) - radius)
                                       : distance(point, rw_dial(halfAngle, radius));
}

// A slice of a disc, `halfAngle` to each side of +y.
float sdPie(vec2 point, float radius, float halfAngle) {
    point.x = abs(point.x);
    float toCut = sdSegment(point, vec2(0.0), rw_dial(halfAngle, radius));
    float gap = min(sdArc(point, radius, halfAngle), toCut);
    return rw_within(point, halfAngle) && length(point) < radius ? -gap : gap;
}

// Where two discs overlap, with its tips on the y axis. It must be no wider than it is high.
float sdLens(vec2 point, vec2 halfSize) {
    float radius = dot(halfSize, halfSize) / (2.0 * halfSize.x);
    vec2 fromCentre = abs(point) + vec2(radius - halfSize.x, 0.0);
    vec2 tip = vec2(radius - halfSize.x, halfSize.y);
    bool isPastTip = rw_side(fromCentre, vec2(0.0), tip) < 0.0;
    return isPastTip ? distance(fromCentre, tip) : length(fromCentre) - radius;
}
