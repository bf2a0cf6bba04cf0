// The table of operations, and the meaning of the pure ones.
#include "ir/ops.h"

#include <glib.h>
#include <math.h>

#define ROW(name, result, operands, traits, cost)                                                  \
    {#name, result, operands, sizeof(operands) - 1, RW_IR_##traits, cost},

const rw_ir_op_info rw_ir_ops[RW_OP_COUNT] = {RW_IR_OPS(ROW)};

rw_ir_type rw_ir_type_of_letter(char letter) {
    switch (letter) {
    case 'f':
        return RW_IR_FLOAT;
    case 'i':
        return RW_IR_INT;
    case 'b':
        return RW_IR_BOOL;
    default:
        return RW_IR_VOID;
    }
}

static bool is_signalling(float value) {
    return isnan(value) && !((rw_word){.f = value}.u & 1U << 22);
}

// As FMIN and FMAX, but a negative zero is the lesser, and a signalling NaN is not ignored.
static float range(float a, float b, bool wants_least) {
    if (is_signalling(a) || is_signalling(b)) {
        return a + b;
    }
    bool is_less = a < b || (a == b && signbit(a));
    return isnan(b) || (!isnan(a) && is_less == wants_least) ? a : b;
}

// The fraction, rounded down so that it stays below 1.
static float reduce(float x) {
    float fraction = isinf(x) ? 0 : x - floorf(x);
    if (fraction == 0) {
        return isinf(x) ? 0.0F : -0.0F;
    }
    return x < 0 && (fraction + floorf(x) > x) ? nextafterf(fraction, 0) : fraction;
}

// From 3/4 up to 3/2, and NaN for a negative number.
static float mantissa(float x) {
    if (!(x >= 0)) {
        return NAN;
    }
    float scaled = x == 0 || isinf(x) ? copysignf(1, x) : scalbnf(x, -ilogbf(x));
    return scaled < 1.5F ? scaled : scaled / 2;
}

static float evaluate_float(rw_ir_op op, float a, float b, float c) {
    switch (op) {
    case RW_OP_FADD:
        return a + b;
    case RW_OP_FSUB:
        return a - b;
    case RW_OP_FMUL:
        return a * b;
    case RW_OP_FDIV:
        return a / b;
    case RW_OP_FMA:
        return fmaf(a, b, c);
    case RW_OP_FNEG:
        return -a;
    case RW_OP_FABS:
        return fabsf(a);
    case RW_OP_FMIN:
        return a < b || isnan(b) ? a : b;
    case RW_OP_FMAX:
        return a > b || isnan(b) ? a : b;
    case RW_OP_SQRT:
        return sqrtf(a);
    case RW_OP_FLOOR:
        return floorf(a);
    case RW_OP_CEIL:
        return ceilf(a);
    case RW_OP_TRUNC:
        return truncf(a);
    case RW_OP_ROUND:
        return rintf(a);
    case RW_OP_FRACT:
        return a - floorf(a);
    case RW_OP_RSQRT:
        return 1 / sqrtf(a);
    case RW_OP_SIN:
        return sinf(a);
    case RW_OP_COS:
        return cosf(a);
    case RW_OP_ACOS:
        return acosf(a);
    // Adding zero takes the sign off a negative zero.
    case RW_OP_ATAN2:
        return atan2f(a + 0.0F, b + 0.0F);
    case RW_OP_EXP2:
        return exp2f(a);
    case RW_OP_LOG2:
        return log2f(a);
    case RW_OP_POW:
        return (float)exp2(b * log2((double)a));
    case RW_OP_LEAST:
    case RW_OP_GREATEST:
        return range(a, b, op == RW_OP_LEAST);
    case RW_OP_REDUCE:
        return reduce(a);
    case RW_OP_EXPONENT:
        return a == 0 ? -INFINITY : logbf(a);
    case RW_OP_MANTISSA:
        return mantissa(a);
    case RW_OP_SCALE:
        return (float)(a * exp2(floor((double)b)));
    default:
        g_assert_not_reached();
    }
}

static uint32_t divide(rw_ir_op op, rw_word a, rw_word b) {
    if (b.u == 0) {
        return UINT32_MAX;
    }
    switch (op) {
    case RW_OP_SDIV:
        return (uint32_t)((int64_t)a.i / b.i);
    case RW_OP_SREM:
        return (uint32_t)((int64_t)a.i % b.i);
    case RW_OP_UDIV:
        return a.u / b.u;
    default:
        return a.u % b.u;
    }
}

static uint32_t truth(bool holds) {
    return holds ? RW_IR_TRUE : 0;
}

static uint32_t saturate(double value, double lowest, double highest) {
    return isnan(value) ? 0 : (uint32_t)(int64_t)CLAMP(value, lowest, highest);
}

rw_word rw_ir_evaluate(rw_ir_op op, const rw_word operands[RW_IR_MAX_ARITY]) {
    rw_word a = operands[0];
    rw_word b = operands[1];
    switch (op) {
    case RW_OP_ADD:
        return (rw_word){a.u + b.u};
    case RW_OP_SUB:
        return (rw_word){a.u - b.u};
    case RW_OP_MUL:
        return (rw_word){a.u * b.u};
    case RW_OP_SDIV:
    case RW_OP_UDIV:
    case RW_OP_SREM:
    case RW_OP_UREM:
        return (rw_word){divide(op, a, b)};
    case RW_OP_SMIN:
        return a.i < b.i ? a : b;
    case RW_OP_SMAX:
        return a.i > b.i ? a : b;
    case RW_OP_UMIN:
        return a.u < b.u ? a : b;
    case RW_OP_UMAX:
        return a.u > b.u ? a : b;
    case RW_OP_SHL:
        return (rw_word){a.u << b.u % 32};
    case RW_OP_SSHR:
        return (rw_word){.i = a.i >> b.u % 32};
    case RW_OP_USHR:
        return (rw_word){a.u >> b.u % 32};
    case RW_OP_AND:
        return (rw_word){a.u & b.u};
    case RW_OP_OR:
        return (rw_word){a.u | b.u};
    case RW_OP_XOR:
        return (rw_word){a.u ^ b.u};
    case RW_OP_FLT:
        return (rw_word){truth(a.f < b.f)};
    case RW_OP_FLE:
        return (rw_word){truth(a.f <= b.f)};
    case RW_OP_FEQ:
        return (rw_word){truth(a.f == b.f)};
    case RW_OP_EQ:
        return (rw_word){truth(a.u == b.u)};
    case RW_OP_SLT:
        return (rw_word){truth(a.i < b.i)};
    case RW_OP_ULT:
        return (rw_word){truth(a.u < b.u)};
    case RW_OP_SELECT:
        return a.u ? b : operands[2];
    case RW_OP_FTOS:
        return (rw_word){saturate(a.f, INT32_MIN, INT32_MAX)};
    case RW_OP_FTOU:
        return (rw_word){saturate(a.f, 0, UINT32_MAX)};
    case RW_OP_STOF:
        return (rw_word){.f = (float)a.i};
    case RW_OP_UTOF:
        return (rw_word){.f = (float)a.u};
    case RW_OP_TO_BITS:
    case RW_OP_FROM_BITS:
        return a;
    default:
        return (rw_word){.f = evaluate_float(op, a.f, b.f, operands[2].f)};
    }
}
