#include "cpu/cpu.h"

#include "base/limits.h"
#include "cpu/batches.h"
#include "cpu/colour.h"
#include "cpu/spots.h"
#include "cpu/tiles.h"
#include "interp/interp.h"

#include <math.h>
#include <pthread.h>
#include <string.h>

// Generating one vector instruction takes about as long as running this many.
#define COMPILING_COST 6e4
// Starting LLVM takes as long as generating this many, and the interpreter takes as long for one
// operation as this many take to run.
#define STARTING_COST 500
#define INTERPRETING_COST 60
// Fewer invocations do not repay looking for work to save.
#define FEWEST_TO_SAVE_ON 1000
// However long the job, compiling for it may not take more than a few seconds.
#define MOST_COMPILING (1e5 * COMPILING_COST)

typedef struct {
    rw_word *words;
    size_t count;
} store;

typedef struct {
    rw_engine engine;
    rw_arena *arena;
    pthread_mutex_t arena_lock; // while passes are compiled
    rw_cpu_desc desc;
    rw_thread_pool *pool;
    store lent[RW_MOST_LENT], means;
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
        uint32_t threads = rw_count_processors();
        g_string_printf(details, ", %u thread%s,", threads, threads == 1 ? "" : "s");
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

#define MUCH_SKIPPED 0.1 // of the work

// Hurried code suits a small picture. A wider packet hides the latency of a march, and narrowing it
// again saves the lanes that are idle. The times are relative, and rough means over many shaders.
typedef struct {
    uint32_t parts;
    bool narrows, hurries;
    double drawing, compiling;
} plan;

static const plan plans[] = {
    {.parts = 1, .hurries = true, .drawing = 1.6, .compiling = 0.44},
    {.parts = 1, .drawing = 1, .compiling = 1},
    {.parts = 2, .drawing = 0.8, .compiling = 1.6},
    {.parts = 2, .narrows = true, .drawing = 0.72, .compiling = 2.4},
    {.parts = 4, .narrows = true, .drawing = 0.66, .compiling = 5},
};

// The estimate takes every branch and lets no loop end early, so it overstates more, the deeper the
// code. Over a thousand public shaders, the true work grows as its square root past this.
#define SURE_WORK 2500

static double likely_work(rw_ir_module *module) {
    double work = rw_ir_work(module);
    return sqrt(work * MIN(work, SURE_WORK));
}

// The next plan is taken while the drawing that it saves outweighs the compiling that it adds.
static plan choose_plan(const processor *cpu, const rw_pipeline_desc *desc) {
    uint32_t lanes = cpu->desc.instructions->lanes;
    if (cpu->desc.debug.width) {
        return (plan){.parts = CLAMP(cpu->desc.debug.width / lanes, 1, RW_MAX_PARTS),
                      .narrows = true};
    }
    double compiling = (double)rw_ir_module_cost(desc->module) * COMPILING_COST;
    double drawing = likely_work(desc->module) * desc->invocations / cpu->desc.threads / lanes;
    // Few rows are interpreted, and so never hurried.
    const plan *best = plans + (desc->module->domain == RW_IR_ARRAYS);
    // A guard skips only what no lane needs, so then the widest packets are slower.
    size_t count = G_N_ELEMENTS(plans) - (desc->module->skipped_share > MUCH_SKIPPED);
    while (best + 1 < plans + count && best[1].compiling * compiling < MOST_COMPILING &&
           (best->drawing - best[1].drawing) * drawing >
               (best[1].compiling - best->compiling) * compiling) {
        best++;
    }
    return *best;
}

static bool fits(const rw_pipeline_desc *desc, rw_log *log) {
    if (rw_ir_module_bulk(desc->module) <= RW_MAX_BULK) {
        return true;
    }
    rw_log_error(log, RW_CODE_LIMIT, desc->name,
                 "the shader passes the limit of %d machine instructions; with `device` interp it "
                 "runs, slowly",
                 RW_MAX_BULK);
    return false;
}

static rw_kernel *generate(const processor *cpu, const rw_pipeline_desc *desc, rw_device *device,
                           rw_log *log) {
    if (!fits(desc, log)) {
        return NULL;
    }
    const rw_cpu_debug *debug = &cpu->desc.debug;
    rw_jit_desc machine = {.instructions = cpu->desc.instructions,
                           .outlines = {.splits_eagerly = debug->splits_eagerly,
                                        .narrows_eagerly = debug->narrows_eagerly},
                           .cache_folder = cpu->desc.cache_folder,
                           .budget = cpu->engine.budget,
                           .listing = debug->print_assembly ? cpu->engine.options.listing : NULL};
    if (machine.instructions) {
        plan chosen = choose_plan(cpu, desc);
        machine.width = chosen.parts * machine.instructions->lanes;
        machine.hurries = chosen.hurries || debug->hurries;
        rw_ir_effort effort = {.specialises = chosen.parts == RW_MAX_PARTS,
                               .narrows = chosen.narrows && chosen.parts > 1 &&
                                          machine.instructions->permute};
        rw_ir_lower_for_packets(desc->module, effort, &machine.outlines, &cpu->engine.options);
        g_autofree char *details =
            g_strdup_printf(", %s, %u lanes", machine.instructions->name, machine.width);
        *device = describe_cpu(details);
    }
    return rw_budget_check(cpu->engine.budget, log) ? rw_jit_compile(desc->module, &machine, log)
                                                    : NULL;
}

// With an endless loop, the interpreter would be slow to reach the limit.
static bool may_be_endless(const rw_ir_module *module) {
    RW_EACH (function, module->functions) {
        RW_IR_EACH_WITHIN (node, function->body) {
            if (node->op == RW_OP_LOOP && !node->construct->most_turns) {
                return true;
            }
        }
    }
    return false;
}

// The results are the same to the bit.
static bool is_quicker_interpreted(const rw_pipeline_desc *desc) {
    return desc->module->domain == RW_IR_ARRAYS && !may_be_endless(desc->module) &&
           rw_ir_work(desc->module) * desc->invocations * INTERPRETING_COST <
               (rw_ir_module_cost(desc->module) + STARTING_COST) * COMPILING_COST;
}

static rw_kernel *adopt(processor *cpu, rw_kernel *kernel) {
    if (kernel) {
        pthread_mutex_lock(&cpu->arena_lock);
        rw_adopt_kernel(cpu->arena, kernel);
        pthread_mutex_unlock(&cpu->arena_lock);
    }
    return kernel;
}

// Terms are bounded too seldom for wide packets to be worth compiling.
static bool add_cells(processor *cpu, const rw_pipeline_desc *desc, bool is_generated,
                      rw_cells_list *fields, rw_log *log) {
    RW_EACH (field, desc->module->fields) {
        const rw_pipeline_desc terms = {.module = field->terms, .name = desc->name};
        const rw_kernel *kernel =
            adopt(cpu, is_generated ? generate(cpu, &terms, &(rw_device){0}, log)
                                    : rw_interp_create(field->terms));
        if (!kernel) {
            return false;
        }
        pthread_mutex_lock(&cpu->arena_lock);
        rw_thread_pool_reserve_stack(cpu->pool, kernel->stack_size);
        RW_PUSH(cpu->arena, *fields, rw_cells_create(cpu->arena, field, kernel));
        pthread_mutex_unlock(&cpu->arena_lock);
    }
    return true;
}

static double payback(const rw_engine *engine, double invocations) {
    const processor *cpu = (const processor *)engine;
    uint32_t lanes = cpu->desc.instructions ? cpu->desc.instructions->lanes : 1;
    double pace = engine->kind == RW_DEVICE_CPU ? 1.0 / lanes : INTERPRETING_COST;
    return invocations < FEWEST_TO_SAVE_ON
               ? 0
               : invocations * pace / cpu->desc.threads / COMPILING_COST;
}

static rw_pipeline *compile(rw_engine *engine, const rw_pipeline_desc *desc, rw_log *log) {
    processor *cpu = (processor *)engine;
    rw_device device = engine->kind == RW_DEVICE_CPU ? describe_cpu(", interpreted") : interpreter;
    bool is_generated = engine->kind == RW_DEVICE_CPU && !is_quicker_interpreted(desc);
    const rw_kernel *kernel = adopt(cpu, is_generated ? generate(cpu, desc, &device, log)
                                                      : rw_interp_create(desc->module));
    rw_cells_list fields = {0};
    if (!kernel || !add_cells(cpu, desc, is_generated, &fields, log) ||
        !rw_budget_take(engine->budget,
                        (uint64_t)kernel->scratch_size * sizeof(rw_word) * cpu->desc.threads,
                        "the shader's arrays on all threads", log)) {
        return NULL;
    }
    pthread_mutex_lock(&cpu->arena_lock);
    rw_cpu_pipeline *pipeline = RW_NEW(cpu->arena, rw_cpu_pipeline);
    *pipeline = (rw_cpu_pipeline){.base = {device, kernel->stack_size},
                                  .kernel = kernel,
                                  .fields = fields,
                                  .precision = desc->precision,
                                  .finish = engine->finish,
                                  .has_derivatives = rw_ir_has_derivatives(desc->module),
                                  .keeps_denormals = cpu->desc.debug.keeps_denormals,
                                  .pool = cpu->pool,
                                  .cancel_flag = rw_budget_flag(engine->budget),
                                  .loop_limit = engine->loop_limit};
    pthread_mutex_unlock(&cpu->arena_lock);
    return &pipeline->base;
}

static bool allocate(rw_engine *engine, rw_texture *texture, const char *name, rw_log *log) {
    const rw_texture *made =
        rw_texture_create(((processor *)engine)->arena, engine->budget, texture->shape, name, log);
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

// It loses its contents if it grows.
static rw_word *reserve(rw_engine *engine, store *memory, size_t count, rw_log *log) {
    if (memory->count < count) {
        g_free(memory->words);
        rw_budget_give_back(engine->budget, memory->count * sizeof(rw_word));
        memory->words =
            rw_budget_allocate(engine->budget, count * sizeof(rw_word), "the rows", log);
        memory->count = memory->words ? count : 0;
    }
    return memory->words;
}

static bool run(G_GNUC_UNUSED rw_engine *engine, const rw_batch *batch, rw_outcome *outcome,
                G_GNUC_UNUSED rw_log *log) {
    *outcome = rw_run_batch(batch);
    return true;
}

static bool draw(rw_engine *engine, const rw_drawing *drawing, rw_outcome *outcome, rw_log *log) {
    rw_word *means = NULL;
    if (drawing->end_sample - drawing->first_sample < drawing->samples) {
        means = reserve(engine, &((processor *)engine)->means,
                        rw_count_means(drawing) * sizeof(rw_means) / sizeof(rw_word), log);
        if (!means) {
            return false;
        }
    }
    *outcome = rw_draw_tiles(drawing, (rw_means *)means);
    return true;
}

static bool shade(G_GNUC_UNUSED rw_engine *engine, const rw_drawing *drawing, rw_spots spots,
                  rw_outcome *outcome, G_GNUC_UNUSED rw_log *log) {
    *outcome = rw_shade_spots(drawing, spots);
    return true;
}

static bool show(rw_engine *engine, const rw_texture *texture, rw_rows rows,
                 G_GNUC_UNUSED rw_log *log) {
    size_t width = texture->shape.width;
    for (size_t row = 0; row < rows.count; row++) {
        rw_finish_texels(texture->floats + (texture->shape.height - 1 - rows.first - row) * width,
                         width, engine->finish,
                         rw_words_of_rows(rows) +
                             row * width * rw_pixel_words(engine->finish.values));
    }
    return true;
}

static rw_word *lend(rw_engine *engine, uint32_t place, size_t count, rw_log *log) {
    return reserve(engine, &((processor *)engine)->lent[place], count, log);
}

static void destroy(rw_engine *engine) {
    processor *cpu = (processor *)engine;
    for (size_t i = 0; i < RW_MOST_LENT; i++) {
        g_free(cpu->lent[i].words);
    }
    g_free(cpu->means.words);
    rw_thread_pool_destroy(cpu->pool);
    pthread_mutex_destroy(&cpu->arena_lock);
    rw_arena_destroy(cpu->arena);
}

rw_ir_target rw_target_of(const rw_instruction_set *instructions) {
    return instructions ? (rw_ir_target){.name = instructions->name,
                                         .has_fma = instructions->fuses,
                                         .has_avx512 = instructions->has_avx512}
                        : (rw_ir_target){.name = "generic"};
}

// The interpreter is given the IR that the JIT would be, so that the two agree to the bit.
rw_engine *rw_cpu_open(const rw_cpu_desc *desc) {
    rw_arena *arena = rw_arena_create();
    processor *cpu = RW_NEW(arena, processor);
    *cpu = (processor){
        .engine = {.kind = desc->kind,
                   .options = desc->options,
                   .target = rw_target_of(desc->instructions),
                   .budget = rw_budget_part_in(arena, desc->budget),
                   .takes_raw_ir = desc->debug.is_raw && desc->kind == RW_DEVICE_INTERP,
                   .compiles_at_once = !desc->debug.print_assembly && !desc->options.print_after,
                   .loop_limit = desc->loop_limit ? desc->loop_limit : RW_DEFAULT_LOOP_LIMIT,
                   .payback = payback,
                   .compile = compile,
                   .allocate = allocate,
                   .clear = clear,
                   .complete = complete,
                   .run = run,
                   .draw = draw,
                   .shade = shade,
                   .show = show,
                   .lend = lend,
                   .destroy = destroy},
        .arena = arena,
        .desc = *desc,
        .pool = rw_thread_pool_create(desc->threads)};
    pthread_mutex_init(&cpu->arena_lock, NULL);
    return &cpu->engine;
}
