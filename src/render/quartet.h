// Four lanes at once, in the vectors that every processor has.
#ifndef RW_RENDER_QUARTET_H
#define RW_RENDER_QUARTET_H

#include <stdint.h>

enum {
    RW_QUARTET = 4
};

typedef float rw_four_floats __attribute__((vector_size(RW_QUARTET * sizeof(float)), may_alias));
typedef int32_t rw_four_words __attribute__((vector_size(RW_QUARTET * sizeof(int32_t)), may_alias));
// At any address.
typedef uint32_t rw_four_loose
    __attribute__((vector_size(sizeof(rw_four_words)), aligned(1), may_alias));

#endif
