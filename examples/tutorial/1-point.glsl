// One point on a black screen, round and in the middle whatever the picture's shape.

void mainImage(out vec4 fragColor, in vec2 fragCoord) {
    vec2 screen = (fragCoord - 0.5 * iResolution.xy) / min(iResolution.x, iResolution.y);
    float glow = 1.0 - smoothstep(0.045, 0.05, length(screen));
    fragColor = vec4(glow, glow, 0.0, 1.0);
}
