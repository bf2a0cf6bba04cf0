// A lampshade of gyroid lattice between two solid rims, in millimetres.

const float HEIGHT = 150.0;
const float RIM = 7.0;

// How far a point is outside the middle of the shade's wall.
float outward(vec3 point) {
    float share = point.y / HEIGHT;
    float radius = 34.0 + 24.0 * sin(2.9 * share + 0.35);
    return 0.9 * (length(point.xz) - radius);
}

// It is below zero in the rims.
float fromRims(vec3 point) {
    return 0.5 * HEIGHT - RIM - abs(point.y - 0.5 * HEIGHT);
}

float map(vec3 point) {
    float wall = opExtrude(opShell(outward(point), 4.0), point.y - 0.5 * HEIGHT, 0.5 * HEIGHT);
    float lattice = sdGyroid(point, 17.0, 0.9);
    return opIntersection(wall, opUnion(lattice, fromRims(point)));
}

vec3 material(vec3 point) {
    return fromRims(point) < 0.01 ? vec3(0.25, 0.1, 0.04) : vec3(0.85, 0.75, 0.55);
}
