// A feedback simulation, lit as if what has grown stood up from the floor.
#iChannel0 "buffer-a"

void mainImage(out vec4 fragColor, in vec2 fragCoord) {
    float grown = texture(iChannel0, fragCoord / iResolution.xy).g;
    float rise = texture(iChannel0, (fragCoord + vec2(1.5, -1.5)) / iResolution.xy).g - grown;
    vec3 colour = mix(vec3(0.03, 0.12, 0.2), vec3(1.0, 0.5, 0.4), smoothstep(0.05, 0.3, grown));
    fragColor = vec4(colour * (1.0 + 3.0 * rise), 1.0);
}
