// The mean light of some of a pixel's samples.
vec3 rw_gather(vec2 pixel, int first, int count) {
    rw_traced_first = first;
    rw_traced_count = count;
    return rw_run(pixel);
}
