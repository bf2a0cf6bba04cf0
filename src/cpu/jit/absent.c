// Takes the place of the CPU back end in a build without LLVM.
#include "cpu/jit/jit.h"

const rw_instruction_set *rw_instruction_set_at(G_GNUC_UNUSED size_t index) {
    return NULL;
}

void rw_cpu_name(char *name, size_t size) {
    g_strlcpy(name, "unknown", size);
}

rw_kernel *rw_jit_compile(G_GNUC_UNUSED rw_ir_module *module, G_GNUC_UNUSED const rw_jit_desc *desc,
                          rw_log *log) {
    rw_log_error(log, RW_CODE_DEVICE, NULL,
                 "this raywalk was built without LLVM, so its only device is 'interp'");
    return NULL;
}
