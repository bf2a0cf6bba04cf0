// Desktop GLSL's other samplers, which read flat textures too, and its other ways to sample.

vec4 texture(sampler1D row, float at) { return texture(rw_flat(row), vec2(at, 0.5)); }
vec4 texture(sampler1D row, float at, float bias) { return texture(rw_flat(row), vec2(at, 0.5), bias); }
vec4 textureLod(sampler1D row, float at, float level) { return textureLod(rw_flat(row), vec2(at, 0.5), level); }
vec4 textureGrad(sampler1D row, float at, float across, float up) {
    return textureGrad(rw_flat(row), vec2(at, 0.5), vec2(across, 0.0), vec2(up, 0.0));
}
vec4 textureOffset(sampler1D row, float at, int by) { return textureOffset(rw_flat(row), vec2(at, 0.5), ivec2(by, 0)); }
vec4 textureProj(sampler1D row, vec2 at) { return texture(row, at.x / at.y); }
vec4 textureProj(sampler1D row, vec4 at) { return texture(row, at.x / at.w); }
vec4 texelFetch(sampler1D row, int at, int level) { return texelFetch(rw_flat(row), ivec2(at, 0), level); }
int textureSize(sampler1D row, int level) { return textureSize(rw_flat(row), level).x; }

ivec2 textureSize(sampler2DRect sheet) { return textureSize(rw_flat(sheet), 0); }
vec4 texture(sampler2DRect sheet, vec2 at) { return textureLod(rw_flat(sheet), at / vec2(textureSize(sheet)), 0.0); }
vec4 texelFetch(sampler2DRect sheet, ivec2 at) { return texelFetch(rw_flat(sheet), at, 0); }

vec4 texture1D(sampler1D row, float at) { return texture(row, at); }
vec4 texture1D(sampler1D row, float at, float bias) { return texture(row, at, bias); }
vec4 texture1DLod(sampler1D row, float at, float level) { return textureLod(row, at, level); }
vec4 texture2DRect(sampler2DRect sheet, vec2 at) { return texture(sheet, at); }
vec4 texture3D(sampler3D volume, vec3 at) { return texture(volume, at); }
vec4 texture3D(sampler3D volume, vec3 at, float bias) { return texture(volume, at, bias); }
vec4 texture3DLod(sampler3D volume, vec3 at, float level) { return textureLod(volume, at, level); }

// Each of the four texels is sampled at its middle, so that the sampler's own wrapping holds.
vec4 textureGatherOffsets(sampler2D sheet, vec2 at, ivec2 by[4], int component) {
    vec2 size = vec2(textureSize(sheet, 0));
    vec2 corner = floor(at * size - 0.5) + 0.5;
    vec4 found;
    for (int n = 0; n < 4; n++) {
        found[n] = textureLod(sheet, (corner + vec2(by[n])) / size, 0.0)[component];
    }
    return found;
}
vec4 textureGatherOffset(sampler2D sheet, vec2 at, ivec2 by, int component) {
    return textureGatherOffsets(sheet, at, ivec2[](by + ivec2(0, 1), by + 1, by + ivec2(1, 0), by), component);
}
vec4 textureGatherOffsets(sampler2D sheet, vec2 at, ivec2 by[4]) { return textureGatherOffsets(sheet, at, by, 0); }
vec4 textureGatherOffset(sampler2D sheet, vec2 at, ivec2 by) { return textureGatherOffset(sheet, at, by, 0); }
vec4 textureGather(sampler2D sheet, vec2 at, int component) { return textureGatherOffset(sheet, at, ivec2(0), component); }
vec4 textureGather(sampler2D sheet, vec2 at) { return textureGather(sheet, at, 0); }

// A level past the last has the size of the last.
int textureQueryLevels(sampler2D sheet) {
    ivec2 shrinkage = textureSize(sheet, 0) / textureSize(sheet, 31);
    return (floatBitsToInt(float(max(shrinkage.x, shrinkage.y))) >> 23) - 126;
}

vec2 textureQueryLod(sampler2D sheet, vec2 at) {
    vec2 texel = at * vec2(textureSize(sheet, 0));
    float level = log2(max(length(dFdx(texel)), length(dFdy(texel))));
    return vec2(clamp(level, 0.0, float(textureQueryLevels(sheet) - 1)), level);
}
