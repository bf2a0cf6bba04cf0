// GLSL Sandbox, twigl's classic mode and desktop programs. The shader declares what it uses.
#ifndef RW_SANDBOX
#define RW_SANDBOX

#include "usual.glsl"

float rw_input_time = rw_time;
float rw_input_frame = float(rw_frame + 1);
vec2 rw_input_resolution = rw_size;
vec2 rw_input_mouse = rw_has_mouse ? rw_mouse.xy / rw_size : vec2(0.5);
vec2 rw_input_surfaceSize = rw_size / rw_size.y;
vec2 rw_input_surfacePosition = (rw_position - 0.5 * rw_size) / rw_size.y;

// For a Shadertoy shader that was given a main of its own.
vec3 rw_input_iResolution = vec3(rw_size, 1.0);
float rw_input_iTime = rw_time;
float rw_input_iGlobalTime = rw_time;
float rw_input_iTimeDelta = 1.0 / rw_fps;
int rw_input_iFrame = rw_frame;
vec4 rw_input_iMouse = rw_mouse;
vec4 rw_input_iDate = rw_date;

#endif
