// For libFuzzer: the dialects, the passes and the interpreter.
#include "support/survive.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    survive_shader((const char *)data, size, RW_DEVICE_INTERP);
    return 0;
}
