// Green: samplers take channels in order, and any by name. Run with: --channel0 media/green8x4.png --channel1 media/green-left-red-right.png --texture last=media/green-left-red-right.png --texture row=media/green-left-red-right.png --texture pair[0]=media/green8x4.png --texture pair[1]=media/green8x4.png
#version 410
uniform sampler2D first, tex1, pair[2];
uniform sampler1D row;
uniform sampler2DRect last;
uniform vec2 firstResolution;
out vec4 colour;
void main() {
    int bad = 0;
    int width = textureSize(tex1, 0).x;
    if (!(textureSize(first, 0) == ivec2(8, 4) && firstResolution == vec2(8, 4) && textureQueryLevels(first) == 4)) bad = 1;
    if (!(textureLod(row, 0.75, 0.0).r == 1.0 && texelFetch(row, 0, 0).g == 1.0 && textureSize(row, 0) == width)) bad = 2;
    if (!(texture(last, vec2(float(width) - 0.5, 0.5)).r == 1.0)) bad = 3;
    if (!(textureGather(tex1, vec2(0.5)) == vec4(0, 1, 1, 0))) bad = 4;
    if (!(textureGather(tex1, vec2(0.0, 0.5), 1) == vec4(0, 1, 1, 0))) bad = 5;
    if (!(textureSize(pair[1], 0) == ivec2(8, 4))) bad = 6;
    colour = bad == 0 ? vec4(0, 1, 0, 1) : vec4(1, 0, float(bad) / 255.0, 1);
}
