// The passes. Each leaves the IR valid, and returns whether it changed anything. ir/optimize.c and
// ir/lower.c give their order, and tests/cases/passes shows what each does.
#ifndef RW_IR_PASSES_PASSES_H
#define RW_IR_PASSES_PASSES_H

#include "ir/stages.h"

// clang-format off
#define RW_IR_PASSES(X) \
    X(promote) X(fold) X(simplify_flow) X(merge_duplicates) X(remove_dead) X(fuse) \
    X(spread_arguments) X(inline) X(count_turns) X(unroll) X(differentiate) X(take_intervals) \
    X(expand_angles) X(use_avx512) X(expand_math) X(unfuse) X(hoist_invariant) X(rotate) X(sink) \
    X(order_extremes) X(unroll_uniform) X(share_roots) X(weigh_turns) X(specialise) X(shorten_exits) X(count_work)
#define RW_IR_TARGET_PASSES(X) X(limit_turns) X(hoist_uniform)
#define RW_IR_SAVING_PASSES(X) X(prune) X(skip)
#define RW_IR_OUTLINING_PASSES(X) X(split) X(find_narrowing)
// clang-format on

#define RW_IR_DECLARE_PASS(name) bool rw_ir_##name(rw_ir_module *module);
#define RW_IR_DECLARE_TARGET_PASS(name)                                                            \
    bool rw_ir_##name(rw_ir_module *module, const rw_ir_target *target);
#define RW_IR_DECLARE_SAVING_PASS(name)                                                            \
    bool rw_ir_##name(rw_ir_module *module, const rw_ir_target *target,                            \
                      const rw_ir_options *options);
#define RW_IR_DECLARE_OUTLINING_PASS(name)                                                         \
    bool rw_ir_##name(rw_ir_module *module, rw_ir_outlines *outlines);
RW_IR_PASSES(RW_IR_DECLARE_PASS)
RW_IR_TARGET_PASSES(RW_IR_DECLARE_TARGET_PASS)
RW_IR_SAVING_PASSES(RW_IR_DECLARE_SAVING_PASS)
RW_IR_OUTLINING_PASSES(RW_IR_DECLARE_OUTLINING_PASS)

// For the two stages, which have a `module` and `options`. It does nothing once they are cancelled.
#define RW_RUN_PASS(name, ...)                                                                     \
    rw_ir_inspect(module, options, #name,                                                          \
                  !rw_is_cancelled(options->budget) && rw_ir_##name(__VA_ARGS__))
// Prints and validates a module after a pass, as the options ask. Gives `changed` back.
bool rw_ir_inspect(rw_ir_module *module, const rw_ir_options *options, const char *name,
                   bool changed);
// Folds, and removes what is dead, until nothing changes.
void rw_ir_clean(rw_ir_module *module, const rw_ir_options *options);

// Writes out the operations that the target lacks.
void rw_ir_choose_instructions(rw_ir_module *module, const rw_ir_target *target,
                               const rw_ir_options *options);

// What the passes share.

// A GPU's driver writes the zeros of an array out one by one, so a longer one gets a loop.
enum {
    RW_LONGEST_ZEROED_AT_ONCE = 256
};

// How many words an operation clears, copies or compares, with no turn to count them.
uint32_t rw_ir_words_swept(const rw_ir_node *node);
// Makes the exits that leave past the end of a loop or a block go there first.
void rw_ir_confine_exits(rw_ir_module *module, rw_ir_node *construct);

// These two leave the uses of the results to be refreshed. The loop must be counted, and repeat.
void rw_ir_inline_call(rw_ir_module *module, rw_ir_node *call);
void rw_ir_unroll_loop(rw_ir_module *module, rw_ir_node *loop);
// Holds every constant that is passed or chosen within a node. After that, inlining, unrolling and
// cleaning there change no bit of any value.
void rw_ir_hold_constants(rw_ir_module *module, rw_ir_node *root);

// Whether a function has a long loop that joins one term after another, which pruning could skip.
bool rw_ir_has_long_chain(const rw_ir_function *function);

// By id: whether a node must run just where it stands, because it has an effect, may not end,
// leaves past its own end, or needs a neighbour. Any other may be moved or left out. The caller
// frees it.
bool *rw_ir_find_anchors(rw_ir_module *module);

// A table in which pure nodes are equal if they compute the same value.
GHashTable *rw_ir_value_table(void);

// Past this cost, no pass makes a module larger.
enum {
    RW_IR_GROWTH_LIMIT = 40000
};

static inline bool rw_ir_may_grow(const rw_ir_module *module) {
    return module->nodes_made < module->most_nodes;
}

#endif
