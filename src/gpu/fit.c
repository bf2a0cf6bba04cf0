// Refuses what would take a driver minutes to compile, or is more than SPIR-V can say.
#include "gpu/device.h"

enum {
    // A driver copies every function into each of its calls.
    MOST_INLINED_COST = 1000000,
    // It also sets this much aside for each of many thousand pixels.
    MOST_PIXEL_KIB = 64,
    // SPIR-V's limits are a little higher.
    MOST_NESTING = 1000,
    MOST_VARIABLES = 60000,
    MOST_EXITS = 30000
};

typedef struct {
    double *inlined;  // by function
    bool *is_counted; // by variable
    size_t pixel_words, variables, nesting, exits;
} extent;

static double measure(extent *found, const rw_ir_node *construct, size_t depth) {
    double cost = 0;
    found->nesting = MAX(found->nesting, depth);
    found->exits = MAX(found->exits, construct->construct->exits.count);
    for (uint32_t i = 0; i < construct->construct->region_count; i++) {
        RW_IR_EACH (node, &construct->construct->regions[i]) {
            cost += rw_ir_ops[node->op].cost;
            if (node->op == RW_OP_CALL) {
                cost += found->inlined[node->construct->callee->id];
            } else if (rw_ir_has_regions(node)) {
                cost += measure(found, node, depth + 1);
            } else if (node->op == RW_OP_DECLARE && !found->is_counted[node->variable->id]) {
                found->is_counted[node->variable->id] = true;
                found->pixel_words += node->variable->size;
                found->variables++;
            }
        }
    }
    return cost;
}

bool rw_gpu_fits(const rw_pipeline_desc *desc, rw_log *log) {
    rw_ir_module *module = desc->module;
    rw_ir_number(module);
    extent found = {.inlined = RW_NEW_ARRAY(module->arena, double, module->functions.count),
                    .is_counted = RW_NEW_ARRAY(module->arena, bool, module->variables.count)};
    RW_EACH (function, module->functions) {
        rw_ir_gather_exits(module, function);
        found.inlined[function->id] = measure(&found, function->body, 1);
        found.variables +=
            function->body->construct->parameters.count + function->body->construct->results.count;
    }
    const struct {
        double size;
        uint32_t limit;
        const char *unit;
    } limits[] = {
        {found.inlined[module->entry->id], MOST_INLINED_COST,
         "instructions with every call written out"},
        {(double)found.pixel_words * sizeof(rw_word) / 1024, MOST_PIXEL_KIB,
         "KiB of arrays for one pixel"},
        {(double)found.nesting, MOST_NESTING, "nested branches and loops"},
        {(double)found.variables, MOST_VARIABLES, "parameters and results"},
        {(double)found.exits, MOST_EXITS, "exits from one block"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(limits); i++) {
        if (limits[i].size > limits[i].limit) {
            rw_log_add(log, RW_SEVERITY_ERROR, desc->name,
                       "this passes the limit on a GPU of %u %s", limits[i].limit, limits[i].unit);
            return false;
        }
    }
    return true;
}
