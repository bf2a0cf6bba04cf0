#pragma raywalk up 0.2,1,0 step-scale 0.8
uniform float gap;

float map(vec3 p) {
    return min(sdTorus(p, 0.9, 0.25), sdBox(p - vec3(0.0, gap, 0.0), vec3(0.4)));
}
