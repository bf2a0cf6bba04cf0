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

// A GPU's driver has its own ways with loops and branches.
void rw_ir_lower(rw_ir_module *module, const rw_ir_target *target, const rw_ir_options *options) {
    if (target->is_gpu && RW_RUN_PASS(limit_turns, module, target)) {
        RW_RUN_PASS(promote, module);
    }
    RW_RUN_PASS(hoist_uniform, module, target);
    if (!target->is_gpu && is_wanted(options->pruning, options)) {
        RW_RUN_PASS(remove_dead, module);
        RW_RUN_PASS(prune, module, target, options);
    }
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
