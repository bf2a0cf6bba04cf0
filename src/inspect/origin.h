// Follows each NaN and infinity from where it is made, by a mark that it hands on to what it
// spoils.
#ifndef RW_INSPECT_ORIGIN_H
#define RW_INSPECT_ORIGIN_H

#include "inspect/subject.h"

typedef struct rw_origin {
    rw_position at; // 0 if it is not in the shader's own code
    const char *text;
} rw_origin;

// False if the pixel's colour is all finite. If `needs_nan`, an infinity that stays one does not
// count.
bool rw_find_origin(rw_arena *arena, const rw_subject *subject, rw_place pixel, bool needs_nan,
                    rw_origin *origin);
// Whether one of the channels that are kept has such a value.
bool rw_is_spoilt(const rw_subject *subject, rw_texel colour, bool needs_nan);

#endif
