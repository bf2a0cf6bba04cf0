// Each drawing adds one sample to the mean, so none is long.
void main() {
    vec3 light = rw_gather(gl_FragCoord.xy, rw_page_sample, 1);
    if (rw_page_sample > 0) {
        vec3 mean = texelFetch(rw_page_mean, ivec2(gl_FragCoord.xy), 0).rgb;
        light = mean + (light - mean) / float(rw_page_sample + 1);
    }
    rw_page_new_mean = vec4(light, 1.0);
    rw_page_colour = vec4(rw_show(light), 1.0);
}
