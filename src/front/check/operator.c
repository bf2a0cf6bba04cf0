// The types that operators take and give.
#include "front/check/check.h"

void rw_note_conversion(rw_checker *checker, const rw_type *from, const rw_type *to,
                        rw_location where) {
    if (rw_is_numeric(from) && from->base != to->base) {
        rw_be_lenient(checker->front, where, "browsers convert no integer by themselves");
    }
}

static const rw_type *componentwise_type(const rw_type *left, const rw_type *right) {
    if (rw_is_scalar(left)) {
        return right;
    }
    return rw_is_scalar(right) || left == right ? left : NULL;
}

// A vector on the left is a row.
static const rw_type *product_type(const rw_type *left, const rw_type *right) {
    if (rw_is_scalar(left) || rw_is_scalar(right) ||
        (!rw_is_matrix(left) && !rw_is_matrix(right))) {
        return componentwise_type(left, right);
    }
    if (!rw_is_matrix(left)) {
        return left->rows == right->rows ? rw_numeric_type(RW_BASE_FLOAT, right->columns, 1) : NULL;
    }
    return left->columns == right->rows ? rw_numeric_type(RW_BASE_FLOAT, left->rows, right->columns)
                                        : NULL;
}

// For two operands with the same base.
static const rw_type *arithmetic_type(rw_token_kind operation, const rw_type *left,
                                      const rw_type *right) {
    switch (operation) {
    case RW_TOKEN_PLUS:
    case RW_TOKEN_MINUS:
    case RW_TOKEN_SLASH:
        return componentwise_type(left, right);
    case RW_TOKEN_STAR:
        return product_type(left, right);
    case RW_TOKEN_PERCENT:
    case RW_TOKEN_AMPERSAND:
    case RW_TOKEN_BAR:
    case RW_TOKEN_CARET:
        return rw_is_integral(left) ? componentwise_type(left, right) : NULL;
    case RW_TOKEN_EQUAL:
    case RW_TOKEN_NOT_EQUAL:
        return left == right ? RW_TYPE(BOOL) : NULL;
    case RW_TOKEN_LESS:
    case RW_TOKEN_GREATER:
    case RW_TOKEN_LESS_EQUAL:
    case RW_TOKEN_GREATER_EQUAL:
        return left == right && rw_is_scalar(left) ? RW_TYPE(BOOL) : NULL;
    default:
        return NULL;
    }
}

static const char *advice(rw_token_kind operation, const rw_type *left, const rw_type *right) {
    if (!rw_is_numeric(left) || !rw_is_numeric(right)) {
        return "";
    }
    switch (operation) {
    case RW_TOKEN_PERCENT:
        return left->base == RW_BASE_FLOAT || right->base == RW_BASE_FLOAT
                   ? "; use mod() for floats"
                   : "";
    case RW_TOKEN_CARET:
        return left->base == RW_BASE_FLOAT ? "; use pow() for a power" : "";
    case RW_TOKEN_LESS:
    case RW_TOKEN_GREATER:
    case RW_TOKEN_LESS_EQUAL:
    case RW_TOKEN_GREATER_EQUAL:
        return left->size > 1 || right->size > 1 ? "; compare vectors with lessThan() and the like"
                                                 : "";
    case RW_TOKEN_AND:
    case RW_TOKEN_OR:
    case RW_TOKEN_XOR:
        return "; both sides must be bool";
    default:
        return "";
    }
}

const rw_type *rw_binary_type(rw_checker *checker, rw_token_kind operation, const rw_type *left,
                              const rw_type *right, rw_location where) {
    if (operation == RW_TOKEN_COMMA) {
        return right;
    }
    const rw_type *result = NULL;
    if (operation == RW_TOKEN_SHIFT_LEFT || operation == RW_TOKEN_SHIFT_RIGHT) {
        result = rw_is_integral(left) && rw_is_integral(right) &&
                         (right->size == 1 || right->size == left->size)
                     ? left
                     : NULL;
    } else if (rw_is_arithmetic(left) && rw_is_arithmetic(right)) {
        rw_base base = rw_common_base(left->base, right->base);
        result = arithmetic_type(operation, rw_type_with_base(left, base),
                                 rw_type_with_base(right, base));
        rw_note_conversion(checker, left, right, where);
    } else if (operation == RW_TOKEN_EQUAL || operation == RW_TOKEN_NOT_EQUAL) {
        result =
            rw_same_type(left, right) && left->size && !left->has_sampler ? RW_TYPE(BOOL) : NULL;
    } else if (operation == RW_TOKEN_AND || operation == RW_TOKEN_OR || operation == RW_TOKEN_XOR) {
        result = left == RW_TYPE(BOOL) && right == left ? RW_TYPE(BOOL) : NULL;
    }
    if (!result) {
        rw_fail(checker->front, RW_CODE_TYPE, where, "'%s' cannot be used on %s and %s%s",
                rw_punctuators[operation].spelling, rw_a_type(checker->front, left),
                rw_a_type(checker->front, right), advice(operation, left, right));
    }
    return result;
}
