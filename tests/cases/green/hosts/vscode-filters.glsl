// Green: minifying and magnifying have filters of their own, and a DDS holds floats.
#iChannel0 "file://media/green-left-red-right.png"
#iChannel0::MinFilter "Nearest"
#iChannel1 "file://media/green-left-red-right.png"
#iChannel1::MinFilter "LinearMipMapNearest"
#iChannel1::MagFilter "Nearest"
#iChannel9 "file://media/pairs.dds"
void main() {
    int bad = 0;
    vec2 edge = vec2(0.5 - 0.25 / iChannelResolution[0].x, 0.5);
    if (!(abs(textureLod(iChannel0, edge, 0.0).r - 0.25) < 0.01 && textureLod(iChannel0, edge, 1.0).r == 0.0)) bad = 1;
    if (!(textureLod(iChannel1, edge, 0.0).r == 0.0 && abs(textureLod(iChannel1, edge, 0.4).r - 0.25) < 0.01)) bad = 2;
    if (!(texture2D(iChannel9, vec2(0.4)) == vec4(-1, 2.5, 0, 1) && iChannelResolution[9].xy == vec2(1, 2))) bad = 3;
    GLSL_FRAGCOLOR = bad == 0 ? vec4(0, 1, 0, 1) : vec4(1, 0, float(bad) / 255.0, 1);
}
