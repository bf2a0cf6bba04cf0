// For libFuzzer: exports, #iChannel lines, volumes and camera files.
#include "support/survive.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    survive_loading((const char *)data, size);
    survive_volume(data, size);
    survive_camera(data, size);
    return 0;
}
