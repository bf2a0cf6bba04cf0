// Green: a picture is sRGB, with its top row first, and the previous frame is opaque bytes. Run with: --frame 1 --texture texLogo=media/grey-over-white.png
#version 410 core
uniform float fGlobalTime, fFrameTime;
uniform sampler2D texPreviousFrame, texLogo;
layout(r32ui) uniform coherent restrict uimage2D[3] computeTex;
layout(location = 0) out vec4 out_color;
void unused() { imageAtomicAdd(computeTex[0], ivec2(0), 1u); }
void main() {
    if (fGlobalTime == 0.0) {
        out_color = vec4(0.2001, 2.0, 0.0, 0.0);
        return;
    }
    int bad = 0;
    if (!(abs(texture(texLogo, vec2(0.5, 1.25)).r - 0.21586) < 1e-4 && texture(texLogo, vec2(0.5, 0.75)).r == 1.0)) bad = 1;
    if (!(distance(texture(texPreviousFrame, vec2(-3.0)), vec4(0.2, 1, 0, 1)) < 1e-5)) bad = 2;
    if (!(abs(fFrameTime * 60.0 - 1.0) < 1e-5)) bad = 3;
    out_color = bad == 0 ? vec4(0, 1, 0, 1) : vec4(1, 0, float(bad) / 255.0, 1);
}
