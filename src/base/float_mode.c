#include "base/float_mode.h"

#ifdef __SSE__
#include <xmmintrin.h>

// MXCSR has one bit for results and one for operands.
static const uint64_t flush_to_zero = 0x8040;

static uint64_t read_control(void) {
    return _mm_getcsr();
}

static void write_control(uint64_t control) {
    _mm_setcsr((unsigned)control);
}

#elif defined(__aarch64__)

// FPCR has one bit for both.
static const uint64_t flush_to_zero = 1 << 24;

static uint64_t read_control(void) {
    uint64_t control = 0;
    __asm__ volatile("mrs %0, fpcr" : "=r"(control));
    return control;
}

static void write_control(uint64_t control) {
    __asm__ volatile("msr fpcr, %0" : : "r"(control) : "memory");
}

#else

static const uint64_t flush_to_zero = 0;

static uint64_t read_control(void) {
    return 0;
}

static void write_control(uint64_t control) {
    (void)control;
}

#endif

rw_float_mode rw_flush_denormals(bool flushes) {
    rw_float_mode earlier = {read_control()};
    write_control(flushes ? earlier.control | flush_to_zero : earlier.control);
    return earlier;
}

void rw_restore_float_mode(rw_float_mode mode) {
    write_control(mode.control);
}

fenv_t rw_enter_default_floats(void) {
    fenv_t host;
    (void)fegetenv(&host);
    (void)fesetenv(FE_DFL_ENV);
    return host;
}
