// Starts LLVM's JIT with a linker that works however this library was loaded.
#ifndef RW_CPU_JIT_LINKER_H
#define RW_CPU_JIT_LINKER_H

#include <llvm-c/LLJIT.h>

LLVMErrorRef rw_create_lljit(LLVMOrcLLJITRef *jit);

#endif
