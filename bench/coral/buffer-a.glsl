// Two chemicals spread and react. Red is the food, and green what grows on it.
#iChannel0 "self"

vec2 amountsAt(vec2 pixel) {
    return texture(iChannel0, pixel / iResolution.xy).rg;
}

void mainImage(out vec4 fragColor, in vec2 fragCoord) {
    vec2 here = amountsAt(fragCoord);
    vec2 inflow = vec2(0.0);
    for (int y = -1; y <= 1; y++) {
        for (int x = -1; x <= 1; x++) {
            inflow += (x * y == 0 ? 0.2 : 0.05) * (amountsAt(fragCoord + vec2(x, y)) - here);
        }
    }
    float eaten = here.r * here.g * here.g;
    here += vec2(inflow.r - eaten + 0.055 * (1.0 - here.r), 0.5 * inflow.g + eaten - 0.117 * here.g);

    if (iFrame == 0) {
        vec2 wave = sin(0.07 * fragCoord + 2.0 * sin(0.023 * fragCoord.yx));
        here = vec2(1.0, step(0.85, wave.x * wave.y));
    }
    fragColor = vec4(here, 0.0, 1.0);
}
