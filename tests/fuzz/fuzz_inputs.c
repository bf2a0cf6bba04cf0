// For libFuzzer: exports, #iChannel lines and volumes.
#include "support/survive.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    survive_loading((const char *)data, size);
    survive_volume(data, size);
    return 0;
}
