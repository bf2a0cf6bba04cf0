// The second stage: the order of the passes that fit a module to a target.
#include "ir/passes/passes.h"

void rw_ir_choose_instructions(rw_ir_module *module, const rw_ir_target *target,
                               const rw_ir_options *options) {
    RW_RUN_PASS(expand_angles, module);
    if (target->has_avx512) {
        RW_RUN_PASS(use_avx512, module);
    }
    if (!target->has_math) {
        RW_RUN_PASS(expand_math, module);
    }
    if (!target->has_fma) {
        RW_RUN_PASS(unfuse, module);
    }
}

static bool is_wanted(rw_ir_saving saving, const rw_ir_options *options) {
    return saving == RW_SAVING_EAGER || (saving == RW_SAVING_WHERE_IT_PAYS && options->payback > 0);
}

// Nothing here changes a bit of any value, so whether it is done may depend on the job.
static void save_work(rw_ir_module *module, const rw_ir_target *target,
                      const rw_ir_options *options) {
    bool skips = is_wanted(options->skipping, options);
    bool prunes = !target->is_gpu && is_wanted(options->pruning, options);
    if (skips || prunes) {
        rw_ir_clean(module, options);
    }
    if (skips && !target->is_gpu && RW_RUN_PASS(unroll_uniform, module)) {
        rw_ir_clean(module, options);
        RW_RUN_PASS(hoist_uniform, module, target);
        rw_ir_clean(module, options);
    }
    if (prunes) {
        RW_RUN_PASS(prune, module, target, options);
    }
    if (skips && !target->is_gpu && RW_RUN_PASS(share_roots, module)) {
        RW_RUN_PASS(remove_dead, module);
    }
    if (skips) {
        RW_RUN_PASS(skip, module, target, options);
    }
}

// A GPU's driver has its own ways with loops and branches.
void rw_ir_lower(rw_ir_module *module, const rw_ir_target *target, const rw_ir_options *options) {
    if (target->is_gpu && RW_RUN_PASS(limit_turns, module, target)) {
        RW_RUN_PASS(promote, module);
    }
    if (!target->is_gpu && !target->has_avx512) {
        RW_RUN_PASS(order_extremes, module);
    }
    RW_RUN_PASS(hoist_uniform, module, target);
    save_work(module, target, options);
    rw_ir_choose_instructions(module, target, options);
    RW_RUN_PASS(hoist_invariant, module);
    if (!target->is_gpu) {
        RW_RUN_PASS(rotate, module);
    }
    rw_ir_clean(module, options);
    if (target->is_gpu) {
        RW_RUN_PASS(shorten_exits, module);
    } else {
        RW_RUN_PASS(sink, module);
        RW_RUN_PASS(weigh_turns, module);
    }
    if (options->listing && options->print_after && g_str_equal(options->print_after, "lower")) {
        g_string_append_printf(options->listing, "; for %s\n", target->name);
    }
    rw_ir_inspect(module, options, "lower", true);
}

void rw_ir_lower_for_packets(rw_ir_module *module, rw_ir_effort effort, rw_ir_outlines *outlines,
                             const rw_ir_options *options) {
    if (effort.specialises && RW_RUN_PASS(specialise, module)) {
        RW_RUN_PASS(remove_dead, module);
    }
    if (!RW_RUN_PASS(split, module, outlines) && effort.narrows) {
        RW_RUN_PASS(find_narrowing, module, outlines);
    }
}
