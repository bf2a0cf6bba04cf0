// Cuts the work into slices that end long before a desktop driver would reset the device.
//
// A slice takes every so many tiles in both directions, so it is a fair sample of the picture, and
// its time foretells the next. A band of sky would say nothing about the ground.
#include "gpu/device.h"

// In seconds. Drivers allow two.
#define USUAL_SLICE 0.05
#define UNEVEN_SLICE 0.25
#define LONGEST_SLICE 0.5

enum {
    MOST_GROWTH = 4
};

typedef struct {
    rw_gpu *gpu;
    rw_gpu_pipeline *pipeline;
    const rw_drawing *drawing;
    rw_log *log;
    uint32_t tiles_up;
    bool has_status, has_begun;
    uint32_t slice_count;
} job;

// Until the device is full, more tiles take no longer. So where even a few are slow, a slice may
// take longer too, or most of the device would stay idle.
static void learn(rw_gpu_pipeline *pipeline, double tiles, double seconds, double usual) {
    pipeline->quickest_slice = fmin(pipeline->quickest_slice, seconds);
    double allowed = CLAMP(3 * pipeline->quickest_slice, usual, LONGEST_SLICE);
    double fitting = tiles * fmin(allowed / seconds, MOST_GROWTH);
    pipeline->tiles_at_once =
        seconds > allowed ? fmax(fitting, 1) : fmax(fitting, pipeline->tiles_at_once);
}

static void record_start(job *work) {
    rw_gpu *gpu = work->gpu;
    rw_gpu_put_words(gpu, &work->pipeline->words, 0, work->drawing->uniforms,
                     work->pipeline->module->uniform_size);
    if (work->has_status) {
        gpu->vk.CmdFillBuffer(gpu->work.handle, work->pipeline->status.handle, 0, VK_WHOLE_SIZE,
                              UINT32_MAX);
    }
    rw_commands_barrier(gpu, &gpu->work);
    work->has_begun = true;
}

static bool run_slice(job *work, const rw_launch *launch, uint32_t across, uint32_t up) {
    rw_gpu *gpu = work->gpu;
    const rw_vulkan *vk = &gpu->vk;
    rw_gpu_pipeline *pipeline = work->pipeline;
    VkCommandBuffer commands = gpu->work.handle;
    if (!rw_commands_begin(gpu, &gpu->work, work->log)) {
        return false;
    }
    if (!work->has_begun) {
        record_start(work);
    }
    vk->CmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_COMPUTE, pipeline->handle);
    vk->CmdBindDescriptorSets(commands, VK_PIPELINE_BIND_POINT_COMPUTE, pipeline->layout, 0, 1,
                              &pipeline->set, 0, NULL);
    vk->CmdPushConstants(commands, pipeline->layout, VK_SHADER_STAGE_COMPUTE_BIT, 0, sizeof *launch,
                         launch);
    vk->CmdDispatch(commands, across, up, 1);
    if (work->has_status) {
        rw_commands_barrier(gpu, &gpu->work);
        vk->CmdCopyBuffer(commands, pipeline->status.handle, pipeline->status_copy.handle, 1,
                          &(VkBufferCopy){.size = pipeline->status.size});
    }
    gint64 started = g_get_monotonic_time();
    bool has_run = rw_gpu_finish_work(gpu, work->log);
    learn(pipeline, (double)across * up,
          (double)(g_get_monotonic_time() - started + 1) / G_USEC_PER_SEC,
          work->drawing->is_uneven ? UNEVEN_SLICE : USUAL_SLICE);
    work->slice_count++;
    return has_run;
}

static uint32_t first_stuck(const job *work) {
    return work->has_status && work->has_begun
               ? work->pipeline->status_copy.words[RW_STATUS_FIRST].u
               : UINT32_MAX;
}

// After a pixel is stuck, the tiles before it still run, so that the first one is always named.
static bool run_tiles(job *work, rw_launch launch) {
    uint32_t across =
        (launch.tiles_across - launch.first_x + launch.stride_x - 1) / launch.stride_x;
    uint32_t up = (work->tiles_up - launch.first_y + launch.stride_y - 1) / launch.stride_y;
    if ((launch.first_y * launch.tiles_across + launch.first_x) * RW_TILE_PIXELS >
            first_stuck(work) ||
        rw_is_cancelled(work->gpu->engine.budget)) {
        return true;
    }
    if ((double)across * up <= work->pipeline->tiles_at_once) {
        return run_slice(work, &launch, across, up);
    }
    uint32_t *first = across > up ? &launch.first_x : &launch.first_y;
    uint32_t *stride = across > up ? &launch.stride_x : &launch.stride_y;
    *stride *= 2;
    if (!run_tiles(work, launch)) {
        return false;
    }
    *first += *stride / 2;
    return run_tiles(work, launch);
}

static rw_overrun find_overrun(const job *work, const rw_launch *launch) {
    const rw_word *stops = work->pipeline->status_copy.words + RW_STATUS_STOPS;
    uint32_t rank = first_stuck(work);
    uint32_t stop = 0;
    while (stop + 1 < work->pipeline->module->stops.count && stops[stop].u != rank) {
        stop++;
    }
    uint32_t tile = rank / RW_TILE_PIXELS;
    uint32_t x = tile % launch->tiles_across * RW_TILE_SIDE + rw_lane_coordinate(rank, 0);
    uint32_t y = tile / launch->tiles_across * RW_TILE_SIDE + rw_lane_coordinate(rank, 1);
    return (rw_overrun){x, y + (launch->bottom & ~1U), rank,
                        work->pipeline->module->stops.items[stop]};
}

bool rw_gpu_shade(rw_gpu *gpu, const rw_drawing *drawing, rw_launch launch, rw_outcome *outcome,
                  rw_log *log) {
    rw_gpu_pipeline *pipeline = (rw_gpu_pipeline *)drawing->pipeline;
    job work = {.gpu = gpu,
                .pipeline = pipeline,
                .drawing = drawing,
                .log = log,
                .tiles_up = (launch.top - (launch.bottom & ~1U) + RW_TILE_SIDE - 1) / RW_TILE_SIDE,
                .has_status = pipeline->module->stops.count || drawing->tracks_alpha};
    launch.tiles_across = (launch.width + RW_TILE_SIDE - 1) / RW_TILE_SIDE;
    launch.stride_x = launch.stride_y = 1;
    for (; launch.sample < drawing->end_sample && first_stuck(&work) == UINT32_MAX;
         launch.sample++) {
        rw_sample_place place = rw_place_sample(launch.sample, launch.samples);
        launch.sample_x = place.x;
        launch.sample_y = place.y;
        if (!run_tiles(&work, launch)) {
            return false;
        }
    }
    outcome->has_alpha |=
        drawing->tracks_alpha && !pipeline->status_copy.words[RW_STATUS_IS_CLEAR].u;
    outcome->slice_count += work.slice_count;
    outcome->is_stuck = first_stuck(&work) != UINT32_MAX;
    if (outcome->is_stuck) {
        outcome->overrun = find_overrun(&work, &launch);
    }
    return true;
}
