// Refuses what would take a driver many minutes to compile, or is more than SPIR-V can say.
#include "gpu/device.h"

enum {
    // It also keeps a module within SPIR-V's limits on variables and on the paths into a block.
    MOST_BULK = 80000,
    // A driver copies every function into each of its calls, and takes quadratic time over these.
    MOST_INLINED_BULK = 500000,
    MOST_INLINED_LOOPS = 1000,
    MOST_INLINED_INDICES = 3000,
    // It sets this much aside for each of many thousand pixels.
    MOST_PIXEL_KIB = 64,
    // SPIR-V's limit is a little higher.
    MOST_NESTING = 1000
};

typedef struct {
    double bulk, loops, indices;
} inlined_size;

typedef struct {
    inlined_size *inlined; // by function
    bool *is_counted;      // by variable
    size_t pixel_words, nesting;
} extent;

static void measure(extent *found, inlined_size *size, const rw_ir_node *construct, size_t depth) {
    found->nesting = MAX(found->nesting, depth);
    for (uint32_t i = 0; i < construct->construct->region_count; i++) {
        RW_IR_EACH (node, &construct->construct->regions[i]) {
            size->bulk += (double)rw_ir_own_bulk(node);
            size->loops += node->op == RW_OP_LOOP;
            size->indices += (node->op == RW_OP_LOAD || node->op == RW_OP_STORE) &&
                             !rw_ir_is_constant(rw_ir_operand(node, 0));
            if (node->op == RW_OP_CALL) {
                inlined_size called = found->inlined[node->construct->callee->id];
                *size = (inlined_size){size->bulk + called.bulk, size->loops + called.loops,
                                       size->indices + called.indices};
            } else if (rw_ir_has_regions(node)) {
                measure(found, size, node, depth + 1);
            } else if (node->op == RW_OP_DECLARE && !found->is_counted[node->variable->id]) {
                found->is_counted[node->variable->id] = true;
                found->pixel_words += node->variable->size;
            }
        }
    }
}

bool rw_gpu_fits(const rw_pipeline_desc *desc, rw_log *log) {
    rw_ir_module *module = desc->module;
    rw_ir_number(module);
    extent found = {.inlined = RW_NEW_ARRAY(module->arena, inlined_size, module->functions.count),
                    .is_counted = RW_NEW_ARRAY(module->arena, bool, module->variables.count)};
    RW_EACH (function, module->functions) {
        measure(&found, &found.inlined[function->id], function->body, 1);
    }
    inlined_size whole = found.inlined[module->entry->id];
    const struct {
        double size;
        uint32_t limit;
        const char *unit;
    } limits[] = {
        {(double)rw_ir_module_bulk(module), MOST_BULK, "instructions"},
        {whole.bulk, MOST_INLINED_BULK, "instructions with every call written out"},
        {whole.loops, MOST_INLINED_LOOPS, "loops with every call written out"},
        {whole.indices, MOST_INLINED_INDICES, "variable indices with every call written out"},
        {(double)found.pixel_words * sizeof(rw_word) / 1024, MOST_PIXEL_KIB,
         "KiB of arrays for one pixel"},
        {(double)found.nesting, MOST_NESTING, "nested branches and loops"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(limits); i++) {
        if (limits[i].size > limits[i].limit) {
            rw_log_error(log, RW_CODE_LIMIT, desc->name, "this passes the limit on a GPU of %u %s",
                         limits[i].limit, limits[i].unit);
            return false;
        }
    }
    return true;
}
