#iChannel0 "file://media/cube.png"
#iChannel0::Type "CubeMap"
#iChannel0::VFlip "false"
#iChannel0::MinFilter "Nearest"
#iChannel0::WrapMode "Clamp"
#iConfined // What follows can reach no file outside this folder.
// The files name, name_1 ... name_5 are +X, -X, +Y, -Y, +Z, -Z, each oriented as in OpenGL.
void mainImage(out vec4 color, in vec2 coord) {
    float zero = min(coord.x, 0.0);
    int x = int(coord.x), y = int(coord.y);
    int bad = 0;
    // Red is 10 + 40 * face; green is 200 in the right column of a file, blue in its bottom row.
    int face = x % 6, column = y % 2, row = y / 2 % 2;
    float s = float(column) - 0.5, t = float(row) - 0.5;
    vec3 direction = vec3[](vec3(1, -t, -s), vec3(-1, -t, s), vec3(s, 1, t), vec3(s, -1, -t), vec3(s, -t, 1), vec3(-s, -t, -1))[face];
    vec4 got = round(255.0 * texture(iChannel0, direction * coord.x));
    if (!(got.r == float(10 + 40 * face))) bad = 1;
    if (!(got.gb == 200.0 * vec2(column, row))) bad = 2;
    if (!(textureSize(iChannel0, int(zero)) == ivec2(2))) bad = 3;
    color = bad == 0 ? vec4(0, 1, 0, 1) : vec4(1, 0, float(bad) / 255.0, 1);
}
