// Finds where two distances are joined: by a union, an intersection or a difference, hard or
// smooth. No formula is matched. A small expression in two values is proved to give just one of
// them when they are far enough apart, and to stay near the lesser or the greater when they are
// not.
#ifndef RW_IR_JOINS_H
#define RW_IR_JOINS_H

#include "ir/ir.h"

enum {
    RW_MOST_FORMULA_STEPS = 32
};

// An expression apart from its module. The first two steps are the operands.
typedef struct rw_ir_formula {
    struct {
        rw_ir_op op;
        rw_ir_type type;
        uint8_t operands[RW_IR_MAX_ARITY];
        uint8_t padding[3];
        rw_word number; // of a constant; of a READ, the place in the block of uniforms
    } steps[RW_MOST_FORMULA_STEPS];
    uint32_t count;
    float ratio; // 1 if the operands are compared as they are, and -1 if one is negated first
} rw_ir_formula;

// A join's value is sense * U(signs[0] * operand 0, signs[1] * operand 1), where U is a union. For
// finite arguments that differ by `width` or more, U is exactly the lesser. For any others that are
// below RW_LARGEST_BLENDED, it is the lesser within -sag and +excess, and RW_ERROR_OF_BLEND of its
// size. A hard union has a width of 0, and no error.
typedef struct rw_ir_blend {
    float sense; // 0 if the formula is no join
    float signs[2];
    float width, sag, excess;
    bool ignores_nan;
    bool changes_zero; // it may give the lesser with another sign, if that is a zero
    // For each operand, a bit for each step that is true or 1 when that operand wins by far, and
    // false or 0 when it loses by far.
    uint32_t selectors[2];
} rw_ir_blend;

#define RW_LARGEST_BLENDED 1e30F
#define RW_ERROR_OF_BLEND 0x1p-17F

typedef struct rw_ir_join {
    rw_ir_node *nodes[RW_MOST_FORMULA_STEPS]; // of the steps; no operand is a negation
    rw_ir_formula formula;
    rw_ir_blend blend;
    bool reads_uniforms; // so the blend's numbers are only those for some value of them
} rw_ir_join;

// It remembers the formulas that have been measured. The arena destroys it.
GHashTable *rw_ir_create_blend_table(rw_arena *arena);
bool rw_ir_find_join(GHashTable *blends, rw_ir_node *value, rw_ir_join *join);
bool rw_ir_is_same_formula(const rw_ir_formula *a, const rw_ir_formula *b);
// With no uniforms, each is taken to be a small positive number.
rw_ir_blend rw_ir_measure_blend(const rw_ir_formula *formula, const rw_word *uniforms);

// Negates `sign` for each negation that it takes off.
static inline rw_ir_node *rw_ir_unsigned(rw_ir_node *value, float *sign) {
    for (; value->op == RW_OP_FNEG; value = rw_ir_operand(value, 0)) {
        *sign = -*sign;
    }
    return value;
}

#endif
