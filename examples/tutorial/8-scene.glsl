// All that is left to write is the shape, and what it is made of. raywalk does the rest.

const vec3 spacing = vec3(3.0, 0.0, 3.0);

// Each cell has its own size of ball, so the neighbours are measured too.
float map(vec3 p) {
    float gap = min(p.y + 1.0, neighbourLimit(p, spacing));
    for (int i = 0; i < 4; i++) {
        vec3 cell = neighbourCell(p, spacing, i);
        float radius = 0.55 + 0.55 * hash(cell);
        gap = min(gap, sdSphere(p - cell * spacing - vec3(0.0, radius - 1.0, 0.0), radius));
    }
    return gap;
}

Material material(vec3 p) {
    if (p.y < -0.98) {
        return Material(vec3(0.5, 0.47, 0.43), 0.7, 0.0, vec3(0.0));
    }
    vec3 luck = hash3(repeatCell(p, spacing));
    vec3 colour = mix(vec3(0.8, 0.12, 0.04), vec3(0.03, 0.25, 0.55), luck.y);
    return luck.z < 0.35 ? Material(vec3(0.9), 0.05, 1.0, vec3(0.0))
                         : Material(colour, 0.2, 0.0, vec3(0.0));
}
