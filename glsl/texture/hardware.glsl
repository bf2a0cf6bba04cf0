// Sampling for one channel, by a GPU's texture unit. See channel.glsl.

// The unit is never asked for a texel that is not there.
vec4 RW_NAME(rw_texel_at)(ivec3 at, int level) {
    return rw_fetch(RW_CHANNEL, ivec3(min(uvec3(at), uvec3(RW_NAME(rw_size)(level) - 1))),
                    clamp(level, 0, RW_NAME(rw_last)));
}

vec3 RW_NAME(rw_locate)(vec3 point) {
    return point;
}

vec4 RW_NAME(rw_filter)(vec3 point, int level, vec3 offset) {
    vec3 size = vec3(RW_NAME(rw_size)(level));
#if RW_UNIT_BLENDS
    return rw_sample(RW_CHANNEL, point + offset * (1.0 / size), float(level));
#else
    // This unit gives only the nearest texel.
    vec3 place = round(256.0 * (point * size + offset) - 128.0) / 256.0;
    vec4 colour = vec4(0.0);
    for (int corner = 0; corner < 4 << RW_VOLUME; corner++) {
        vec3 side = vec3(ivec3(corner) >> ivec3(0, 1, 2) & 1);
        vec3 weight = mix(1.0 - fract(place), fract(place), side);
        colour += weight.x * weight.y * (RW_VOLUME == 1 ? weight.z : 1.0) *
                  rw_sample(RW_CHANNEL, (floor(place) + side + 0.5) / size, float(level));
    }
    return colour;
#endif
}
