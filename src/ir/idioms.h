// Finds built-in functions in the operations that the front end wrote for them, fused or not, and
// in the same formulas written by hand. An analysis can bound these far more tightly than it can
// their parts, which use one value several times. They are whole until the second stage.
#ifndef RW_IR_IDIOMS_H
#define RW_IR_IDIOMS_H

#include "ir/ir.h"

typedef enum rw_ir_idiom_kind {
    RW_IDIOM_NONE,
    RW_IDIOM_MIX,        // x, y and the share; between two constants it is only a product and a sum
    RW_IDIOM_LERP,       // the same, written as x + share (y - x), which rounds differently
    RW_IDIOM_MOD,        // x and y
    RW_IDIOM_SMOOTHSTEP, // the share of the way between the edges, before it is clamped
    RW_IDIOM_LENGTH,     // the components; those that are constants come as one
} rw_ir_idiom_kind;

enum {
    RW_MOST_IDIOM_ARGUMENTS = 4
};

// A value of the module, or if that is NULL a number.
typedef struct rw_ir_term {
    const rw_ir_node *value;
    float number;
} rw_ir_term;

typedef struct rw_ir_idiom {
    rw_ir_idiom_kind kind;
    rw_ir_term arguments[RW_MOST_IDIOM_ARGUMENTS];
    uint32_t count;
} rw_ir_idiom;

rw_ir_idiom rw_ir_find_idiom(const rw_ir_node *value);

#endif
