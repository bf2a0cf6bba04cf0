#include "cpu/batches.h"

#include <string.h>

// In invocations, and whole packets of any width. Short parts share a small batch out evenly, and
// long ones keep the threads off the counter and off each other's cache lines.
enum {
    SHORTEST_PART = RW_MAX_LANES,
    USUAL_PART = 4096,
    FEWEST_PARTS = 256
};

typedef struct {
    rw_parts parts;
    const rw_batch *batch;
    size_t part_size;
} job;

// Rows are asked for this far ahead, since the processor's own prefetching stops at each page. It
// makes a short function on a large array a fifth quicker.
enum {
    ROWS_AHEAD = 256,
    WORDS_IN_LINE = 16
};

static void gather(rw_word *restrict lanes, rw_column column, size_t first, uint32_t count) {
    const rw_word *words = column.words + first * column.stride;
    if (column.stride == 1) {
        memcpy(lanes, words, count * sizeof *lanes);
        return;
    }
#pragma GCC unroll 8
    for (uint32_t lane = 0; lane < count; lane++) {
        lanes[lane] = words[lane * column.stride];
    }
}

static void scatter(const rw_word *restrict lanes, rw_column column, size_t first, uint32_t count) {
    rw_word *words = column.words + first * column.stride;
    if (column.stride == 1) {
        memcpy(words, lanes, count * sizeof *lanes);
        return;
    }
#pragma GCC unroll 8
    for (uint32_t lane = 0; lane < count; lane++) {
        words[lane * column.stride] = lanes[lane];
    }
}

static void prefetch(rw_column column, size_t first, size_t end) {
    for (size_t word = first * column.stride; word < end * column.stride;
         word += MAX(column.stride, WORDS_IN_LINE)) {
        __builtin_prefetch(column.words + word);
    }
}

static bool run_part(rw_parts *parts, rw_worker *worker, uint32_t part, rw_overrun *overrun) {
    const job *work = (const job *)parts;
    const rw_batch *batch = work->batch;
    const rw_kernel *kernel = worker->pipeline->kernel;
    uint32_t width = kernel->width * kernel->height;
    size_t end = MIN((part + (size_t)1) * work->part_size, batch->count);
    for (size_t first = part * work->part_size; first < end; first += width) {
        uint32_t count = (uint32_t)MIN(end - first, width);
        size_t later = MIN(first + ROWS_AHEAD, batch->count);
        size_t latest = MIN(later + width, batch->count);
        prefetch(batch->outputs[0], later, latest);
        if (kernel->input_count) {
            prefetch(batch->inputs[0], later, latest);
        }
        for (uint32_t i = 0; i < kernel->input_count; i++) {
            gather(worker->packet.inputs[i], batch->inputs[i], first, count);
        }
        if (!rw_run_packet(worker, rw_first_lanes(count))) {
            overrun->index = first + worker->stuck_lane;
            return false;
        }
        for (uint32_t i = 0; i < kernel->output_count; i++) {
            scatter(worker->packet.outputs[i], batch->outputs[i], first, count);
        }
    }
    return true;
}

rw_outcome rw_run_batch(const rw_batch *batch) {
    size_t size = batch->count / FEWEST_PARTS / SHORTEST_PART * SHORTEST_PART;
    size = batch->is_serial ? USUAL_PART : CLAMP(size, SHORTEST_PART, USUAL_PART);
    job work = {{(const rw_cpu_pipeline *)batch->pipeline, batch->uniforms, batch->textures,
                 (uint32_t)((batch->count + size - 1) / size), run_part, batch->is_serial},
                batch,
                size};
    return rw_run_parts(&work.parts);
}
