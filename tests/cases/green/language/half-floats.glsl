// Halves round to even, and keep their smallest values and their infinities.
void mainImage(out vec4 color, in vec2 coord) {
    float zero = min(coord.x, 0.0);
    int x = int(coord.x), y = int(coord.y);
    int bad = 0;
    uint half16 = uint(x + 64 * y) * 13u % 0x7C00u;
    if (!(packHalf2x16(unpackHalf2x16(half16 | (half16 | 0x8000u) << 16)) == (half16 | (half16 | 0x8000u) << 16) || half16 == 0u)) bad = 1;
    if (!(packHalf2x16(vec2(2049, 2051) + zero) == 0x68026800u && packHalf2x16(vec2(1e6, -1e6) + zero) == 0xFC007C00u)) bad = 2;
    if (!(unpackHalf2x16(1u + uint(zero)).x == 1.0 / 16777216.0 && isinf(unpackHalf2x16(0x7C00u + uint(zero)).x))) bad = 3;
    if (!(isnan(unpackHalf2x16(packHalf2x16(vec2(zero / zero))).y) && unpackUnorm2x16(0xFFFF0000u + uint(zero)) == vec2(0, 1))) bad = 4;
    color = bad == 0 ? vec4(0, 1, 0, 1) : vec4(1, 0, float(bad) / 255.0, 1);
}
