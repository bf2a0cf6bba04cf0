// Runs a kernel over a picture, a tile at a time.
#ifndef RW_CPU_TILES_H
#define RW_CPU_TILES_H

#include "cpu/average.h"
#include "cpu/packets.h"

// A drawing that has only some of the samples needs this many means, and any other none.
size_t rw_count_means(const rw_drawing *drawing);
rw_outcome rw_draw_tiles(const rw_drawing *drawing, rw_means *means);

#endif
