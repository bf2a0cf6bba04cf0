// The vector units that there is code for, and which of them this processor has.
#include "cpu/jit/jit.h"

#include <llvm-c/Core.h>
#include <llvm-c/TargetMachine.h>

static const rw_instruction_set instruction_sets[] = {
#ifdef __x86_64__
    {.name = "avx512",
     .features = "+avx512f,+avx512vl,+avx512dq,+avx512bw,+fma,+bmi,+bmi2,+popcnt",
     .lanes = 16,
     .fuses = true,
     .has_mask_registers = true,
     .has_avx512 = true,
     .permute = "llvm.x86.avx512.permvar.si.512"},
    {.name = "avx2",
     .features = "+avx2,+fma,+bmi,+bmi2,+popcnt",
     .lanes = 8,
     .fuses = true,
     .truncate = "llvm.x86.avx.cvtt.ps2dq.256",
     .gather = "llvm.x86.avx2.gather.d.d.256",
     .permute = "llvm.x86.avx2.permd"},
    {.name = "sse4.1", .features = "+sse4.1", .lanes = 4, .truncate = "llvm.x86.sse2.cvttps2dq"},
    {.name = "sse2", .features = "+sse2", .lanes = 4, .truncate = "llvm.x86.sse2.cvttps2dq"},
#elif defined(__aarch64__)
    {.name = "neon", .features = "+neon", .lanes = 4, .fuses = true},
#else
    {.name = "generic", .features = "", .lanes = 4},
#endif
};

static bool is_supported(const rw_instruction_set *instructions) {
    char *text = LLVMGetHostCPUFeatures();
    g_auto(GStrv) present = g_strsplit(text, ",", -1);
    g_auto(GStrv) needed = g_strsplit(instructions->features, ",", -1);
    LLVMDisposeMessage(text);
    for (char **feature = needed; *feature; feature++) {
        if (!g_strv_contains((const char *const *)present, *feature)) {
            return false;
        }
    }
    return true;
}

// Each has all that the later ones have.
const rw_instruction_set *rw_instruction_set_at(size_t index) {
    size_t best = 0;
    while (best + 1 < G_N_ELEMENTS(instruction_sets) && !is_supported(&instruction_sets[best])) {
        best++;
    }
    return index < G_N_ELEMENTS(instruction_sets) - best ? &instruction_sets[best + index] : NULL;
}

void rw_cpu_name(char *name, size_t size) {
    char *text = LLVMGetHostCPUName();
    g_strlcpy(name, text, size);
    LLVMDisposeMessage(text);
}
