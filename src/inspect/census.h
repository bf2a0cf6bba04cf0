// What each node of a pass did, over a grid of its pixels.
#ifndef RW_INSPECT_CENSUS_H
#define RW_INSPECT_CENSUS_H

#include "inspect/subject.h"

enum {
    RW_MOST_SOURCES = 6
};

typedef struct rw_record {
    uint64_t runs; // for a parameter or a result, 0
    // Of a value, as a number.
    bool has_value, has_varied;
    double lowest, highest; // NaN if it always was
    // Of an `if`, by region.
    bool has_entered[2];
    // Of a comparison: its operands when they were nearest.
    double nearest[2];
    rw_place nearest_pixel;
    bool has_closed_in; // within one pixel, they came nearer than they first were
    // Of a load: the stores that it read, as far as there is room, and whether it read what none
    // wrote.
    const rw_ir_node *sources[RW_MOST_SOURCES];
    bool was_unset;
    bool was_read; // of a store
} rw_record;

typedef struct rw_census {
    const rw_subject *subject;
    rw_record *records;       // by id
    const rw_ir_node **nodes; // the same
    bool is_flat;             // all its pixels show one colour
} rw_census;

// It lives as long as the subject. `also` sees the events of each pixel's own lane too, and then
// one with no node at the pixel's end. False if a pixel does not end.
bool rw_take_census(rw_census *census, const rw_subject *subject, rw_observer *also);
// A constant has a record too.
rw_record rw_record_of(const rw_census *census, const rw_ir_node *value);

static inline bool rw_is_steady(rw_record record) {
    return record.has_value && !record.has_varied;
}

#endif
