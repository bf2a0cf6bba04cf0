// Green: the built-in functions of GLSL 4.60, on values that are not constants.
#version 460 core
uniform int uFrame;
out vec4 colour;
void main() {
    int bad = 0;
    int zero = uFrame;
    uint none = uint(zero), high, low;
    ivec2 exponent, upper, lower;
    if (!(bitCount(0xF0F00001u + none) == 9 && bitCount(ivec2(-1, zero)) == ivec2(32, 0))) bad = 1;
    if (!(findMSB(ivec4(0, -1, -9, 256) + zero) == ivec4(-1, -1, 3, 8) && findMSB(~none) == 31)) bad = 2;
    if (!(findLSB(ivec3(0, 24, 1 << 31) + zero) == ivec3(-1, 3, 31))) bad = 3;
    if (!(bitfieldReverse(0x12345678u + none) == 0x1E6A2C48u)) bad = 4;
    if (!(bitfieldExtract(0xABCDu + none, 4, 8) == 0xBCu && bitfieldExtract(0xF0 + zero, 4, 4) == -1)) bad = 5;
    if (!(bitfieldExtract(-5 + zero, 0, 32) == -5 && bitfieldExtract(-5 + zero, 3, 0) == 0)) bad = 6;
    if (!(bitfieldInsert(0xFFFFu + none, 0x105u, 4, 8) == 0xF05Fu)) bad = 7;
    if (!(uaddCarry(0xFFFFFFFFu + none, 2u, high) == 1u && high == 1u && uaddCarry(none, 2u, high) == 2u && high == 0u)) bad = 8;
    if (!(usubBorrow(1u + none, 2u, high) == ~0u && high == 1u)) bad = 9;
    umulExtended(0xFEDCBA98u + none, 0x89ABCDEFu, high, low);
    if (!(high == 0x890F2A50U && low == 0xAD05EBE8U)) bad = 10;
    imulExtended(ivec2(-3, 1 << 30) + zero, ivec2(5, -8), upper, lower);
    if (!(upper == ivec2(-1, -2) && lower == ivec2(-15, 0))) bad = 11;
    if (!(frexp(vec2(-12 + zero, zero), exponent) == vec2(-0.75, 0) && exponent == ivec2(4, 0))) bad = 12;
    if (!(ldexp(0.75, 4 + zero) == 12.0 && ldexp(1.0, zero - 3) == 0.125 && fma(2.0, 3.0, float(zero + 1)) == 7.0)) bad = 13;
    if (!(packUnorm4x8(vec4(zero, 0.2, 1, 2)) == 0xFFFF3300u && packSnorm4x8(vec4(zero - 1, 1, 0, 0)) == 0x7F81u)) bad = 14;
    if (!(distance(unpackUnorm4x8(0xFF003300u + none), vec4(0, 0.2, 0, 1)) < 1e-6)) bad = 15;
    if (!(distance(unpackSnorm4x8(0x7F80u + none), vec4(-1, 1, 0, 0)) < 1e-6)) bad = 16;
    if (!(dFdxFine(gl_FragCoord.x) == 1.0 && fwidthCoarse(gl_FragCoord.xy) == vec2(1))) bad = 17;
    if (!(gl_SampleID == 0 && gl_NumSamples == 1 && !gl_HelperInvocation && allInvocations(true))) bad = 18;
    colour = bad == 0 ? vec4(0, 1, 0, 1) : vec4(1, 0, float(bad) / 255.0, 1);
}
