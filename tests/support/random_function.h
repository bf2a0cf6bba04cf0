// Writes random distance functions.
#ifndef RW_TESTS_RANDOM_FUNCTION_H
#define RW_TESTS_RANDOM_FUNCTION_H

#include <glib.h>

// `float map(vec3 p)`, with most built-in functions, loops, branches, calls and arrays. Near the
// origin its values stay near 1.
char *random_function(GRand *random);

// `vec4 map(vec3 p)`: many shapes within 8 of the origin, joined in every usual way, and their
// materials. It has a uniform float `k`, and moves with iTime.
char *random_model(GRand *random);

#endif
