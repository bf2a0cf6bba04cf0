// A derivative is zero where the neighbour took another branch, and whole again after it.
void mainImage(out vec4 color, in vec2 coord) {
    int x = int(coord.x), y = int(coord.y);
    int bad = 0;
    float across = -1.0, up = -1.0;
    if (x % 2 == 0) { across = dFdx(coord.x); up = dFdy(coord.y); }
    if (!(x % 2 == 1 || (across == 0.0 && up == 1.0))) bad = 1;
    float sum = 0.0;
    for (int i = 0; i <= y % 2; i++) sum += dFdy(3.0 * coord.y);
    if (!(sum == 3.0)) bad = 2;
    if (!(dFdy(sum + float(y % 2)) == 1.0)) bad = 3;
    color = bad == 0 ? vec4(0, 1, 0, 1) : vec4(1, 0, float(bad) / 255.0, 1);
}
