const float LEVELS[3] = float[](0.1, 0.5, 0.9);

void mainImage(out vec4 colour, vec2 at) {
    vec2 screen = at / iResolution.xy - 0.5;
    float hidden = pow(screen.x, 1.5);
    colour.r = max(pow(screen.y, 1.5), 0.0); // has a negative base
    colour.g = 0.3 * pow(screen.x, 2.0); // has a negative base
    colour.g += screen.x > 0.0 ? 0.1 * hidden : 0.0;
    colour.g += 0.3 * LEVELS[int(8.0 * at.x / iResolution.x)]; // is out of range for this float[3]
    colour.b = 0.5 * LEVELS[int(2.9 * at.x / iResolution.x)];
    colour.b += 0.1 * float(7 / int(3.0 * screen.y)); // divided by 0
    colour.a = 1.0;
}
