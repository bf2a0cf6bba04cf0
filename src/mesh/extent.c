// Points at every scale slide down the field to the surface. Then ranges rule out the rest of
// space, and more points start from wherever they cannot.
#include "mesh/extent.h"

#include "base/arena.h"

#include <stdlib.h>

enum {
    DIRECTIONS = 64,
    SCALES = 18, // each three times the last
    MOST_STEPS = 48,
    MOST_BOXES = 2048,
    BOXES_ACROSS = 24, // the solid, when the search ends
    MOST_LEVELS = 30
};

#define SMALLEST_SCALE 0x1p-10
#define NEARNESS 2e-5 // to the surface, as a share of the distance from the origin

typedef RW_LIST(rw_vector) point_list;
typedef RW_LIST(rw_box) box_list;

typedef struct {
    rw_arena *arena;
    rw_volume volume;
    rw_box found;
} search;

// A shallow field is followed further than it says, but not so far as to leap over the solid.
static void slide(search *state, point_list points, uint32_t steps) {
    rw_slope *slopes = RW_NEW_ARRAY(state->arena, rw_slope, points.count);
    for (uint32_t step = 0; step < steps && points.count; step++) {
        rw_sample_slopes(&state->volume, points.items, slopes, points.count);
        uint32_t count = points.count;
        points.count = 0;
        for (uint32_t i = 0; i < count; i++) {
            rw_vector point = points.items[i];
            double steepness = rw_length(slopes[i].gradient);
            double way = slopes[i].value / MAX(steepness, 0.1);
            double near = NEARNESS * (rw_largest(point) + SMALLEST_SCALE);
            bool has_landed =
                fabs(slopes[i].value) < near * steepness && slopes[i].value < 100 * near;
            if (has_landed || slopes[i].value < 0) {
                state->found = rw_box_with(state->found, point);
            }
            point = rw_subtract(point, rw_scale(slopes[i].gradient, way / steepness));
            if (!has_landed && rw_length(point) < 8 * RW_FURTHEST_SOLID) {
                points.items[points.count++] = point;
            }
        }
    }
}

static void slide_from_all_sides(search *state) {
    const double golden_angle = G_PI * (3 - sqrt(5));
    point_list points = {0};
    for (uint32_t scale = 0; scale < SCALES; scale++) {
        double radius = SMALLEST_SCALE * pow(3, scale);
        for (uint32_t i = 0; i < DIRECTIONS; i++) {
            double height = 1 - (2 * i + 1.0) / DIRECTIONS;
            double across = sqrt(1 - height * height);
            double angle = golden_angle * i + scale;
            RW_PUSH(
                state->arena, points,
                rw_scale((rw_vector){across * cos(angle), height, across * sin(angle)}, radius));
        }
    }
    slide(state, points, MOST_STEPS);
}

static bool is_known(const search *state, rw_box box) {
    return rw_beyond(state->found, box.low) <= 0 && rw_beyond(state->found, box.high) <= 0;
}

static point_list middles_of(search *state, box_list boxes) {
    point_list points = {0};
    RW_EACH (box, boxes) {
        RW_PUSH(state->arena, points, rw_between(box.low, box.high, 0.5));
    }
    return points;
}

static int compare_floats(const void *a, const void *b) {
    return (*(const float *)a > *(const float *)b) - (*(const float *)a < *(const float *)b);
}

// Where ranges leave too many, the field's own values choose.
static box_list keep_nearest(search *state, box_list boxes) {
    float *values = RW_NEW_ARRAY(state->arena, float, boxes.count);
    rw_sample_values(&state->volume, middles_of(state, boxes).items, values, boxes.count);
    float *sorted = rw_arena_copy(state->arena, values, boxes.count * sizeof *values);
    qsort(sorted, boxes.count, sizeof *sorted, compare_floats);
    box_list kept = {0};
    for (uint32_t i = 0; i < boxes.count; i++) {
        if (values[i] < sorted[MOST_BOXES]) {
            RW_PUSH(state->arena, kept, boxes.items[i]);
        }
    }
    return kept;
}

static box_list divide(search *state, box_list boxes) {
    box_list parts = {0};
    for (uint32_t i = 0; i < 8 * boxes.count; i++) {
        rw_box part = rw_octant(boxes.items[i / 8], i % 8);
        if (!is_known(state, part)) {
            RW_PUSH(state->arena, parts, part);
        }
    }
    rw_content *contents = RW_NEW_ARRAY(state->arena, rw_content, parts.count);
    rw_classify_boxes(&state->volume, parts.items, contents, parts.count);
    box_list kept = {0};
    for (uint32_t i = 0; i < parts.count; i++) {
        if (contents[i] != RW_EMPTY) {
            RW_PUSH(state->arena, kept, parts.items[i]);
        }
    }
    return kept.count > MOST_BOXES ? keep_nearest(state, kept) : kept;
}

static bool has_found(const search *state) {
    return state->found.low.x <= state->found.high.x;
}

static void search_by_ranges(search *state) {
    box_list boxes = {0};
    RW_PUSH(state->arena, boxes, rw_grow_box((rw_box){0}, 2 * RW_FURTHEST_SOLID));
    for (uint32_t level = 0; level < MOST_LEVELS && boxes.count; level++) {
        double side = rw_longest_side(*boxes.items);
        bool is_fine = has_found(state) && side * BOXES_ACROSS < rw_longest_side(state->found);
        bool is_thorough = is_fine || !has_found(state) || level + 1 == MOST_LEVELS;
        slide(state, middles_of(state, boxes), is_thorough ? MOST_STEPS : 1);
        boxes = is_fine ? (box_list){0} : divide(state, boxes);
    }
}

rw_box rw_find_extent(rw_solid *solid, float level) {
    const rw_box origin = {0};
    search state = {
        rw_arena_create(),
        {.solid = solid, .level = level, .cell = 1, .bounds = rw_grow_box(origin, INFINITY)},
        rw_no_box()};
    slide_from_all_sides(&state);
    search_by_ranges(&state);
    rw_arena_destroy(state.arena);
    return state.found;
}
