#include "cpu/spots.h"

#include <string.h>

enum {
    SPOTS_IN_PART = 64
};

typedef struct {
    rw_parts parts;
    rw_spots spots;
    uint32_t corners[RW_MAX_LANES / RW_BLOCK_PIXELS]; // the first lane of each block of a packet
} job;

static bool shade_part(rw_parts *parts, rw_worker *worker, uint32_t part, rw_overrun *overrun) {
    const job *work = (const job *)parts;
    const rw_kernel *kernel = worker->pipeline->kernel;
    uint32_t width = kernel->width;
    size_t at_once = width * kernel->height / RW_BLOCK_PIXELS;
    size_t end = MIN((part + (size_t)1) * SPOTS_IN_PART, work->spots.count);
    rw_lane_values *inputs = worker->packet.inputs;
    for (size_t first = (size_t)part * SPOTS_IN_PART; first < end; first += at_once) {
        size_t count = MIN(end - first, at_once);
        rw_lanes lanes = 0;
        for (size_t i = 0; i < count; i++) {
            rw_sample_place place = work->spots.places[first + i];
            uint32_t lane = work->corners[i];
            inputs[0][lane].f = inputs[0][lane + width].f = place.x;
            inputs[0][lane + 1].f = inputs[0][lane + width + 1].f = place.x + 1;
            inputs[1][lane].f = inputs[1][lane + 1].f = place.y;
            inputs[1][lane + width].f = inputs[1][lane + width + 1].f = place.y + 1;
            lanes |= (3 | (rw_lanes)3 << width) << lane;
        }
        if (!rw_run_packet(worker, lanes)) {
            overrun->x = (uint32_t)inputs[0][worker->stuck_lane].f;
            overrun->y = (uint32_t)inputs[1][worker->stuck_lane].f;
            return false;
        }
        for (size_t i = 0; i < count; i++) {
            for (uint32_t output = 0; output < RW_IR_OUTPUT_COUNT; output++) {
                rw_word *pixels = work->spots.colours[first + i].outputs[output];
                const rw_word *given = worker->packet.outputs[output] + work->corners[i];
                memcpy(pixels, given, 2 * sizeof *pixels);
                memcpy(pixels + 2, given + width, 2 * sizeof *pixels);
            }
        }
    }
    return true;
}

rw_outcome rw_shade_spots(const rw_drawing *drawing, rw_spots spots) {
    const rw_cpu_pipeline *pipeline = (const rw_cpu_pipeline *)drawing->pipeline;
    job work = {.parts = {pipeline, drawing->uniforms, drawing->textures,
                          (uint32_t)((spots.count + SPOTS_IN_PART - 1) / SPOTS_IN_PART), shade_part,
                          false},
                .spots = spots};
    uint32_t across = pipeline->kernel->width / 2;
    for (uint32_t i = 0; i < G_N_ELEMENTS(work.corners); i++) {
        work.corners[i] = i / across * 2 * pipeline->kernel->width + i % across * 2;
    }
    return rw_run_parts(&work.parts);
}
