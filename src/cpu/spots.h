// Shades a list of 2x2 blocks, each at a place of its own.
#ifndef RW_CPU_SPOTS_H
#define RW_CPU_SPOTS_H

#include "cpu/packets.h"

rw_outcome rw_shade_spots(const rw_drawing *drawing, rw_spots spots);

#endif
