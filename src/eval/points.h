// The points at which a function is evaluated, wherever they come from.
#ifndef RW_EVAL_POINTS_H
#define RW_EVAL_POINTS_H

#include "base/budget.h"
#include "media/npy.h"
#include "raywalk/eval.h"

enum {
    RW_MAX_AXES = 32 // of an array, as in NumPy 1
};

typedef struct rw_shape {
    uint32_t axis_count;
    uint64_t lengths[RW_MAX_AXES + 1];
} rw_shape;

typedef enum rw_element_kind {
    RW_ELEMENT_FLOAT,
    RW_ELEMENT_SIGNED,
    RW_ELEMENT_UNSIGNED
} rw_element_kind;

// Numbers in memory, as a .npy file holds them.
typedef struct rw_array {
    const uint8_t *bytes;
    rw_shape shape;
    rw_element_kind kind;
    uint32_t element_size;
    bool is_swapped; // its bytes are in the other order than this machine's
    bool is_fortran; // its first index changes fastest
} rw_array;

struct rw_points {
    rw_arena *arena;
    rw_budget *budget;
    const char *path;                     // NULL if they are not from a file
    rw_array array;                       // for a grid, only the shape
    const double *axes[RW_MAX_GRID_AXES]; // of a grid: the places along each
    bool is_text;
};

// These two say why not.
bool rw_parse_npy(rw_points *points, GBytes *file, rw_log *log);
bool rw_parse_csv(rw_points *points, GBytes *file, rw_log *log);

// As Python writes it, such as "(100, 3)". The caller frees it.
char *rw_spell_shape(const rw_shape *shape);
// Saturates.
uint64_t rw_count_elements(const rw_shape *shape);
// Some of the numbers, in the order in which the last index changes fastest.
void rw_read_numbers(const rw_points *points, uint64_t first, size_t count, double *numbers);

#endif
