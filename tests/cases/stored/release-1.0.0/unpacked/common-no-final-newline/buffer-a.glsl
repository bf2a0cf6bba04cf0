#iConfined // What follows can reach no file outside this folder.
#define EXTRA 5.0
#ifndef EXTRA
#define EXTRA 0.0
#endif
void mainImage(out vec4 color, in vec2 coord) {
    color = vec4(triple(coord.x) + EXTRA);
}
