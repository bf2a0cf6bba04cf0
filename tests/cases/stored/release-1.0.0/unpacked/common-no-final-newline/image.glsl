#iChannel0 "buffer-a"
#iChannel0::MinFilter "Nearest"
#iChannel0::WrapMode "Clamp"
#iConfined // What follows can reach no file outside this folder.
// Common goes in front of every pass, even when it ends in a comment with no newline.
void mainImage(out vec4 color, in vec2 coord) {
    int bad = 0;
    if (!(texelFetch(iChannel0, ivec2(coord), 0).r == triple(coord.x) + 5.0)) bad = 1;
    if (!(triple(coord.y) == 3.0 * coord.y)) bad = 2;
    color = bad == 0 ? vec4(0, 1, 0, 1) : vec4(1, 0, float(bad) / 255.0, 1);
}
