uniform vec2 u_resolution;
#ifdef PLATFORM_LINUX
#include "linux.glsl"
#else
#include "part.glsl"
#define TINT 0.0
#endif
void main() { gl_FragColor = vec4(TINT); }
