uniform vec3 rw_page_swing; // the camera's angles round and over, and the share of its distance
uniform int rw_page_sample; // how many of the pixel's samples have been drawn
uniform int rw_page_zero;   // which the compiler cannot see through
uniform sampler2D rw_page_mean;
layout(location = 0) out vec4 rw_page_colour;
layout(location = 1) out vec4 rw_page_new_mean;
