#iChannel0 "file://media/grid.png"
#iChannel0::Type "Texture"
#iChannel0::VFlip "false"
#iChannel0::MinFilter "Linear"
#iChannel0::WrapMode "Repeat"
#iChannel1 "file://media/grid.png"
#iChannel1::Type "Texture"
#iChannel1::VFlip "false"
#iChannel1::MinFilter "Linear"
#iChannel1::WrapMode "Clamp"
#iConfined // What follows can reach no file outside this folder.
// repeat tiles in both directions and blends across the seam; clamp holds the edge texel.
bool near(vec4 got, vec4 bytes) { return distance(255.0 * got, bytes) < 2.0; }

void mainImage(out vec4 color, in vec2 coord) {
    int x = int(coord.x), y = int(coord.y);
    int bad = 0;
    ivec2 at = ivec2(x - 32, y - 18), tiled = at & ivec2(3, 1), held = clamp(at, ivec2(0), ivec2(3, 1));
    vec2 uv = (vec2(at) + 0.5) / vec2(4, 2);
    if (!(near(texture(iChannel0, uv), vec4(20 + 60 * tiled.x, 40 + 100 * tiled.y, 7, 255)))) bad = 1;
    if (!(near(texture(iChannel1, uv), vec4(20 + 60 * held.x, 40 + 100 * held.y, 7, 255)))) bad = 2;
    if (!(near(texture(iChannel0, vec2(at.x, 0.25)), vec4(110, 40, 7, 255)))) bad = 3;
    color = bad == 0 ? vec4(0, 1, 0, 1) : vec4(1, 0, float(bad) / 255.0, 1);
}
