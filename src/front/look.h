// Writes a scene's look as macros and constants, so that what it does not use costs nothing.
#ifndef RW_FRONT_LOOK_H
#define RW_FRONT_LOOK_H

#include "front/front.h"

void rw_write_look(GString *text, const rw_front_desc *desc);

#endif
