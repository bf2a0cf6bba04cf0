void mainImage(out vec4 fragColor, in vec2 fragCoord) {
    fragColor = vec4(rw_run(fragCoord), 1.0);
}
