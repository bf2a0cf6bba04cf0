#include "mesh/volume.h"

#include "base/srgb.h"
#include "base/texture.h"

enum {
    AT_ONCE = 1024
};

// Gives how many it has asked about.
static size_t ask(const rw_volume *volume, rw_query query, const rw_vector *points, size_t left,
                  float *answers) {
    float rows[AT_ONCE][3];
    size_t count = MIN(left, AT_ONCE);
    for (size_t i = 0; i < count; i++) {
        rw_vector point = rw_in_scene(volume, points[i]);
        rows[i][0] = (float)point.x;
        rows[i][1] = (float)point.y;
        rows[i][2] = (float)point.z;
    }
    rw_solid_query(volume->solid, query, *rows, answers, count);
    return count;
}

static float value_of(const rw_volume *volume, float distance) {
    return isnan(distance) ? INFINITY : distance - volume->level;
}

// Well inside the bounds it changes no value, so that it slows no search for a root.
static double cut_at(const rw_volume *volume, rw_vector point) {
    double beyond = rw_beyond(volume->bounds, point);
    return beyond > -1 ? beyond * volume->cell : -INFINITY;
}

void rw_sample_values(const rw_volume *volume, const rw_vector *points, float *values,
                      size_t count) {
    for (size_t first = 0; first < count; first += AT_ONCE) {
        size_t end =
            first + ask(volume, RW_QUERY_DISTANCE, points + first, count - first, values + first);
        for (size_t i = first; i < end; i++) {
            float value = value_of(volume, values[i]);
            float cut = (float)cut_at(volume, points[i]);
            values[i] = MAX(value, cut);
        }
    }
}

static rw_vector away_from(rw_box box, rw_vector point) {
    double beyond = rw_beyond(box, point);
    for (uint32_t axis = 0; axis < 3; axis++) {
        if (rw_component(rw_subtract(box.low, point), axis) == beyond) {
            return rw_scale(rw_axis(axis), -1);
        }
        if (rw_component(rw_subtract(point, box.high), axis) == beyond) {
            return rw_axis(axis);
        }
    }
    return (rw_vector){0};
}

void rw_sample_slopes(const rw_volume *volume, const rw_vector *points, rw_slope *slopes,
                      size_t count) {
    float answers[AT_ONCE][4];
    for (size_t first = 0; first < count; first += AT_ONCE) {
        size_t asked = ask(volume, RW_QUERY_GRADIENT, points + first, count - first, *answers);
        for (size_t i = 0; i < asked; i++) {
            rw_slope own = {value_of(volume, answers[i][0]),
                            {answers[i][1], answers[i][2], answers[i][3]},
                            false};
            double cut = cut_at(volume, points[first + i]);
            if (cut > own.value) {
                own = (rw_slope){cut, away_from(volume->bounds, points[first + i]), true};
            }
            own.gradient = rw_scale(own.gradient, volume->cell);
            slopes[first + i] = own;
        }
    }
}

void rw_sample_colours(const rw_volume *volume, const rw_vector *points, rw_pixel *colours,
                       size_t count) {
    float answers[AT_ONCE][3];
    for (size_t first = 0; first < count; first += AT_ONCE) {
        size_t asked = ask(volume, RW_QUERY_COLOUR, points + first, count - first, *answers);
        for (size_t i = 0; i < asked; i++) {
            colours[first + i] = (rw_pixel){rw_byte_of(rw_encode_srgb(answers[i][0])),
                                            rw_byte_of(rw_encode_srgb(answers[i][1])),
                                            rw_byte_of(rw_encode_srgb(answers[i][2])), UINT8_MAX};
        }
    }
}

static bool is_beyond_bounds(const rw_volume *volume, rw_box box) {
    rw_box bounds = volume->bounds;
    return box.low.x > bounds.high.x || box.low.y > bounds.high.y || box.low.z > bounds.high.z ||
           box.high.x < bounds.low.x || box.high.y < bounds.low.y || box.high.z < bounds.low.z;
}

static rw_content classify(const rw_volume *volume, rw_box box, rw_solid_range range) {
    if (range.low >= volume->level || is_beyond_bounds(volume, box)) {
        return RW_EMPTY;
    }
    bool is_within = rw_beyond(volume->bounds, box.low) < -volume->inset &&
                     rw_beyond(volume->bounds, box.high) < -volume->inset;
    return range.high < volume->level && !range.may_be_nan && is_within ? RW_FULL : RW_UNDECIDED;
}

void rw_classify_boxes(const rw_volume *volume, const rw_box *boxes, rw_content *contents,
                       size_t count) {
    const rw_solid_range unknown = {-INFINITY, INFINITY, true};
    bool has_ranges = rw_solid_describe(volume->solid)->answers[RW_QUERY_RANGE];
    float rows[AT_ONCE][3][2];
    rw_solid_range ranges[AT_ONCE];
    for (size_t first = 0; first < count; first += AT_ONCE) {
        size_t asked = MIN(count - first, AT_ONCE);
        for (size_t i = 0; i < asked; i++) {
            for (uint32_t axis = 0; axis < 3; axis++) {
                rows[i][axis][0] =
                    (float)rw_component(rw_in_scene(volume, boxes[first + i].low), axis);
                rows[i][axis][1] =
                    (float)rw_component(rw_in_scene(volume, boxes[first + i].high), axis);
            }
        }
        if (has_ranges) {
            rw_solid_query(volume->solid, RW_QUERY_RANGE, **rows, &ranges->low, asked);
        }
        for (size_t i = 0; i < asked; i++) {
            contents[first + i] =
                classify(volume, boxes[first + i], has_ranges ? ranges[i] : unknown);
        }
    }
}
