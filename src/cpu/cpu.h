// The engine for the machine's own processors, which runs the JIT's kernels or the interpreter's.
#ifndef RW_CPU_CPU_H
#define RW_CPU_CPU_H

#include "cpu/jit/jit.h"
#include "engine/engine.h"

typedef struct rw_cpu_debug {
    uint32_t width; // of a packet; 0 unless one is asked for
    bool print_assembly;
    bool keeps_denormals;
    bool narrows_eagerly, splits_eagerly, hurries;
    bool is_raw; // the interpreter runs the IR as the front end wrote it
} rw_cpu_debug;

typedef struct rw_cpu_desc {
    rw_device_kind kind;                    // RW_DEVICE_CPU or RW_DEVICE_INTERP
    const rw_instruction_set *instructions; // NULL without LLVM
    uint32_t threads;
    uint64_t loop_limit;      // 0 for the default
    const char *cache_folder; // must outlive the engine
    rw_budget *budget;
    rw_ir_options options;
    rw_cpu_debug debug;
} rw_cpu_desc;

rw_engine *rw_cpu_open(const rw_cpu_desc *desc);
// The JIT, or in a build without it the interpreter.
rw_device_kind rw_best_processor(void);
// Appends an rw_device for each.
void rw_list_processors(GArray *devices);
rw_ir_target rw_target_of(const rw_instruction_set *instructions);

#endif
