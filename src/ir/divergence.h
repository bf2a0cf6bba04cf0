// Divergence analysis: what may differ between invocations that run together.
#ifndef RW_IR_DIVERGENCE_H
#define RW_IR_DIVERGENCE_H

#include "ir/ir.h"

typedef struct rw_ir_divergence {
    // Of a value: it may differ between the invocations that compute it together. Of an exit:
    // others may still be inside its target.
    bool is_varying;
    // Of a construct.
    bool is_divergent; // invocations that entered together may reach its end at different times
    bool leaks;        // some may leave past its end while others go on
} rw_ir_divergence;

// Numbers the module, and gives the facts by id. The caller frees them.
rw_ir_divergence *rw_ir_find_divergence(rw_ir_module *module);

#endif
