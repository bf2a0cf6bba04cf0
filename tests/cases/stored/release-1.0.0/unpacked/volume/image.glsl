#iChannel0 "file://media/block.bin"
#iChannel0::Type "Volume"
#iChannel0::VFlip "true"
#iChannel0::MinFilter "Linear"
#iChannel0::WrapMode "Repeat"
#iChannel1 "file://media/block-grey.bin"
#iChannel1::Type "Volume"
#iChannel1::VFlip "true"
#iChannel1::MinFilter "Nearest"
#iChannel1::WrapMode "Clamp"
#iConfined // What follows can reach no file outside this folder.
// A .bin volume is a sampler3D stored x first, then y, then z; vflip does nothing to it.
bool near(vec4 got, vec4 bytes) { return distance(255.0 * got, bytes) < 2.0; }

void mainImage(out vec4 color, in vec2 coord) {
    float zero = min(coord.x, 0.0);
    int x = int(coord.x), y = int(coord.y);
    int bad = 0;
    ivec3 at = ivec3(x % 4, y % 3, x / 4 % 2);
    if (!(textureSize(iChannel0, int(zero)) == ivec3(4, 3, 2) && iChannelResolution[0] == vec3(4, 3, 2))) bad = 1;
    if (!(near(texelFetch(iChannel0, at, 0), vec4(at * ivec3(60, 100, 200), 77)))) bad = 2;
    if (!(near(texture(iChannel0, vec3(0.5, 0.5, 0.375) + float(x % 3 - 1)), vec4(90, 100, 50, 77)))) bad = 3;
    at %= ivec3(3, 2, 2);
    if (!(near(texelFetch(iChannel1, at, 0), vec4(10 * (at.x + 3 * at.y + 6 * at.z), 0, 0, 255)))) bad = 4;
    color = bad == 0 ? vec4(0, 1, 0, 1) : vec4(1, 0, float(bad) / 255.0, 1);
}
