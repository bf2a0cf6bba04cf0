// Integer division and shifts have one result for every operand.
void mainImage(out vec4 color, in vec2 coord) {
    float zero = min(coord.x, 0.0);
    int x = int(coord.x), y = int(coord.y);
    int bad = 0;
    int none = int(zero), lowest = none - 2147483647 - 1, minusOne = none - 1;
    if (!(x / none == -1 && x % none == -1 && uint(x) / uint(none) == 0xFFFFFFFFu && uint(x) % uint(none) == 0xFFFFFFFFu)) bad = 1;
    if (!(lowest / minusOne == lowest && lowest % minusOne == 0 && x / minusOne == -x)) bad = 2;
    if (!((none - 7) % 3 == -1 && (none + 7) % (none - 3) == 1 && (none - 7) / 2 == -3)) bad = 3;
    if (!(1 << 32 + y % 8 == 1 << y % 8 && lowest >> none + 63 == -1)) bad = 4;
    if (!(7 / iFrame == -1 && 7 % iFrame == -1)) bad = 5;
    color = bad == 0 ? vec4(0, 1, 0, 1) : vec4(1, 0, float(bad) / 255.0, 1);
}
