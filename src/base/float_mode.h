// The processor's floating-point mode, which belongs to a thread.
#ifndef RW_BASE_FLOAT_MODE_H
#define RW_BASE_FLOAT_MODE_H

#include <stdbool.h>
#include <stdint.h>

typedef struct rw_float_mode {
    uint64_t control;
} rw_float_mode;

// If `flushes`, denormal operands and results count as zero from now on, since arithmetic on them
// is many times slower. Returns the earlier mode.
rw_float_mode rw_flush_denormals(bool flushes);
void rw_restore_float_mode(rw_float_mode mode);

#endif
