// twigl's geeker and geekest modes, which declare the uniforms and some helpers for the shader.

#include "wgld.glsl"

#define FC gl_FragCoord

uniform vec2 r = rw_input_r;
uniform vec2 m = rw_input_m;
uniform float t = rw_input_t;
uniform float f = rw_input_f;
uniform float s = rw_input_s;
uniform sampler2D b, b0, b1;
out vec4 o, o0;
layout(location = 1) out vec4 o1;

const float PI = 3.141592653589793;
const float PI2 = 2.0 * PI;

// Each primary is full within a sixth of a turn of its own hue, and gone at a third.
vec3 hsv(float hue, float saturation, float value) {
    vec3 turns = hue - vec3(0.0, 1.0, 2.0) / 3.0;
    vec3 away = abs(turns - round(turns));
    return value * (1.0 - saturation * clamp(6.0 * away - 1.0, 0.0, 1.0));
}

mat2 rotate2D(float angle) {
    vec2 across = vec2(cos(angle), sin(angle));
    return mat2(across, -across.y, across.x);
}

// What lies along the axis stays, and the rest turns in the plane across it.
mat3 rotate3D(float angle, vec3 axis) {
    vec3 unit = normalize(axis);
    mat3 along = outerProduct(unit, unit);
    mat3 quarterTurn =
        mat3(cross(unit, vec3(1, 0, 0)), cross(unit, vec3(0, 1, 0)), cross(unit, vec3(0, 0, 1)));
    return along + cos(angle) * (mat3(1.0) - along) + sin(angle) * quarterTurn;
}

// The noise functions have twigl's range and grain, but a pattern of their own.

uint rw_scramble(uvec4 key) {
    uvec4 spread = key * uvec4(0x8E4D6A3Bu, 0xB5297A4Du, 0x68E31DA5u, 0xD3A2646Du);
    uint bits = spread.x + spread.y + spread.z + spread.w + 0x3C6EF35Fu;
    bits = (bits ^ bits >> 15) * 0x9B1D6C57u;
    bits = (bits ^ bits >> 14) * 0xC7A94E2Du;
    return bits ^ bits >> 16;
}

float fsnoise(vec2 point) {
    return float(rw_scramble(uvec4(floatBitsToUint(point), 0, 0)) >> 8) / 16777216.0;
}

float fsnoiseDigits(vec2 point) {
    return fsnoise(point);
}

// Simplex noise. Space is sheared so that its simplices fill unit cubes. The corners of the one
// around a point are reached by stepping along the axes in the order of the point's coordinates,
// and each corner adds a random slope that fades to nothing before the opposite face.
float rw_simplex(vec4 point, const int dimensions) {
    float count = float(dimensions);
    vec4 used = vec4(lessThan(ivec4(0, 1, 2, 3), ivec4(dimensions)));
    float shear = (sqrt(count + 1.0) - 1.0) / count;
    float unshear = shear / sqrt(count + 1.0);
    vec4 sheared = point + shear * dot(point, used) * used;
    vec4 cube = floor(sheared);
    vec4 inside = sheared - cube;

    // How many coordinates come before each one; of two that are equal, the first.
    vec4 place = vec4(0, greaterThanEqual(inside.xxx, inside.yzw));
    place += vec4(inside.y > inside.x, 0, greaterThanEqual(inside.yy, inside.zw));
    place += vec4(greaterThan(inside.zz, inside.xy), 0, inside.z >= inside.w);
    place += vec4(greaterThan(inside.www, inside.xyz), 0);

    float sum = 0.0;
    for (int steps = 0; steps <= dimensions; steps++) {
        vec4 corner = vec4(lessThan(place, vec4(steps)));
        vec4 offset = inside - corner;
        offset -= unshear * dot(offset, used) * used;
        uvec4 bytes = uvec4(rw_scramble(uvec4(ivec4(cube + corner)))) >> uvec4(0, 8, 16, 24) & 255u;
        vec4 slope = normalize((vec4(ivec4(bytes)) - 127.5) * used);
        sum += pow(max(0.5 - dot(offset, offset), 0.0), 4.0) * dot(slope, offset);
    }
    return 99.0 * sum;
}

float snoise2D(vec2 point) {
    return rw_simplex(vec4(point, 0.0, 0.0), 2);
}

float snoise3D(vec3 point) {
    return rw_simplex(vec4(point, 0.0), 3);
}

float snoise4D(vec4 point) {
    return rw_simplex(point, 4);
}

// The parts of twigl's own noise, which a shader can call too.

const float F4 = (sqrt(5.0) - 1.0) / 4.0;

#define RW_FOR_FLOATS(define) define(float) define(vec2) define(vec3) define(vec4)
#define RW_NOISE_PARTS(T)                                                \
    T mod289(T value) { return value - 289.0 * floor(value * (1.0 / 289.0)); } \
    T permute(T value) { return mod289(value * (1.0 + 34.0 * value)); }  \
    T taylorInvSqrt(T value) { return 1.7928429 - value * 0.8537347; }
RW_FOR_FLOATS(RW_NOISE_PARTS)

// A point on a four-dimensional octahedron. What falls below its middle is folded back.
vec4 grad4(float index, vec4 scales) {
    vec3 onGrid = scales.z * floor(7.0 * fract(index * scales.xyz)) - 1.0;
    float height = 1.5 - abs(onGrid.x) - abs(onGrid.y) - abs(onGrid.z);
    vec3 fold = mix(vec3(-1.0), vec3(1.0), lessThan(onGrid, vec3(0.0)));
    return vec4(height < 0.0 ? onGrid + fold : onGrid, height);
}
