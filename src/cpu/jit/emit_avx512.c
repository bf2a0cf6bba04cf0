// The operations that only AVX-512 has.
#include "cpu/jit/emit.h"

enum {
    // The sign comes from the chosen operand.
    PICK_LEAST = 4,
    PICK_GREATEST = 5,
    // No exception is raised.
    TOWARDS_FLOOR = 9,
    // A negative number gives NaN.
    FROM_THREE_QUARTERS = 11,
    USUAL_ROUNDING = 4
};

// Each takes its operands, perhaps a mode, then what masked lanes keep, the mask and the rounding.
static const struct {
    const char *name;
    uint32_t mode;
} intrinsics[RW_OP_COUNT] = {
    [RW_OP_LEAST] = {"llvm.x86.avx512.mask.range.ps.512", PICK_LEAST},
    [RW_OP_GREATEST] = {"llvm.x86.avx512.mask.range.ps.512", PICK_GREATEST},
    [RW_OP_REDUCE] = {"llvm.x86.avx512.mask.reduce.ps.512", TOWARDS_FLOOR},
    [RW_OP_EXPONENT] = {"llvm.x86.avx512.mask.getexp.ps.512", 0},
    [RW_OP_MANTISSA] = {"llvm.x86.avx512.mask.getmant.ps.512", FROM_THREE_QUARTERS},
    [RW_OP_SCALE] = {"llvm.x86.avx512.mask.scalef.ps.512", 0},
    [RW_OP_FTOS] = {"llvm.x86.avx512.mask.cvttps2dq.512", 0},
};

LLVMValueRef rw_build_avx512(rw_emitter *emitter, const rw_ir_node *node,
                             const LLVMValueRef *operands) {
    LLVMValueRef arguments[RW_IR_MAX_ARITY + 4];
    uint32_t count = 0;
    for (; count < node->operands.count; count++) {
        arguments[count] =
            rw_varies(emitter, node) ? operands[count] : rw_spread(emitter, operands[count]);
    }
    if (intrinsics[node->op].mode) {
        arguments[count++] = LLVMConstInt(emitter->word, intrinsics[node->op].mode, false);
    }
    arguments[count++] = LLVMConstNull(rw_llvm_type(emitter, node->type, true));
    arguments[count++] = LLVMConstAllOnes(LLVMIntTypeInContext(emitter->context, emitter->lanes));
    arguments[count++] = LLVMConstInt(emitter->word, USUAL_ROUNDING, false);
    LLVMValueRef result =
        rw_intrinsic(emitter, intrinsics[node->op].name, NULL, 0, arguments, count);
    return rw_varies(emitter, node) ? result
                                    : BUILD(ExtractElement, result, LLVMConstNull(emitter->word));
}
