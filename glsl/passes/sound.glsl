// Shadertoy's Sound.
#include "samples.glsl"

vec2 mainSound(int samp, float time);

void main() {
    gl_FragColor.xy = mainSound(rw_sample_number, rw_sample_time);
}
