// The built-in functions that put two numbers into 32 bits, the first in the low half, and back.
#include "front/builtins/builtins.h"

enum {
    HALF_BITS = 16,
    HALF_MASK = 0xFFFF,
    LARGEST_SIGNED = 0x7FFF,
    HALF_SIGN = 0x8000,
    HALF_INFINITY = 0x7C00,
    HALF_NAN = 0x7E00,
    HALF_SMALLEST_NORMAL = 0x0400,
    EXTRA_FRACTION_BITS = 13,          // that a float has over a half
    EXPONENT_SHIFT = (127 - 15) << 23, // between their biases
    FLOAT_INFINITY = 0x7F800000,
};

typedef rw_ir_node *converter(rw_whole_call call, rw_ir_node *value);

static void pack(rw_whole_call call, converter *to_half) {
    rw_ir_node *low = OP(AND, to_half(call, call.arguments[0].words[0]), BITS(HALF_MASK));
    call.result[0] =
        OP(OR, low, OP(SHL, to_half(call, call.arguments[0].words[1]), BITS(HALF_BITS)));
}

static void unpack(rw_whole_call call, converter *from_half) {
    call.result[0] = from_half(call, OP(AND, call.arguments[0].words[0], BITS(HALF_MASK)));
    call.result[1] = from_half(call, OP(USHR, call.arguments[0].words[0], BITS(HALF_BITS)));
}

static rw_ir_node *scaled(rw_whole_call call, rw_ir_node *value, float lowest, float scale) {
    return OP(FTOS, OP(ROUND, OP(FMUL, OP(FMIN, OP(FMAX, value, NUMBER(lowest)), NUMBER(1)),
                                 NUMBER(scale))));
}

static rw_ir_node *to_unsigned(rw_whole_call call, rw_ir_node *value) {
    return scaled(call, value, 0, HALF_MASK);
}
static rw_ir_node *to_signed(rw_whole_call call, rw_ir_node *value) {
    return scaled(call, value, -1, LARGEST_SIGNED);
}
static rw_ir_node *from_unsigned(rw_whole_call call, rw_ir_node *half) {
    return OP(FDIV, OP(STOF, half), NUMBER(HALF_MASK));
}

static rw_ir_node *from_signed(rw_whole_call call, rw_ir_node *half) {
    rw_ir_node *extended = OP(SSHR, OP(SHL, half, BITS(HALF_BITS)), BITS(HALF_BITS));
    return OP(FMAX, OP(FDIV, OP(STOF, extended), NUMBER(LARGEST_SIGNED)), NUMBER(-1));
}

// Rounds to the nearest half, and to the even one of two.
static rw_ir_node *to_half_float(rw_whole_call call, rw_ir_node *value) {
    rw_ir_node *size = OP(FABS, value);
    rw_ir_node *bits = OP(TO_BITS, size);
    rw_ir_node *is_odd = OP(AND, OP(USHR, bits, BITS(EXTRA_FRACTION_BITS)), BITS(1));
    rw_ir_node *rounded = OP(ADD, OP(ADD, bits, is_odd),
                             BITS((1U << (EXTRA_FRACTION_BITS - 1)) - 1 - EXPONENT_SHIFT));
    rw_ir_node *normal =
        OP(UMIN, OP(USHR, rounded, BITS(EXTRA_FRACTION_BITS)), BITS(HALF_INFINITY));
    rw_ir_node *tiny = OP(FTOS, OP(ROUND, OP(FMUL, size, NUMBER(0x1p24))));
    rw_ir_node *half = OP(SELECT, OP(FLT, size, NUMBER(0x1p-14)), tiny, normal);
    half = OP(OR, half, OP(AND, OP(USHR, OP(TO_BITS, value), BITS(HALF_BITS)), BITS(HALF_SIGN)));
    return OP(SELECT, OP(FEQ, value, value), half, BITS(HALF_NAN));
}

static rw_ir_node *from_half_float(rw_whole_call call, rw_ir_node *half) {
    rw_ir_node *size = OP(AND, half, BITS(HALF_SIGN - 1));
    rw_ir_node *bits = OP(ADD, OP(SHL, size, BITS(EXTRA_FRACTION_BITS)), BITS(EXPONENT_SHIFT));
    rw_ir_node *special = OP(OR, bits, BITS(FLOAT_INFINITY));
    bits = OP(SELECT, OP(SLT, size, BITS(HALF_INFINITY)), bits, special);
    rw_ir_node *tiny = OP(TO_BITS, OP(FMUL, OP(STOF, size), NUMBER(0x1p-24)));
    bits = OP(SELECT, OP(SLT, size, BITS(HALF_SMALLEST_NORMAL)), tiny, bits);
    return OP(FROM_BITS, OP(OR, bits, OP(SHL, OP(AND, half, BITS(HALF_SIGN)), BITS(HALF_BITS))));
}

static void pack_unsigned(rw_whole_call call) {
    pack(call, to_unsigned);
}
static void pack_signed(rw_whole_call call) {
    pack(call, to_signed);
}
static void pack_half_floats(rw_whole_call call) {
    pack(call, to_half_float);
}
static void unpack_unsigned(rw_whole_call call) {
    unpack(call, from_unsigned);
}
static void unpack_signed(rw_whole_call call) {
    unpack(call, from_signed);
}
static void unpack_half_floats(rw_whole_call call) {
    unpack(call, from_half_float);
}

const rw_builtin rw_packing_builtins[] = {
    RW_ROW(packUnorm2x16, 0, UINT, (VEC2), .whole = pack_unsigned),
    RW_ROW(packSnorm2x16, 0, UINT, (VEC2), .whole = pack_signed),
    RW_ROW(packHalf2x16, 0, UINT, (VEC2), .whole = pack_half_floats),
    RW_ROW(unpackUnorm2x16, 0, VEC2, (UINT), .whole = unpack_unsigned),
    RW_ROW(unpackSnorm2x16, 0, VEC2, (UINT), .whole = unpack_signed),
    RW_ROW(unpackHalf2x16, 0, VEC2, (UINT), .whole = unpack_half_floats),
    {0},
};
