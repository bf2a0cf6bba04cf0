// Runs the IR in double precision, as the front end wrote it. It shares no code with the back ends.
#ifndef RW_TESTS_DOUBLES_H
#define RW_TESTS_DOUBLES_H

#include "ir/ir.h"

typedef struct double_run {
    double result; // the entry function's first
    // A hash of every choice that was made: comparisons, roundings, signs and minima. Between two
    // near points with the same one, there is no jump and no kink.
    uint64_t path;
} double_run;

// The module may have no uniforms or textures that it uses.
double_run run_in_doubles(rw_ir_module *module, const double *arguments);

#endif
