// The processor's floating-point mode, which belongs to a thread.
#ifndef RW_BASE_FLOAT_MODE_H
#define RW_BASE_FLOAT_MODE_H

#include <fenv.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct rw_float_mode {
    uint64_t control;
} rw_float_mode;

// If `flushes`, denormal operands and results count as zero from now on, since arithmetic on them
// is many times slower. Returns the earlier mode.
rw_float_mode rw_flush_denormals(bool flushes);
void rw_restore_float_mode(rw_float_mode mode);

fenv_t rw_enter_default_floats(void);

// Until the end of the block, arithmetic rounds to nearest, keeps denormals and never traps,
// whatever the host has set. Every public function that computes starts with this, and threads
// inherit it.
#define RW_USE_DEFAULT_FLOATS()                                                                    \
    __attribute__((cleanup(fesetenv), unused)) const fenv_t host_floats = rw_enter_default_floats()

#endif
