// Constants that the user may set from outside: global `const`s, and macros that are plain numbers.
// A new value takes the place of the written one's tokens, so all that follows sees edited source.
#ifndef RW_FRONT_TUNING_H
#define RW_FRONT_TUNING_H

#include "front/preprocess/preprocess.h"

// These list what they find in the program. A value that does not fit is left out, since a uniform
// of another pass may be meant.
void rw_tune_macro(rw_front *front, rw_macro *macro);
rw_tokens rw_tune_constants(rw_front *front, rw_tokens tokens);
// Once all is checked, with the globals still in scope: gives the listed `const`s their values.
void rw_evaluate_constants(rw_front *front);

#endif
