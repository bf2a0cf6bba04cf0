// How the IR's values are held in LLVM's.
#include "cpu/jit/emit.h"

#include <string.h>

LLVMTypeRef rw_llvm_type(const rw_emitter *emitter, rw_ir_type type, bool is_varying) {
    LLVMTypeRef scalar = type == RW_IR_FLOAT ? emitter->real : emitter->word;
    if (type == RW_IR_BOOL && (!is_varying || emitter->instructions->has_mask_registers)) {
        scalar = emitter->bit;
    }
    return is_varying ? LLVMVectorType(scalar, emitter->lanes) : scalar;
}

static LLVMValueRef repeated(LLVMValueRef constant, uint32_t count) {
    LLVMValueRef copies[RW_MAX_LANES];
    for (uint32_t i = 0; i < count; i++) {
        copies[i] = constant;
    }
    return LLVMConstVector(copies, count);
}

static LLVMTypeRef scalar_type_of(LLVMValueRef value) {
    return rw_is_vector(value) ? LLVMGetElementType(LLVMTypeOf(value)) : LLVMTypeOf(value);
}

static LLVMValueRef shaped_like(LLVMValueRef like, LLVMValueRef constant) {
    return rw_is_vector(like) ? repeated(constant, LLVMGetVectorSize(LLVMTypeOf(like))) : constant;
}

LLVMValueRef rw_integer_like(LLVMValueRef like, uint32_t value) {
    LLVMContextRef context = LLVMGetTypeContext(LLVMTypeOf(like));
    return shaped_like(like, LLVMConstInt(LLVMInt32TypeInContext(context), value, false));
}

LLVMValueRef rw_real_like(LLVMValueRef like, double value) {
    return shaped_like(like, LLVMConstReal(scalar_type_of(like), value));
}

LLVMValueRef rw_counting(const rw_emitter *emitter, uint32_t first) {
    LLVMValueRef numbers[RW_MAX_LANES];
    for (uint32_t i = 0; i < emitter->lanes; i++) {
        numbers[i] = LLVMConstInt(emitter->word, first + i, false);
    }
    return LLVMConstVector(numbers, emitter->lanes);
}

LLVMValueRef rw_spread(rw_emitter *emitter, LLVMValueRef scalar) {
    if (LLVMTypeOf(scalar) == emitter->bit && !emitter->instructions->has_mask_registers) {
        scalar = BUILD(SExt, scalar, emitter->word);
    }
    if (LLVMIsConstant(scalar)) {
        return repeated(scalar, emitter->lanes);
    }
    LLVMValueRef nothing = LLVMGetUndef(LLVMVectorType(LLVMTypeOf(scalar), emitter->lanes));
    LLVMValueRef first = BUILD(InsertElement, nothing, scalar, LLVMConstNull(emitter->word));
    return BUILD(ShuffleVector, first, nothing,
                 LLVMConstNull(rw_llvm_type(emitter, RW_IR_INT, true)));
}

LLVMValueRef rw_get(rw_emitter *emitter, const rw_ir_node *value, bool is_varying, uint32_t part) {
    value = emitter->nodes[value->id].spilled ? emitter->nodes[value->id].spilled : value;
    if (rw_crosses(emitter, value) && rw_varies(emitter, value)) {
        return rw_load_crossing(emitter, value, part);
    }
    if (rw_crosses(emitter, value) || rw_ir_is_constant(value)) {
        LLVMValueRef scalar =
            rw_crosses(emitter, value)
                ? rw_load_crossing(emitter, value, 0)
                : rw_from_words(emitter, LLVMConstInt(emitter->word, value->constant.u, false),
                                value->type);
        return is_varying ? rw_spread(emitter, scalar) : scalar;
    }
    const rw_emitted *emitted = &emitter->nodes[value->id];
    return is_varying ? emitted->parts[rw_varies(emitter, value) ? part : 0] : emitted->scalar;
}

// A uniform value is spread where it is made, which is outside any loop that only uses it.
void rw_set(rw_emitter *emitter, const rw_ir_node *value, uint32_t part, LLVMValueRef llvm) {
    if (rw_crosses(emitter, value)) {
        rw_store_crossing(emitter, value, part, llvm);
        return;
    }
    rw_emitted *emitted = &emitter->nodes[value->id];
    if (part == 0) {
        emitted->parts = RW_NEW_ARRAY(emitter->arena, LLVMValueRef, rw_parts_of(emitter, value));
    }
    emitted->scalar = rw_varies(emitter, value) ? NULL : llvm;
    emitted->parts[part] = rw_varies(emitter, value) ? llvm : rw_spread(emitter, llvm);
}

LLVMValueRef rw_bits_of(rw_emitter *emitter, LLVMValueRef truth) {
    if (scalar_type_of(truth) == emitter->bit) {
        return truth;
    }
    return BUILD(ICmp, LLVMIntSLT, truth, rw_integer_like(truth, 0));
}

LLVMValueRef rw_truth_of(rw_emitter *emitter, LLVMValueRef bits) {
    return BUILD(SExtOrBitCast, bits, rw_llvm_type(emitter, RW_IR_BOOL, rw_is_vector(bits)));
}

LLVMValueRef rw_blend(rw_emitter *emitter, LLVMValueRef truth, LLVMValueRef yes, LLVMValueRef no) {
    return BUILD(Select, rw_bits_of(emitter, truth), yes, no);
}

LLVMValueRef rw_to_words(rw_emitter *emitter, LLVMValueRef value, rw_ir_type type) {
    LLVMTypeRef words = rw_llvm_type(emitter, RW_IR_INT, rw_is_vector(value));
    return type == RW_IR_BOOL ? BUILD(SExtOrBitCast, value, words) : BUILD(BitCast, value, words);
}

LLVMValueRef rw_from_words(rw_emitter *emitter, LLVMValueRef words, rw_ir_type type) {
    LLVMTypeRef wanted = rw_llvm_type(emitter, type, rw_is_vector(words));
    return type == RW_IR_BOOL && wanted != LLVMTypeOf(words) ? rw_bits_of(emitter, words)
                                                             : BUILD(BitCast, words, wanted);
}

// For an intrinsic that this LLVM lacks. A private function with no body is against LLVM's rules,
// so the verifier refuses the module.
static LLVMValueRef stand_in_for(rw_emitter *emitter, const char *name, LLVMTypeRef result) {
    LLVMValueRef function =
        LLVMAddFunction(emitter->module, rw_arena_printf(emitter->arena, "unknown.%s", name),
                        LLVMFunctionType(result, NULL, 0, true));
    LLVMSetLinkage(function, LLVMPrivateLinkage);
    return function;
}

LLVMValueRef rw_intrinsic(rw_emitter *emitter, const char *name, LLVMTypeRef *overloads,
                          size_t overload_count, LLVMValueRef *arguments, unsigned count) {
    unsigned id = LLVMLookupIntrinsicID(name, strlen(name));
    LLVMValueRef function =
        id ? LLVMGetIntrinsicDeclaration(emitter->module, id, overloads, overload_count)
           : stand_in_for(emitter, name, overloads ? overloads[0] : LLVMTypeOf(arguments[0]));
    return BUILD(Call2, LLVMGlobalGetValueType(function), function, arguments, count);
}

LLVMAttributeRef rw_attribute(rw_emitter *emitter, const char *name, uint64_t value) {
    return LLVMCreateEnumAttribute(emitter->context,
                                   LLVMGetEnumAttributeKindForName(name, strlen(name)), value);
}

LLVMValueRef rw_packet_field(rw_emitter *emitter, size_t offset) {
    LLVMValueRef bytes = LLVMConstInt(emitter->word, offset, false);
    return BUILD(GEP2, LLVMInt8TypeInContext(emitter->context), emitter->packet, &bytes, 1);
}

LLVMValueRef rw_new_slot(rw_emitter *emitter, LLVMTypeRef type) {
    return LLVMBuildAlloca(emitter->slot_builder, type, "");
}

LLVMValueRef rw_load_slot(rw_emitter *emitter, LLVMValueRef slot) {
    return BUILD(Load2, LLVMGetAllocatedType(slot), slot);
}

LLVMBasicBlockRef rw_new_block(rw_emitter *emitter) {
    return LLVMAppendBasicBlockInContext(emitter->context, emitter->function, "");
}
