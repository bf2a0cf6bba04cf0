#include "part.glsl"
uniform vec2 u_resolution;
uniform vec3 u_camera, u_tint;
void main() { gl_FragColor = vec4(gl_FragCoord.xy / u_resolution, halved(u_tint.x), 1); }
