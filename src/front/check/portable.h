// Finds what a browser would refuse, beyond what the earlier stages note as they accept it.
#ifndef RW_FRONT_CHECK_PORTABLE_H
#define RW_FRONT_CHECK_PORTABLE_H

#include "front/ast.h"

void rw_find_leniencies(rw_front *front, const rw_unit *unit, rw_tokens tokens);

#endif
