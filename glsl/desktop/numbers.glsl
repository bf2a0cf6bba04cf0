// The functions of numbers that GLSL has gained since ES 3.00.

int rw_count_bits(uint bits) {
    uint count = 0u;
    for (int shift = 0; shift < 4; shift++) {
        count += bits >> shift & 0x11111111u;
    }
    count = (count & 0x0F0F0F0Fu) + (count >> 4 & 0x0F0F0F0Fu);
    return int(count * 0x01010101u >> 24);
}

// -1 if no bit is set.
int rw_highest_bit(uint bits) {
    for (int shift = 1; shift < 32; shift *= 2) {
        bits |= bits >> shift;
    }
    return rw_count_bits(bits) - 1;
}

uint rw_reverse_bits(uint bits) {
    uint low = 0xFFFFu;
    for (int shift = 16; shift > 0; shift /= 2) {
        bits = (bits & low) << shift | bits >> shift & low;
        low ^= low << shift / 2;
    }
    return bits;
}

uint rw_low_bits(int count) {
    return count >= 32 ? ~0u : (1u << count) - 1u;
}

int bitCount(uint value) { return rw_count_bits(value); }
int bitCount(int value) { return rw_count_bits(uint(value)); }
int findMSB(uint value) { return rw_highest_bit(value); }
int findMSB(int value) { return rw_highest_bit(uint(value ^ value >> 31)); }
int findLSB(uint value) { return rw_highest_bit(value & -value); }
int findLSB(int value) { return findLSB(uint(value)); }
uint bitfieldReverse(uint value) { return rw_reverse_bits(value); }
int bitfieldReverse(int value) { return int(rw_reverse_bits(uint(value))); }

#define RW_FOR_COMPONENTS(name, result, given)                                                   \
    result##2 name(given##2 v) { return result##2(name(v.x), name(v.y)); }                       \
    result##3 name(given##3 v) { return result##3(name(v.x), name(v.y), name(v.z)); }            \
    result##4 name(given##4 v) { return result##4(name(v.x), name(v.y), name(v.z), name(v.w)); }
RW_FOR_COMPONENTS(bitCount, ivec, ivec) RW_FOR_COMPONENTS(bitCount, ivec, uvec)
RW_FOR_COMPONENTS(findMSB, ivec, ivec) RW_FOR_COMPONENTS(findMSB, ivec, uvec)
RW_FOR_COMPONENTS(findLSB, ivec, ivec) RW_FOR_COMPONENTS(findLSB, ivec, uvec)
RW_FOR_COMPONENTS(bitfieldReverse, ivec, ivec) RW_FOR_COMPONENTS(bitfieldReverse, uvec, uvec)

// F, I and U are the float, int and uint types of one size.
#define RW_NUMBER_FUNCTIONS(F, I, U)                                                             \
    F fma(F a, F b, F c) { return a * b + c; }                                                   \
    F ldexp(F value, I exponent) {                                                               \
        I part = clamp(exponent, -252, 254) / 2, rest = clamp(exponent, -252, 254) - part;       \
        return value * intBitsToFloat(part + 127 << 23) * intBitsToFloat(rest + 127 << 23);      \
    }                                                                                            \
    F frexp(F value, out I exponent) {                                                           \
        I bits = floatBitsToInt(value), biased = bits >> 23 & 255, isNormal = min(biased, 1);    \
        exponent = isNormal * (biased - 126);                                                    \
        return intBitsToFloat(isNormal * (bits & ~(255 << 23) | 126 << 23));                     \
    }                                                                                            \
    U bitfieldExtract(U value, int offset, int count) { return value >> offset & rw_low_bits(count); } \
    I bitfieldExtract(I value, int offset, int count) {                                          \
        return count == 0 ? I(0) : value << 32 - offset - count >> 32 - count;                   \
    }                                                                                            \
    U bitfieldInsert(U value, U field, int offset, int count) {                                  \
        return value ^ (value ^ field << offset) & rw_low_bits(count) << offset;                 \
    }                                                                                            \
    I bitfieldInsert(I value, I field, int offset, int count) {                                  \
        return I(bitfieldInsert(U(value), U(field), offset, count));                             \
    }                                                                                            \
    U uaddCarry(U a, U b, out U carry) {                                                         \
        carry = (a >> 1) + (b >> 1) + (a & b & 1u) >> 31;                                        \
        return a + b;                                                                            \
    }                                                                                            \
    U usubBorrow(U a, U b, out U borrow) {                                                       \
        borrow = min(b - min(a, b), 1u);                                                         \
        return a - b;                                                                            \
    }                                                                                            \
    void umulExtended(U a, U b, out U high, out U low) {                                         \
        U first = (a >> 16) * (b & 0xFFFFu) + ((a & 0xFFFFu) * (b & 0xFFFFu) >> 16);             \
        U second = (a & 0xFFFFu) * (b >> 16) + (first & 0xFFFFu);                                \
        high = (a >> 16) * (b >> 16) + (first >> 16) + (second >> 16);                           \
        low = a * b;                                                                             \
    }                                                                                            \
    void imulExtended(I a, I b, out I high, out I low) {                                         \
        U upper, lower;                                                                          \
        umulExtended(U(a), U(b), upper, lower);                                                  \
        high = I(upper) - (a >> 31 & b) - (b >> 31 & a);                                         \
        low = I(lower);                                                                          \
    }                                                                                            \
    float noise1(F point) { return 0.0; }                                                        \
    vec2 noise2(F point) { return vec2(0.0); }                                                   \
    vec3 noise3(F point) { return vec3(0.0); }                                                   \
    vec4 noise4(F point) { return vec4(0.0); }
RW_NUMBER_FUNCTIONS(float, int, uint)
RW_NUMBER_FUNCTIONS(vec2, ivec2, uvec2)
RW_NUMBER_FUNCTIONS(vec3, ivec3, uvec3)
RW_NUMBER_FUNCTIONS(vec4, ivec4, uvec4)

uint rw_pack_bytes(vec4 values) {
    uvec4 bytes = (uvec4(ivec4(round(values))) & 255u) << uvec4(0, 8, 16, 24);
    return bytes.x | bytes.y | bytes.z | bytes.w;
}

uint packUnorm4x8(vec4 values) { return rw_pack_bytes(255.0 * clamp(values, 0.0, 1.0)); }
uint packSnorm4x8(vec4 values) { return rw_pack_bytes(127.0 * clamp(values, -1.0, 1.0)); }
vec4 unpackUnorm4x8(uint bits) { return vec4(uvec4(bits) >> uvec4(0, 8, 16, 24) & 255u) / 255.0; }
vec4 unpackSnorm4x8(uint bits) { return max(vec4(ivec4(bits) << ivec4(24, 16, 8, 0) >> 24) / 127.0, -1.0); }
