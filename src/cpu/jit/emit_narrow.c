// Gathers the lanes that still run into half as many registers, runs the rest of a construct there,
// and puts the results back. No operation depends on its lane, so the picture is the same.
#include "cpu/jit/emit.h"

// For each lane of the new parts, the old lane that it is to take.
typedef struct {
    LLVMValueRef lanes[RW_MAX_PARTS];
    uint32_t old_count, new_count; // of parts
} shuffle;

// This is an rw_lanes.
static LLVMValueRef bits_of_mask(rw_emitter *emitter, const rw_mask *mask) {
    LLVMTypeRef all = LLVMInt64TypeInContext(emitter->context);
    LLVMValueRef bits = LLVMConstNull(all);
    for (uint32_t part = 0; part < emitter->part_count; part++) {
        LLVMValueRef some = BUILD(BitCast, rw_bits_of(emitter, mask->parts[part]),
                                  LLVMIntTypeInContext(emitter->context, emitter->lanes));
        bits = BUILD(Or, bits,
                     BUILD(Shl, BUILD(ZExt, some, all),
                           LLVMConstInt(all, (uint64_t)part * emitter->lanes, false)));
    }
    return bits;
}

static LLVMValueRef count_lanes(rw_emitter *emitter, const rw_mask *mask) {
    LLVMValueRef bits = bits_of_mask(emitter, mask);
    return BUILD(
        Trunc, rw_intrinsic(emitter, "llvm.ctpop", (LLVMTypeRef[]){LLVMTypeOf(bits)}, 1, &bits, 1),
        emitter->word);
}

LLVMValueRef rw_fits_in_half(rw_emitter *emitter, const rw_mask *mask) {
    LLVMValueRef count = count_lanes(emitter, mask);
    return BUILD(ICmp, LLVMIntULE, count,
                 rw_integer_like(count, emitter->part_count * emitter->lanes / 2));
}

// Of bytes. Its spare ones leave room for a mask with no lanes, whose first lane is number 64.
static LLVMValueRef new_table(rw_emitter *emitter) {
    LLVMTypeRef type = LLVMArrayType(LLVMInt8TypeInContext(emitter->context), RW_MAX_LANES + 1);
    LLVMValueRef table = rw_new_slot(emitter, type);
    LLVMBuildMemSet(emitter->builder, table, LLVMConstNull(LLVMGetElementType(type)),
                    LLVMConstInt(emitter->word, RW_MAX_LANES, false), 1);
    return table;
}

static LLVMValueRef entry_of(rw_emitter *emitter, LLVMValueRef table, LLVMValueRef index) {
    return BUILD(GEP2, LLVMInt8TypeInContext(emitter->context), table, &index, 1);
}

// The nth lane that runs goes to place n.
static void fill_tables(rw_emitter *emitter, LLVMValueRef bits, LLVMValueRef sources,
                        LLVMValueRef places) {
    LLVMTypeRef all = LLVMTypeOf(bits);
    LLVMTypeRef byte = LLVMInt8TypeInContext(emitter->context);
    LLVMValueRef one = LLVMConstInt(all, 1, false);
    LLVMBasicBlockRef from[] = {LLVMGetInsertBlock(emitter->builder), rw_new_block(emitter)};
    LLVMBasicBlockRef after = rw_new_block(emitter);
    LLVMBuildBr(emitter->builder, from[1]);
    LLVMPositionBuilderAtEnd(emitter->builder, from[1]);
    LLVMValueRef left = BUILD(Phi, all);
    LLVMValueRef place = BUILD(Phi, all);
    LLVMValueRef lane = rw_intrinsic(emitter, "llvm.cttz", &all, 1,
                                     (LLVMValueRef[]){left, LLVMConstNull(emitter->bit)}, 2);
    LLVMBuildStore(emitter->builder, BUILD(Trunc, lane, byte), entry_of(emitter, sources, place));
    LLVMBuildStore(emitter->builder, BUILD(Trunc, place, byte), entry_of(emitter, places, lane));
    LLVMValueRef rest = BUILD(And, left, BUILD(Sub, left, one));
    LLVMAddIncoming(left, (LLVMValueRef[]){bits, rest}, from, 2);
    LLVMAddIncoming(place, (LLVMValueRef[]){LLVMConstNull(all), BUILD(Add, place, one)}, from, 2);
    LLVMBuildCondBr(emitter->builder, BUILD(IsNull, rest), after, from[1]);
    LLVMPositionBuilderAtEnd(emitter->builder, after);
}

static shuffle read_table(rw_emitter *emitter, LLVMValueRef table, uint32_t old_count,
                          uint32_t new_count) {
    shuffle order = {.old_count = old_count, .new_count = new_count};
    for (uint32_t part = 0; part < new_count; part++) {
        LLVMValueRef bytes =
            BUILD(Load2, LLVMVectorType(LLVMInt8TypeInContext(emitter->context), emitter->lanes),
                  entry_of(emitter, table,
                           LLVMConstInt(emitter->word, (uint64_t)part * emitter->lanes, false)));
        LLVMSetAlignment(bytes, 1);
        order.lanes[part] = BUILD(ZExt, bytes, rw_llvm_type(emitter, RW_IR_INT, true));
    }
    return order;
}

// One new part of a value.
static LLVMValueRef rearrange(rw_emitter *emitter, const shuffle *order, rw_ir_type type,
                              const LLVMValueRef *old, uint32_t part) {
    LLVMValueRef lanes = order->lanes[part];
    LLVMValueRef words = NULL;
    for (uint32_t from = 0; from < order->old_count; from++) {
        LLVMValueRef taken =
            rw_intrinsic(emitter, emitter->instructions->permute, NULL, 0,
                         (LLVMValueRef[]){rw_to_words(emitter, old[from], type), lanes}, 2);
        words = words ? BUILD(Select,
                              BUILD(ICmp, LLVMIntSGE, lanes,
                                    rw_integer_like(lanes, from * emitter->lanes)),
                              taken, words)
                      : taken;
    }
    return rw_from_words(emitter, words, type);
}

static void pass_gathered(rw_emitter *emitter, rw_llvm_values *arguments, rw_ir_nodes values,
                          const shuffle *order) {
    RW_EACH (value, values) {
        const rw_emitted *emitted = &emitter->nodes[value->id];
        for (uint32_t part = 0; part < (rw_varies(emitter, value) ? order->new_count : 1); part++) {
            RW_PUSH(emitter->arena, *arguments,
                    rw_varies(emitter, value)
                        ? rearrange(emitter, order, value->type, emitted->parts, part)
                        : emitted->scalar);
        }
    }
}

void rw_emit_narrowed(rw_emitter *emitter, const rw_ir_node *construct, const rw_mask *mask) {
    uint32_t half = emitter->part_count / 2;
    LLVMValueRef sources = new_table(emitter);
    LLVMValueRef places = new_table(emitter);
    fill_tables(emitter, bits_of_mask(emitter, mask), sources, places);
    shuffle order = read_table(emitter, sources, emitter->part_count, half);
    LLVMValueRef count = rw_spread(emitter, count_lanes(emitter, mask));
    rw_llvm_values arguments = {0};
    for (uint32_t part = 0; part < half; part++) {
        RW_PUSH(emitter->arena, arguments,
                rw_truth_of(emitter, BUILD(ICmp, LLVMIntSLT,
                                           rw_counting(emitter, part * emitter->lanes), count)));
    }
    pass_gathered(emitter, &arguments, construct->construct->parameters, &order);
    pass_gathered(emitter, &arguments, emitter->nodes[construct->id].captures, &order);
    LLVMValueRef returned = rw_call_routine(emitter, (rw_routine){construct, half}, arguments);

    order = read_table(emitter, places, half, emitter->part_count);
    uint32_t next = 0;
    RW_EACH (result, construct->construct->results) {
        LLVMValueRef narrow[RW_MAX_PARTS] = {0};
        for (uint32_t part = 0; part < (rw_varies(emitter, result) ? half : 1); part++) {
            narrow[part] =
                rw_from_words(emitter, BUILD(ExtractValue, returned, next++), result->type);
        }
        for (uint32_t part = 0; part < rw_parts_of(emitter, result); part++) {
            rw_set(emitter, result, part,
                   rw_varies(emitter, result)
                       ? rearrange(emitter, &order, result->type, narrow, part)
                       : narrow[0]);
        }
    }
}
