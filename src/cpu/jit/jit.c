// Has LLVM turn the emitted module into machine code, and loads that.
#include "cpu/jit/cache.h"
#include "cpu/jit/emit.h"
#include "cpu/jit/linker.h"

#include <llvm-c/Analysis.h>
#include <llvm-c/BitWriter.h>
#include <llvm-c/LLJIT.h>
#include <llvm-c/Target.h>
#include <llvm-c/Transforms/PassBuilder.h>
#include <llvm/Config/llvm-config.h>
#include <pthread.h>
#include <string.h>

// The optimising was done in our own IR, where it is far cheaper.
static const char passes[] = "function(lower-expect,mem2reg,early-cse)";

// Past this bulk, LLVM's scheduler and better register allocator can take minutes.
enum {
    LARGEST_OPTIMISED = 100000
};

typedef struct {
    rw_kernel kernel;
    LLVMOrcLLJITRef jit;
} compiled;

// A cross build has the headers of the machine that builds, whose native target is another.
static void register_target(void) {
#ifdef __aarch64__
    LLVMInitializeAArch64TargetInfo();
    LLVMInitializeAArch64Target();
    LLVMInitializeAArch64TargetMC();
    LLVMInitializeAArch64AsmPrinter();
#else
    LLVMInitializeNativeTarget();
    LLVMInitializeNativeAsmPrinter();
#endif
}

// Running no passes makes LLVM's timers now. It would make them at first use, in a way that
// ThreadSanitizer takes for a race.
static void start_llvm(void) {
    register_target();
    LLVMContextRef context = LLVMContextCreate();
    LLVMPassBuilderOptionsRef options = LLVMCreatePassBuilderOptions();
    LLVMRunPasses(LLVMModuleCreateWithNameInContext("", context), "no-op-module", NULL, options);
    LLVMDisposePassBuilderOptions(options);
    LLVMContextDispose(context);
}

static bool succeeded(LLVMErrorRef error, rw_log *log) {
    if (error) {
        char *message = LLVMGetErrorMessage(error);
        rw_log_error(log, RW_CODE_DEVICE, NULL,
                     "LLVM cannot run the shader (`device` interp needs no LLVM): %s", message);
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
    if (!LLVMTargetMachineEmitToMemoryBuffer(machine, copy, LLVMAssemblyFile, &message, &text)) {
        g_string_append_len(listing, LLVMGetBufferStart(text), (gssize)LLVMGetBufferSize(text));
        LLVMDisposeMemoryBuffer(text);
    }
    LLVMDisposeMessage(message);
    LLVMDisposeModule(copy);
}

// LLVM changes its rules between versions, and makes wrong code of a module that breaks them.
static LLVMErrorRef verify(LLVMModuleRef code) {
    char *faults = NULL;
    LLVMErrorRef error = NULL;
    if (LLVMVerifyModule(code, LLVMReturnStatusAction, &faults)) {
        g_autofree char *message =
            g_strdup_printf("the verifier of LLVM " LLVM_VERSION_STRING " refuses the code: %.300s",
                            g_strstrip(g_strdelimit(faults, "\n", ' ')));
        error = LLVMCreateStringError(message);
    }
    LLVMDisposeMessage(faults);
    return error;
}

static LLVMErrorRef check_budget(const rw_jit_desc *desc) {
    return rw_is_cancelled(desc->budget) ? LLVMCreateStringError("it was cancelled") : NULL;
}

static LLVMErrorRef translate(LLVMModuleRef code, const rw_jit_desc *desc,
                              LLVMCodeGenOptLevel effort, LLVMMemoryBufferRef *object) {
    LLVMTargetMachineRef machine = NULL;
    LLVMErrorRef error = check_budget(desc);
    error = error ? error : verify(code);
    if (!error) {
        error = create_machine(desc->instructions, LLVMGetTarget(code), effort, &machine);
    }
    if (error) {
        return error;
    }
    LLVMPassBuilderOptionsRef options = LLVMCreatePassBuilderOptions();
    error = LLVMRunPasses(code, passes, machine, options);
    error = error ? error : check_budget(desc);
    if (!error && desc->listing) {
        append_assembly(machine, code, desc->listing);
    }
    char *message = NULL;
    if (!error &&
        LLVMTargetMachineEmitToMemoryBuffer(machine, code, LLVMObjectFile, &message, object)) {
        error = error_from(message);
    }
    LLVMDisposePassBuilderOptions(options);
    LLVMDisposeTargetMachine(machine);
    return error;
}

// All that LLVM is given. The bitcode names its version, the system and the processor to tune for.
static char *key_of(LLVMModuleRef code, const rw_jit_desc *desc, LLVMCodeGenOptLevel effort) {
    g_autofree char *settings =
        g_strdup_printf(RW_VERSION " %s %s %u", desc->instructions->features, passes, effort);
    LLVMMemoryBufferRef bitcode = LLVMWriteBitcodeToMemoryBuffer(code);
    char *key = g_compute_hmac_for_data(
        G_CHECKSUM_SHA256, (const guchar *)settings, strlen(settings),
        (const guchar *)LLVMGetBufferStart(bitcode), LLVMGetBufferSize(bitcode));
    LLVMDisposeMemoryBuffer(bitcode);
    return key;
}

static LLVMErrorRef generate(compiled *program, rw_ir_module *module, const rw_jit_desc *desc,
                             LLVMMemoryBufferRef *object) {
    LLVMCodeGenOptLevel effort = desc->hurries || rw_ir_module_bulk(module) > LARGEST_OPTIMISED
                                     ? LLVMCodeGenLevelNone
                                     : LLVMCodeGenLevelDefault;
    LLVMContextRef context = LLVMContextCreate();
    LLVMContextSetDiscardValueNames(context, true);
    LLVMModuleRef code = rw_emit_module(module, desc, context, &program->kernel);
    LLVMSetTarget(code, LLVMOrcLLJITGetTripleString(program->jit));
    LLVMSetDataLayout(code, LLVMOrcLLJITGetDataLayoutStr(program->jit));
    g_autofree char *key = desc->cache_folder && !desc->listing ? key_of(code, desc, effort) : NULL;
    g_autoptr(GBytes) found = key ? rw_cache_find(desc->cache_folder, key) : NULL;
    LLVMErrorRef error = found ? NULL : translate(code, desc, effort, object);
    if (found) {
        *object = LLVMCreateMemoryBufferWithMemoryRangeCopy(g_bytes_get_data(found, NULL),
                                                            g_bytes_get_size(found), key);
    } else if (key && !error) {
        g_autoptr(GBytes) made =
            g_bytes_new_static(LLVMGetBufferStart(*object), LLVMGetBufferSize(*object));
        rw_cache_keep(desc->cache_folder, key, made);
    }
    LLVMContextDispose(context);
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
    memcpy(&program->kernel.run, &entry, sizeof entry);
    return error;
}

static void destroy(rw_kernel *kernel) {
    compiled *program = (compiled *)kernel;
    if (program->jit) {
        LLVMConsumeError(LLVMOrcDisposeLLJIT(program->jit));
    }
    g_free(program);
}

rw_kernel *rw_jit_compile(rw_ir_module *module, const rw_jit_desc *desc, rw_log *log) {
    static pthread_once_t has_started = PTHREAD_ONCE_INIT;
    pthread_once(&has_started, start_llvm);
    compiled *program = g_new0(compiled, 1);
    program->kernel = rw_kernel_for(module);
    program->kernel.destroy = destroy;
    LLVMMemoryBufferRef object = NULL;
    if (succeeded(rw_create_lljit(&program->jit), log) &&
        succeeded(generate(program, module, desc, &object), log) &&
        succeeded(load(program, object), log)) {
        return &program->kernel;
    }
    destroy(&program->kernel);
    return NULL;
}
