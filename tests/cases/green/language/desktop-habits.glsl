// What desktop GLSL adds is accepted: lists, pasting, arrays of arrays, values for uniforms.
#define glue(a, b) a##b
uniform float gain = 2.5;
uniform vec3 iResolution;
struct Pair { float a; vec2 b; };
const Pair pairs[] = {{1, {2, 3}}, {4.0, vec2(5, 6)},};

void mainImage(out vec4 color, in vec2 coord) {
    int x = int(coord.x), y = int(coord.y);
    int bad = 0;
    const float near = coord.x;
    int grid[2][3];
    grid[y % 2][x % 3] = 7;
    if (!(glue(ne, ar).xx == coord.xx && glue(1, 2) == 12 && glue(, x) == x && gain == 2.5)) bad = 1;
    if (!(pairs[x % 2].b.y == 3.0 + 3.0 * float(x % 2) && grid[y % 2][x % 3] == 7 && coord.length() == 2)) bad = 2;
    if (!(iResolution.x == 64.0 && x + 1u == uint(x + 1))) bad = 3;
    color = bad == 0 ? vec4(0, 1, 0, 1) : vec4(1, 0, float(bad) / 255.0, 1);
}
