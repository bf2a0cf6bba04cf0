// Tables of a function's values: at given points, at those of a file, or on a grid.
#ifndef RAYWALK_EVAL_H
#define RAYWALK_EVAL_H

#include "raywalk/function.h"

enum {
    RW_MAX_GRID_AXES = 4
};

// Evenly spaced points, with both ends. A result's first index is the first axis's.
typedef struct rw_grid {
    uint32_t axis_count;
    uint32_t counts[RW_MAX_GRID_AXES];
    double low[RW_MAX_GRID_AXES], high[RW_MAX_GRID_AXES];
} rw_grid;

// A point is all the numbers that a function takes. With nothing set, there is one point of none.
typedef struct rw_points_desc {
    // NumPy's .npy, whose last axis is a point's numbers, or CSV with a point on each line. The
    // content says which. "-" is standard input.
    const char *path;
    const rw_grid *grid;
    const double *numbers; // one point after another
    size_t point_count, point_size;
    rw_budget *budget;
    RW_RESERVED(4);
} rw_points_desc;

typedef struct rw_points rw_points;

RW_API rw_points *rw_points_open(const rw_points_desc *desc, rw_log *log);
RW_API void rw_points_destroy(rw_points *points);
// For a function's `row_count`.
RW_API uint64_t rw_points_count(const rw_points *points);

// Is given all the numbers that the function gives for each point in turn.
typedef struct rw_table_listener {
    void (*take)(void *listener, const double *numbers, size_t count);
    void *listener;
} rw_table_listener;

typedef struct rw_table_desc {
    // A .npy has the points' shape, with one more axis if the function gives several numbers. A
    // .csv has a line for each point. "-" is such lines on standard output, with spaces for commas.
    const char *path; // or NULL
    rw_table_listener listener;
    rw_frame frame;
    RW_RESERVED(4);
} rw_table_desc;

typedef struct rw_table rw_table;

// Checks that the points suit the function, and opens the file. Both must outlive the table.
RW_API rw_table *rw_table_open(rw_function *function, const rw_points *points,
                               const rw_table_desc *desc, rw_log *log);
// Evaluates and writes some of the points at a time, so the memory does not grow with their number.
// The file takes its name only when it is whole.
RW_API bool rw_table_fill(rw_table *table, rw_log *log);
RW_API void rw_table_destroy(rw_table *table);
// As for an rw_output.
RW_API const char *rw_table_unfinished_path(const rw_table *table);

#endif
