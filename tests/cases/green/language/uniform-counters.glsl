// A loop ends at its first exit, also where that tests a counter whose start or step is a uniform.
void mainImage(out vec4 color, in vec2 coord) {
    int bad = 0;
    int turns = 0, lefts = 0;
    for (int i = iFrame; i < 4; i++) {
        lefts += int(coord.x < 1.0);
        if (lefts > 16384) break;
        turns++;
    }
    if (turns != 4) bad = 1;

    float along = 0.0, sum = 0.0;
    for (int i = 0; i < 200; i++) {
        sum += coord.x;
        if (sum < -1.0) break;
        if (along > 100.0) break;
        along += iResolution.y;
    }
    if (along != 108.0) bad = 2;
    color = bad == 0 ? vec4(0, 1, 0, 1) : vec4(1, 0, float(bad) / 255.0, 1);
}
