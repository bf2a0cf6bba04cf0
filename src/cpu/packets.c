#include "cpu/packets.h"

#include <pthread.h>
#include <stdatomic.h>

// Each thread starts on a stretch of the parts, the same in every frame, so that a buffer's texels
// stay in its cache. When that is done it helps with the others.
typedef struct {
    _Alignas(RW_PACKET_ALIGNMENT) atomic_uint next;
    uint32_t end;
} stretch;

enum {
    MOST_STRETCHES = 64
};

typedef struct {
    stretch stretches[MOST_STRETCHES];
    uint32_t stretch_count;
    rw_parts *parts;
    const rw_word *texels[RW_CHANNEL_COUNT];
    atomic_uint failed; // the first part so far, or their count
    pthread_mutex_t lock;
    rw_overrun overrun;
} job;

static bool run_lanes(const rw_cpu_pipeline *pipeline, rw_packet *packet, rw_lanes lanes) {
    packet->lanes = lanes;
    packet->turns_left = (int64_t)MIN(pipeline->loop_limit, INT64_MAX);
    packet->has_stopped = false;
    pipeline->kernel->run(pipeline->kernel, packet);
    return packet->turns_left >= 0;
}

// With derivatives, a pixel needs the rest of its 2x2 block.
static rw_lanes needed_by(const rw_cpu_pipeline *pipeline, uint32_t lane) {
    uint32_t width = pipeline->kernel->width;
    return pipeline->has_derivatives ? (3 | (rw_lanes)3 << width) << (lane & ~(1 | width))
                                     : (rw_lanes)1 << lane;
}

// A packet counts the turns of all its lanes together, which is free but too strict. If it runs
// out, each lane gets the whole limit to itself.
static bool run_singly(rw_worker *worker, rw_lanes lanes) {
    const rw_cpu_pipeline *pipeline = worker->pipeline;
    rw_packet alone = worker->packet;
    alone.outputs = worker->spare_outputs;
    for (uint32_t lane = 0; lane < RW_MAX_LANES; lane++) {
        if (!(lanes >> lane & 1)) {
            continue;
        }
        if (!run_lanes(pipeline, &alone, needed_by(pipeline, lane))) {
            worker->stuck_lane = lane;
            worker->packet.stuck_at = alone.stuck_at;
            return false;
        }
        for (uint32_t output = 0; output < pipeline->kernel->output_count; output++) {
            worker->packet.outputs[output][lane] = alone.outputs[output][lane];
        }
    }
    return true;
}

bool rw_run_packet(rw_worker *worker, rw_lanes lanes) {
    return run_lanes(worker->pipeline, &worker->packet, lanes) || run_singly(worker, lanes);
}

static rw_worker begin_working(const job *work) {
    const rw_cpu_pipeline *pipeline = work->parts->pipeline;
    const rw_kernel *kernel = pipeline->kernel;
    size_t values = kernel->input_count + 2 * (size_t)kernel->output_count;
    rw_lane_values *memory = g_aligned_alloc0(values + kernel->scratch_size / RW_MAX_LANES + 1,
                                              sizeof *memory, RW_PACKET_ALIGNMENT);
    return (rw_worker){.pipeline = pipeline,
                       .packet = {.inputs = memory,
                                  .outputs = memory + kernel->input_count,
                                  .uniforms = work->parts->uniforms,
                                  .textures = work->texels,
                                  .cancel_flag = pipeline->cancel_flag,
                                  .scratch = (rw_word *)(memory + values)},
                       .spare_outputs = memory + kernel->input_count + kernel->output_count,
                       .earlier_mode = rw_flush_denormals(!pipeline->keeps_denormals)};
}

static void take_stretch(job *work, rw_worker *worker, stretch *parts) {
    while (parts->next < parts->end && !*worker->packet.cancel_flag) {
        uint32_t part = parts->next++;
        rw_overrun overrun = {0};
        if (part >= MIN(parts->end, work->failed)) {
            return;
        }
        if (!work->parts->run(work->parts, worker, part, &overrun)) {
            overrun.loop = worker->packet.stuck_at;
            pthread_mutex_lock(&work->lock);
            if (part < work->failed) {
                work->failed = part;
                work->overrun = overrun;
            }
            pthread_mutex_unlock(&work->lock);
        }
    }
}

static gpointer take_parts(gpointer data) {
    job *work = data;
    rw_worker worker = begin_working(work);
    rw_lane_values *memory = worker.packet.inputs;
    rw_begin_locating(&worker.packet, worker.pipeline->fields);
    for (uint32_t i = 0; i < work->stretch_count; i++) {
        take_stretch(work, &worker,
                     &work->stretches[(rw_thread_pool_place() + i) % work->stretch_count]);
    }
    rw_end_locating(&worker.packet);
    rw_restore_float_mode(worker.earlier_mode);
    g_aligned_free(memory);
    return NULL;
}

rw_outcome rw_run_parts(rw_parts *parts) {
    job work = {.parts = parts, .failed = parts->count};
    work.stretch_count =
        parts->is_serial ? 1 : MIN(rw_thread_pool_size(parts->pipeline->pool), MOST_STRETCHES);
    for (uint64_t i = 0; i < work.stretch_count; i++) {
        work.stretches[i].next = (uint32_t)(parts->count * i / work.stretch_count);
        work.stretches[i].end = (uint32_t)(parts->count * (i + 1) / work.stretch_count);
    }
    rw_find_texels(parts->textures, work.texels);
    pthread_mutex_init(&work.lock, NULL);
    if (parts->is_serial) {
        take_parts(&work);
    } else {
        RW_EACH (cells, parts->pipeline->fields) {
            rw_cells_prepare(cells, parts->uniforms);
        }
        rw_thread_pool_reserve_stack(parts->pipeline->pool, parts->pipeline->kernel->stack_size);
        rw_thread_pool_run(parts->pipeline->pool, parts->count, take_parts, &work);
    }
    pthread_mutex_destroy(&work.lock);
    return (rw_outcome){.is_stuck = work.failed < parts->count, .overrun = work.overrun};
}
