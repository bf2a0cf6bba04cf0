// The built-in functions. One row of a table gives a function's types and its meaning.
#ifndef RW_FRONT_BUILTINS_BUILTINS_H
#define RW_FRONT_BUILTINS_BUILTINS_H

#include "front/lower/lower.h"

// A type in a row: a fixed one, or one that follows from the row's generic type T.
#define RW_PATTERN_ENUMERATOR(name, ...) RW_PATTERN_##name,
typedef enum __attribute__((packed)) rw_pattern {
    RW_PATTERN_NONE,
    RW_PATTERN_T,
    RW_PATTERN_OUT_T,
    RW_PATTERN_SCALAR_T,
    RW_PATTERN_COLUMN_T,
    RW_PATTERN_ROW_T,
    RW_PATTERN_TRANSPOSED_T,
    RW_PATTERN_INT_T, // T's shape with another base
    RW_PATTERN_UINT_T,
    RW_PATTERN_BOOL_T,
    RW_BUILTIN_TYPES(RW_PATTERN_ENUMERATOR)
} rw_pattern;

enum {
    RW_MAX_BUILTIN_ARITY = 5
};

// One component of a call to a function that treats components alike.
typedef struct rw_component_call {
    rw_ir_builder *builder;
    const rw_builtin *row;
    rw_base base; // of T
    rw_ir_node *x, *y, *z;
} rw_component_call;

// A whole call. Its arguments are read and converted, all but an `out`.
typedef struct rw_whole_call {
    rw_lowerer *lowerer;
    rw_ir_builder *builder;
    const rw_expression *expression;
    const rw_value *arguments;
    rw_ir_node **result; // to be filled
} rw_whole_call;

// The rows of one name stand together, and a row with no name ends a table.
struct rw_builtin {
    const char *name;
    // The meaning is `each`, `whole` or else `op`.
    rw_ir_node *(*each)(rw_component_call call);
    void (*whole)(rw_whole_call call);
    uint32_t domain; // a bit for each rw_type_id that T may be; 0 if there is no T
    rw_pattern result;
    rw_pattern parameters[RW_MAX_BUILTIN_ARITY];
    rw_ir_op op;
    rw_token_kind comparison;
    bool looks_sideways; // at the neighbouring pixels
};

// Shorthand for the tables.
#define RW_FLOATS (0xFU << RW_TYPE_FLOAT)
#define RW_INTS (0xFU << RW_TYPE_INT)
#define RW_UINTS (0xFU << RW_TYPE_UINT)
#define RW_BOOLS (0xFU << RW_TYPE_BOOL)
#define RW_NUMBERS (RW_FLOATS | RW_INTS | RW_UINTS)
#define RW_VECTORS_OF(domain) (0xEEEEU & (domain))
#define RW_MATRICES (0x1FFU << RW_TYPE_MAT2)
#define RW_SQUARES (0x111U << RW_TYPE_MAT2)
#define RW_TAKES(...) RW_TAKES_FIVE(__VA_ARGS__, NONE, NONE, NONE, NONE, NONE)
#define RW_TAKES_FIVE(a, b, c, d, e, ...)                                                          \
    {RW_PATTERN_##a, RW_PATTERN_##b, RW_PATTERN_##c, RW_PATTERN_##d, RW_PATTERN_##e}
#define RW_ROW(spelling, types, gives, takes, ...)                                                 \
    {.name = #spelling,                                                                            \
     .domain = (types),                                                                            \
     .result = RW_PATTERN_##gives,                                                                 \
     .parameters = RW_TAKES takes,                                                                 \
     __VA_ARGS__}

extern const rw_builtin rw_math_builtins[];
extern const rw_builtin rw_vector_builtins[];
extern const rw_builtin rw_packing_builtins[];
extern const rw_builtin rw_texture_builtins[];

// Sets `builtin` in the name of each.
void rw_name_builtins(rw_front *front);
void rw_offer_builtins(rw_suggestion *nearest);
const rw_builtin *rw_next_overload(const rw_builtin *row);
uint32_t rw_builtin_arity(const rw_builtin *row);
const rw_type *rw_pattern_type(rw_pattern pattern, const rw_type *generic);

rw_value rw_lower_builtin(rw_lowerer *lowerer, const rw_expression *call,
                          const rw_value *arguments);

// For the formulas, which have a `call`.
#define OP(name, ...) RW_IR(call.builder, name, __VA_ARGS__)
#define NUMBER(value) rw_ir_float(call.builder, (float)(value))
#define BITS(value) rw_ir_int(call.builder, value)

#endif
