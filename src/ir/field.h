// What pruning leaves for a back end: a distance function as a tree of joins over its terms, and a
// function that bounds any term over a box.
//
// Each join that can be left out is a step, with a slot. Left out, it gives the operand that is
// kept. The variable that LOCATE fills has a word for each slot. That of a step which is needed
// holds the next such slot, or the count of slots, and any other holds 0. A slot that no part
// has is always needed: a loop over steps starts from there.
#ifndef RW_IR_FIELD_H
#define RW_IR_FIELD_H

#include "ir/joins.h"

// LOCATE takes each coordinate in these units, cut to a whole number within the reach. At either
// end of that it stands for any value.
#define RW_FIELD_UNIT 0x1p-12F

enum {
    RW_FIELD_REACH = 1 << 30,
    RW_FIELD_AXES = 3
};

typedef enum rw_ir_part_kind {
    RW_PART_TERM,    // the function of terms bounds it
    RW_PART_UNKNOWN, // a term of which nothing is known
    RW_PART_SUM,     // scales[0] * kept + scales[1] * other
    RW_PART_JOIN     // scales[0] * U(scales[0] * kept, scales[1] * other), with scales of 1 or -1
} rw_ir_part_kind;

typedef struct rw_ir_part {
    rw_ir_part_kind kind;
    uint32_t kept, other; // earlier parts
    float scales[2];
    uint32_t term; // its number, for the function of terms
    uint32_t slot; // 0 unless it is a step
    rw_ir_blend blend;
    const rw_ir_formula *formula; // if the blend depends on uniforms
    bool is_observed;             // something other than a part uses it, and needs it exact
    float work;                   // of a step, with its term
} rw_ir_part;

typedef struct rw_ir_field {
    RW_LIST(rw_ir_part) parts;
    uint32_t slot_count;
    // It takes a term's number and a box, and gives a range.
    rw_ir_module *terms;
    RW_LIST(uint32_t) uniforms; // the words of the block on which all this depends
    bool reads_textures;
    bool is_eager; // cells are divided at once, for tests
} rw_ir_field;

#endif
