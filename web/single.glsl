// With one sample there is no mean to take, so the colour stays as it is.
vec3 rw_gather(vec2 pixel, int first, int count) {
    return rw_run(pixel);
}

vec3 rw_show(vec3 colour) {
    return colour;
}
