// Sampling for one channel. raywalk includes this once for each, with these macros, so that all but
// the coordinates folds away:
//
//     RW_NAME(name)                     the name with the channel's number
//     RW_CHANNEL, RW_SIZE               its number and its size
//     RW_LEVELS, RW_FIRSTS              how many levels it has, and the first texel of each
//     RW_CUBE, RW_VOLUME, RW_FLOAT, RW_SMOOTH, RW_REPEATS     each 0 or 1
//     RW_MIRRORS, RW_OPAQUE, RW_EXACT, RW_SNAPS_NEAR, RW_SNAPS_FAR, RW_SNAPS_LEVEL    as in an rw_sampler
//     RW_HAS_UNIT, RW_UNIT_BLENDS       whether a texture unit reads it, and filters it too
//     RW_HAS_SLOPES                     whether the function that samples it is differentiated

const int RW_NAME(rw_last) = RW_LEVELS - 1;

ivec3 RW_NAME(rw_size)(int level) {
    return max(RW_SIZE >> clamp(level, 0, RW_NAME(rw_last)), 1);
}

#if RW_HAS_UNIT
#include "hardware.glsl"
#else
#include "gather.glsl"
#endif

vec4 RW_NAME(rw_cover)(vec4 colour) {
    return RW_OPAQUE == 1 ? vec4(colour.rgb, 1.0) : colour;
}

// Outside the texture, all is zero.
vec4 RW_NAME(rw_fetch)(ivec3 at, int level) {
    bool isInside = all(lessThan(uvec4(at, level), uvec4(RW_NAME(rw_size)(level), RW_LEVELS)));
    return mix(vec4(0.0), RW_NAME(rw_cover)(RW_NAME(rw_texel_at)(at, level)), bvec4(isInside));
}

// The level at which a step of one pixel is a step of one texel.
float RW_NAME(rw_level)(vec3 point, vec3 across, vec3 up) {
#if RW_CUBE
    across = rw_step_on_cube(point, across);
    up = rw_step_on_cube(point, up);
#endif
    across *= vec3(RW_SIZE);
    up *= vec3(RW_SIZE);
    return 0.5 * log2(max(dot(across, across), dot(up, up)));
}

// The filter clamps and blends. Mirroring, and taking the nearest texel, move the point for it.
vec4 RW_NAME(rw_read)(vec3 point, int level, vec3 offset, bool snaps) {
#if (RW_MIRRORS || RW_SNAPS_NEAR || RW_SNAPS_FAR) && !RW_CUBE
    vec3 size = vec3(RW_NAME(rw_size)(level));
    point += offset / size;
    offset = vec3(0.0);
    point = RW_MIRRORS == 1 ? 1.0 - abs(mod(point, 2.0) - 1.0) : point;
    point = snaps ? (floor(point * size) + 0.5) / size : point;
#endif
    return RW_NAME(rw_cover)(RW_NAME(rw_filter)(point, level, offset));
}

vec4 RW_NAME(rw_sample_first)(vec3 point, ivec3 offset) {
    return RW_NAME(rw_read)(RW_NAME(rw_locate)(point), 0, vec3(offset), RW_SNAPS_NEAR == 1);
}

vec4 RW_NAME(rw_sample)(vec3 point, ivec3 offset, float level) {
    bool snaps = level > 0.0 ? RW_SNAPS_FAR == 1 : RW_SNAPS_NEAR == 1;
    level = clamp(RW_SNAPS_LEVEL == 1 ? ceil(level - 0.5) : level, 0.0, float(RW_NAME(rw_last)));
#if RW_UNIT_BLENDS && !(RW_MIRRORS || RW_SNAPS_NEAR || RW_SNAPS_FAR || RW_OPAQUE)
    // An offset is another distance on each of the two levels.
    if (offset == ivec3(0)) {
        return rw_sample(RW_CHANNEL, point, level);
    }
#endif
    point = RW_NAME(rw_locate)(point);
    vec4 colour = RW_NAME(rw_read)(point, int(level), vec3(offset), snaps);
    if (fract(level) > 0.0) {
        colour = mix(colour, RW_NAME(rw_read)(point, int(level) + 1, vec3(offset), snaps), fract(level));
    }
    return colour;
}

#undef RW_NAME
#undef RW_CHANNEL
#undef RW_SIZE
#undef RW_LEVELS
#undef RW_FIRSTS
#undef RW_CUBE
#undef RW_VOLUME
#undef RW_FLOAT
#undef RW_SMOOTH
#undef RW_REPEATS
#undef RW_HAS_UNIT
#undef RW_UNIT_BLENDS
#undef RW_MIRRORS
#undef RW_OPAQUE
#undef RW_SNAPS_NEAR
#undef RW_SNAPS_FAR
#undef RW_SNAPS_LEVEL
#undef RW_EXACT
