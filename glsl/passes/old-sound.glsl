// Shadertoy's Sound as it once was, with only the time.
#include "samples.glsl"

vec2 mainSound(float time);

void main() {
    gl_FragColor.xy = mainSound(rw_sample_time);
}
