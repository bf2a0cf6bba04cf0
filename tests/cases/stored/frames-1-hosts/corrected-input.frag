#version 330
in vec2 uv;
out vec4 c;
void main() { c = uv.xyxy; }
