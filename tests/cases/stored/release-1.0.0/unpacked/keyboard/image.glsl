#iChannel0 "keyboard"
#iChannel0::MinFilter "Linear"
#iChannel0::WrapMode "Clamp"
#iConfined // What follows can reach no file outside this folder.
// The keyboard is a 256x3 texture, with red zero while no key is down.
void mainImage(out vec4 color, in vec2 coord) {
    float zero = min(coord.x, 0.0);
    int x = int(coord.x), y = int(coord.y);
    int bad = 0;
    if (!(textureSize(iChannel0, int(zero)) == ivec2(256, 3))) bad = 1;
    if (!(texelFetch(iChannel0, ivec2(x % 64 * 4 + y % 4, y % 3), 0).r == 0.0)) bad = 2;
    if (!(texture(iChannel0, coord / iResolution.xy).r == 0.0)) bad = 3;
    color = bad == 0 ? vec4(0, 1, 0, 1) : vec4(1, 0, float(bad) / 255.0, 1);
}
