#include "cpu/tiles.h"

#include "cpu/colour.h"

#include <math.h>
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
    rw_parts tiles;
    const rw_drawing *drawing;
    const rw_cpu_pipeline *pipeline;
    rw_canvas canvas;     // if it has texels, it takes the place of the rows' pixels
    rw_means *means;      // of every tile, if the samples come in several drawings
    uint32_t bottom, top; // the rows to draw
    uint32_t tiles_across;
    _Alignas(RW_PACKET_ALIGNMENT)
        rw_lane_values steps[2]; // in x and y, from a packet's corner to each lane
    atomic_bool has_alpha;
} job;

typedef struct {
    uint32_t x, y;
} point;

// With derivatives, a pixel needs the rest of its 2x2 block, even past the edge.
static rw_lanes lanes_within(const rw_cpu_pipeline *pipeline, point origin, point low, point high) {
    const rw_kernel *kernel = pipeline->kernel;
    if (low.x <= origin.x && low.y <= origin.y && origin.x + kernel->width <= high.x &&
        origin.y + kernel->height <= high.y) {
        return rw_first_lanes(kernel->width * kernel->height);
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

static void note_alpha(job *work, const rw_packet *packet, rw_lanes lanes) {
    for (uint32_t lane = 0; work->drawing->tracks_alpha && !work->has_alpha && lane < RW_MAX_LANES;
         lane++) {
        if ((lanes >> lane & 1) && packet->outputs[RW_IR_ALPHA][lane].f > 0) {
            work->has_alpha = true;
        }
    }
}

static bool shade_once(job *work, rw_worker *worker, point origin, rw_sample_place place,
                       rw_lanes lanes) {
    worker->packet.origin[0] = (float)origin.x + place.x;
    worker->packet.origin[1] = (float)origin.y + place.y;
    bool has_ended = rw_run_packet(worker, lanes);
    note_alpha(work, &worker->packet, lanes);
    return has_ended;
}

static bool shade_packet(job *work, rw_worker *worker, point origin, rw_means *means) {
    const rw_drawing *drawing = work->drawing;
    const rw_cpu_pipeline *pipeline = work->pipeline;
    uint32_t samples = drawing->samples;
    rw_lanes lanes = lanes_within(pipeline, origin, (point){0, work->bottom},
                                  (point){drawing->width, work->top});
    if (samples == 1) {
        return shade_once(work, worker, origin, (rw_sample_place){0.5F, 0.5F}, lanes);
    }
    uint32_t lane_count = pipeline->kernel->width * pipeline->kernel->height;
    for (uint32_t sample = drawing->first_sample;
         sample < drawing->end_sample && !*pipeline->cancel_flag; sample++) {
        if (!shade_once(work, worker, origin, rw_place_sample(sample, samples), lanes)) {
            return false;
        }
        rw_add_sample(means, &worker->packet, lane_count, pipeline->finish, sample, samples);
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

static bool draw_tile(rw_parts *tiles, rw_worker *worker, uint32_t tile, rw_overrun *overrun) {
    job *work = (job *)tiles;
    const rw_kernel *kernel = work->pipeline->kernel;
    point corner = {tile % work->tiles_across * TILE_WIDTH,
                    (work->bottom / TILE_HEIGHT + tile / work->tiles_across) * TILE_HEIGHT};
    point end = {MIN(corner.x + TILE_WIDTH, work->drawing->width),
                 MIN(corner.y + TILE_HEIGHT, work->top)};
    worker->packet.inputs = work->steps;
    rw_means own_means[TILE_VECTORS];
    rw_means *means = work->means ? work->means + (size_t)tile * TILE_VECTORS : own_means;
    for (point at = {0, MAX(corner.y, work->bottom / kernel->height * kernel->height)};
         at.y < end.y; at.y += kernel->height) {
        for (at.x = corner.x; at.x < end.x; at.x += kernel->width) {
            if (!shade_packet(work, worker, at, means)) {
                overrun->x = at.x + worker->stuck_lane % kernel->width;
                overrun->y = at.y + worker->stuck_lane / kernel->width;
                return false;
            }
            if (work->drawing->end_sample == work->drawing->samples) {
                keep_packet(work, &worker->packet, at);
            }
            means += kernel->width * kernel->height / RW_SIMD_LANES;
        }
    }
    return true;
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
    job work = {.tiles = {pipeline, drawing->uniforms, drawing->textures, .run = draw_tile},
                .drawing = drawing,
                .pipeline = pipeline,
                .canvas = canvas_of(drawing, pipeline->precision),
                .means = means,
                .top = drawing->height - drawing->rows.first};
    for (uint32_t lane = 0; lane < RW_MAX_LANES; lane++) {
        uint32_t row = lane / pipeline->kernel->width;
        work.steps[0][lane].f = (float)(lane % pipeline->kernel->width);
        work.steps[1][lane].f = (float)row;
    }
    work.bottom = work.top - drawing->rows.count;
    work.tiles_across = (drawing->width + TILE_WIDTH - 1) / TILE_WIDTH;
    work.tiles.count = work.tiles_across *
                       ((work.top + TILE_HEIGHT - 1) / TILE_HEIGHT - work.bottom / TILE_HEIGHT);
    rw_outcome outcome = rw_run_parts(&work.tiles);
    outcome.has_alpha = work.has_alpha;
    return outcome;
}
