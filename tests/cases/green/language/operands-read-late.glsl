// A variable that is an operand is read after the other operands have had their effects.
float level;
float raise() { level = 5.0; return 1.0; }
float join(float high, float low) { return 10.0 * high + low; }

void mainImage(out vec4 color, in vec2 coord) {
    float zero = min(coord.x, 0.0);
    int x = int(coord.x), y = int(coord.y);
    int bad = 0;
    float a = 1.0 + zero;
    if (!(a + (a = 3.0) == 6.0)) bad = 1;
    level = zero;
    if (!(level + raise() == 6.0)) bad = 2;
    level = zero;
    level += raise();
    if (!(level == 6.0)) bad = 3;
    if (!(join(a, a = 4.0) == 44.0)) bad = 4;
    if (!((a = 2.0) + (a = 3.0) == 5.0)) bad = 5;
    if (!(-a + (a = 7.0) == 4.0)) bad = 6;
    color = bad == 0 ? vec4(0, 1, 0, 1) : vec4(1, 0, float(bad) / 255.0, 1);
}
