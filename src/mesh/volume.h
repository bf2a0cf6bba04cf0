// The solid as the mesher sees it: cut to its bounds, and measured in cells from a grid's corner.
#ifndef RW_MESH_VOLUME_H
#define RW_MESH_VOLUME_H

#include "base/geometry.h"
#include "raywalk/mesh.h"
#include "render/solid.h"

typedef struct rw_volume {
    rw_solid *solid;
    float level;
    rw_vector origin; // in the scene, like the cell
    double cell;
    rw_box bounds;
    // No vertex starts nearer to a point of the grid than this. It is many times what rounding to
    // floats can move one.
    double inset;
} rw_volume;

// A value is below zero inside, and infinite in place of NaN.
typedef struct rw_slope {
    double value;
    rw_vector gradient;
    bool is_cut; // it is that of the bounds
} rw_slope;

typedef enum rw_content {
    RW_EMPTY,
    RW_FULL,
    RW_UNDECIDED
} rw_content;

void rw_sample_values(const rw_volume *volume, const rw_vector *points, float *values,
                      size_t count);
void rw_sample_slopes(const rw_volume *volume, const rw_vector *points, rw_slope *slopes,
                      size_t count);
void rw_sample_colours(const rw_volume *volume, const rw_vector *points, rw_pixel *colours,
                       size_t count);
// By ranges, so it holds for every point of each box.
void rw_classify_boxes(const rw_volume *volume, const rw_box *boxes, rw_content *contents,
                       size_t count);

static inline bool rw_has_colours(const rw_volume *volume) {
    return rw_solid_describe(volume->solid)->answers[RW_QUERY_COLOUR];
}

static inline rw_vector rw_in_scene(const rw_volume *volume, rw_vector point) {
    return rw_add(volume->origin, rw_scale(point, volume->cell));
}

static inline double rw_component(rw_vector vector, uint32_t axis) {
    const double components[] = {vector.x, vector.y, vector.z};
    return components[axis];
}

static inline rw_vector rw_axis(uint32_t axis) {
    return (rw_vector){axis == 0, axis == 1, axis == 2};
}

static inline rw_vector rw_between(rw_vector from, rw_vector to, double share) {
    return rw_add(from, rw_scale(rw_subtract(to, from), share));
}

static inline double rw_square(rw_vector vector) {
    return rw_dot(vector, vector);
}

static inline double rw_largest(rw_vector vector) {
    return MAX(MAX(fabs(vector.x), fabs(vector.y)), fabs(vector.z));
}

static inline rw_box rw_no_box(void) {
    return (rw_box){{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};
}

static inline rw_box rw_box_with(rw_box box, rw_vector point) {
    return (rw_box){{MIN(box.low.x, point.x), MIN(box.low.y, point.y), MIN(box.low.z, point.z)},
                    {MAX(box.high.x, point.x), MAX(box.high.y, point.y), MAX(box.high.z, point.z)}};
}

static inline rw_box rw_grow_box(rw_box box, double by) {
    const rw_vector step = {by, by, by};
    return (rw_box){rw_subtract(box.low, step), rw_add(box.high, step)};
}

static inline double rw_longest_side(rw_box box) {
    return rw_largest(rw_subtract(box.high, box.low));
}

// Along the axis on which it is furthest. It is below zero inside.
static inline double rw_beyond(rw_box box, rw_vector point) {
    double x = MAX(box.low.x - point.x, point.x - box.high.x);
    double y = MAX(box.low.y - point.y, point.y - box.high.y);
    double z = MAX(box.low.z - point.z, point.z - box.high.z);
    return MAX(MAX(x, y), z);
}

// One of the eight, with a bit of `index` for each axis.
static inline rw_box rw_octant(rw_box box, uint32_t index) {
    rw_vector half = rw_scale(rw_subtract(box.high, box.low), 0.5);
    rw_vector low = rw_add(box.low, (rw_vector){half.x * (index & 1), half.y * (index >> 1 & 1),
                                                half.z * (index >> 2)});
    return (rw_box){low, rw_add(low, half)};
}

#endif
