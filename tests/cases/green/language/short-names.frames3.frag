// wgld.org and twigl name their uniforms with one letter, in WebGL 2 with an output too.
#version 300 es
precision highp float;
uniform vec2 r, m;
uniform float t, f;
layout(location = 0) out vec4 o;

void main() {
    vec2 coord = gl_FragCoord.xy;
    int x = int(coord.x), y = int(coord.y);
    int bad = 0;
    if (!(r == vec2(64, 36) && m == vec2(0) && abs(60.0 * t - 2.0) < 1e-4 && f == 3.0 && __VERSION__ == 300)) bad = 1;
    o = bad == 0 ? vec4(0, 1, 0, 1) : vec4(1, 0, float(bad) / 255.0, 1);
}
