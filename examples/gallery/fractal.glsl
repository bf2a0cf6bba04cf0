// A sponge of porcelain with a fire at its heart, made by folding space.
#pragma raywalk shade path samples 1024 adaptive
#pragma raywalk eye 3.6,1.5,4.6 target 0,-0.08,0 fov 29 aperture 0.04 focus 5
#pragma raywalk background 0.02,0.035,0.07 light -0.8,0.55,0.25 sun 0.5,0.68,0.95 sun-size 20
#pragma raywalk floor-colour 0.1,0.11,0.13 haze 0.02

// Each turn mirrors the point into one wedge of a cube, and then looks three times as closely at a
// corner or an edge of it.
float sponge(vec3 p) {
    float size = 1.0;
    for (int i = 0; i < 4; i++) {
        p = abs(p);
        p.xy = vec2(max(p.x, p.y), min(p.x, p.y));
        p.xz = vec2(max(p.x, p.z), min(p.x, p.z));
        p.yz = vec2(max(p.y, p.z), min(p.y, p.z));
        p = 3.0 * p - vec3(2.0, 2.0, 0.0);
        p.z = 1.0 - abs(p.z - 1.0);
        size /= 3.0;
    }
    return size * sdBox(p, vec3(1.0));
}

float fire(vec3 p) {
    return sdSphere(p, 0.36);
}

// Cut to a hollow ball, it shows its inner rooms.
float map(vec3 p) {
    float shell = opShell(sdSphere(p, 1.02), 0.16);
    return opUnion(opIntersection(1.15 * sponge(p / 1.15), shell), fire(p));
}

Material material(vec3 p) {
    if (fire(p) < 0.01) return Material(vec3(0.0), 1.0, 0.0, vec3(16.0, 5.0, 0.9));
    return Material(vec3(0.72, 0.7, 0.66), 1.0, 0.0, vec3(0.0));
}
