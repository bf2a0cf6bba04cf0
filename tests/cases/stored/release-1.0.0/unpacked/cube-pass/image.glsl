#iChannel0 "cube-a"
#iChannel0::MinFilter "Nearest"
#iChannel0::WrapMode "Clamp"
#iConfined // What follows can reach no file outside this folder.
// Cube A runs mainCubemap over six 1024x1024 float faces, with a unit ray through each texel.
void mainImage(out vec4 color, in vec2 coord) {
    float zero = min(coord.x, 0.0);
    int bad = 0;
    vec2 angle = coord / iResolution.xy * vec2(6.2831853, 3.1415927);
    vec3 direction = vec3(sin(angle.y) * cos(angle.x), cos(angle.y), sin(angle.y) * sin(angle.x));
    vec4 got = texture(iChannel0, direction);
    if (!(distance(got.rgb, 4.0 * direction) < 0.02)) bad = 1;
    if (!(got.a == -1024.0)) bad = 2;
    if (!(textureSize(iChannel0, int(zero)) == ivec2(1024))) bad = 3;
    color = bad == 0 ? vec4(0, 1, 0, 1) : vec4(1, 0, float(bad) / 255.0, 1);
}
