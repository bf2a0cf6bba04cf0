// The rules that make one pure operation simpler.
//
// They keep every value, with three exceptions that GPU compilers make too: the sign of a zero may
// change, a product with a constant zero is zero even for an infinity, and a constant exponent or
// divisor may turn into multiplication. None of those is made for a constant that is held.
#include "ir/builder.h"

#include <math.h>

enum {
    LARGEST_SIGNED_POWER = 4,
    LARGEST_MULTIPLIED_POWER = 128
};

static bool is_float(const rw_ir_node *node, float value) {
    return rw_ir_is_literal(node) && node->constant.f == value;
}
static bool is_bits(const rw_ir_node *node, uint32_t bits) {
    return rw_ir_is_constant(node) && node->constant.u == bits;
}

// Whether a node applies `op` to something and a constant.
static bool has_constant(const rw_ir_node *node, rw_ir_op op) {
    return node->op == op && rw_ir_is_constant(rw_ir_operand(node, 1));
}

static bool is_not(const rw_ir_node *node) {
    return node->op == RW_OP_XOR && is_bits(rw_ir_operand(node, 1), RW_IR_TRUE);
}

static rw_ir_node *simplify_sum(rw_ir_builder *builder, rw_ir_op op, rw_ir_node *a, rw_ir_node *b) {
    if (is_float(b, 0)) {
        return a;
    }
    if (b->op == RW_OP_FNEG) {
        return op == RW_OP_FADD ? RW_IR(builder, FSUB, a, rw_ir_operand(b, 0))
                                : RW_IR(builder, FADD, a, rw_ir_operand(b, 0));
    }
    if (op == RW_OP_FADD && a->op == RW_OP_FNEG) {
        return RW_IR(builder, FSUB, b, rw_ir_operand(a, 0));
    }
    return op == RW_OP_FSUB && is_float(a, 0) ? RW_IR(builder, FNEG, b) : NULL;
}

static rw_ir_node *simplify_product(rw_ir_builder *builder, rw_ir_node *a, rw_ir_node *b) {
    if (is_float(b, 0)) {
        return b;
    }
    if (is_float(b, 1)) {
        return a;
    }
    if (is_float(b, -1)) {
        return RW_IR(builder, FNEG, a);
    }
    if (a == b && (a->op == RW_OP_FNEG || a->op == RW_OP_FABS)) {
        return RW_IR(builder, FMUL, rw_ir_operand(a, 0), rw_ir_operand(a, 0));
    }
    if (a->op == RW_OP_FNEG && (b->op == RW_OP_FNEG || rw_ir_is_constant(b))) {
        return RW_IR(builder, FMUL, rw_ir_operand(a, 0), RW_IR(builder, FNEG, b));
    }
    return NULL;
}

static rw_ir_node *simplify_fused(rw_ir_builder *builder, rw_ir_node *a, rw_ir_node *b,
                                  rw_ir_node *c) {
    bool product_is_exact = is_float(b, 0) || is_float(b, 1) || is_float(b, -1);
    if (rw_ir_is_literal(a) && rw_ir_is_literal(b)) {
        product_is_exact =
            (double)a->constant.f * b->constant.f == (double)(a->constant.f * b->constant.f);
    }
    return product_is_exact || is_float(c, 0) ? RW_IR(builder, FADD, RW_IR(builder, FMUL, a, b), c)
                                              : NULL;
}

// A reciprocal this close cannot push a whole quotient to another float, so those stay whole.
static rw_ir_node *simplify_quotient(rw_ir_builder *builder, rw_ir_node *a, rw_ir_node *b) {
    if (!rw_ir_is_literal(b)) {
        return NULL;
    }
    float reciprocal = 1 / b->constant.f;
    bool is_close = isnormal(reciprocal) && fabs((double)reciprocal * b->constant.f - 1) <= 0x1p-25;
    return is_close ? RW_IR(builder, FMUL, a, rw_ir_float(builder, reciprocal)) : NULL;
}

// Clamped to 0 to 1, the only whole quotients are the ends, and a reciprocal rounded up reaches
// both.
static rw_ir_node *simplify_share(rw_ir_builder *builder, rw_ir_node *raised, rw_ir_node *most) {
    if (!is_float(most, 1) || raised->op != RW_OP_FMAX || !is_float(rw_ir_operand(raised, 1), 0) ||
        !has_constant(rw_ir_operand(raised, 0), RW_OP_FDIV)) {
        return NULL;
    }
    const rw_ir_node *quotient = rw_ir_operand(raised, 0);
    float divisor = rw_ir_operand(quotient, 1)->constant.f;
    float reciprocal = 1 / divisor;
    if (!isnormal(reciprocal) || rw_ir_operand(quotient, 1)->is_held) {
        return NULL;
    }
    reciprocal = reciprocal * divisor < 1 ? nextafterf(reciprocal, 2 * reciprocal) : reciprocal;
    rw_ir_node *product =
        RW_IR(builder, FMUL, rw_ir_operand(quotient, 0), rw_ir_float(builder, reciprocal));
    return RW_IR(builder, FMIN, RW_IR(builder, FMAX, product, rw_ir_operand(raised, 1)), most);
}

static rw_ir_node *multiply_out(rw_ir_builder *builder, rw_ir_node *base, uint32_t exponent) {
    if (exponent == 1) {
        return base;
    }
    rw_ir_node *root = multiply_out(builder, base, exponent / 2);
    rw_ir_node *square = RW_IR(builder, FMUL, root, root);
    return exponent % 2 ? RW_IR(builder, FMUL, square, base) : square;
}

static rw_ir_node *simplify_power(rw_ir_builder *builder, rw_ir_node *base, rw_ir_node *exponent) {
    if (!rw_ir_is_literal(exponent)) {
        return NULL;
    }
    float power = exponent->constant.f;
    if (power == 0) {
        return rw_ir_float(builder, 1);
    }
    if (power == 0.5F) {
        return RW_IR(builder, SQRT, base);
    }
    if (power != floorf(power) || power < 0 || power > LARGEST_MULTIPLIED_POWER) {
        return NULL;
    }
    rw_ir_node *product = multiply_out(builder, base, (uint32_t)power);
    if (power <= LARGEST_SIGNED_POWER) {
        return product;
    }
    rw_ir_node *is_negative = RW_IR(builder, FLT, base, rw_ir_float(builder, 0));
    return RW_IR(builder, SELECT, is_negative, rw_ir_float(builder, NAN), product);
}

static bool is_whole(const rw_ir_node *node) {
    return node->op == RW_OP_FLOOR || node->op == RW_OP_CEIL || node->op == RW_OP_TRUNC ||
           node->op == RW_OP_ROUND || node->op == RW_OP_STOF || node->op == RW_OP_UTOF;
}

static rw_ir_node *simplify_float(rw_ir_builder *builder, rw_ir_op op, rw_ir_node **operands) {
    rw_ir_node *a = operands[0];
    switch (op) {
    case RW_OP_FADD:
    case RW_OP_FSUB:
        return simplify_sum(builder, op, a, operands[1]);
    case RW_OP_FMUL:
        return simplify_product(builder, a, operands[1]);
    case RW_OP_FMA:
        return simplify_fused(builder, a, operands[1], operands[2]);
    case RW_OP_FDIV:
        return simplify_quotient(builder, a, operands[1]);
    case RW_OP_FNEG:
        return a->op == RW_OP_FNEG ? rw_ir_operand(a, 0) : NULL;
    case RW_OP_FABS:
        if (a->op == RW_OP_SQRT) {
            return a;
        }
        return a->op == RW_OP_FNEG || a->op == RW_OP_FABS
                   ? RW_IR(builder, FABS, rw_ir_operand(a, 0))
                   : NULL;
    case RW_OP_FMIN:
        return a == operands[1] ? a : simplify_share(builder, a, operands[1]);
    case RW_OP_FMAX:
        return a == operands[1] ? a : NULL;
    case RW_OP_FLOOR:
    case RW_OP_CEIL:
    case RW_OP_TRUNC:
    case RW_OP_ROUND:
        return is_whole(a) ? a : NULL;
    case RW_OP_FROM_BITS:
        return a->op == RW_OP_TO_BITS ? rw_ir_operand(a, 0) : NULL;
    default:
        return NULL;
    }
}

// (x op c) op d is x op (c op d).
static rw_ir_node *gather_constants(rw_ir_builder *builder, rw_ir_op op, rw_ir_node *a,
                                    rw_ir_node *b) {
    if (!rw_ir_is_constant(b) || !has_constant(a, op)) {
        return NULL;
    }
    rw_ir_node *both = rw_ir_apply(builder, op, (rw_ir_node *[]){rw_ir_operand(a, 1), b, NULL});
    return rw_ir_apply(builder, op, (rw_ir_node *[]){rw_ir_operand(a, 0), both, NULL});
}

// Shaders start loops at min(iFrame, 0), to keep a browser from unrolling them.
static rw_ir_node *simplify_extreme(rw_ir_builder *builder, rw_ir_op op, rw_ir_node *a,
                                    rw_ir_node *b) {
    if (op == RW_OP_SMIN && a->op == RW_OP_READ && a->variable->is_count && is_bits(b, 0)) {
        return b;
    }
    return a == b ? a : gather_constants(builder, op, a, b);
}

static rw_ir_node *simplify_bitwise(rw_ir_builder *builder, rw_ir_op op, rw_ir_node *a,
                                    rw_ir_node *b) {
    if (a == b) {
        return op == RW_OP_XOR ? rw_ir_zero(builder, a->type) : a;
    }
    if (is_bits(b, 0)) {
        return op == RW_OP_AND ? b : a;
    }
    if (is_bits(b, UINT32_MAX) && op != RW_OP_XOR) {
        return op == RW_OP_AND ? a : b;
    }
    return gather_constants(builder, op, a, b);
}

static rw_ir_node *simplify_integer(rw_ir_builder *builder, rw_ir_op op, rw_ir_node *a,
                                    rw_ir_node *b) {
    switch (op) {
    case RW_OP_ADD:
        return is_bits(b, 0) ? a : gather_constants(builder, op, a, b);
    case RW_OP_SUB:
        return rw_ir_is_constant(b) ? RW_IR(builder, ADD, a, rw_ir_int(builder, 0 - b->constant.u))
                                    : NULL;
    case RW_OP_MUL:
        if (is_bits(b, 0) || is_bits(b, 1)) {
            return b->constant.u ? a : b;
        }
        return gather_constants(builder, op, a, b);
    case RW_OP_SDIV:
    case RW_OP_UDIV:
        return is_bits(b, 1) ? a : NULL;
    case RW_OP_SHL:
    case RW_OP_SSHR:
    case RW_OP_USHR:
        return is_bits(b, 0) ? a : NULL;
    case RW_OP_SMIN:
    case RW_OP_SMAX:
    case RW_OP_UMIN:
    case RW_OP_UMAX:
        return simplify_extreme(builder, op, a, b);
    case RW_OP_AND:
    case RW_OP_OR:
    case RW_OP_XOR:
        return simplify_bitwise(builder, op, a, b);
    case RW_OP_EQ:
    case RW_OP_SLT:
    case RW_OP_ULT:
        return a == b ? rw_ir_bool(builder, op == RW_OP_EQ) : NULL;
    case RW_OP_TO_BITS:
        return a->op == RW_OP_FROM_BITS ? rw_ir_operand(a, 0) : NULL;
    default:
        return NULL;
    }
}

static rw_ir_node *simplify_select(rw_ir_builder *builder, rw_ir_node *test, rw_ir_node *yes,
                                   rw_ir_node *no) {
    if (rw_ir_is_constant(test) || yes == no) {
        return is_bits(test, 0) ? no : yes;
    }
    if (is_not(test)) {
        return RW_IR(builder, SELECT, rw_ir_operand(test, 0), no, yes);
    }
    if (yes->type != RW_IR_BOOL) {
        return NULL;
    }
    if (rw_ir_is_constant(yes)) {
        return yes->constant.u ? RW_IR(builder, OR, test, no)
                               : RW_IR(builder, AND, rw_ir_not(builder, test), no);
    }
    if (rw_ir_is_constant(no)) {
        return no->constant.u ? RW_IR(builder, OR, rw_ir_not(builder, test), yes)
                              : RW_IR(builder, AND, test, yes);
    }
    return NULL;
}

static bool is_denormal(const rw_ir_node *constant) {
    return constant->type == RW_IR_FLOAT && fpclassify(constant->constant.f) == FP_SUBNORMAL;
}

static rw_ir_node *fold_constants(rw_ir_builder *builder, rw_ir_op op, rw_ir_type type,
                                  rw_ir_node **operands) {
    rw_word values[RW_IR_MAX_ARITY] = {0};
    bool is_held = false;
    bool is_exact = rw_ir_is_exact(op);
    for (uint32_t i = 0; i < rw_ir_ops[op].arity; i++) {
        if (!rw_ir_is_constant(operands[i])) {
            return NULL;
        }
        values[i] = operands[i]->constant;
        is_held |= operands[i]->is_held;
        is_exact &= !is_denormal(operands[i]);
    }
    rw_ir_node *constant = rw_ir_constant(builder->module, type, rw_ir_evaluate(op, values));
    if (!is_held) {
        return constant;
    }
    return is_exact && !is_denormal(constant) ? rw_ir_held(builder->module, constant) : NULL;
}

rw_ir_node *rw_ir_simplify(rw_ir_builder *builder, rw_ir_op op, rw_ir_type type,
                           rw_ir_node **operands) {
    bool may_swap = rw_ir_op_has(op, RW_IR_COMMUTES) || op == RW_OP_FMIN || op == RW_OP_FMAX;
    if (may_swap && rw_ir_is_constant(operands[0]) && !rw_ir_is_constant(operands[1])) {
        rw_ir_node *constant = operands[0];
        operands[0] = operands[1];
        operands[1] = constant;
    }
    // These come before folding, so that a constant operand gives what a varying one would.
    if (op == RW_OP_POW) {
        rw_ir_node *product = simplify_power(builder, operands[0], operands[1]);
        return product ? product : fold_constants(builder, op, type, operands);
    }
    if (op == RW_OP_FMUL && (is_float(operands[0], 0) || is_float(operands[1], 0))) {
        return rw_ir_float(builder, 0);
    }
    rw_ir_node *constant = fold_constants(builder, op, type, operands);
    if (constant) {
        return constant;
    }
    if (op == RW_OP_SELECT) {
        return simplify_select(builder, operands[0], operands[1], operands[2]);
    }
    if (type == RW_IR_FLOAT) {
        return simplify_float(builder, op, operands);
    }
    return simplify_integer(builder, op, operands[0], operands[rw_ir_ops[op].arity - 1]);
}
