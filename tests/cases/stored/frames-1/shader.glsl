uniform float gain;

void mainImage(out vec4 colour, vec2 at) {
    colour = gain * vec4(at / iResolution.xy, iTime, 1) + texture(iChannel0, at);
}
