// From a pixel's middle. The samples are evenly spaced across, and by the golden ratio up.
vec2 rw_sample_offset(int number) {
    float across = (float(number) + 0.5) / float(RW_SAMPLES);
    float up = fract(0.5 + 0.618034 * (float(number) - 0.5 * float(RW_SAMPLES - 1)));
    return floor(256.0 * vec2(across, up)) / 256.0 - 0.5;
}

// From sRGB to linear light. What is not a number is black.
vec3 rw_decode(vec3 colour) {
    colour = mix(vec3(0.0), min(colour, 1.0), greaterThan(colour, vec3(0.0)));
    return mix(pow((colour + 0.055) / 1.055, vec3(2.4)), colour / 12.92,
               lessThanEqual(colour, vec3(0.04045)));
}

// The mean light of some of a pixel's samples.
vec3 rw_gather(vec2 pixel, int first, int count) {
    vec3 sum = vec3(0.0);
    for (int number = first; number < first + count; number++) {
        sum += rw_decode(rw_run(pixel + rw_sample_offset(number)));
    }
    return sum / float(count);
}

// From linear light to sRGB.
vec3 rw_show(vec3 light) {
    return mix(1.055 * pow(light, vec3(1.0 / 2.4)) - 0.055, 12.92 * light,
               lessThanEqual(light, vec3(0.0031308)));
}
