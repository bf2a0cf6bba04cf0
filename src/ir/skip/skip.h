// The parts of the pass that skips work which cannot show. ir/passes/skip.c puts them together.
//
// A guard is a branch round some costly values. Where a cheap test proves that nothing depends on
// them, constants from within their ranges stand in, and all that follows runs as it was written.
#ifndef RW_IR_SKIP_SKIP_H
#define RW_IR_SKIP_SKIP_H

#include "ir/passes/passes.h"
#include "ir/ranges/analysis.h"

typedef struct rw_ir_use_facts {
    rw_ir_nodes users; // of a node's values, each as the node of the region that it stands in
    double work;       // of the node
    double own_work;   // with all that only it uses
    rw_ir_node *owner; // the nearest node through which all its uses go, or NULL
    uint32_t place;    // in the region, from 1
    uint32_t uses_seen, stamp;
    bool is_own; // of the guard at hand
} rw_ir_use_facts;

// One region, while guards are put into it. Nodes that are made meanwhile have the id 0.
typedef struct rw_ir_skipper {
    rw_ir_module *module;
    rw_arena *arena;
    rw_ir_analysis *analysis;
    const bool *is_anchored;
    const double *work;
    rw_ir_region *region;
    GHashTable *guards; // from a branch to its rw_ir_guard
    GHashTable *uses;   // from a node of the region to its facts
    uint32_t stamp;
} rw_ir_skipper;

void rw_ir_survey_uses(rw_ir_skipper *state);
// NULL for a value from outside the region.
rw_ir_use_facts *rw_ir_uses_of(const rw_ir_skipper *state, const rw_ir_node *value);
// The nodes, in order, that would not be needed without these values.
rw_ir_nodes rw_ir_own_nodes(rw_ir_skipper *state, rw_ir_nodes values);
bool rw_ir_is_movable(const rw_ir_skipper *state, const rw_ir_node *node);

typedef struct rw_ir_guard {
    rw_ir_nodes values;
    rw_ir_nodes own;     // the nodes that it skips
    double work;         // of those
    rw_ir_nodes cone;    // what depends on the values, up to where that can end
    rw_ir_node *test;    // a block that stands nowhere yet, whose result says if they are needed
    rw_ir_range *ranges; // of the values
    uint32_t cost;       // of the test
    rw_ir_node *branch;  // once it is written
} rw_ir_guard;

// Finds the cone and the test. False if the values are always needed.
bool rw_ir_find_test(rw_ir_skipper *state, rw_ir_guard *guard);

// Whether a factor is likely to be just 0 or 1 over whole regions.
bool rw_ir_is_weight(const rw_ir_node *value);
// Of a term that is costly, and that a guard of its own could skip.
bool rw_ir_is_skippable(const rw_ir_skipper *state, const rw_ir_node *value);
rw_ir_range rw_ir_static_range(const rw_ir_skipper *state, const rw_ir_node *value);

typedef struct rw_ir_snapshot rw_ir_snapshot;

rw_ir_snapshot *rw_ir_take_snapshot(rw_arena *arena, const rw_ir_module *module);
// Nodes may only have been added, moved, or given other operands since.
void rw_ir_restore(const rw_ir_snapshot *snapshot);

enum {
    RW_LEAST_SKIPPED_WORK = 24
};

#endif
