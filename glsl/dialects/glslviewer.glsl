// glslViewer and The Book of Shaders. The shader declares what it uses.

#include "sandbox.glsl"

vec2 rw_input_u_resolution = rw_size;
vec2 rw_input_u_mouse = rw_mouse.xy;
float rw_input_u_time = rw_time;
float rw_input_u_delta = 1.0 / rw_fps;
int rw_input_u_frame = rw_frame;
vec4 rw_input_u_date = rw_date;
vec2 rw_input_v_texcoord = rw_position / rw_size;
