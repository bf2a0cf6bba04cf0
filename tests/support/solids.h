// Shapes described only by what is inside them, and their distances by brute force.
#ifndef RW_TESTS_SOLIDS_H
#define RW_TESTS_SOLIDS_H

#include "base/geometry.h"

typedef enum exactness {
    EXACT,
    EXACT_OUTSIDE,
    BOUND
} exactness;

typedef struct solid {
    const char *distance; // the GLSL, of the vec3 p
    bool (*contains)(rw_vector p);
    exactness claim;
} solid;

// The last has no distance.
extern const solid solids[];

// Searches for the nearest point that is on the other side of the surface. Negative inside.
double brute_distance(const solid *shape, rw_vector from, GRand *random);

#endif
