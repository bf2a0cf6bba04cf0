// Sampling for one channel, as vector code over gathers. See channel.glsl, and src/base/texture.h
// for the memory.

const int RW_NAME(rw_firsts)[] = int[](RW_FIRSTS);

// Bytes are left from 0 to 255 until they have been blended.
vec4 RW_NAME(rw_texel)(int index) {
#if RW_FLOAT
    index *= 4;
    return intBitsToFloat(ivec4(rw_word(RW_CHANNEL, index), rw_word(RW_CHANNEL, index + 1),
                                rw_word(RW_CHANNEL, index + 2), rw_word(RW_CHANNEL, index + 3)));
#else
    return vec4(ivec4(rw_word(RW_CHANNEL, index)) >> ivec4(0, 8, 16, 24) & 255);
#endif
}

vec4 RW_NAME(rw_texel_at)(ivec3 at, int level) {
    ivec3 size = RW_NAME(rw_size)(level);
    int index = RW_NAME(rw_firsts)[level] + (at.z * size.y + at.y) * size.x + at.x;
    return RW_NAME(rw_texel)(index) / (RW_FLOAT == 1 ? 1.0 : 255.0);
}

// The whole numbers of a texel, brought inside the texture.
ivec3 RW_NAME(rw_wrap)(vec3 texel, vec3 size) {
#if RW_REPEATS && !RW_CUBE
    texel -= size * floor((texel + 0.5) * (1.0 / size));
#endif
    return ivec3(clamp(texel, vec3(-RW_CUBE), size - float(1 - RW_CUBE)));
}

vec4 RW_NAME(rw_blend_layer)(int first, ivec2 columns, ivec2 rows, vec2 share) {
    vec4 corner = RW_NAME(rw_texel)(first + rows.x + columns.x);
#if RW_FLOAT && !RW_HAS_SLOPES
    // Buffers are mostly read at the middles of texels, and this saves three gathers in four.
    if (share == vec2(0.0)) {
        return corner;
    }
#endif
    vec4 below = corner + share.x * (RW_NAME(rw_texel)(first + rows.x + columns.y) - corner);
    corner = RW_NAME(rw_texel)(first + rows.y + columns.x);
    vec4 above = corner + share.x * (RW_NAME(rw_texel)(first + rows.y + columns.y) - corner);
    return below + share.y * (above - below);
}

// For a cube, the point is on the face z.
vec4 RW_NAME(rw_filter)(vec3 point, int level, vec3 offset) {
    ivec3 size = RW_NAME(rw_size)(level);
    int row = size.x + 2 * RW_CUBE;
    int layer = row * (size.y + 2 * RW_CUBE);
    int first = RW_NAME(rw_firsts)[level] + RW_CUBE * int(point.z) * layer;
#if RW_SMOOTH
    // In 256ths of a texel, from the middle of the one before the first. Hardware keeps as many
    // bits of the weights, so the middle of a texel gives just that texel.
    const float start = RW_EXACT == 1 ? 128.0 : 128.5;
#if RW_REPEATS && !RW_CUBE
    vec3 place = fract(point + offset * (1.0 / vec3(size))) * vec3(256 * size) + start;
    place = clamp(place, vec3(0.0), vec3(256 * size + 255));
    ivec3 steps = ivec3(place);
    ivec3 high = steps >> 8;
    ivec3 low = ivec3(min(uvec3(high - 1), uvec3(size - 1)));
    high = mix(high, ivec3(0), equal(high, size));
#else
    vec3 place = point * vec3(256 * size) + (256.0 * offset + start);
    place = clamp(place, vec3(256 - 256 * RW_CUBE), vec3(256 * (size + RW_CUBE)));
    ivec3 steps = ivec3(place);
    ivec3 low = (steps >> 8) - 1;
    ivec3 high = min(steps >> 8, size - (1 - RW_CUBE));
#endif
    vec3 share = vec3(steps & 255) / 256.0;
#if RW_EXACT
    share += fract(place) / 256.0;
#elif RW_HAS_SLOPES
    // This adds 0, with the slope that the weights would have if they were not rounded.
    share += (place - intBitsToFloat(floatBitsToInt(place) ^ rw_zero)) / 256.0;
#endif
    ivec2 columns = ivec2(low.x, high.x);
    ivec2 rows = ivec2(low.y, high.y) * row;
    vec4 colour = RW_NAME(rw_blend_layer)(first + RW_VOLUME * low.z * layer, columns, rows, share.xy);
#if RW_VOLUME
    vec4 behind = RW_NAME(rw_blend_layer)(first + high.z * layer, columns, rows, share.xy);
    colour += share.z * (behind - colour);
#endif
#else
    ivec3 at = RW_NAME(rw_wrap)(floor(point * vec3(size) + offset), vec3(size));
    vec4 colour = RW_NAME(rw_texel)(first + RW_VOLUME * at.z * layer + at.y * row + at.x);
#endif
    return RW_FLOAT == 1 ? colour : colour / 255.0;
}

vec3 RW_NAME(rw_locate)(vec3 point) {
#if RW_CUBE
    return rw_on_cube(point);
#else
    return point;
#endif
}
