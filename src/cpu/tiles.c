#include "cpu/tiles.h"

#include "base/float_mode.h"
#include "cpu/colour.h"

#include <math.h>
#include <pthread.h>
#include <stdatomic.h>
#include <string.h>

// Small enough to share out evenly, and a whole number of packets of any shape.
enum {
    TILE_WIDTH = 32,
    TILE_HEIGHT = 8,
    TILE_VECTORS = TILE_WIDTH * TILE_HEIGHT / RW_SIMD_LANES
};

// Rows count from the bottom here. Tiles and packets lie on one grid for the whole picture.
typedef struct {
    const rw_drawing *drawing;
    const rw_cpu_pipeline *pipeline;
    const rw_word *textures[RW_CHANNEL_COUNT];
    rw_canvas canvas;     // if it has texels, it takes the place of the rows' pixels
    rw_means *means;      // of every tile, if the samples come in several drawings
    uint32_t bottom, top; // the rows to draw
    uint32_t tiles_across, tile_count;
    atomic_uint next_tile;
    atomic_uint failed_tile; // the first so far, or `tile_count`
    pthread_mutex_t lock;
    rw_overrun overrun;
    atomic_bool has_alpha;
} job;

typedef struct {
    uint32_t x, y;
} point;

// With derivatives, a pixel needs the rest of its 2x2 block, even past the edge.
static rw_lanes lanes_within(const rw_cpu_pipeline *pipeline, point origin, point low,
                             point high) {
    const rw_kernel *kernel = pipeline->kernel;
    if (low.x <= origin.x && low.y <= origin.y && origin.x + kernel->width <= high.x &&
        origin.y + kernel->height <= high.y) {
        return ~(rw_lanes)0 >> (RW_MAX_LANES - kernel->width * kernel->height);
    }
    uint32_t odd = pipeline->has_derivatives;
    uint32_t left = MAX(low.x & ~odd, origin.x) - origin.x;
    uint32_t right = MIN((high.x + odd) & ~odd, origin.x + kernel->width) - origin.x;
    rw_lanes lanes = 0;
    for (uint32_t y = MAX(low.y & ~odd, origin.y);
         y < MIN((high.y + odd) & ~odd, origin.y + kernel->height); y++) {
        lanes |= (((rw_lanes)1 << right) - ((rw_lanes)1 << left)) << (y - origin.y) * kernel->width;
    }
    return lanes;
}

static bool run_lanes(const rw_cpu_pipeline *pipeline, rw_packet *packet, rw_lanes lanes) {
    packet->lanes = lanes;
    packet->turns_left = (int64_t)MIN(pipeline->loop_limit, INT64_MAX);
    packet->has_stopped = false;
    pipeline->kernel->shade(pipeline->kernel, packet);
    return packet->turns_left >= 0;
}

// A packet counts the turns of all its lanes together, which is free but too strict. If it runs
// out, each pixel gets the whole limit to itself.
static bool run_singly(const rw_cpu_pipeline *pipeline, rw_packet *packet, point origin,
                       rw_lanes lanes, rw_overrun *overrun) {
    rw_packet alone = *packet;
    uint32_t width = pipeline->kernel->width;
    for (uint32_t lane = 0; lane < RW_MAX_LANES; lane++) {
        point pixel = {origin.x + lane % width, origin.y + lane / width};
        if (!(lanes >> lane & 1)) {
            continue;
        }
        if (!run_lanes(pipeline, &alone,
                       lanes_within(pipeline, origin, pixel, (point){pixel.x + 1, pixel.y + 1}))) {
            *overrun = (rw_overrun){pixel.x, pixel.y, alone.stuck_at};
            return false;
        }
        for (uint32_t output = 0; output < RW_IR_OUTPUT_COUNT; output++) {
            packet->outputs[output][lane] = alone.outputs[output][lane];
        }
    }
    return true;
}

static void note_alpha(job *work, const rw_packet *packet, rw_lanes lanes) {
    for (uint32_t lane = 0; work->drawing->tracks_alpha && !work->has_alpha && lane < RW_MAX_LANES;
         lane++) {
        if ((lanes >> lane & 1) && packet->outputs[RW_IR_ALPHA][lane].f > 0) {
            work->has_alpha = true;
        }
    }
}

static bool shade_once(job *work, rw_packet *packet, point origin, rw_lanes lanes,
                       rw_overrun *overrun) {
    bool has_ended = run_lanes(work->pipeline, packet, lanes) ||
                     run_singly(work->pipeline, packet, origin, lanes, overrun);
    note_alpha(work, packet, lanes);
    return has_ended;
}

static bool shade_packet(job *work, rw_packet *packet, point origin, rw_means *means,
                         rw_overrun *overrun) {
    const rw_drawing *drawing = work->drawing;
    const rw_cpu_pipeline *pipeline = work->pipeline;
    uint32_t samples = drawing->samples;
    rw_lanes lanes = lanes_within(pipeline, origin, (point){0, work->bottom},
                                  (point){drawing->width, work->top});
    if (samples == 1) {
        packet->x = (float)origin.x + 0.5F;
        packet->y = (float)origin.y + 0.5F;
        return shade_once(work, packet, origin, lanes, overrun);
    }
    uint32_t lane_count = pipeline->kernel->width * pipeline->kernel->height;
    for (uint32_t sample = drawing->first_sample;
         sample < drawing->end_sample && !*packet->cancel_flag; sample++) {
        rw_sample_place place = rw_place_sample(sample, samples);
        packet->x = (float)origin.x + place.x;
        packet->y = (float)origin.y + place.y;
        if (!shade_once(work, packet, origin, lanes, overrun)) {
            return false;
        }
        rw_add_sample(means, packet, lane_count, pipeline->finish, sample, samples);
    }
    return true;
}

static void keep_packet(const job *work, const rw_packet *packet, point origin) {
    const rw_drawing *drawing = work->drawing;
    const rw_kernel *kernel = work->pipeline->kernel;
    size_t width = drawing->width;
    if (work->canvas.texels) {
        for (uint32_t y = origin.y; y < MIN(origin.y + kernel->height, work->top); y++) {
            rw_keep_floats(packet, (y - origin.y) * kernel->width,
                           MIN(kernel->width, drawing->width - origin.x), &work->canvas,
                           y * work->canvas.row + origin.x);
        }
        return;
    }
    rw_finish finish = work->pipeline->finish;
    rw_pixel pixels[RW_MAX_LANES];
    if (finish.values == RW_VALUES_BYTES) {
        rw_quantize(packet, kernel->width * kernel->height, finish.keeps_alpha, pixels);
    }
    uint32_t count = MIN(kernel->width, drawing->width - origin.x);
    for (uint32_t y = MAX(origin.y, work->bottom); y < MIN(origin.y + kernel->height, work->top);
         y++) {
        size_t at = (work->top - 1 - y) * width + origin.x;
        uint32_t lane = (y - origin.y) * kernel->width;
        if (finish.values == RW_VALUES_BYTES) {
            memcpy(drawing->rows.pixels + at, pixels + lane, count * sizeof(rw_pixel));
        }
        for (uint32_t i = 0; finish.values != RW_VALUES_BYTES && i < count; i++) {
            drawing->rows.colours[at + i] = rw_finish_lane(packet, lane + i, finish);
        }
    }
}

static bool draw_tile(job *work, rw_packet *packet, uint32_t tile, rw_overrun *overrun) {
    const rw_kernel *kernel = work->pipeline->kernel;
    point corner = {tile % work->tiles_across * TILE_WIDTH,
                    (work->bottom / TILE_HEIGHT + tile / work->tiles_across) * TILE_HEIGHT};
    point end = {MIN(corner.x + TILE_WIDTH, work->drawing->width),
                 MIN(corner.y + TILE_HEIGHT, work->top)};
    rw_means own_means[TILE_VECTORS];
    rw_means *means = work->means ? work->means + (size_t)tile * TILE_VECTORS : own_means;
    for (point at = {0, MAX(corner.y, work->bottom / kernel->height * kernel->height)};
         at.y < end.y; at.y += kernel->height) {
        for (at.x = corner.x; at.x < end.x; at.x += kernel->width) {
            if (!shade_packet(work, packet, at, means, overrun)) {
                return false;
            }
            if (work->drawing->end_sample == work->drawing->samples) {
                keep_packet(work, packet, at);
            }
            means += kernel->width * kernel->height / RW_SIMD_LANES;
        }
    }
    return true;
}

static rw_word *new_scratch(const rw_kernel *kernel) {
    return g_aligned_alloc0(kernel->scratch_size / RW_PACKET_ALIGNMENT + 1,
                            RW_PACKET_ALIGNMENT * sizeof(rw_word), RW_PACKET_ALIGNMENT);
}

static gpointer take_tiles(gpointer data) {
    job *work = data;
    rw_packet packet = {.uniforms = work->drawing->uniforms,
                        .textures = work->textures,
                        .cancel_flag = work->pipeline->cancel_flag,
                        .scratch = new_scratch(work->pipeline->kernel)};
    rw_float_mode mode = rw_flush_denormals(!work->pipeline->keeps_denormals);
    for (uint32_t tile = work->next_tile++; tile < work->failed_tile && !*packet.cancel_flag;
         tile = work->next_tile++) {
        rw_overrun overrun;
        if (!draw_tile(work, &packet, tile, &overrun)) {
            pthread_mutex_lock(&work->lock);
            if (tile < work->failed_tile) {
                work->failed_tile = tile;
                work->overrun = overrun;
            }
            pthread_mutex_unlock(&work->lock);
        }
    }
    rw_restore_float_mode(mode);
    g_aligned_free(packet.scratch);
    return NULL;
}

static rw_canvas canvas_of(const rw_drawing *drawing, rw_precision precision) {
    if (!drawing->target) {
        return (rw_canvas){
            .texels = drawing->floats, .earlier = drawing->floats, .row = drawing->width};
    }
    rw_level level = rw_level_of(&drawing->target->shape, 0);
    size_t first = level.first + drawing->face * level.layer;
    return (rw_canvas){drawing->target->floats + first, drawing->earlier->floats + first, level.row,
                       precision};
}

// The first and last rows of tiles may reach past the drawing.
size_t rw_count_means(const rw_drawing *drawing) {
    return (size_t)(drawing->width / TILE_WIDTH + 1) * (drawing->rows.count / TILE_HEIGHT + 2) *
           TILE_VECTORS;
}

rw_outcome rw_draw_tiles(const rw_drawing *drawing, rw_means *means) {
    const rw_cpu_pipeline *pipeline = (const rw_cpu_pipeline *)drawing->pipeline;
    job work = {.drawing = drawing,
                .pipeline = pipeline,
                .canvas = canvas_of(drawing, pipeline->precision),
                .means = means,
                .top = drawing->height - drawing->rows.first};
    rw_find_texels(drawing->textures, work.textures);
    work.bottom = work.top - drawing->rows.count;
    work.tiles_across = (drawing->width + TILE_WIDTH - 1) / TILE_WIDTH;
    work.tile_count = work.tiles_across *
                      ((work.top + TILE_HEIGHT - 1) / TILE_HEIGHT - work.bottom / TILE_HEIGHT);
    work.failed_tile = work.tile_count;
    pthread_mutex_init(&work.lock, NULL);
    rw_thread_pool_reserve_stack(pipeline->pool, pipeline->kernel->stack_size);
    rw_thread_pool_run(pipeline->pool, work.tile_count, take_tiles, &work);
    pthread_mutex_destroy(&work.lock);
    return (rw_outcome){work.failed_tile < work.tile_count, work.overrun, work.has_alpha};
}
