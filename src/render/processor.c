#include "render/processor.h"

#include "base/limits.h"
#include "interp/interp.h"
#include "media/texture.h"
#include "render/tiles.h"

#include <string.h>

// Generating one vector instruction takes about as long as running this many.
#define COMPILING_COST 6e4
// However long the job, no doubling may add more than a few seconds.
#define MOST_COMPILING (1e5 * COMPILING_COST)

typedef struct {
    rw_engine engine;
    rw_arena *arena;
    rw_debug debug;
    uint32_t threads;
    struct {
        rw_pixel *pixels;
        size_t count;
    } lent[RW_MOST_STARTED];
} processor;

static const rw_device interpreter = {
    .kind = RW_DEVICE_INTERP, .is_software = true, .description = "the reference interpreter"};

static rw_device describe_cpu(const char *details) {
    rw_device device = {.kind = RW_DEVICE_CPU};
    rw_cpu_name(device.description, sizeof device.description);
    g_strlcat(device.description, details, sizeof device.description);
    return device;
}

void rw_list_processors(GArray *devices) {
    if (rw_best_processor() == RW_DEVICE_CPU) {
        g_autoptr(GString) details = g_string_new(NULL);
        g_string_printf(details, ", %u threads,", g_get_num_processors());
        for (size_t i = 0; rw_instruction_set_at(i); i++) {
            g_string_append_printf(details, " %s", rw_instruction_set_at(i)->name);
        }
        rw_device device = describe_cpu(details->str);
        g_array_append_val(devices, device);
    }
    g_array_append_val(devices, interpreter);
}

rw_device_kind rw_best_processor(void) {
    return rw_instruction_set_at(0) ? RW_DEVICE_CPU : RW_DEVICE_INTERP;
}

// A wider packet hides the latency of a march, but its code takes that much longer to generate.
// So the width doubles only while the drawing that this saves outweighs the compiling it adds.
static uint32_t choose_width(const processor *cpu, const rw_pipeline_desc *desc) {
    rw_ir_module *module = desc->module;
    const rw_instruction_set *instructions = cpu->debug.instructions;
    if (cpu->debug.width) {
        return MAX(cpu->debug.width, instructions->lanes);
    }
    double compiling = (double)rw_ir_module_cost(module) * COMPILING_COST;
    double saving = rw_ir_work(module) * desc->pixels / cpu->threads / instructions->lanes / 3;
    uint32_t width = instructions->lanes;
    while (width < instructions->best_width && saving > compiling && compiling < MOST_COMPILING) {
        width *= 2;
        compiling *= 2;
        saving /= 4;
    }
    return width;
}

static void destroy_kernel(gpointer item) {
    rw_kernel *kernel = item;
    kernel->destroy(kernel);
}

static rw_pipeline *compile(rw_engine *engine, const rw_pipeline_desc *desc, rw_log *log) {
    processor *cpu = (processor *)engine;
    rw_tiled_pipeline *pipeline = RW_NEW(cpu->arena, rw_tiled_pipeline);
    *pipeline = (rw_tiled_pipeline){.base = {interpreter},
                                    .precision = desc->precision,
                                    .has_derivatives = rw_ir_has_derivatives(desc->module),
                                    .keeps_denormals = cpu->debug.keeps_denormals,
                                    .threads = cpu->threads,
                                    .loop_limit = engine->loop_limit};
    rw_cpu_desc machine = {.instructions = cpu->debug.instructions,
                           .listing = cpu->debug.print_assembly ? engine->options.listing : NULL};
    if (engine->kind == RW_DEVICE_CPU && machine.instructions) {
        machine.width = choose_width(cpu, desc);
if (machine.instructions->permute && machine.width > machine.instructions->lanes && !g_getenv("NN")) { rw_ir_find_narrowing(desc->module, g_getenv("EAGER")); }
        g_autofree char *details =
            g_strdup_printf(", %s, %u lanes", machine.instructions->name, machine.width);
        pipeline->base.device = describe_cpu(details);
    }
    rw_kernel *kernel = engine->kind == RW_DEVICE_CPU ? rw_cpu_create(desc->module, &machine, log)
                                                      : rw_interp_create(desc->module);
    pipeline->kernel = kernel ? rw_arena_adopt(cpu->arena, kernel, destroy_kernel) : NULL;
    return kernel ? &pipeline->base : NULL;
}

static bool allocate(rw_engine *engine, rw_texture *texture, const char *name, rw_log *log) {
    const rw_texture *made =
        rw_texture_create(((processor *)engine)->arena, texture->shape, name, log);
    texture->bytes = made ? made->bytes : NULL;
    return made != NULL;
}

static bool clear(G_GNUC_UNUSED rw_engine *engine, rw_texture *texture, G_GNUC_UNUSED rw_log *log) {
    memset(texture->bytes, 0, rw_texture_words(&texture->shape) * sizeof(rw_word));
    return true;
}

static bool complete(G_GNUC_UNUSED rw_engine *engine, rw_texture *texture,
                     G_GNUC_UNUSED rw_log *log) {
    rw_texture_complete(texture);
    return true;
}

static bool draw(G_GNUC_UNUSED rw_engine *engine, const rw_drawing *drawing, rw_outcome *outcome,
                 G_GNUC_UNUSED rw_log *log) {
    *outcome = rw_draw_tiles(drawing);
    return true;
}

static bool show(G_GNUC_UNUSED rw_engine *engine, const rw_texture *texture, rw_rows rows,
                 G_GNUC_UNUSED rw_log *log) {
    size_t width = texture->shape.width;
    for (size_t row = 0; row < rows.count; row++) {
        rw_quantize_texels(texture->floats + (texture->shape.height - 1 - rows.first - row) * width,
                           width, rows.pixels + row * width);
    }
    return true;
}

static rw_pixel *lend(rw_engine *engine, uint32_t place, size_t count, rw_log *log) {
    processor *cpu = (processor *)engine;
    if (cpu->lent[place].count < count) {
        g_free(cpu->lent[place].pixels);
        cpu->lent[place].pixels = g_try_new(rw_pixel, count);
        cpu->lent[place].count = cpu->lent[place].pixels ? count : 0;
    }
    if (!cpu->lent[place].pixels) {
        rw_log_add(log, RW_SEVERITY_ERROR, NULL,
                   "the rows need %zu MiB, and there is not that much memory",
                   count * sizeof(rw_pixel) / RW_MEBIBYTE);
    }
    return cpu->lent[place].pixels;
}

static void destroy(rw_engine *engine) {
    processor *cpu = (processor *)engine;
    for (size_t i = 0; i < RW_MOST_STARTED; i++) {
        g_free(cpu->lent[i].pixels);
    }
    rw_arena_destroy(cpu->arena);
}

// The interpreter is given the IR that the JIT would be, so that the two agree to the bit.
rw_engine *rw_processor_open(rw_device_kind kind, const rw_renderer_desc *settings,
                             const rw_debug *debug) {
    rw_arena *arena = rw_arena_create();
    processor *cpu = RW_NEW(arena, processor);
    *cpu = (processor){.engine = {.kind = kind,
                                  .options = debug->options,
                                  .takes_raw_ir = debug->is_raw && kind == RW_DEVICE_INTERP,
                                  .loop_limit = settings->loop_limit ? settings->loop_limit
                                                                     : RW_DEFAULT_LOOP_LIMIT,
                                  .compile = compile,
                                  .allocate = allocate,
                                  .clear = clear,
                                  .complete = complete,
                                  .draw = draw,
                                  .show = show,
                                  .lend = lend,
                                  .destroy = destroy},
                       .arena = arena,
                       .debug = *debug,
                       .threads = settings->threads};
    return &cpu->engine;
}
