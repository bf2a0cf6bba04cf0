// The first stage: the order of the passes that know no target.
#include "ir/passes/passes.h"

#include <string.h>

// Real shaders settle in a few rounds. The bounds keep contrived ones from taking quadratic time.
enum {
    MOST_CLEANING_ROUNDS = 12,
    MOST_GROWING_ROUNDS = 6,
    HUGE_COST = 200000 // past which one round of each takes long enough
};

// Copies are chosen by cost, which blocks and passed values do not have. So they are also counted.
enum {
    MOST_NODES_ADDED = 1 << 20
};

bool rw_ir_inspect(rw_ir_module *module, const rw_ir_options *options, const char *name,
                   bool changed) {
    const char *wanted = options->print_after;
    if (wanted && (strcmp(wanted, name) == 0 || strcmp(wanted, "all") == 0)) {
        g_string_append_printf(options->listing, "; after %s\n", name);
        rw_ir_print(module, options->listing);
    }
    const char *fault = options->validate ? rw_ir_validate(module) : NULL;
    if (fault) {
        g_error("invalid IR after %s: %s", name, fault);
    }
    return changed;
}

static uint32_t rounds_for(const rw_ir_module *module, uint32_t most) {
    return rw_ir_module_cost(module) > HUGE_COST ? 1 : most;
}

// Repeats until nothing changes, because folding exposes dead code and the reverse.
void rw_ir_clean(rw_ir_module *module, const rw_ir_options *options) {
    bool changed = true;
    for (uint32_t left = rounds_for(module, MOST_CLEANING_ROUNDS); changed && left; left--) {
        changed = RW_RUN_PASS(fold, module);
        changed |= RW_RUN_PASS(simplify_flow, module);
        changed |= RW_RUN_PASS(merge_duplicates, module);
        changed |= RW_RUN_PASS(remove_dead, module);
    }
}

// Inlining makes loop bounds constant, unrolling makes indices constant, and an array with only
// constant indices leaves memory.
static bool grow(rw_ir_module *module, const rw_ir_options *options) {
    bool changed = RW_RUN_PASS(inline, module);
    changed |= RW_RUN_PASS(spread_arguments, module);
    if (changed) {
        rw_ir_clean(module, options);
    }
    bool unrolled = RW_RUN_PASS(count_turns, module);
    unrolled |= RW_RUN_PASS(unroll, module);
    if (unrolled) {
        rw_ir_clean(module, options);
    }
    if (RW_RUN_PASS(promote, module)) {
        rw_ir_clean(module, options);
        changed = true;
    }
    return changed || unrolled;
}

void rw_ir_optimize(rw_ir_module *module, const rw_ir_options *options) {
    rw_ir_inspect(module, options, "front", true);
    RW_RUN_PASS(promote, module);
    rw_ir_clean(module, options);
    // Before any function is copied, so that every copy rounds alike: hashes show the last bit.
    if (options->contracts) {
        RW_RUN_PASS(fuse, module);
    }
    RW_RUN_PASS(count_turns, module);
    module->most_nodes = module->nodes_made + MOST_NODES_ADDED;
    for (uint32_t left = rounds_for(module, MOST_GROWING_ROUNDS); left && grow(module, options);
         left--) {
    }
    rw_ir_inspect(module, options, "optimize", true);
}

void rw_ir_add_gradient(rw_ir_module *module, const rw_ir_options *options) {
    RW_RUN_PASS(differentiate, module);
    rw_ir_clean(module, options);
}

void rw_ir_work_on_boxes(rw_ir_module *module, const rw_ir_options *options) {
    module->domain = RW_IR_ARRAYS;
    RW_RUN_PASS(take_intervals, module);
    RW_RUN_PASS(remove_dead, module);
    RW_RUN_PASS(promote, module);
    rw_ir_clean(module, options);
}
