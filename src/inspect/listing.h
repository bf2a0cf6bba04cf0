// The shader's own lines, and the values on them, as they are shown.
#ifndef RW_INSPECT_LISTING_H
#define RW_INSPECT_LISTING_H

#include "inspect/subject.h"
#include "raywalk/inspect.h"

typedef struct rw_listing {
    RW_LIST(rw_listed_line) lines;
    RW_LIST(rw_position) starts; // of the lines
} rw_listing;

// Of every source that has code in the subject's IR, which is not yet optimised.
rw_listing rw_list_sources(rw_arena *arena, const rw_subject *subject);
// The index of the line that has a place, which must be in one of them.
size_t rw_find_line(const rw_listing *listing, rw_position at);
uint32_t rw_find_column(const rw_listing *listing, rw_position at);

// As a note's layout says.
rw_sighting rw_sight(rw_arena *arena, const char *layout, const rw_word *words);

#endif
