// Draws scenes as linear light.
#ifndef RW_TESTS_LIGHT_H
#define RW_TESTS_LIGHT_H

#include "support/support.h"

// Its colours have no curve, and a path tracer's no tone mapping.
rw_picture *draw_light(rw_renderer_desc desc);
// The mean of red, green and blue, counted from the bottom left.
double light_at(const rw_picture *picture, uint32_t x, uint32_t y);
double mean_light(const rw_picture *picture);

#endif
