#version 330
uniform vec2 resolution;
uniform sampler2D tex0;
out vec4 c;
void main() { c = texture(tex0, gl_FragCoord.xy / resolution); }
