// A value that crosses between the pieces of a function has a row of scratch memory. Passing it
// instead would leave the function that calls the pieces with them all, and as slow to generate.
#include "cpu/jit/emit.h"

static LLVMValueRef place_of(rw_emitter *emitter, const rw_ir_node *value, uint32_t part) {
    LLVMValueRef index = LLVMConstInt(emitter->word,
                                      rw_scratch_index(emitter, &emitter->nodes[value->id].row, 1) +
                                          (uint64_t)part * emitter->lanes,
                                      false);
    return BUILD(GEP2, emitter->word, emitter->scratch, &index, 1);
}

void rw_store_crossing(rw_emitter *emitter, const rw_ir_node *value, uint32_t part,
                       LLVMValueRef llvm) {
    LLVMBuildStore(emitter->builder, rw_to_words(emitter, llvm, value->type),
                   place_of(emitter, value, part));
}

LLVMValueRef rw_load_crossing(rw_emitter *emitter, const rw_ir_node *value, uint32_t part) {
    LLVMTypeRef words = rw_llvm_type(emitter, RW_IR_INT, rw_varies(emitter, value));
    return rw_from_words(emitter, BUILD(Load2, words, place_of(emitter, value, part)), value->type);
}
