// For libFuzzer: the preprocessor, the parser, the checker and lowering.
#include "support/survive.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    survive_front_end((const char *)data, size);
    return 0;
}
