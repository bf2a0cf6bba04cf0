// Takes the place of the GPU back end in a build without Vulkan.
#include "gpu/gpu.h"

void rw_list_gpus(G_GNUC_UNUSED GArray *devices) {
}

rw_engine *rw_gpu_open(G_GNUC_UNUSED const rw_gpu_desc *desc, rw_log *log) {
    rw_log_error(log, RW_CODE_DEVICE, NULL,
                 "there is no GPU: this raywalk was built without Vulkan");
    return NULL;
}
