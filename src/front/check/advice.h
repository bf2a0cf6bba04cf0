// What to write in place of a slip.
#ifndef RW_FRONT_CHECK_ADVICE_H
#define RW_FRONT_CHECK_ADVICE_H

#include "front/check/check.h"

// The end of a message about a name that is not declared. It may be empty.
const char *rw_advice_on_name(const rw_front *front, rw_suggestion *nearest);
// If the last leniency came after so many, and is the conversion of this literal, it says how to
// write that as a float.
void rw_advise_on_literal(rw_front *front, uint32_t earlier, const rw_expression *value);

// Once an expression is checked: looks for a division of whole numbers in it that drops a fraction,
// and records that if it is then taken as a float.
void rw_follow_fraction(rw_checker *checker, rw_expression *expression);
void rw_take_as(rw_checker *checker, const rw_expression *value, const rw_type *wanted);

// The function of the shader's that was probably meant as its entry point, or NULL.
const rw_glsl_function *rw_find_near_entry(const rw_checker *checker, const char **meant);

#endif
