// A distance function in all the forms that a mesh needs, for any thread to call.
#ifndef RW_RENDER_SOLID_H
#define RW_RENDER_SOLID_H

#include "raywalk/render.h"

// Each takes a row of floats and gives one.
typedef enum rw_query {
    RW_QUERY_DISTANCE, // of a point
    RW_QUERY_GRADIENT, // the distance, and its three derivatives
    RW_QUERY_RANGE,    // an rw_solid_range, from the low and the high end on each axis
    RW_QUERY_COLOUR,   // in linear light
    RW_QUERY_COUNT
} rw_query;

typedef struct rw_solid_range {
    float low, high;
    uint32_t may_be_nan;
} rw_solid_range;

typedef struct rw_solid rw_solid;

typedef struct rw_solid_info {
    const char *name;
    const char *const *files;
    rw_budget *budget;
    uint32_t threads;
    bool answers[RW_QUERY_COUNT]; // it may have no material, or be too large for ranges
} rw_solid_info;

rw_solid *rw_solid_create(const rw_renderer_desc *shader, const rw_frame *frame, rw_log *log);
void rw_solid_destroy(rw_solid *solid);
const rw_solid_info *rw_solid_describe(const rw_solid *solid);

// Runs on the calling thread. Once the solid has failed, it gives NaN.
void rw_solid_query(rw_solid *solid, rw_query query, const float *rows, float *answers,
                    size_t count);
// False once it is cancelled, or a call has passed the loop limit.
bool rw_solid_check(const rw_solid *solid, rw_log *log);

#endif
