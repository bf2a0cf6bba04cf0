// A goblet, a copper bowl and some fruit, lit by a window and a small lamp.
#pragma raywalk shade path samples 1024 adaptive
#pragma raywalk eye 0.9,1.75,6.4 target 0.05,0.82,0 fov 22 aperture 0.07
#pragma raywalk background 0.05,0.06,0.08 lamp -4.6,4.2,1.6,1.6,22,20.5,18.5 lamp 4,3.2,-3,1,2.5,3.5,5.5

const vec3 BOWL = vec3(0.72, 0.0, -0.25);
const vec3 GLOBE = vec3(-1.55, 0.0, -0.75);

float goblet(vec3 p) {
    vec2 side = opRevolve(p - vec3(-0.62, 0.0, 0.35), 0.0);
    float cup = opShell(length(side - vec2(0.0, 1.33)) - 0.45, 0.012);
    cup = opSmoothIntersection(cup, side.y - 1.62, 0.015);
    float stem = sdSegment(side, vec2(0.0, 0.1), vec2(0.0, 0.84)) - 0.032;
    float foot = sdSegment(side, vec2(0.0, 0.02), vec2(0.33, 0.02)) - 0.018;
    return opSmoothUnion(opSmoothUnion(stem, foot, 0.16), cup, 0.08);
}

float bowl(vec3 p) {
    return sdBowl(p - BOWL - vec3(0.0, 0.93, 0.0), 0.91, 0.02, 1.08);
}

float oranges(vec3 p) {
    p -= BOWL;
    return min(min(length(p - vec3(-0.3, 0.45, 0.13)), length(p - vec3(0.32, 0.46, 0.12))),
               length(p - vec3(0.0, 0.72, -0.31))) - 0.3;
}

float plums(vec3 p) {
    return min(length(p - vec3(0.2, 0.16, 1.05)), length(p - vec3(1.52, 0.16, 0.72))) - 0.16;
}

float globe(vec3 p) {
    return sdSphere(p - GLOBE - vec3(0.0, 0.36, 0.0), 0.27);
}

float stand(vec3 p) {
    return sdTorus(p - GLOBE - vec3(0.0, 0.06, 0.0), 0.17, 0.06);
}

float room(vec3 p) {
    float table = sdBox(p + vec3(0.0, 0.2, 0.0), vec3(7.0, 0.2, 2.6));
    return min(table, sdBox(p - vec3(0.0, 1.0, -2.4), vec3(7.0, 2.0, 0.2)));
}

float map(vec3 p) {
    float things = min(min(goblet(p), bowl(p)), min(oranges(p), plums(p)));
    return min(things, min(min(globe(p), stand(p)), room(p)));
}

Material material(vec3 p) {
    float nearest = map(p) + 1e-5;
    if (goblet(p) < nearest) return glassMaterial(vec3(0.7, 0.95, 0.88), 0.0, 1.5);
    if (min(bowl(p), stand(p)) < nearest) return Material(vec3(0.95, 0.6, 0.42), 0.24, 1.0, vec3(0.0));
    if (oranges(p) < nearest) return Material(vec3(0.9, 0.27, 0.015), 0.42, 0.0, vec3(0.0));
    if (plums(p) < nearest) return Material(vec3(0.1, 0.008, 0.03), 0.2, 0.0, vec3(0.0));
    if (globe(p) < nearest) return Material(vec3(0.5), 0.3, 0.0, vec3(7.0, 3.6, 1.2));
    if (p.y > 0.01) return Material(vec3(0.07, 0.14, 0.15), 1.0, 0.0, vec3(0.0));
    return Material(vec3(0.3, 0.24, 0.19), 0.6, 0.0, vec3(0.0));
}
