#include "render/device.h"

#include "interp/interp.h"
#include "ir/passes.h"

// Generating one vector instruction takes about as long as running this many.
#define COMPILING_COST 6e4
// However long the job, no doubling may add more than a few seconds.
#define MOST_COMPILING (1e5 * COMPILING_COST)

static const char *const kind_names[] = {[RW_DEVICE_AUTO] = "auto",
                                         [RW_DEVICE_CPU] = "cpu",
                                         [RW_DEVICE_GPU] = "gpu",
                                         [RW_DEVICE_INTERP] = "interp"};

const char *rw_device_kind_name(rw_device_kind kind) {
    return (size_t)kind < G_N_ELEMENTS(kind_names) ? kind_names[kind] : NULL;
}

static const rw_device interpreter = {RW_DEVICE_INTERP, "the reference interpreter"};

static rw_device describe_cpu(const char *details) {
    rw_device device = {.kind = RW_DEVICE_CPU};
    rw_cpu_name(device.description, sizeof device.description);
    g_strlcat(device.description, details, sizeof device.description);
    return device;
}

bool rw_device_at(size_t index, rw_device *device) {
    size_t cpu_count = rw_instruction_set_at(0) != NULL;
    if (index < cpu_count) {
        g_autoptr(GString) details = g_string_new(NULL);
        g_string_printf(details, ", %u threads,", g_get_num_processors());
        for (size_t i = 0; rw_instruction_set_at(i); i++) {
            g_string_append_printf(details, " %s", rw_instruction_set_at(i)->name);
        }
        *device = describe_cpu(details->str);
    } else if (index == cpu_count) {
        *device = interpreter;
    }
    return index <= cpu_count;
}

// A wider packet hides the latency of a march, but its code takes that much longer to generate.
// So the width doubles only while the drawing that this saves outweighs the compiling it adds.
static uint32_t choose_width(rw_ir_module *module, const rw_build *build) {
    const rw_instruction_set *instructions = build->debug.instructions;
    if (build->debug.width) {
        return MAX(build->debug.width, instructions->lanes);
    }
    double compiling = (double)rw_ir_module_cost(module) * COMPILING_COST;
    double saving = rw_ir_work(module) * build->pixels_per_thread / instructions->lanes / 3;
    uint32_t width = instructions->lanes;
    while (width < instructions->best_width && saving > compiling && compiling < MOST_COMPILING) {
        width *= 2;
        compiling *= 2;
        saving /= 4;
    }
    return width;
}

rw_kernel *rw_build_kernel(rw_ir_module *module, const rw_build *build, rw_device *device,
                           rw_log *log) {
    const rw_debug *debug = &build->debug;
    if (build->kind == RW_DEVICE_GPU) {
        rw_log_add(log, RW_SEVERITY_ERROR, NULL,
                   "there is no GPU device; 'raywalk devices' lists those that there are");
        return NULL;
    }
    bool interprets =
        build->kind == RW_DEVICE_INTERP || (build->kind == RW_DEVICE_AUTO && !debug->instructions);
    // The interpreter is given what the JIT would be, so that the two agree to the bit.
    rw_ir_options options = {.fuse = debug->instructions && debug->instructions->fuses,
                             .expand_math = true,
                             .validate = debug->validate,
                             .print_after = debug->print_after,
                             .listing = build->listing};
    if (!interprets || !debug->is_raw) {
        rw_ir_optimize(module, &options);
    }
    if (interprets) {
        *device = interpreter;
        return rw_interp_create(module);
    }
    rw_cpu_desc desc = {.instructions = debug->instructions,
                        .listing = debug->print_assembly ? build->listing : NULL};
    if (desc.instructions) {
        desc.width = choose_width(module, build);
        g_autofree char *details =
            g_strdup_printf(", %s, %u lanes", desc.instructions->name, desc.width);
        *device = describe_cpu(details);
    }
    return rw_cpu_create(module, &desc, log);
}
