#include "mesh/grid.h"

#include <float.h>

enum {
    USUAL_CELLS = 256,
    INSET_ROUNDINGS = 32
};

// In cells.
#define LEAST_INSET (1.0 / 256)
#define MOST_INSET 0.1

double rw_default_cell(rw_box extent) {
    double cell = rw_longest_side(extent) / USUAL_CELLS;
    double unit = pow(10, floor(log10(cell)) - 1);
    return round(cell / unit) * unit;
}

// People put faces at round numbers and on diagonals. With these phases, those miss the grid's
// points. They count from the scene's origin, so that other bounds give the same grid.
bool rw_lay_grid(rw_volume *volume, rw_box bounds, double cell, rw_log *log) {
    const rw_vector phases = {0.382, 0.549, 0.707};
    double rounding = FLT_EPSILON * MAX(rw_largest(bounds.low), rw_largest(bounds.high));
    if (!(INSET_ROUNDINGS * rounding < MOST_INSET * cell)) {
        rw_log_error(log, RW_CODE_LIMIT, rw_solid_describe(volume->solid)->name,
                     "a cell of %g is too small for floats to hold at this distance from the "
                     "origin; give a `cell` over %.2g, or `bounds` nearer to the origin",
                     cell, 1.05 * INSET_ROUNDINGS * rounding / MOST_INSET);
        return false;
    }
    rw_vector first = rw_scale(bounds.low, 1 / cell);
    volume->origin = rw_scale(
        rw_add((rw_vector){floor(first.x) - 1, floor(first.y) - 1, floor(first.z) - 1}, phases),
        cell);
    volume->cell = cell;
    volume->bounds = (rw_box){rw_scale(rw_subtract(bounds.low, volume->origin), 1 / cell),
                              rw_scale(rw_subtract(bounds.high, volume->origin), 1 / cell)};
    volume->inset = MAX(LEAST_INSET, INSET_ROUNDINGS * rounding / cell);
    return true;
}
