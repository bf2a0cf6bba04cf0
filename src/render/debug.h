// The switches of RAYWALK_DEBUG.
#ifndef RW_RENDER_DEBUG_H
#define RW_RENDER_DEBUG_H

#include "cpu/cpu.h"
#include "gpu/gpu.h"

typedef struct rw_debug {
    const rw_instruction_set *instructions; // the best, unless one is asked for; NULL without LLVM
    bool names_instructions;                // so a GPU gets their polynomials and their rounding
    rw_ir_options options;
    rw_cpu_debug cpu;
    rw_gpu_debug gpu;
} rw_debug;

bool rw_parse_debug(rw_arena *arena, const char *text, rw_debug *debug, rw_log *log);

#endif
