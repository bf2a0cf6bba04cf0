// The interpreter: the plainest way to run the IR, and the oracle for the other back ends.
#ifndef RW_INTERP_INTERP_H
#define RW_INTERP_INTERP_H

#include "ir/kernel.h"

rw_kernel *rw_interp_create(rw_ir_module *module);

// Fills the module's `frame_values` from the other uniforms in the block. The module must have been
// numbered since it last changed.
void rw_interp_run_setup(const rw_ir_module *module, rw_word *uniforms,
                         const rw_word *const *textures);

#endif
