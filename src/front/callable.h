// Finds the function that is to be called on arrays.
#ifndef RW_FRONT_CALLABLE_H
#define RW_FRONT_CALLABLE_H

#include "front/check/check.h"

// `wanted` is a name, which may go on with the types of the parameters. It fails unless there is
// just one such function, and that takes and gives only numbers.
rw_glsl_function *rw_find_callable(rw_checker *checker, const char *wanted);

#endif
