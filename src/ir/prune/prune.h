// The parts of the pass that prunes distance functions. ir/passes/prune.c puts them together.
#ifndef RW_IR_PRUNE_PRUNE_H
#define RW_IR_PRUNE_PRUNE_H

#include "ir/builder.h"
#include "ir/field.h"
#include "ir/passes/passes.h"

// Writes out the calls, loops and branches of the entry function through which joins are chained.
// No value changes by a bit.
void rw_ir_open_joins(rw_ir_module *module, const rw_ir_options *options);

// A value that goes with a distance, such as a material: a join's winner gives it too.
typedef struct rw_ir_companion {
    rw_ir_node *value;
    rw_ir_node *sources[2]; // with the kept operand, and with the other
} rw_ir_companion;

// Where a part of a field is in the function.
typedef struct rw_ir_site {
    rw_ir_node *value;
    float sign; // the part is this times the value
    RW_LIST(rw_ir_companion) companions;
    rw_ir_node *last; // of the value and the companions
    bool is_step;
    bool is_leaky; // something else uses a value on the way from its operands
} rw_ir_site;

typedef struct rw_ir_value_facts {
    rw_ir_nodes users;
    float share;         // of the work that leads to it; what several use is divided among them
    float depth;         // the work of its longest path
    uint64_t parameters; // a bit for each one that it depends on
    uint32_t part;       // its own, from 1
    uint32_t member_of;  // the part on whose way it lies, from 1
    bool is_explored;
    bool is_clean; // of a companion: it is finite, and no negative zero
} rw_ir_value_facts;

// The bit for whatever is neither a parameter nor follows from them.
#define RW_IR_OTHER_INPUT ((uint64_t)1 << 63)

typedef struct rw_ir_tree {
    rw_ir_module *module; // whose entry function it describes
    rw_arena *arena;      // for all but the field
    rw_ir_field *field;
    RW_LIST(rw_ir_site) sites; // by part
    rw_ir_value_facts *facts;  // by id
    uint32_t id_count;
    GHashTable *blends;
    bool is_eager;                   // far smaller trees and steps are taken, for tests
    rw_ir_node *axes[RW_FIELD_AXES]; // parameters, or NULL
} rw_ir_tree;

// Fills in the facts of every value.
void rw_ir_survey_values(rw_ir_tree *tree);
// Finds the parts. It gives no slots yet.
void rw_ir_grow_tree(rw_ir_tree *tree);
// Finds a join's companions, and what else is on its way.
void rw_ir_find_members(rw_ir_tree *tree, uint32_t part, const rw_ir_join *join, uint32_t kept);
// Says of each part whether it is observed.
void rw_ir_find_observed(rw_ir_tree *tree);
// Chooses the axes, and makes the function of terms, which is not yet on boxes.
void rw_ir_gather_terms(rw_ir_tree *tree);
// Gives the steps their slots, and makes the function run only those that are needed.
void rw_ir_write_steps(rw_ir_tree *tree, rw_ir_variable *steps);

static inline rw_ir_value_facts *rw_ir_facts_of(const rw_ir_tree *tree, const rw_ir_node *value) {
    return &tree->facts[value->id];
}

static inline float rw_ir_size_of(const rw_ir_tree *tree, const rw_ir_node *value) {
    return MAX(rw_ir_facts_of(tree, value)->share, rw_ir_facts_of(tree, value)->depth);
}

// The node that stands in a region and makes a value.
static inline rw_ir_node *rw_ir_maker(rw_ir_node *value) {
    return value->op == RW_OP_RESULT ? value->owner : value;
}

static inline rw_ir_node *rw_ir_signed(rw_ir_builder *builder, rw_ir_node *value, float sign) {
    return sign < 0 ? RW_IR(builder, FNEG, rw_ir_held(builder->module, value)) : value;
}

#endif
