void mainImage(out vec4 fragColor, in vec2 fragCoord) {
    // This is zero, but the compiler cannot know that, so it makes no copy for each sample.
    int first = min(iFrame, 0);
    fragColor = vec4(rw_show(rw_gather(fragCoord, first, RW_SAMPLES)), 1.0);
}
