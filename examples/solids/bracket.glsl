// A shelf bracket, in millimetres. Each uniform can be changed with --set, as in --set reach=80.

uniform float reach = 60.0;  // along the shelf
uniform float height = 45.0; // along the wall
uniform float width = 30.0;
uniform float thickness = 4.0;
uniform float screw = 4.5; // the diameter of its hole

// Seen from the side: two arms, with a fillet between them.
float arms(vec2 point) {
    float shelf = sdRectangle(point - 0.5 * vec2(reach, thickness), 0.5 * vec2(reach, thickness));
    float wall = sdRectangle(point - 0.5 * vec2(thickness, height), 0.5 * vec2(thickness, height));
    float outline = sdRectangle(point - 0.5 * vec2(reach, height), 0.5 * vec2(reach, height));
    return opIntersection(opSmoothUnion(shelf, wall, thickness), outline);
}

// A triangle that braces the arms, with a window to save plastic.
float rib(vec3 point) {
    float side = sdTriangle(point.xy, vec2(1.0), vec2(0.85 * reach, 1.0), vec2(1.0, 0.85 * height));
    side = opDifference(side, side + 2.0 * thickness);
    return opExtrude(side, point.z, 0.5 * thickness);
}

// A hole along y through one arm, with a cone for the screw's head.
float hole(vec3 point) {
    float across = length(point.xz) - 0.5 * screw;
    float head = (across + thickness - 0.4 * screw - point.y) * sqrt(0.5);
    return opIntersection(opUnion(across, head), point.y - thickness - 1.0);
}

float holes(vec3 point) {
    point.z = abs(point.z) - 0.3 * width;
    float shelf = hole(point - vec3(0.8 * reach, 0.0, 0.0));
    float wall = hole(point.yxz - vec3(0.75 * height, 0.0, 0.0));
    return opUnion(shelf, wall);
}

float map(vec3 point) {
    float body = opExtrude(arms(point.xy), point.z, 0.5 * width);
    return opDifference(opUnion(body, rib(point)), holes(point));
}

vec3 material(vec3 point) {
    return abs(point.z) < 0.5 * thickness + 0.01 ? vec3(0.8, 0.25, 0.04) : vec3(0.08, 0.2, 0.4);
}
