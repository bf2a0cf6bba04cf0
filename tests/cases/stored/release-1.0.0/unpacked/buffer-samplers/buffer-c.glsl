#iConfined // What follows can reach no file outside this folder.
void mainImage(out vec4 color, in vec2 coord) {
    color = vec4(coord, int(coord.x) % 2, 0);
}
