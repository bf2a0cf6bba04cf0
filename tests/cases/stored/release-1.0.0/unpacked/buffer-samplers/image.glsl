#iChannel0 "buffer-a"
#iChannel0::MinFilter "Nearest"
#iChannel0::WrapMode "Repeat"
#iChannel1 "buffer-b"
#iChannel1::MinFilter "Linear"
#iChannel1::WrapMode "Clamp"
#iChannel2 "buffer-c"
#iChannel2::MinFilter "LinearMipMapLinear"
#iChannel2::WrapMode "Clamp"
#iConfined // What follows can reach no file outside this folder.
// Filter and wrap apply to buffers as to textures, mipmaps included.
void mainImage(out vec4 color, in vec2 coord) {
    int bad = 0;
    vec2 moved = coord + 0.25, size = iResolution.xy;
    if (!(texture(iChannel0, moved / size + vec2(1, -2)).rg == coord)) bad = 1;
    if (!(distance(texture(iChannel1, moved / size).rg, min(moved, size - 0.5)) < 0.02)) bad = 2;
    if (!(abs(textureLod(iChannel2, coord / size, 1.0).b - 0.5) < 0.01)) bad = 3;
    color = bad == 0 ? vec4(0, 1, 0, 1) : vec4(1, 0, float(bad) / 255.0, 1);
}
