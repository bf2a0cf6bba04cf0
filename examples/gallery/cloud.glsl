// A cloud in the evening sun. It has no solid, but only a density.
#pragma raywalk shade path samples 1024 adaptive
#pragma raywalk eye 0,-1.6,9 target -0.1,0.55,0 fov 22
#pragma raywalk density cloud fog-colour 0.99,0.99,0.99 anisotropy 0.5
#pragma raywalk light -0.9,0.36,0.05 sun 3.2,2.05,1.1 sun-size 3 background 0.05,0.12,0.32

// The heap is a few balls that melt together, with a flat base.
float heap(vec3 p) {
    float gap = sdSphere(p - vec3(-0.35, 0.85, 0.0), 0.95);
    gap = opSmoothUnion(gap, sdSphere(p - vec3(0.95, 0.25, 0.2), 0.85), 0.3);
    gap = opSmoothUnion(gap, sdSphere(p - vec3(-1.35, -0.05, 0.3), 0.75), 0.3);
    gap = opSmoothUnion(gap, sdEllipsoid(p - vec3(0.1, -0.35, 0.0), vec3(2.8, 0.5, 1.3)), 0.4);
    return opSmoothIntersection(gap, -0.6 - p.y, 0.3);
}

// Noise that is folded at zero has round tops and sharp creases, as a cloud does.
float billows(vec3 p) {
    float sum = 0.0;
    float strength = 0.5;
    for (int i = 0; i < 5; i++) {
        sum += strength * abs(noise(p));
        p = 2.13 * p.yzx + 1.7;
        strength *= 0.5;
    }
    return sum;
}

float cloud(vec3 p) {
    float gap = heap(p) + 0.2;
    if (gap > 0.55) return 0.0;
    return 14.0 * smoothstep(0.0, 0.06, 0.75 * billows(1.7 * p) - gap);
}
