// A lampshade in millimetres: a lattice of winding struts between two rims.

uniform int struts = 28; // that wind each way

const float HEIGHT = 150.0;
const float RIM = 6.0;
const float STRUT_RADIUS = 1.7;
const float WINDING = 0.016; // in radians for each millimetre of height

float radiusAt(float height) {
    return 34.0 + 24.0 * sin(2.9 * height / HEIGHT + 0.35);
}

// Turning the point back makes the struts upright, and repeating it leaves only one.
float winding(vec3 point, float rate) {
    point.xz = rotate(point.xz, rate * point.y);
    point = opRepeatPolar(point, struts);
    return 0.7 * (length(vec2(point.x - radiusAt(point.y), 0.8 * point.z)) - STRUT_RADIUS);
}

float rims(vec3 point) {
    float outward = length(point.xz) - radiusAt(point.y);
    float fromEnd = 0.5 * HEIGHT - abs(point.y - 0.5 * HEIGHT);
    return 0.9 * sdRectangle(vec2(outward, fromEnd), vec2(3.0, RIM));
}

float map(vec3 point) {
    float lattice = opSmoothUnion(winding(point, WINDING), winding(point, -WINDING), 0.8);
    return opExtrude(opUnion(lattice, rims(point)), point.y - 0.5 * HEIGHT, 0.5 * HEIGHT);
}

vec3 material(vec3 point) {
    return rims(point) < 0.01 ? vec3(0.25, 0.1, 0.04) : vec3(0.85, 0.6, 0.25);
}
