// A small trial drawing, which shows how often a guard would skip. No value depends on it.
#ifndef RW_IR_SKIP_REHEARSAL_H
#define RW_IR_SKIP_REHEARSAL_H

#include "ir/ir.h"

// Of a branch, for groups of pixels that run together.
typedef struct rw_ir_branch_count {
    uint64_t visits;
    uint64_t entries; // in which any pixel took the first path
    uint64_t work;    // that was done there
} rw_ir_branch_count;

typedef struct rw_ir_counts {
    rw_ir_branch_count *branches; // by id
    uint64_t work, most_work;
} rw_ir_counts;

typedef struct rw_ir_rehearsal {
    // Draws until `most_work` is done. It leaves the counts at zero if it cannot draw.
    void (*run)(const struct rw_ir_rehearsal *rehearsal, rw_ir_module *module,
                rw_ir_counts *counts);
} rw_ir_rehearsal;

#endif
