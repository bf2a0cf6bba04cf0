// Runs a kernel on one packet after another, within the loop limit.
#ifndef RW_CPU_PACKETS_H
#define RW_CPU_PACKETS_H

#include "base/float_mode.h"
#include "base/thread_pool.h"
#include "cpu/cells.h"
#include "engine/engine.h"

typedef struct rw_cpu_pipeline {
    rw_pipeline base;
    const rw_kernel *kernel;
    rw_cells_list fields;
    rw_precision precision;
    rw_finish finish;
    bool has_derivatives;
    bool keeps_denormals;
    rw_thread_pool *pool;
    uint64_t loop_limit;
    const rw_cancel_flag *cancel_flag;
} rw_cpu_pipeline;

// What one thread has while it takes part in a job.
typedef struct rw_worker {
    const rw_cpu_pipeline *pipeline;
    rw_packet packet;
    rw_lane_values *spare_outputs;
    rw_float_mode earlier_mode;
    uint32_t stuck_lane; // and the packet has the place
} rw_worker;

// Work comes in parts, such as tiles. Each call gets a worker whose packet has all but its inputs.
typedef struct rw_parts {
    const rw_cpu_pipeline *pipeline;
    const rw_word *uniforms;
    const rw_texture *const *textures;
    uint32_t count;
    // False if an invocation passes the loop limit, which it then describes.
    bool (*run)(struct rw_parts *parts, rw_worker *worker, uint32_t part, rw_overrun *overrun);
    bool is_serial; // as a batch may be
} rw_parts;

// Shares the parts out among the threads. An overrun is that of the first part which has one.
rw_outcome rw_run_parts(rw_parts *parts);
// False if one of the lanes passes the loop limit.
bool rw_run_packet(rw_worker *worker, rw_lanes lanes);

static inline rw_lanes rw_first_lanes(uint32_t count) {
    return count < RW_MAX_LANES ? ((rw_lanes)1 << count) - 1 : ~(rw_lanes)0;
}

#endif
