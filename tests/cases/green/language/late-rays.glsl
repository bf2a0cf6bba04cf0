// Pixels that stay longest in a loop, or alone take a costly branch, get their own results.
float wander(float v, int steps) {
    for (int i = 0; i < steps; i++) v = mod(v * 5.0 + 3.0, 64.0);
    return v;
}

void mainImage(out vec4 color, in vec2 coord) {
    int x = int(coord.x), y = int(coord.y);
    int bad = 0;
    // The sequence has a period of 64.
    int steps = (x * 7 + y * 13) % 64;
    if (!(wander(wander(float(x), steps), 64 - steps) == float(x))) bad = 1;
    int turns = 0;
    float last = -1.0;
    for (int i = min(iFrame, 0); i < 40; i++) {
        last = sqrt(float(i * i));
        if (i >= x) break;
        turns++;
    }
    if (!(turns == min(x, 40) && abs(last - float(min(x, 39))) < 0.001)) bad = 2;
    if ((x + y) % 5 == 0 && wander(float(y), 64 * (1 + x % 3)) != float(y)) bad = 3;
    color = bad == 0 ? vec4(0, 1, 0, 1) : vec4(1, 0, float(bad) / 255.0, 1);
}
