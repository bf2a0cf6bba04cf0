// The pure operations and derivatives. Where SPIR-V leaves a case undefined, the IR's rule is
// written out.
#include "gpu/write.h"

#include <math.h>

// The operations that SPIR-V has as they are.
static const struct {
    SpvOp core, logical;
    enum GLSLstd450 math;
} direct[RW_OP_COUNT] = {
    [RW_OP_FADD] = {.core = SpvOpFAdd},
    [RW_OP_FSUB] = {.core = SpvOpFSub},
    [RW_OP_FMUL] = {.core = SpvOpFMul},
    [RW_OP_FDIV] = {.core = SpvOpFDiv},
    [RW_OP_FNEG] = {.core = SpvOpFNegate},
    [RW_OP_FMA] = {.math = GLSLstd450Fma},
    [RW_OP_FABS] = {.math = GLSLstd450FAbs},
    [RW_OP_FMIN] = {.math = GLSLstd450NMin},
    [RW_OP_FMAX] = {.math = GLSLstd450NMax},
    [RW_OP_SQRT] = {.math = GLSLstd450Sqrt},
    [RW_OP_FLOOR] = {.math = GLSLstd450Floor},
    [RW_OP_CEIL] = {.math = GLSLstd450Ceil},
    [RW_OP_TRUNC] = {.math = GLSLstd450Trunc},
    [RW_OP_ROUND] = {.math = GLSLstd450RoundEven},
    [RW_OP_FRACT] = {.math = GLSLstd450Fract},
    [RW_OP_RSQRT] = {.math = GLSLstd450InverseSqrt},
    [RW_OP_SIN] = {.math = GLSLstd450Sin},
    [RW_OP_COS] = {.math = GLSLstd450Cos},
    [RW_OP_EXP2] = {.math = GLSLstd450Exp2},
    [RW_OP_LOG2] = {.math = GLSLstd450Log2},
    [RW_OP_ADD] = {.core = SpvOpIAdd},
    [RW_OP_SUB] = {.core = SpvOpISub},
    [RW_OP_MUL] = {.core = SpvOpIMul},
    [RW_OP_SMIN] = {.math = GLSLstd450SMin},
    [RW_OP_SMAX] = {.math = GLSLstd450SMax},
    [RW_OP_UMIN] = {.math = GLSLstd450UMin},
    [RW_OP_UMAX] = {.math = GLSLstd450UMax},
    [RW_OP_SHL] = {.core = SpvOpShiftLeftLogical},
    [RW_OP_SSHR] = {.core = SpvOpShiftRightArithmetic},
    [RW_OP_USHR] = {.core = SpvOpShiftRightLogical},
    [RW_OP_AND] = {.core = SpvOpBitwiseAnd, .logical = SpvOpLogicalAnd},
    [RW_OP_OR] = {.core = SpvOpBitwiseOr, .logical = SpvOpLogicalOr},
    [RW_OP_XOR] = {.core = SpvOpBitwiseXor, .logical = SpvOpLogicalNotEqual},
    [RW_OP_FLT] = {.core = SpvOpFOrdLessThan},
    [RW_OP_FLE] = {.core = SpvOpFOrdLessThanEqual},
    [RW_OP_FEQ] = {.core = SpvOpFOrdEqual},
    [RW_OP_EQ] = {.core = SpvOpIEqual},
    [RW_OP_SLT] = {.core = SpvOpSLessThan},
    [RW_OP_ULT] = {.core = SpvOpULessThan},
    [RW_OP_SELECT] = {.core = SpvOpSelect, .logical = SpvOpSelect},
    [RW_OP_FTOS] = {.core = SpvOpConvertFToS},
    [RW_OP_FTOU] = {.core = SpvOpConvertFToU},
    [RW_OP_STOF] = {.core = SpvOpConvertSToF},
    [RW_OP_UTOF] = {.core = SpvOpConvertUToF},
    [RW_OP_TO_BITS] = {.core = SpvOpBitcast},
    [RW_OP_FROM_BITS] = {.core = SpvOpBitcast},
};

rw_gpu_value rw_gpu_constant(rw_writer *writer, rw_ir_type type, rw_word value) {
    return (rw_gpu_value){rw_spirv_constant(writer->spirv, type, value), type};
}

rw_gpu_value rw_gpu_operand(rw_writer *writer, const rw_ir_node *value) {
    return rw_ir_is_constant(value) ? rw_gpu_constant(writer, value->type, value->constant)
                                    : (rw_gpu_value){writer->nodes[value->id].value, value->type};
}

rw_gpu_value rw_gpu_compute(rw_writer *writer, SpvOp op, rw_ir_type type, rw_words operands) {
    return (rw_gpu_value){
        rw_spirv_compute(writer->spirv, op, rw_spirv_type(writer->spirv, type), operands), type};
}

rw_gpu_value rw_gpu_load(rw_writer *writer, rw_ir_type type, rw_spirv_id pointer) {
    return COMPUTE(Load, type, pointer);
}

rw_spirv_id rw_gpu_pack(rw_writer *writer, const rw_gpu_value *components, uint32_t count) {
    uint32_t ids[4];
    for (uint32_t i = 0; i < count; i++) {
        ids[i] = components[i].id;
    }
    return rw_spirv_compute(writer->spirv, SpvOpCompositeConstruct,
                            rw_spirv_vector(writer->spirv, components->type, count),
                            (rw_words){ids, count});
}

static rw_gpu_value apply_directly(rw_writer *writer, rw_ir_op op, const rw_gpu_value *operands) {
    const rw_ir_op_info *info = &rw_ir_ops[op];
    bool is_generic = *info->result == 'T';
    rw_ir_type type = is_generic ? operands[1].type : rw_ir_type_of_letter(*info->result);
    const uint32_t words[] = {writer->spirv->math, direct[op].math, operands[0].id, operands[1].id,
                              operands[2].id};
    if (direct[op].math) {
        return rw_gpu_compute(writer, SpvOpExtInst, type, (rw_words){words, info->arity + 2});
    }
    g_assert(direct[op].core);
    return rw_gpu_compute(writer,
                          is_generic && type == RW_IR_BOOL ? direct[op].logical : direct[op].core,
                          type, (rw_words){words + 2, info->arity});
}

// Zero and -1 are divided by as 1 and put right afterwards. For a constant, the driver drops all
// that.
static rw_gpu_value divide(rw_writer *writer, rw_ir_op op, rw_gpu_value a, rw_gpu_value b) {
    bool is_signed = op == RW_OP_SDIV || op == RW_OP_SREM;
    rw_gpu_value is_zero = APPLY(EQ, b, WHOLE(0));
    rw_gpu_value negates = is_signed ? APPLY(EQ, b, WHOLE(UINT32_MAX)) : is_zero;
    rw_gpu_value divisor = APPLY(SELECT, APPLY(OR, is_zero, negates), WHOLE(1), b);
    rw_gpu_value result = rw_gpu_compute(writer, is_signed ? SpvOpSDiv : SpvOpUDiv, RW_IR_INT,
                                         RW_WORDS(a.id, divisor.id));
    if (is_signed) {
        result = APPLY(SELECT, negates, APPLY(SUB, WHOLE(0), a), result);
    }
    if (op == RW_OP_SREM || op == RW_OP_UREM) {
        result = APPLY(SUB, a, APPLY(MUL, result, b));
    }
    return APPLY(SELECT, is_zero, WHOLE(UINT32_MAX), result);
}

static rw_gpu_value divide_by_zero_too(rw_writer *writer, const rw_gpu_value *operands) {
    rw_gpu_value infinity = APPLY(TO_BITS, REAL(INFINITY));
    infinity = APPLY(FROM_BITS, APPLY(OR, APPLY(TO_BITS, operands[1]), infinity));
    rw_gpu_value product = APPLY(FMUL, operands[0], infinity);
    rw_gpu_value quotient = apply_directly(writer, RW_OP_FDIV, operands);
    return APPLY(SELECT, APPLY(FEQ, operands[1], REAL(0)), product, quotient);
}

static rw_gpu_value saturate(rw_writer *writer, rw_ir_op op, rw_gpu_value x) {
    bool is_signed = op == RW_OP_FTOS;
    rw_gpu_value is_above = APPLY(FLE, REAL(is_signed ? 0x1p31 : 0x1p32), x);
    rw_gpu_value is_special = APPLY(OR, is_above, COMPUTE(IsNan, RW_IR_BOOL, x.id));
    x = APPLY(SELECT, is_special, REAL(0), APPLY(FMAX, x, REAL(is_signed ? -0x1p31 : 0)));
    return APPLY(SELECT, is_above, WHOLE(is_signed ? INT32_MAX : UINT32_MAX),
                 apply_directly(writer, op, (rw_gpu_value[RW_IR_MAX_ARITY]){x}));
}

rw_gpu_value rw_gpu_apply(rw_writer *writer, rw_ir_op op,
                          const rw_gpu_value operands[RW_IR_MAX_ARITY]) {
    rw_gpu_value a = operands[0];
    rw_gpu_value b = operands[1];
    switch (op) {
    case RW_OP_FADD:
    case RW_OP_FSUB:
    case RW_OP_FMUL:
    case RW_OP_FMA:
        // The IR has settled what is fused, so that every copy of a hash rounds alike.
        a = apply_directly(writer, op, operands);
        DECORATE(a.id, SpvDecorationNoContraction);
        return a;
    case RW_OP_FDIV:
        return writer->features.forgets_zero_divisors ? divide_by_zero_too(writer, operands)
                                                      : apply_directly(writer, op, operands);
    case RW_OP_POW:
        return APPLY(EXP2, APPLY(FMUL, APPLY(LOG2, a), b));
    case RW_OP_FEQ:
        // A driver may take a value to equal itself.
        return a.id == b.id ? COMPUTE(LogicalNot, RW_IR_BOOL, COMPUTE(IsNan, RW_IR_BOOL, a.id).id)
                            : apply_directly(writer, op, operands);
    case RW_OP_SDIV:
    case RW_OP_UDIV:
    case RW_OP_SREM:
    case RW_OP_UREM:
        return divide(writer, op, a, b);
    case RW_OP_SHL:
    case RW_OP_SSHR:
    case RW_OP_USHR:
        return apply_directly(writer, op,
                              (rw_gpu_value[RW_IR_MAX_ARITY]){a, APPLY(AND, b, WHOLE(31))});
    case RW_OP_FTOS:
    case RW_OP_FTOU:
        return writer->features.saturates ? apply_directly(writer, op, operands)
                                          : saturate(writer, op, a);
    default:
        return apply_directly(writer, op, operands);
    }
}

// Without a ballot, a neighbour that is elsewhere cannot be told, and gives any value.
rw_gpu_value rw_gpu_derivative(rw_writer *writer, rw_ir_op op, rw_gpu_value value) {
    uint32_t axis = op == RW_OP_DDY;
    rw_spirv_id scope = WHOLE(SpvScopeSubgroup).id;
    rw_gpu_value lane = rw_gpu_load(writer, RW_IR_INT, writer->lane);
    rw_gpu_value other =
        COMPUTE(GroupNonUniformQuadSwap, RW_IR_FLOAT, scope, value.id, WHOLE(axis).id);
    rw_gpu_value is_first = APPLY(EQ, APPLY(AND, lane, WHOLE(1U << axis)), WHOLE(0));
    rw_gpu_value difference =
        APPLY(SELECT, is_first, APPLY(FSUB, other, value), APPLY(FSUB, value, other));
    if (!writer->features.has_ballot) {
        return difference;
    }
    rw_spirv_id present = rw_spirv_compute(
        writer->spirv, SpvOpGroupNonUniformBallot, rw_spirv_vector(writer->spirv, RW_IR_INT, 4),
        RW_WORDS(scope, rw_spirv_constant(writer->spirv, RW_IR_BOOL, (rw_word){RW_IR_TRUE})));
    rw_gpu_value is_here = COMPUTE(GroupNonUniformBallotBitExtract, RW_IR_BOOL, scope, present,
                                   APPLY(XOR, lane, WHOLE(1U << axis)).id);
    return APPLY(SELECT, is_here, difference, REAL(0));
}
