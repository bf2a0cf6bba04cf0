// Lowers the binary operators that always need both operands, and constructors.
#include "front/lower/lower.h"

// For floats, ints and uints.
static const rw_ir_op arithmetic[RW_TOKEN_KIND_COUNT][RW_BASE_BOOL + 1] = {
    [RW_TOKEN_PLUS] = {RW_OP_FADD, RW_OP_ADD, RW_OP_ADD},
    [RW_TOKEN_MINUS] = {RW_OP_FSUB, RW_OP_SUB, RW_OP_SUB},
    [RW_TOKEN_STAR] = {RW_OP_FMUL, RW_OP_MUL, RW_OP_MUL},
    [RW_TOKEN_SLASH] = {RW_OP_FDIV, RW_OP_SDIV, RW_OP_UDIV},
    [RW_TOKEN_LESS] = {RW_OP_FLT, RW_OP_SLT, RW_OP_ULT},
    [RW_TOKEN_PERCENT] = {[RW_BASE_INT] = RW_OP_SREM, RW_OP_UREM},
    [RW_TOKEN_AMPERSAND] = {[RW_BASE_INT] = RW_OP_AND, RW_OP_AND},
    [RW_TOKEN_BAR] = {[RW_BASE_INT] = RW_OP_OR, RW_OP_OR},
    [RW_TOKEN_CARET] = {[RW_BASE_INT] = RW_OP_XOR, RW_OP_XOR},
    [RW_TOKEN_SHIFT_LEFT] = {[RW_BASE_INT] = RW_OP_SHL, RW_OP_SHL},
    [RW_TOKEN_SHIFT_RIGHT] = {[RW_BASE_INT] = RW_OP_SSHR, RW_OP_USHR},
    [RW_TOKEN_XOR] = {[RW_BASE_BOOL] = RW_OP_XOR},
};

static rw_ir_node *apply(rw_ir_builder *builder, rw_token_kind operation, rw_base base,
                         rw_ir_node *a, rw_ir_node *b) {
    return rw_ir_apply(builder, arithmetic[operation][base], (rw_ir_node *[]){a, b, NULL});
}

rw_ir_node *rw_lower_comparison(rw_ir_builder *builder, rw_token_kind operation, rw_base base,
                                rw_ir_node *a, rw_ir_node *b) {
    switch (operation) {
    case RW_TOKEN_LESS:
        return apply(builder, RW_TOKEN_LESS, base, a, b);
    case RW_TOKEN_GREATER:
        return apply(builder, RW_TOKEN_LESS, base, b, a);
    case RW_TOKEN_LESS_EQUAL:
        return base == RW_BASE_FLOAT
                   ? RW_IR(builder, FLE, a, b)
                   : rw_ir_not(builder, apply(builder, RW_TOKEN_LESS, base, b, a));
    case RW_TOKEN_GREATER_EQUAL:
        return rw_lower_comparison(builder, RW_TOKEN_LESS_EQUAL, base, b, a);
    case RW_TOKEN_NOT_EQUAL:
        return rw_ir_not(builder, rw_lower_comparison(builder, RW_TOKEN_EQUAL, base, a, b));
    default:
        if (a->type == RW_IR_BOOL) {
            return rw_ir_not(builder, RW_IR(builder, XOR, a, b));
        }
        return a->type == RW_IR_FLOAT ? RW_IR(builder, FEQ, a, b) : RW_IR(builder, EQ, a, b);
    }
}

rw_ir_node *rw_lower_dot(rw_ir_builder *builder, rw_ir_node *const *a, rw_ir_node *const *b,
                         uint32_t count) {
    rw_ir_node *sum = RW_IR(builder, FMUL, a[0], b[0]);
    for (uint32_t i = 1; i < count; i++) {
        sum = RW_IR(builder, FADD, sum, RW_IR(builder, FMUL, a[i], b[i]));
    }
    return sum;
}

// A vector on the left is a matrix of one row.
static rw_value multiply_matrices(rw_lowerer *lowerer, const rw_type *type, rw_value left,
                                  rw_value right) {
    rw_value product = rw_new_words(lowerer, type);
    size_t inner = right.type->rows;
    size_t rows = left.type->size / inner;
    for (size_t row = 0; row < rows; row++) {
        rw_ir_node *across[4] = {0};
        for (size_t i = 0; i < inner; i++) {
            across[i] = left.words[i * rows + row];
        }
        for (size_t column = 0; column < right.type->columns; column++) {
            product.words[column * rows + row] = rw_lower_dot(
                &lowerer->builder, across, right.words + column * inner, right.type->rows);
        }
    }
    return product;
}

rw_value rw_lower_binary(rw_lowerer *lowerer, rw_token_kind operation, const rw_type *type,
                         rw_value left, rw_value right) {
    rw_ir_builder *builder = &lowerer->builder;
    const rw_type *common = type;
    if (type == RW_TYPE(BOOL)) {
        common = rw_is_arithmetic(left.type)
                     ? rw_numeric_type(rw_common_base(left.type->base, right.type->base), 1, 1)
                     : left.type;
    }
    left = rw_read_as(lowerer, left, common);
    right = rw_read_as(lowerer, right, common);
    if (operation == RW_TOKEN_EQUAL || operation == RW_TOKEN_NOT_EQUAL) {
        rw_ir_node *same = rw_equal(lowerer, left, right);
        return rw_scalar_value(lowerer, type,
                               operation == RW_TOKEN_EQUAL ? same : rw_ir_not(builder, same));
    }
    if (type != common) {
        return rw_scalar_value(
            lowerer, type,
            rw_lower_comparison(builder, operation, common->base, left.words[0], right.words[0]));
    }
    if (operation == RW_TOKEN_STAR && left.type->size > 1 && right.type->size > 1 &&
        (rw_is_matrix(left.type) || rw_is_matrix(right.type))) {
        return multiply_matrices(lowerer, type, left, right);
    }
    rw_value result = rw_new_words(lowerer, type);
    for (uint32_t i = 0; i < type->size; i++) {
        result.words[i] = apply(builder, operation, type->base, left.words[i % left.type->size],
                                right.words[i % right.type->size]);
    }
    return result;
}

// From one number, which goes on the diagonal, or from a matrix, which the identity fills out.
static rw_value construct_matrix(rw_lowerer *lowerer, const rw_type *type, rw_value from) {
    rw_value matrix = rw_new_words(lowerer, type);
    from = rw_read_as(lowerer, from, type);
    for (uint32_t i = 0; i < type->size; i++) {
        uint32_t row = i % type->rows;
        uint32_t column = i / type->rows;
        if (row < from.type->rows && column < from.type->columns) {
            matrix.words[i] = from.words[column * from.type->rows + row];
        } else if (row == column && rw_is_scalar(from.type)) {
            matrix.words[i] = from.words[0];
        } else {
            matrix.words[i] = rw_ir_float(&lowerer->builder, row == column ? 1 : 0);
        }
    }
    return matrix;
}

static rw_value construct_numeric(rw_lowerer *lowerer, const rw_type *type, const rw_value *parts,
                                  uint32_t count) {
    if (rw_is_matrix(type) && count == 1 &&
        (rw_is_scalar(parts->type) || rw_is_matrix(parts->type))) {
        return construct_matrix(lowerer, type, parts[0]);
    }
    rw_value result = rw_new_words(lowerer, type);
    uint32_t filled = 0;
    for (const rw_value *part = parts; part < parts + count; part++) {
        const rw_type *scalar = rw_numeric_type(part->type->base, 1, 1);
        rw_value read = rw_read(lowerer, *part);
        for (uint32_t i = 0; i < part->type->size && filled < type->size; i++) {
            result.words[filled++] =
                rw_read_as(lowerer, rw_part(lowerer, read, scalar, i), type).words[0];
        }
    }
    while (filled < type->size) {
        result.words[filled++] = result.words[0];
    }
    return result;
}

rw_value rw_lower_constructor(rw_lowerer *lowerer, const rw_expression *call) {
    const rw_type *type = call->type;
    uint32_t count = call->operands.count;
    rw_value *parts = rw_lower_operands(lowerer, call);
    if (rw_is_numeric(type)) {
        return construct_numeric(lowerer, type, parts, count);
    }
    bool is_known = true;
    for (uint32_t i = 0; i < count; i++) {
        parts[i] = rw_read_as(lowerer, parts[i],
                              type->element ? type->element : type->members.items[i].type);
        is_known &= rw_is_known(parts[i]);
    }
    if (is_known && rw_is_large(type)) {
        return rw_new_table(lowerer, type, parts, count);
    }
    rw_value result =
        rw_is_large(type) ? rw_new_local(lowerer, type->name, type) : rw_new_words(lowerer, type);
    for (uint32_t i = 0, offset = 0; i < count; offset += parts[i++].type->size) {
        if (rw_is_large(type)) {
            rw_write(lowerer, rw_part(lowerer, result, parts[i].type, offset), parts[i]);
        } else {
            for (uint32_t word = 0; word < parts[i].type->size; word++) {
                result.words[offset + word] = parts[i].words[word];
            }
        }
    }
    return result;
}
