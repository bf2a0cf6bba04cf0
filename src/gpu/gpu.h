// The GPU back end: each pass becomes a SPIR-V compute shader, which Vulkan runs.
#ifndef RW_GPU_GPU_H
#define RW_GPU_GPU_H

#include "engine/engine.h"

typedef struct rw_gpu_debug {
    bool has_layers; // a word from the validation layers ends the program
    bool is_spartan; // none of the device's optional features is used
    const char *spirv_folder;
} rw_gpu_debug;

typedef struct rw_gpu_desc {
    uint32_t number;     // as rw_list_gpus gives it
    bool is_automatic;   // so only a dependable device will do
    uint64_t loop_limit; // 0 for the default
    rw_budget *budget;
    rw_ir_options options;
    rw_ir_target target; // but for what depends on the driver
    rw_gpu_debug debug;
} rw_gpu_desc;

// Whether `--device auto` may choose it.
static inline bool rw_is_dependable(const rw_device *device) {
    return !device->is_software && !device->is_nonconformant;
}

// Appends an rw_device for each that can be used, the best first.
void rw_list_gpus(GArray *devices);
rw_engine *rw_gpu_open(const rw_gpu_desc *desc, rw_log *log);

#endif
