#include "part.glsl"
uniform vec2 u_resolution;
uniform sampler2D u_buffer0;
void main() {
#ifdef BUFFER_0
    gl_FragColor = vec4(halved(1.0));
#else
    gl_FragColor = texture2D(u_buffer0, vec2(0));
#endif
}
