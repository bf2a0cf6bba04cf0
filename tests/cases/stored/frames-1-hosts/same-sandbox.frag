#include "part.glsl"
uniform float time, gain, uTime;
uniform sampler2D backbuffer, paper;
void main() { gl_FragColor = texture2D(backbuffer, vec2(time)) + halved(gain) + texture2D(paper, vec2(0.2)); }
