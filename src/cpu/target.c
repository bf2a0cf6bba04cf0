// The vector units that there is code for, and which of them this processor has.
#include "cpu/cpu.h"

#include <llvm-c/Core.h>
#include <llvm-c/TargetMachine.h>

static const rw_instruction_set instruction_sets[] = {
#if defined(__x86_64__)
    {"avx512", "+avx512f,+avx512vl,+avx512dq,+avx512bw,+fma,+bmi,+bmi2", 16, 64, true, true, NULL,
     NULL},
    {"avx2", "+avx2,+fma,+bmi,+bmi2", 8, 32, true, false, "llvm.x86.avx.cvtt.ps2dq.256",
     "llvm.x86.avx2.gather.d.d.256"},
    {"sse4.1", "+sse4.1", 4, 16, false, false, "llvm.x86.sse2.cvttps2dq", NULL},
    {"sse2", "+sse2", 4, 16, false, false, "llvm.x86.sse2.cvttps2dq", NULL},
#elif defined(__aarch64__)
    {"neon", "", 4, 16, true, false, NULL, NULL},
#else
    {"generic", "", 4, 8, false, false, NULL, NULL},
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
