// What desktop GLSL has beyond GLSL ES 3.00.
#ifndef RW_FRONT_DESKTOP_H
#define RW_FRONT_DESKTOP_H

#include "front/check/check.h"

// The lines that include those files of glsl/desktop which the shader's tokens call for.
const char *rw_desktop_prelude(rw_front *front);
// Frees the reserved words, as NVIDIA's driver does, and makes doubles other names for floats.
void rw_enter_desktop(rw_checker *checker);

#endif
