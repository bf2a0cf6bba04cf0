// A tree that forks four ways, five times over. Its branches are lines, with no inside, so a mesh
// of it needs --level, which becomes their radius.

const int FORKS = 5;
const float SHRINKING = 0.68;

// The distance to the nearest branch, and how many forks lie below that branch.
vec2 nearest(vec3 point) {
    vec2 found = vec2(1e9, 0.0);
    float size = 1.0;
    for (int fork = 0; fork <= FORKS; fork++) {
        float gap = sdCapsule(point, vec3(0.0), vec3(0.0, 0.8 * size, 0.0), 0.0);
        found = gap < found.x ? vec2(gap, fork) : found;

        // Two mirrors turn the four branches into one, which is then stood upright.
        point.y -= 0.8 * size;
        point.xz = rotate(abs(point.xz), radians(-45.0));
        point.xy = rotate(point.xy, radians(44.0));
        size *= SHRINKING;
    }
    return found;
}

float map(vec3 point) {
    return nearest(point).x;
}

vec3 material(vec3 point) {
    float age = nearest(point).y / float(FORKS);
    return mix(vec3(0.2, 0.08, 0.03), vec3(0.25, 0.6, 0.08), age * age);
}
