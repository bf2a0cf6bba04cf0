// Writes random shaders, with nested divergent loops, early exits, calls and arrays.
#ifndef RW_TESTS_RANDOM_PROGRAM_H
#define RW_TESTS_RANDOM_PROGRAM_H

#include <stdint.h>

typedef enum arithmetic {
    ARITHMETIC_EXACT,   // floats hold small whole numbers, so no rounding can differ
    ARITHMETIC_ROUNDED, // any function of any float, NaN and infinity among them
} arithmetic;

// The colour is a hash of all that the program computed.
char *random_program(uint32_t seed, arithmetic kind);

#endif
