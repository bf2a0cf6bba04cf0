// Has LLVM turn the emitted module into machine code, and loads that.
#include "cpu/emit.h"

#include <llvm-c/Analysis.h>
#include <llvm-c/LLJIT.h>
#include <llvm-c/Target.h>
#include <llvm-c/Transforms/PassBuilder.h>
#include <string.h>

// The optimising was done in our own IR, where it is far cheaper.
static const char passes[] = "function(lower-expect,mem2reg,early-cse)";

// Past this cost, LLVM's scheduler and better register allocator can take minutes.
enum {
    LARGEST_OPTIMISED = 100000
};

typedef struct {
    rw_kernel kernel;
    LLVMOrcLLJITRef jit;
} compiled;

static void start_llvm(void) {
    static gsize started;
    if (g_once_init_enter(&started)) {
        LLVMInitializeNativeTarget();
        LLVMInitializeNativeAsmPrinter();
        g_once_init_leave(&started, 1);
    }
}

static bool succeeded(LLVMErrorRef error, rw_log *log) {
    if (error) {
        char *message = LLVMGetErrorMessage(error);
        rw_log_add(log, RW_SEVERITY_ERROR, NULL,
                   "LLVM cannot run the shader (--device interp needs no LLVM): %s", message);
        LLVMDisposeErrorMessage(message);
    }
    return !error;
}

static LLVMErrorRef error_from(char *message) {
    LLVMErrorRef error = LLVMCreateStringError(message);
    LLVMDisposeMessage(message);
    return error;
}

static LLVMErrorRef create_machine(const rw_instruction_set *instructions, const char *triple,
                                   LLVMCodeGenOptLevel effort, LLVMTargetMachineRef *machine) {
    LLVMTargetRef target = NULL;
    char *message = NULL;
    if (LLVMGetTargetFromTriple(triple, &target, &message)) {
        return error_from(message);
    }
    *machine = LLVMCreateTargetMachine(target, triple, "", instructions->features, effort,
                                       LLVMRelocPIC, LLVMCodeModelSmall);
    return NULL;
}

static void append_assembly(LLVMTargetMachineRef machine, LLVMModuleRef module, GString *listing) {
    LLVMModuleRef copy = LLVMCloneModule(module);
    LLVMMemoryBufferRef text = NULL;
    char *message = NULL;
    LLVMVerifyModule(copy, LLVMAbortProcessAction, NULL);
    if (!LLVMTargetMachineEmitToMemoryBuffer(machine, copy, LLVMAssemblyFile, &message, &text)) {
        g_string_append_len(listing, LLVMGetBufferStart(text), (gssize)LLVMGetBufferSize(text));
        LLVMDisposeMemoryBuffer(text);
    }
    LLVMDisposeMessage(message);
    LLVMDisposeModule(copy);
}

static LLVMErrorRef generate(compiled *program, rw_ir_module *module, const rw_cpu_desc *desc,
                             LLVMMemoryBufferRef *object) {
    const char *triple = LLVMOrcLLJITGetTripleString(program->jit);
    LLVMTargetMachineRef machine = NULL;
    LLVMCodeGenOptLevel effort =
        rw_ir_module_cost(module) > LARGEST_OPTIMISED ? LLVMCodeGenLevelNone : LLVMCodeGenLevelLess;
    LLVMErrorRef error = create_machine(desc->instructions, triple, effort, &machine);
    if (error) {
        return error;
    }
    LLVMContextRef context = LLVMContextCreate();
    LLVMContextSetDiscardValueNames(context, true);
    LLVMModuleRef code = rw_emit_module(module, desc, context, &program->kernel);
    LLVMSetTarget(code, triple);
    LLVMSetDataLayout(code, LLVMOrcLLJITGetDataLayoutStr(program->jit));
    LLVMPassBuilderOptionsRef options = LLVMCreatePassBuilderOptions();
    error = LLVMRunPasses(code, passes, machine, options);
    if (!error && desc->listing) {
        append_assembly(machine, code, desc->listing);
    }
    char *message = NULL;
    if (!error &&
        LLVMTargetMachineEmitToMemoryBuffer(machine, code, LLVMObjectFile, &message, object)) {
        error = error_from(message);
    }
    LLVMDisposePassBuilderOptions(options);
    LLVMContextDispose(context);
    LLVMDisposeTargetMachine(machine);
    return error;
}

// The code may call memset, and on an old processor floorf and its like.
static LLVMErrorRef load(compiled *program, LLVMMemoryBufferRef object) {
    LLVMOrcJITDylibRef library = LLVMOrcLLJITGetMainJITDylib(program->jit);
    LLVMOrcDefinitionGeneratorRef process = NULL;
    LLVMOrcExecutorAddress address = 0;
    LLVMErrorRef error = LLVMOrcLLJITAddObjectFile(program->jit, library, object);
    if (!error) {
        error = LLVMOrcCreateDynamicLibrarySearchGeneratorForProcess(
            &process, LLVMOrcLLJITGetGlobalPrefix(program->jit), NULL, NULL);
    }
    if (!error) {
        LLVMOrcJITDylibAddGenerator(library, process);
        error = LLVMOrcLLJITLookup(program->jit, &address, RW_KERNEL_SYMBOL);
    }
    uintptr_t entry = (uintptr_t)address;
    memcpy(&program->kernel.shade, &entry, sizeof entry);
    return error;
}

static void destroy(rw_kernel *kernel) {
    compiled *program = (compiled *)kernel;
    if (program->jit) {
        LLVMConsumeError(LLVMOrcDisposeLLJIT(program->jit));
    }
    g_free(program);
}

rw_kernel *rw_cpu_create(rw_ir_module *module, const rw_cpu_desc *desc, rw_log *log) {
    start_llvm();
    compiled *program = g_new0(compiled, 1);
    program->kernel.destroy = destroy;
    LLVMMemoryBufferRef object = NULL;
    if (succeeded(LLVMOrcCreateLLJIT(&program->jit, NULL), log) &&
        succeeded(generate(program, module, desc, &object), log) &&
        succeeded(load(program, object), log)) {
        return &program->kernel;
    }
    destroy(&program->kernel);
    return NULL;
}
