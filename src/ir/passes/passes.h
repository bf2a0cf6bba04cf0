// The passes and analyses of the IR. A pass returns whether it changed anything.
#ifndef RW_IR_PASSES_PASSES_H
#define RW_IR_PASSES_PASSES_H

#include "ir/ir.h"

typedef struct rw_ir_options {
    bool fuse;       // the machine has a fused multiply-add
    bool has_math;   // it has instructions for all but the inverse angles
    bool has_avx512; // it has the operations from LEAST to SCALE
    // For a GPU, whose pixels count their own turns and whose exits must be structured. Else 0.
    uint32_t turn_limit;
    // Its driver has a limit of its own, in which the loops that clear and copy arrays count too.
    bool counts_sweeps_fully;
    // Once it is cancelled, the passes that are left are not run, and the module is of no use.
    const rw_budget *budget;
    bool validate; // after every pass
    // Appends the IR to `listing` after each run of the pass with this name, or of any for "all".
    const char *print_after;
    GString *listing;
} rw_ir_options;

// Runs the passes below, in their order.
void rw_ir_optimize(rw_ir_module *module, const rw_ir_options *options);

// Then, for a long job: more code for a quicker frame, with every value the same.
void rw_ir_optimize_further(rw_ir_module *module, const rw_ir_options *options);
// Prints and validates a module after a pass, as the options ask.
void rw_ir_inspect(rw_ir_module *module, const rw_ir_options *options, const char *name);

bool rw_ir_promote(rw_ir_module *module);
bool rw_ir_fold(rw_ir_module *module);
bool rw_ir_simplify_flow(rw_ir_module *module);
bool rw_ir_merge_duplicates(rw_ir_module *module);
bool rw_ir_remove_dead(rw_ir_module *module);
bool rw_ir_fuse(rw_ir_module *module);
bool rw_ir_spread_arguments(rw_ir_module *module);
bool rw_ir_inline(rw_ir_module *module);
bool rw_ir_count_turns(rw_ir_module *module);
bool rw_ir_unroll(rw_ir_module *module);
bool rw_ir_limit_turns(rw_ir_module *module, const rw_ir_options *options);
bool rw_ir_hoist_uniform(rw_ir_module *module, const rw_ir_options *options);
bool rw_ir_expand_angles(rw_ir_module *module);
bool rw_ir_expand_math(rw_ir_module *module);
bool rw_ir_use_avx512(rw_ir_module *module);
bool rw_ir_unfuse(rw_ir_module *module);
bool rw_ir_hoist_invariant(rw_ir_module *module);
bool rw_ir_rotate(rw_ir_module *module);
bool rw_ir_sink(rw_ir_module *module);
bool rw_ir_specialise(rw_ir_module *module);
bool rw_ir_shorten_exits(rw_ir_module *module);

// A GPU's driver writes the zeros of an array out one by one, so a longer one gets a loop.
enum {
    RW_LONGEST_ZEROED_AT_ONCE = 256
};

// How many words an operation clears, copies or compares, with no turn to count them.
uint32_t rw_ir_words_swept(const rw_ir_node *node);
// For a processor: sets `extra_turns`, and gives a turn to a function that needs one.
void rw_ir_weigh_turns(rw_ir_module *module);
// Has an optimised module give, as its red, the cost of all that the pixel runs.
void rw_ir_count_work(rw_ir_module *module);

// Sets `is_varying`, `is_divergent` and `leaks` throughout.
void rw_ir_find_varying(rw_ir_module *module);
// Sets `may_narrow` where few pixels may be left with much to do, or if `is_eager` wherever it can.
void rw_ir_find_narrowing(rw_ir_module *module, bool is_eager);
// Sets `is_apart` and `crosses` in a module that is large, or if `is_eager` in any. It must be the
// last pass, since a value is then seen past the end of such a block.
bool rw_ir_split(rw_ir_module *module, bool is_eager);
// Makes the exits that leave past the end of a loop or a block go there first.
void rw_ir_confine_exits(rw_ir_module *module, rw_ir_node *construct);

// A table in which pure nodes are equal if they compute the same value.
GHashTable *rw_ir_value_table(void);

void rw_ir_print(rw_ir_module *module, GString *listing);
// The first rule that the module breaks, or NULL.
const char *rw_ir_validate(rw_ir_module *module);

// Past this cost, no pass makes a module larger.
enum {
    RW_IR_GROWTH_LIMIT = 40000
};

static inline bool rw_ir_may_grow(const rw_ir_module *module) {
    return module->nodes_made < module->most_nodes;
}

#endif
