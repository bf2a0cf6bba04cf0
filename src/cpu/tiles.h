// Shares a picture out among threads, a tile at a time.
#ifndef RW_CPU_TILES_H
#define RW_CPU_TILES_H

#include "cpu/colour.h"
#include "cpu/thread_pool.h"
#include "cpu/average.h"

typedef struct rw_cpu_pipeline {
    rw_pipeline base;
    const rw_kernel *kernel;
    rw_precision precision;
    rw_finish finish;
    bool has_derivatives;
    bool keeps_denormals;
    rw_thread_pool *pool;
    uint64_t loop_limit;
    const rw_cancel_flag *cancel_flag;
} rw_cpu_pipeline;

// A drawing that has only some of the samples needs this many means, and any other none.
size_t rw_count_means(const rw_drawing *drawing);
rw_outcome rw_draw_tiles(const rw_drawing *drawing, rw_means *means);

#endif
