// The settings that may give constants of a shader new values.
#ifndef RW_BASE_TUNINGS_H
#define RW_BASE_TUNINGS_H

#include "raywalk/render.h"

typedef struct rw_tunings {
    const rw_setting *items;
    size_t count;
} rw_tunings;

#endif
