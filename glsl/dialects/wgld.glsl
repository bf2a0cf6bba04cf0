// wgld.org, and twigl's geek mode: GLSL Sandbox, with one letter for each uniform as well.

#include "sandbox.glsl"

vec2 rw_input_r = rw_size;
vec2 rw_input_m = rw_mouse.xy / rw_size;
float rw_input_t = rw_time;
float rw_input_f = rw_input_frame;
float rw_input_s = 0.0; // the loudness of twigl's sound shader
