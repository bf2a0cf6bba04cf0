// Tells whether all the pixels of some rows show one colour.
#ifndef RW_RENDER_FLATNESS_H
#define RW_RENDER_FLATNESS_H

#include "base/arena.h"
#include "raywalk/render.h"

// It starts at zero.
typedef struct rw_flatness {
    uint64_t count; // of the pixels so far
    bool has_varied;
    rw_colour first;
} rw_flatness;

// It returns at once when it has seen a second colour.
void rw_judge_flatness(rw_flatness *flatness, rw_rows rows, uint32_t width);
// Such as "black" or "(1, 0.5, 0)".
const char *rw_name_flat_colour(rw_arena *arena, const rw_flatness *flatness);

static inline bool rw_is_flat(const rw_flatness *flatness) {
    return flatness->count > 1 && !flatness->has_varied;
}

#endif
