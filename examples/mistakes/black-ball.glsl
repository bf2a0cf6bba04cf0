// This marcher has a mistake, and draws only black.

float map(vec3 position) {
    return length(position) - 1.0;
}

void mainImage(out vec4 fragColor, in vec2 fragCoord) {
    vec2 screen = (fragCoord - 0.5 * iResolution.xy) / min(iResolution.x, iResolution.y);
    vec3 eye = vec3(0.0, 0.0, 3.0);
    vec3 ray = normalize(vec3(screen, 0.87));

    float along = 0.0;
    float brightness = 0.0;
    for (int i = 0; i < 100 && along < 20.0; i++) {
        float gap = map(eye + along * ray);
        if (gap < 0.001) {
            brightness = 3.0 - along;
            break;
        }
        along += gap;
    }
    fragColor = vec4(vec3(brightness), 1.0);
}
