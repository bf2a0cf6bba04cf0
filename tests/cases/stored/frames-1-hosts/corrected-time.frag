#version 330
uniform float uTime;
out vec4 c;
void main() { c = vec4(uTime); }
