// Every operation of the IR, described once.
#ifndef RW_IR_OPS_H
#define RW_IR_OPS_H

#include <stdbool.h>
#include <stdint.h>

typedef enum __attribute__((packed)) rw_ir_type {
    RW_IR_VOID,
    RW_IR_FLOAT,
    RW_IR_INT, // signed or not: the operations say which
    RW_IR_BOOL,
} rw_ir_type;

// A value of any type. True has all bits set.
typedef union rw_word {
    uint32_t u;
    int32_t i;
    float f;
} rw_word;

#define RW_IR_TRUE UINT32_MAX

typedef enum rw_ir_traits {
    RW_IR_PURE = 1 << 0, // depends on its operands alone, and cannot fail, so it may go anywhere
    RW_IR_COMMUTES = RW_IR_PURE | 1 << 1, // in its first two operands
    RW_IR_ENDS_REGION = 1 << 2,
    RW_IR_PLAIN = 0,
} rw_ir_traits;

// The columns: name; type of the result and of each operand; traits; cost in machine instructions.
// Types are f(loat), i(nt), b(ool), T (any, the same throughout), - (none) and * (a list).
// clang-format off
#define RW_IR_OPS(X) \
    /* Values that stand in no region. */ \
    X(CONSTANT,    "T", "",    PLAIN,       0) \
    X(PARAMETER,   "T", "",    PLAIN,       0) \
    X(RESULT,      "T", "",    PLAIN,       0) \
    /* Floats. Minimum and maximum ignore a NaN, and rounding goes to even. */ \
    X(FADD,        "f", "ff",  COMMUTES,    1) \
    X(FSUB,        "f", "ff",  PURE,        1) \
    X(FMUL,        "f", "ff",  COMMUTES,    1) \
    X(FDIV,        "f", "ff",  PURE,        6) \
    X(FMA,         "f", "fff", COMMUTES,    1) \
    X(FNEG,        "f", "f",   PURE,        1) \
    X(FABS,        "f", "f",   PURE,        1) \
    X(FMIN,        "f", "ff",  PURE,        2) \
    X(FMAX,        "f", "ff",  PURE,        2) \
    X(SQRT,        "f", "f",   PURE,        6) \
    X(FLOOR,       "f", "f",   PURE,        1) \
    X(CEIL,        "f", "f",   PURE,        1) \
    X(TRUNC,       "f", "f",   PURE,        1) \
    X(ROUND,       "f", "f",   PURE,        1) \
    /* rw_ir_expand_math turns these into the others, for a machine that lacks them. */ \
    X(FRACT,       "f", "f",   PURE,        2) \
    X(RSQRT,       "f", "f",   PURE,        12) \
    X(SIN,         "f", "f",   PURE,        14) \
    X(COS,         "f", "f",   PURE,        13) \
    X(ACOS,        "f", "f",   PURE,        18) \
    X(ATAN2,       "f", "ff",  PURE,        28) \
    X(EXP2,        "f", "f",   PURE,        12) \
    X(LOG2,        "f", "f",   PURE,        20) \
    X(POW,         "f", "ff",  PURE,        33) \
    /* What it uses if the machine has them: these are AVX-512's, to the bit. */ \
    X(LEAST,       "f", "ff",  PURE,        1) \
    X(GREATEST,    "f", "ff",  PURE,        1) \
    X(REDUCE,      "f", "f",   PURE,        1) \
    X(EXPONENT,    "f", "f",   PURE,        1) \
    X(MANTISSA,    "f", "f",   PURE,        1) \
    X(SCALE,       "f", "ff",  PURE,        1) \
    /* Integers, which wrap. The three bitwise operations also take bools. */ \
    X(ADD,         "i", "ii",  COMMUTES,    1) \
    X(SUB,         "i", "ii",  PURE,        1) \
    X(MUL,         "i", "ii",  COMMUTES,    1) \
    X(SDIV,        "i", "ii",  PURE,        12) \
    X(UDIV,        "i", "ii",  PURE,        12) \
    X(SREM,        "i", "ii",  PURE,        14) \
    X(UREM,        "i", "ii",  PURE,        14) \
    X(SMIN,        "i", "ii",  COMMUTES,    1) \
    X(SMAX,        "i", "ii",  COMMUTES,    1) \
    X(UMIN,        "i", "ii",  COMMUTES,    1) \
    X(UMAX,        "i", "ii",  COMMUTES,    1) \
    X(SHL,         "i", "ii",  PURE,        1) \
    X(SSHR,        "i", "ii",  PURE,        1) \
    X(USHR,        "i", "ii",  PURE,        1) \
    X(AND,         "T", "TT",  COMMUTES,    1) \
    X(OR,          "T", "TT",  COMMUTES,    1) \
    X(XOR,         "T", "TT",  COMMUTES,    1) \
    /* Comparisons. Those of floats are false for a NaN. */ \
    X(FLT,         "b", "ff",  PURE,        1) \
    X(FLE,         "b", "ff",  PURE,        1) \
    X(FEQ,         "b", "ff",  COMMUTES,    1) \
    X(EQ,          "b", "ii",  COMMUTES,    1) \
    X(SLT,         "b", "ii",  PURE,        1) \
    X(ULT,         "b", "ii",  PURE,        2) \
    X(SELECT,      "T", "bTT", PURE,        1) \
    /* Conversions. Those to integers saturate. */ \
    X(FTOS,        "i", "f",   PURE,        4) \
    X(FTOU,        "i", "f",   PURE,        8) \
    X(STOF,        "f", "i",   PURE,        1) \
    X(UTOF,        "f", "i",   PURE,        5) \
    X(TO_BITS,     "i", "f",   PURE,        0) \
    X(FROM_BITS,   "f", "i",   PURE,        0) \
    /* Differences within a 2x2 block of pixels; 0 if the neighbour is not at the same place. */ \
    X(DDX,         "f", "f",   PLAIN,       5) \
    X(DDY,         "f", "f",   PLAIN,       5) \
    /* Variables, by an index that is within bounds. READ is for those that nothing writes. */ \
    X(READ,        "T", "i",   PURE,        2) \
    X(DECLARE,     "-", "",    PLAIN,       2) \
    X(LOAD,        "T", "i",   PLAIN,       2) \
    X(STORE,       "-", "iT",  PLAIN,       3) \
    /* One component, the last operand, from a texture unit at a point and a level. */ \
    X(SAMPLE,      "f", "ffffi", PLAIN,     2) \
    X(FETCH,       "f", "iiiii", PLAIN,     2) \
    /* Finds the steps that are needed at a place in a field. Gives 0, which orders its reads. */ \
    X(LOCATE,      "i", "iii", PLAIN,       60) \
    /* Shows its operands to whatever watches the interpreter. No other back end takes it. */ \
    /* From here on, none is an operation on values. */ \
    X(NOTE,        "-", "*",   PLAIN,       0) \
    /* Control. TURN counts towards the loop limit. */ \
    X(TURN,        "-", "",    PLAIN,       1) \
    X(CALL,        "-", "*",   PLAIN,       10) \
    X(IF,          "-", "b",   PLAIN,       3) \
    X(BLOCK,       "-", "",    PLAIN,       0) \
    X(LOOP,        "-", "*",   PLAIN,       3) \
    X(EXIT,        "-", "*",   ENDS_REGION, 0) \
    X(REPEAT,      "-", "*",   ENDS_REGION, 0) \
    X(UNREACHABLE, "-", "",    ENDS_REGION, 0)
// clang-format on

#define RW_IR_OP_ENUMERATOR(name, ...) RW_OP_##name,
typedef enum __attribute__((packed)) rw_ir_op {
    RW_IR_OPS(RW_IR_OP_ENUMERATOR) RW_OP_COUNT
} rw_ir_op;

enum {
    RW_IR_MAX_ARITY = 3 // of a pure operation
};

typedef struct rw_ir_op_info {
    const char *name;
    const char *result;
    const char *operands;
    uint32_t arity; // unless the operands are a list
    rw_ir_traits traits;
    uint32_t cost;
} rw_ir_op_info;

extern const rw_ir_op_info rw_ir_ops[RW_OP_COUNT];

static inline bool rw_ir_op_has(rw_ir_op op, rw_ir_traits traits) {
    return (rw_ir_ops[op].traits & traits) == traits;
}

// The type that a letter of the table stands for; void for those that name no one type.
rw_ir_type rw_ir_type_of_letter(char letter);

// Whether every back end gives just what rw_ir_evaluate does, denormals aside.
static inline bool rw_ir_is_exact(rw_ir_op op) {
    return op < RW_OP_RSQRT || op > RW_OP_POW;
}

// What a pure operation other than READ gives. This defines them for the folder and the
// interpreter.
rw_word rw_ir_evaluate(rw_ir_op op, const rw_word operands[RW_IR_MAX_ARITY]);

#endif
