// A loop may set a flag to a truth that was found before it.
void mainImage(out vec4 color, in vec2 coord) {
    int x = int(coord.x), turns = x & 3;
    bool flag = false;
    while (turns-- > 0) flag = coord.y > 9.0;
    int bad = flag == (x % 4 != 0 && int(coord.y) >= 9) ? 0 : 1;
    color = bad == 0 ? vec4(0, 1, 0, 1) : vec4(1, 0, float(bad) / 255.0, 1);
}
