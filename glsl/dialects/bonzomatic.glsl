// Bonzomatic. The shader declares what it uses.

#include "sandbox.glsl"

float rw_usual_fGlobalTime = rw_time;
float rw_usual_fFrameTime = 1.0 / rw_fps;
vec2 rw_usual_v2Resolution = rw_size;
in vec2 rw_usual_out_texcoord = rw_position / rw_size;
