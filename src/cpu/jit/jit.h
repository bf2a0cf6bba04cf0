// The code generator: compiles a module with LLVM, for packets of invocations in vector registers.
#ifndef RW_CPU_JIT_JIT_H
#define RW_CPU_JIT_JIT_H

#include "engine/kernel.h"
#include "ir/stages.h"
#include "raywalk/log.h"

// The most registers that one value takes.
enum {
    RW_MAX_PARTS = 4
};

typedef struct rw_instruction_set {
    const char *name;
    const char *features; // as LLVM names them
    uint32_t lanes;       // of one register
    bool fuses;
    bool has_mask_registers;
    bool has_avx512; // as in rw_ir_target
    // Intrinsics that do better than LLVM's generic operations; NULL where there are none.
    const char *truncate, *gather, *permute;
} rw_instruction_set;

// Those that this processor runs, the best first. NULL past the last one.
const rw_instruction_set *rw_instruction_set_at(size_t index);
// Fills `name` with what LLVM calls this processor.
void rw_cpu_name(char *name, size_t size);

typedef struct rw_jit_desc {
    const rw_instruction_set *instructions;
    uint32_t width; // a power of two, of 1 to RW_MAX_PARTS registers
    rw_ir_outlines outlines;
    bool hurries;             // LLVM does its quickest work, and makes slower code
    const char *cache_folder; // NULL for none
    GString *listing;         // if set, the machine code is appended as text
    const rw_budget *budget;  // looked at between LLVM's stages
} rw_jit_desc;

// The module must have been lowered for the instruction set.
rw_kernel *rw_jit_compile(rw_ir_module *module, const rw_jit_desc *desc, rw_log *log);

#endif
