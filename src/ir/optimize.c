// The order of the passes.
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

typedef bool rw_ir_pass(rw_ir_module *module);

void rw_ir_inspect(rw_ir_module *module, const rw_ir_options *options, const char *name) {
    const char *wanted = options->print_after;
    if (wanted && (strcmp(wanted, name) == 0 || strcmp(wanted, "all") == 0)) {
        g_string_append_printf(options->listing, "; after %s\n", name);
        rw_ir_print(module, options->listing);
    }
    const char *fault = options->validate ? rw_ir_validate(module) : NULL;
    if (fault) {
        g_error("invalid IR after %s: %s", name, fault);
    }
}

static bool run_pass(rw_ir_module *module, const rw_ir_options *options, rw_ir_pass *pass,
                     const char *name) {
    if (rw_is_cancelled(options->budget)) {
        return false;
    }
    bool changed = pass(module);
    rw_ir_inspect(module, options, name);
    return changed;
}

#define RUN_PASS(name) run_pass(module, options, rw_ir_##name, #name)

static uint32_t rounds_for(const rw_ir_module *module, uint32_t most) {
    return rw_ir_module_cost(module) > HUGE_COST ? 1 : most;
}

// Repeats until nothing changes, because folding exposes dead code and the reverse.
static void clean(rw_ir_module *module, const rw_ir_options *options) {
    bool changed = true;
    for (uint32_t left = rounds_for(module, MOST_CLEANING_ROUNDS); changed && left; left--) {
        changed = RUN_PASS(fold);
        changed |= RUN_PASS(simplify_flow);
        changed |= RUN_PASS(merge_duplicates);
        changed |= RUN_PASS(remove_dead);
    }
}

// Inlining makes loop bounds constant, unrolling makes indices constant, and an array with only
// constant indices leaves memory.
static bool grow(rw_ir_module *module, const rw_ir_options *options) {
    bool changed = RUN_PASS(inline);
    changed |= RUN_PASS(spread_arguments);
    if (changed) {
        clean(module, options);
    }
    bool unrolled = RUN_PASS(count_turns);
    unrolled |= RUN_PASS(unroll);
    if (unrolled) {
        clean(module, options);
    }
    if (RUN_PASS(promote)) {
        clean(module, options);
        changed = true;
    }
    return changed || unrolled;
}

void rw_ir_optimize(rw_ir_module *module, const rw_ir_options *options) {
    rw_ir_inspect(module, options, "lower");
    RUN_PASS(promote);
    clean(module, options);
    // Before any function is copied, so that every copy rounds alike: hashes show the last bit.
    if (options->fuse) {
        RUN_PASS(fuse);
    }
    module->most_nodes = module->nodes_made + MOST_NODES_ADDED;
    for (uint32_t left = rounds_for(module, MOST_GROWING_ROUNDS); left && grow(module, options);
         left--) {
    }
    if (rw_is_cancelled(options->budget)) {
        return;
    }
    if (options->turn_limit && rw_ir_limit_turns(module, options)) {
        rw_ir_inspect(module, options, "limit_turns");
        RUN_PASS(promote);
    }
    rw_ir_hoist_uniform(module, options);
    rw_ir_inspect(module, options, "hoist_uniform");
    RUN_PASS(expand_angles);
    if (options->has_avx512) {
        RUN_PASS(use_avx512);
    }
    if (!options->has_math) {
        RUN_PASS(expand_math);
    }
    if (!options->fuse) {
        RUN_PASS(unfuse);
    }
    RUN_PASS(hoist_invariant);
    // A GPU's driver has its own ways with loops.
    if (!options->turn_limit) {
        RUN_PASS(rotate);
    }
    clean(module, options);
    if (options->turn_limit) {
        RUN_PASS(shorten_exits);
    } else {
        RUN_PASS(sink);
    }
    rw_ir_inspect(module, options, "optimize");
}

void rw_ir_optimize_further(rw_ir_module *module, const rw_ir_options *options) {
    if (RUN_PASS(specialise)) {
        RUN_PASS(remove_dead);
    }
}
