// The engine of the JIT and of the interpreter, which both make kernels for threads to run.
#ifndef RW_CPU_CPU_H
#define RW_CPU_CPU_H

#include "render/debug.h"

// Appends an rw_device for each.
void rw_list_processors(GArray *devices);
rw_device_kind rw_best_processor(void);
rw_engine *rw_processor_open(rw_device_kind kind, const rw_renderer_desc *settings,
                             const rw_debug *debug);

#endif
