// Looks up the tables of built-in functions, and lowers a call by its row.
#include "front/builtins/builtins.h"

#include <string.h>

static const rw_builtin *const tables[] = {rw_math_builtins, rw_vector_builtins,
                                           rw_packing_builtins, rw_texture_builtins};

void rw_name_builtins(rw_front *front) {
    for (size_t i = 0; i < G_N_ELEMENTS(tables); i++) {
        for (const rw_builtin *row = tables[i]; row->name; row++) {
            rw_name *name = rw_intern(front, row->name);
            name->builtin = name->builtin ? name->builtin : row;
        }
    }
}

void rw_offer_builtins(rw_suggestion *nearest) {
    for (size_t i = 0; i < G_N_ELEMENTS(tables); i++) {
        for (const rw_builtin *row = tables[i]; row->name; row++) {
            if (!g_str_has_prefix(row->name, "rw_")) {
                rw_suggestion_offer(nearest, row->name);
            }
        }
    }
}

const rw_builtin *rw_next_overload(const rw_builtin *row) {
    return row[1].name && strcmp(row[1].name, row->name) == 0 ? row + 1 : NULL;
}

uint32_t rw_builtin_arity(const rw_builtin *row) {
    uint32_t arity = 0;
    while (arity < RW_MAX_BUILTIN_ARITY && row->parameters[arity] != RW_PATTERN_NONE) {
        arity++;
    }
    return arity;
}

const rw_type *rw_pattern_type(rw_pattern pattern, const rw_type *generic) {
    switch (pattern) {
    case RW_PATTERN_T:
    case RW_PATTERN_OUT_T:
        return generic;
    case RW_PATTERN_SCALAR_T:
        return rw_numeric_type(generic->base, 1, 1);
    case RW_PATTERN_COLUMN_T:
        return rw_numeric_type(generic->base, generic->rows, 1);
    case RW_PATTERN_ROW_T:
        return rw_numeric_type(generic->base, generic->columns, 1);
    case RW_PATTERN_TRANSPOSED_T:
        return rw_numeric_type(generic->base, generic->columns, generic->rows);
    case RW_PATTERN_INT_T:
        return rw_type_with_base(generic, RW_BASE_INT);
    case RW_PATTERN_UINT_T:
        return rw_type_with_base(generic, RW_BASE_UINT);
    case RW_PATTERN_BOOL_T:
        return rw_type_with_base(generic, RW_BASE_BOOL);
    default:
        return &rw_builtin_types[pattern - RW_PATTERN_FLOAT];
    }
}

rw_value rw_lower_builtin(rw_lowerer *lowerer, const rw_expression *call,
                          const rw_value *arguments) {
    const rw_builtin *row = call->builtin;
    rw_ir_builder *builder = &lowerer->builder;
    uint32_t arity = rw_builtin_arity(row);
    rw_value read[RW_MAX_BUILTIN_ARITY];
    for (uint32_t i = 0; i < arity; i++) {
        rw_pattern pattern = row->parameters[i];
        read[i] = pattern == RW_PATTERN_OUT_T
                      ? arguments[i]
                      : rw_read_as(lowerer, arguments[i], rw_pattern_type(pattern, call->generic));
    }
    rw_value result = rw_new_words(lowerer, call->type);
    if (row->whole) {
        row->whole((rw_whole_call){lowerer, builder, call, read, result.words});
        return result;
    }
    for (uint32_t component = 0; component < call->type->size; component++) {
        rw_ir_node *words[RW_IR_MAX_ARITY] = {0};
        for (uint32_t i = 0; i < MIN(arity, RW_IR_MAX_ARITY); i++) {
            words[i] = read[i].words[component % read[i].type->size];
        }
        result.words[component] =
            row->each ? row->each((rw_component_call){builder, row, call->generic->base, words[0],
                                                      words[1], words[2]})
                      : rw_ir_apply(builder, row->op, words);
    }
    return result;
}
