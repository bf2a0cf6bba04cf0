// Bounds every value of a module at compile time.
#ifndef RW_IR_RANGES_ANALYSIS_H
#define RW_IR_RANGES_ANALYSIS_H

#include "ir/ranges/range.h"

typedef struct rw_ir_fact {
    rw_ir_range range;  // of numbers; they have no type if the value is never made
    bool is_polynomial; // so it is narrower than its operation's rule would make it
} rw_ir_fact;

typedef struct rw_ir_analysis rw_ir_analysis;

// If `limit` is finite, the floats among the entry function's parameters, and the uniforms that are
// read at a constant index, are taken to be no larger.
rw_ir_analysis *rw_ir_analyse(rw_arena *arena, rw_ir_module *module, float limit);
// By id.
const rw_ir_fact *rw_ir_facts_found(const rw_ir_analysis *analysis);

// Runs some nodes of one region again, and gives the ranges of some of their values. The floats
// that they use, if those may be NaN or larger than RW_IR_LARGEST_INPUT, are taken not to be, and
// are returned.
rw_ir_nodes rw_ir_run_on_moderate(rw_ir_analysis *analysis, rw_ir_nodes nodes, rw_ir_nodes values,
                                  rw_ir_range *ranges);

static inline rw_ir_range rw_ir_known_range(const rw_ir_fact *facts, const rw_ir_node *value) {
    if (rw_ir_is_constant(value)) {
        return rw_ir_range_of(NULL, value);
    }
    return facts[value->id].range.low.type ? facts[value->id].range : rw_ir_full_range(value->type);
}

static inline bool rw_ir_is_plain_uniform(const rw_ir_node *node) {
    return node->op == RW_OP_READ && node->variable->storage == RW_IR_UNIFORM &&
           rw_ir_is_constant(rw_ir_operand(node, 0));
}

#endif
