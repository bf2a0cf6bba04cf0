// The pure operations and derivatives, each with exactly the meaning that the interpreter gives it.
// The same code makes the scalar and the vector forms.
#include "cpu/jit/emit.h"
#include "ir/numbers.h"

#include <math.h>

// The operations that LLVM has as they are.
static const struct {
    const char *intrinsic;
    LLVMOpcode binary;
    LLVMRealPredicate real_test;
    LLVMIntPredicate integer_test;
    LLVMOpcode cast;
} direct[RW_OP_COUNT] = {
    [RW_OP_FADD] = {.binary = LLVMFAdd},         [RW_OP_FSUB] = {.binary = LLVMFSub},
    [RW_OP_FMUL] = {.binary = LLVMFMul},         [RW_OP_FDIV] = {.binary = LLVMFDiv},
    [RW_OP_ADD] = {.binary = LLVMAdd},           [RW_OP_SUB] = {.binary = LLVMSub},
    [RW_OP_MUL] = {.binary = LLVMMul},           [RW_OP_SHL] = {.binary = LLVMShl},
    [RW_OP_SSHR] = {.binary = LLVMAShr},         [RW_OP_USHR] = {.binary = LLVMLShr},
    [RW_OP_AND] = {.binary = LLVMAnd},           [RW_OP_OR] = {.binary = LLVMOr},
    [RW_OP_XOR] = {.binary = LLVMXor},           [RW_OP_FMA] = {.intrinsic = "llvm.fma"},
    [RW_OP_FABS] = {.intrinsic = "llvm.fabs"},   [RW_OP_SQRT] = {.intrinsic = "llvm.sqrt"},
    [RW_OP_FLOOR] = {.intrinsic = "llvm.floor"}, [RW_OP_CEIL] = {.intrinsic = "llvm.ceil"},
    [RW_OP_TRUNC] = {.intrinsic = "llvm.trunc"}, [RW_OP_ROUND] = {.intrinsic = "llvm.nearbyint"},
    [RW_OP_SMIN] = {.intrinsic = "llvm.smin"},   [RW_OP_SMAX] = {.intrinsic = "llvm.smax"},
    [RW_OP_UMIN] = {.intrinsic = "llvm.umin"},   [RW_OP_UMAX] = {.intrinsic = "llvm.umax"},
    [RW_OP_FLT] = {.real_test = LLVMRealOLT},    [RW_OP_FLE] = {.real_test = LLVMRealOLE},
    [RW_OP_FEQ] = {.real_test = LLVMRealOEQ},    [RW_OP_EQ] = {.integer_test = LLVMIntEQ},
    [RW_OP_SLT] = {.integer_test = LLVMIntSLT},  [RW_OP_ULT] = {.integer_test = LLVMIntULT},
    [RW_OP_STOF] = {.cast = LLVMSIToFP},         [RW_OP_UTOF] = {.cast = LLVMUIToFP},
    [RW_OP_TO_BITS] = {.cast = LLVMBitCast},     [RW_OP_FROM_BITS] = {.cast = LLVMBitCast},
};

// The first select is one instruction on x86, and is enough unless b may be a NaN.
static LLVMValueRef build_extreme(rw_emitter *emitter, const rw_ir_node *node, LLVMValueRef a,
                                  LLVMValueRef b) {
    LLVMValueRef extreme =
        BUILD(Select, BUILD(FCmp, node->op == RW_OP_FMIN ? LLVMRealOLT : LLVMRealOGT, a, b), a, b);
    return rw_ir_is_number(emitter->may_be_nan, rw_ir_operand(node, 1))
               ? extreme
               : BUILD(Select, BUILD(FCmp, LLVMRealUNO, b, b), a, extreme);
}

// No vector unit divides integers, but a double holds every quotient of 32 bits exactly.
static LLVMValueRef build_quotient(rw_emitter *emitter, bool is_signed, LLVMValueRef a,
                                   LLVMValueRef b) {
    if (!rw_is_vector(a) || LLVMIsConstant(b)) {
        return BUILD(BinOp, is_signed ? LLVMSDiv : LLVMUDiv, a, b);
    }
    LLVMTypeRef doubles = LLVMVectorType(LLVMDoubleTypeInContext(emitter->context), emitter->lanes);
    LLVMValueRef dividend = BUILD(Cast, is_signed ? LLVMSIToFP : LLVMUIToFP, a, doubles);
    LLVMValueRef divisor = BUILD(Cast, is_signed ? LLVMSIToFP : LLVMUIToFP, b, doubles);
    return BUILD(Cast, is_signed ? LLVMFPToSI : LLVMFPToUI, BUILD(FDiv, dividend, divisor),
                 LLVMTypeOf(a));
}

// Zero and -1, which can trap, are divided by as 1 and put right afterwards.
static LLVMValueRef build_division(rw_emitter *emitter, rw_ir_op op, LLVMValueRef a,
                                   LLVMValueRef b) {
    bool is_signed = op == RW_OP_SDIV || op == RW_OP_SREM;
    LLVMValueRef all_ones = rw_integer_like(b, UINT32_MAX);
    LLVMValueRef is_zero = BUILD(ICmp, LLVMIntEQ, b, rw_integer_like(b, 0));
    LLVMValueRef negates = is_signed ? BUILD(ICmp, LLVMIntEQ, b, all_ones) : is_zero;
    LLVMValueRef result =
        build_quotient(emitter, is_signed, a,
                       BUILD(Select, BUILD(Or, is_zero, negates), rw_integer_like(b, 1), b));
    if (is_signed) {
        result = BUILD(Select, negates, BUILD(Neg, a), result);
    }
    if (op == RW_OP_SREM || op == RW_OP_UREM) {
        result = BUILD(Sub, a, BUILD(Mul, result, b));
    }
    return BUILD(Select, is_zero, all_ones, result);
}

static bool is_bound(const rw_ir_node *value, rw_ir_op op) {
    return value->op == op && rw_ir_is_constant(rw_ir_operand(value, 1)) &&
           fabsf(rw_ir_operand(value, 1)->constant.f) < 0x1p31F;
}

// LLVM's own saturating conversion becomes scalar code on x86.
static LLVMValueRef build_to_integer(rw_emitter *emitter, const rw_ir_node *node, LLVMValueRef x) {
    bool is_signed = node->op == RW_OP_FTOS;
    const rw_ir_node *given = rw_ir_operand(node, 0);
    LLVMTypeRef words = rw_llvm_type(emitter, RW_IR_INT, rw_is_vector(x));
    if (is_signed && is_bound(given, RW_OP_FMIN) && is_bound(rw_ir_operand(given, 0), RW_OP_FMAX)) {
        return BUILD(FPToSI, x, words);
    }
    LLVMValueRef is_above =
        BUILD(FCmp, LLVMRealOGE, x, rw_real_like(x, is_signed ? 0x1p31 : 0x1p32));
    LLVMValueRef result = NULL;
    if (is_signed && rw_is_vector(x) && emitter->instructions->has_avx512) {
        result = BUILD(Select, is_above, rw_integer_like(x, INT32_MAX),
                       rw_build_avx512(emitter, node, &x));
        return BUILD(Select, BUILD(FCmp, LLVMRealORD, x, x), result, LLVMConstNull(words));
    }
    if (is_signed && rw_is_vector(x) && emitter->instructions->truncate) {
        // It gives the lowest integer for whatever is out of range.
        result = rw_intrinsic(emitter, emitter->instructions->truncate, NULL, 0, &x, 1);
        result = BUILD(Xor, result, BUILD(SExt, is_above, words));
    } else {
        LLVMValueRef lowest = rw_real_like(x, is_signed ? -0x1p31 : 0);
        LLVMValueRef raised = BUILD(Select, BUILD(FCmp, LLVMRealOGT, x, lowest), x, lowest);
        result = BUILD(Cast, is_signed ? LLVMFPToSI : LLVMFPToUI, raised, words);
        result =
            BUILD(Select, is_above, rw_integer_like(x, is_signed ? INT32_MAX : UINT32_MAX), result);
    }
    return is_signed ? BUILD(And, result, BUILD(SExt, BUILD(FCmp, LLVMRealORD, x, x), words))
                     : result;
}

// A comparison of the two values is made again here, where LLVM can see a minimum or maximum in it.
static LLVMValueRef build_select(rw_emitter *emitter, const rw_ir_node *node,
                                 LLVMValueRef *operands) {
    const rw_ir_node *test = rw_ir_operand(node, 0);
    for (uint32_t low = 1; test->op == RW_OP_FLT && low <= 2; low++) {
        if (rw_ir_operand(test, 0) == rw_ir_operand(node, low) &&
            rw_ir_operand(test, 1) == rw_ir_operand(node, 3 - low)) {
            return BUILD(
                Select, BUILD(FCmp, low == 1 ? LLVMRealOLT : LLVMRealOGT, operands[1], operands[2]),
                operands[1], operands[2]);
        }
    }
    return rw_blend(emitter, operands[0], operands[1], operands[2]);
}

static LLVMValueRef build(rw_emitter *emitter, const rw_ir_node *node, LLVMValueRef *operands) {
    LLVMTypeRef type = rw_llvm_type(emitter, node->type, rw_varies(emitter, node));
    LLVMValueRef a = operands[0];
    LLVMValueRef b = operands[1];
    rw_ir_op op = node->op;
    switch (op) {
    case RW_OP_FNEG:
        return BUILD(FNeg, a);
    case RW_OP_FMIN:
    case RW_OP_FMAX:
        return build_extreme(emitter, node, a, b);
    case RW_OP_SDIV:
    case RW_OP_UDIV:
    case RW_OP_SREM:
    case RW_OP_UREM:
        return build_division(emitter, op, a, b);
    case RW_OP_SHL:
    case RW_OP_SSHR:
    case RW_OP_USHR:
        return BUILD(BinOp, direct[op].binary, a, BUILD(And, b, rw_integer_like(b, 31)));
    case RW_OP_FTOS:
    case RW_OP_FTOU:
        return build_to_integer(emitter, node, a);
    case RW_OP_LEAST:
    case RW_OP_GREATEST:
    case RW_OP_REDUCE:
    case RW_OP_EXPONENT:
    case RW_OP_MANTISSA:
    case RW_OP_SCALE:
        return rw_build_avx512(emitter, node, operands);
    case RW_OP_SELECT:
        return build_select(emitter, node, operands);
    default:
        break;
    }
    if (direct[op].binary) {
        return BUILD(BinOp, direct[op].binary, a, b);
    }
    if (direct[op].intrinsic) {
        return rw_intrinsic(emitter, direct[op].intrinsic, &type, 1, operands,
                            node->operands.count);
    }
    if (direct[op].real_test) {
        return rw_truth_of(emitter, BUILD(FCmp, direct[op].real_test, a, b));
    }
    if (direct[op].integer_test) {
        return rw_truth_of(emitter, BUILD(ICmp, direct[op].integer_test, a, b));
    }
    g_assert(direct[op].cast);
    return BUILD(Cast, direct[op].cast, a, type);
}

void rw_emit_pure(rw_emitter *emitter, const rw_ir_node *node) {
    for (uint32_t part = 0; part < rw_parts_of(emitter, node); part++) {
        LLVMValueRef operands[RW_IR_MAX_ARITY] = {0};
        for (uint32_t i = 0; i < node->operands.count; i++) {
            operands[i] = rw_get(emitter, rw_ir_operand(node, i), rw_varies(emitter, node), part);
        }
        rw_set(emitter, node, part, build(emitter, node, operands));
    }
}

// For each lane of a part, the value of the lane whose number has the bit `step` set or clear.
static LLVMValueRef side_of_block(rw_emitter *emitter, const LLVMValueRef *parts, uint32_t part,
                                  uint32_t step, bool is_set) {
    if (step >= emitter->lanes) {
        return parts[is_set ? part | step / emitter->lanes : part & ~(step / emitter->lanes)];
    }
    LLVMValueRef lanes = rw_counting(emitter, 0);
    lanes = is_set ? BUILD(Or, lanes, rw_integer_like(lanes, step))
                   : BUILD(And, lanes, rw_integer_like(lanes, ~step));
    return BUILD(ShuffleVector, parts[part], parts[part], lanes);
}

void rw_emit_derivative(rw_emitter *emitter, const rw_ir_node *node, const rw_mask *mask) {
    uint32_t step = node->op == RW_OP_DDX ? 1 : emitter->packet_width;
    LLVMValueRef parts[RW_MAX_PARTS] = {0};
    for (uint32_t part = 0; part < emitter->part_count; part++) {
        parts[part] = rw_get(emitter, rw_ir_operand(node, 0), true, part);
    }
    for (uint32_t part = 0; part < emitter->part_count; part++) {
        LLVMValueRef far = side_of_block(emitter, parts, part, step, true);
        LLVMValueRef difference =
            BUILD(FSub, far, side_of_block(emitter, parts, part, step, false));
        LLVMValueRef far_runs = side_of_block(emitter, mask->parts, part, step, true);
        LLVMValueRef both_run =
            BUILD(And, far_runs, side_of_block(emitter, mask->parts, part, step, false));
        rw_set(emitter, node, part,
               rw_blend(emitter, both_run, difference, rw_real_like(difference, 0)));
    }
}
