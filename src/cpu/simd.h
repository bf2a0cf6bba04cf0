// Four lanes at once, in the vectors that every processor has.
#ifndef RW_CPU_SIMD_H
#define RW_CPU_SIMD_H

#include <stdint.h>

enum {
    RW_SIMD_LANES = 4
};

typedef float rw_float4 __attribute__((vector_size(RW_SIMD_LANES * sizeof(float)), may_alias));
typedef int32_t rw_int4 __attribute__((vector_size(RW_SIMD_LANES * sizeof(int32_t)), may_alias));
typedef uint32_t rw_uint4 __attribute__((vector_size(sizeof(rw_int4)), may_alias));
// At any address.
typedef uint32_t rw_unaligned_uint4
    __attribute__((vector_size(sizeof(rw_int4)), aligned(1), may_alias));

#endif
