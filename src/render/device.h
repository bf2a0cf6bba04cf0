// Chooses a back end, and compiles a module for it.
#ifndef RW_RENDER_DEVICE_H
#define RW_RENDER_DEVICE_H

#include "raywalk/render.h"
#include "render/debug.h"

typedef struct rw_build {
    rw_device_kind kind;
    rw_debug debug;
    double pixels_per_thread; // over all the frames to come
    GString *listing;
} rw_build;

// Optimises the module on the way, and describes the device.
rw_kernel *rw_build_kernel(rw_ir_module *module, const rw_build *build, rw_device *device,
                           rw_log *log);

#endif
