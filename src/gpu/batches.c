// Runs a module over arrays, or over spots. They go to the device and back in parts, each laid out
// as the tiles of a picture, so that it is sliced as a picture is.
#include "gpu/device.h"

#include <string.h>

enum {
    MOST_PART_WORDS = 1 << 22,
    TILES_ACROSS = 256
};

typedef struct {
    rw_gpu *gpu;
    const rw_batch *batch;
    uint32_t input_count, output_count;
    rw_log *log;
    bool is_uneven;
} job;

static bool copy_words(const job *work, const rw_gpu_buffer *from, const rw_gpu_buffer *to,
                       size_t count) {
    rw_gpu *gpu = work->gpu;
    if (!rw_commands_begin(gpu, &gpu->work, work->log)) {
        return false;
    }
    gpu->vk.CmdCopyBuffer(gpu->work.handle, from->handle, to->handle, 1,
                          &(VkBufferCopy){.size = MAX(count, 1) * sizeof(rw_word)});
    return rw_gpu_finish_work(gpu, work->log);
}

static bool upload(const job *work, size_t first, size_t count) {
    rw_gpu *gpu = work->gpu;
    rw_word *staged = gpu->staging.words;
    for (const rw_column *column = work->batch->inputs;
         column < work->batch->inputs + work->input_count; column++) {
        for (size_t i = first; i < first + count; i++) {
            *staged++ = column->words[i * column->stride];
        }
    }
    return copy_words(work, &gpu->staging, &gpu->inputs, count * work->input_count);
}

static bool read_back(const job *work, size_t first, size_t count) {
    rw_gpu *gpu = work->gpu;
    if (!copy_words(work, &gpu->outputs, &gpu->staging, count * work->output_count)) {
        return false;
    }
    const rw_word *staged = gpu->staging.words;
    for (const rw_column *column = work->batch->outputs;
         column < work->batch->outputs + work->output_count; column++) {
        for (size_t i = first; i < first + count; i++) {
            column->words[i * column->stride] = *staged++;
        }
    }
    return true;
}

static bool dispatch(const job *work, uint32_t count, rw_outcome *outcome) {
    rw_drawing drawing = {.pipeline = work->batch->pipeline,
                          .uniforms = work->batch->uniforms,
                          .end_sample = 1,
                          .is_uneven = work->is_uneven};
    memcpy(drawing.textures, work->batch->textures, sizeof drawing.textures);
    uint32_t tiles = (count + RW_TILE_PIXELS - 1) / RW_TILE_PIXELS;
    const rw_launch launch = {.width = MIN(tiles, TILES_ACROSS) * RW_TILE_SIDE,
                              .top = (tiles + TILES_ACROSS - 1) / TILES_ACROSS * RW_TILE_SIDE,
                              .samples = 1,
                              .count = count};
    rw_gpu_bind(work->gpu, &drawing, &work->gpu->outputs);
    return rw_gpu_shade(work->gpu, &drawing, launch, outcome, work->log);
}

bool rw_gpu_run(rw_engine *engine, const rw_batch *batch, rw_outcome *outcome, rw_log *log) {
    rw_gpu *gpu = (rw_gpu *)engine;
    const rw_ir_module *module = ((const rw_gpu_pipeline *)batch->pipeline)->module;
    const job work = {
        gpu, batch, module->entry->body->construct->parameters.count, rw_gpu_count_outputs(module),
        log, false};
    uint32_t widest = MAX(MAX(work.input_count, work.output_count), 1);
    size_t most = MIN(batch->count, MAX(MOST_PART_WORDS / widest, 1));
    *outcome = (rw_outcome){0};
    bool is_well = rw_gpu_reserve(gpu, &gpu->staging, most * widest, RW_ON_HOST, log) &&
                   rw_gpu_reserve(gpu, &gpu->inputs, most * work.input_count, RW_ON_DEVICE, log) &&
                   rw_gpu_reserve(gpu, &gpu->outputs, most * work.output_count, RW_ON_DEVICE, log);
    for (size_t first = 0; is_well && first < batch->count && !rw_is_cancelled(engine->budget);
         first += most) {
        size_t count = MIN(most, batch->count - first);
        is_well = upload(&work, first, count) && dispatch(&work, (uint32_t)count, outcome);
        if (outcome->is_stuck) {
            outcome->overrun.index += first;
            break;
        }
        is_well = is_well && read_back(&work, first, count);
    }
    return is_well;
}

bool rw_gpu_shade_spots(rw_engine *engine, const rw_drawing *drawing, rw_spots spots,
                        rw_outcome *outcome, rw_log *log) {
    rw_gpu *gpu = (rw_gpu *)engine;
    const rw_batch batch = {.pipeline = drawing->pipeline,
                            .uniforms = drawing->uniforms,
                            .textures = drawing->textures};
    const job work = {.gpu = gpu, .batch = &batch, .log = log, .is_uneven = drawing->is_uneven};
    size_t inputs = spots.count * sizeof *spots.places / sizeof(rw_word);
    size_t outputs = spots.count * sizeof *spots.colours / sizeof(rw_word);
    *outcome = (rw_outcome){0};
    if (!rw_gpu_reserve(gpu, &gpu->staging, outputs, RW_ON_HOST, log) ||
        !rw_gpu_reserve(gpu, &gpu->inputs, inputs, RW_ON_DEVICE, log) ||
        !rw_gpu_reserve(gpu, &gpu->outputs, outputs, RW_ON_DEVICE, log)) {
        return false;
    }
    memcpy(gpu->staging.words, spots.places, inputs * sizeof(rw_word));
    if (!copy_words(&work, &gpu->staging, &gpu->inputs, inputs) ||
        !dispatch(&work, (uint32_t)spots.count * RW_BLOCK_PIXELS, outcome) ||
        !copy_words(&work, &gpu->outputs, &gpu->staging, outputs)) {
        return false;
    }
    if (outcome->is_stuck) {
        size_t index = outcome->overrun.index;
        rw_sample_place place = spots.places[index / RW_BLOCK_PIXELS];
        outcome->overrun.x = (uint32_t)place.x + index % 2;
        outcome->overrun.y = (uint32_t)place.y + index / 2 % 2;
    }
    memcpy(spots.colours, gpu->staging.words, outputs * sizeof(rw_word));
    return true;
}
