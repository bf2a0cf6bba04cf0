#define _GNU_SOURCE // NOLINT: for dladdr
#include "cpu/jit/linker.h"

#include <dlfcn.h>
#include <glib.h>
#include <llvm-c/OrcEE.h>
#include <llvm/Config/llvm-config.h>

// Before version 19, LLVM's newer linker may look for its own functions among the global symbols,
// where they are not if this library came by dlopen, as in Python. The older linker needs none, but
// on Arm64 it may put code out of reach of its constants, so there they are made global.
#if LLVM_VERSION_MAJOR >= 19
LLVMErrorRef rw_create_lljit(LLVMOrcLLJITRef *jit) {
    return LLVMOrcCreateLLJIT(jit, NULL);
}
#elif defined(__aarch64__)
LLVMErrorRef rw_create_lljit(LLVMOrcLLJITRef *jit) {
    Dl_info library;
    if (dladdr(__extension__(void *) LLVMOrcCreateLLJIT, &library)) {
        dlopen(library.dli_fname, RTLD_LAZY | RTLD_NOLOAD | RTLD_GLOBAL);
    }
    return LLVMOrcCreateLLJIT(jit, NULL);
}
#else
static LLVMOrcObjectLayerRef create_linker(G_GNUC_UNUSED void *context,
                                           LLVMOrcExecutionSessionRef session,
                                           G_GNUC_UNUSED const char *triple) {
    return LLVMOrcCreateRTDyldObjectLinkingLayerWithSectionMemoryManager(session);
}

LLVMErrorRef rw_create_lljit(LLVMOrcLLJITRef *jit) {
    LLVMOrcLLJITBuilderRef builder = LLVMOrcCreateLLJITBuilder();
    LLVMOrcLLJITBuilderSetObjectLinkingLayerCreator(builder, create_linker, NULL);
    return LLVMOrcCreateLLJIT(jit, builder);
}
#endif
