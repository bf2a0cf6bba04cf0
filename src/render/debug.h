// The switches of RAYWALK_DEBUG.
#ifndef RW_RENDER_DEBUG_H
#define RW_RENDER_DEBUG_H

#include "cpu/jit/jit.h"
#include "gpu/gpu.h"

typedef struct rw_debug {
    const rw_instruction_set *instructions; // the best, unless one is asked for; NULL without LLVM
    uint32_t width;                         // 0 unless one is asked for
    bool names_instructions;                // so a GPU gets the IR that is optimised for them
    rw_ir_options options;                  // for the instructions
    rw_gpu_debug gpu;
    bool print_assembly;
    bool keeps_denormals;
    bool narrows_eagerly;
    bool splits_eagerly;
    bool is_raw; // the interpreter runs the IR as it was lowered
} rw_debug;

bool rw_parse_debug(rw_arena *arena, const char *text, rw_debug *debug, rw_log *log);

#endif
