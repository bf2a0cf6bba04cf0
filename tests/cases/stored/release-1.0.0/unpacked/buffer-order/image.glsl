#iChannel0 "buffer-a"
#iChannel0::MinFilter "Nearest"
#iChannel0::WrapMode "Clamp"
#iChannel1 "buffer-b"
#iChannel1::MinFilter "Nearest"
#iChannel1::WrapMode "Clamp"
#iChannel2 "buffer-c"
#iChannel2::MinFilter "Nearest"
#iChannel2::WrapMode "Clamp"
#iChannel3 "buffer-d"
#iChannel3::MinFilter "Nearest"
#iChannel3::WrapMode "Clamp"
#iConfined // What follows can reach no file outside this folder.
// Passes run A, B, C, D, Image: an earlier buffer shows this frame, a later one the previous frame.
void mainImage(out vec4 color, in vec2 coord) {
    int bad = 0;
    ivec2 at = ivec2(coord);
    if (!(texelFetch(iChannel0, at, 0).rgb == vec3(3, 2, 2) * coord.x)) bad = 1;
    if (!(texelFetch(iChannel1, at, 0).rgb == vec3(3, 3, 2) * coord.x)) bad = 2;
    if (!(texelFetch(iChannel2, at, 0).rgb == vec3(3, 3, 2) * coord.x)) bad = 3;
    if (!(texelFetch(iChannel3, at, 0).rgb == vec3(3, 3, 3) * coord.x)) bad = 4;
    color = bad == 0 ? vec4(0, 1, 0, 1) : vec4(1, 0, float(bad) / 255.0, 1);
}
