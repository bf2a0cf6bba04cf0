// Variables. Each word of a pixel's variable is a row of scratch memory with a column for each
// lane, so a uniform index is a plain vector load, and only a varying one needs a gather.
//
// Lanes that do not run still hold indices within bounds, so reading needs no mask.
#include "cpu/jit/emit.h"

#include <llvm/Config/llvm-config.h>

static LLVMValueRef word_at(rw_emitter *emitter, LLVMValueRef base, LLVMValueRef index) {
    return BUILD(GEP2, emitter->word, base, &index, 1);
}

static LLVMValueRef table_of(rw_emitter *emitter, const rw_ir_variable *variable) {
    LLVMValueRef *table = &emitter->tables[variable->id];
    if (!*table) {
        LLVMValueRef bytes =
            LLVMConstStringInContext(emitter->context, (const char *)variable->table,
                                     variable->size * (unsigned)sizeof(rw_word), true);
        *table = LLVMAddGlobal(emitter->module, LLVMTypeOf(bytes), "table");
        LLVMSetInitializer(*table, bytes);
        LLVMSetGlobalConstant(*table, true);
        LLVMSetLinkage(*table, LLVMPrivateLinkage);
        LLVMSetAlignment(*table, sizeof(rw_word));
    }
    return *table;
}

uint64_t rw_scratch_index(rw_emitter *emitter, uint32_t *first, uint32_t count) {
    if (!*first) {
        *first = emitter->scratch_rows + 1;
        emitter->scratch_rows += count;
    }
    return (uint64_t)(*first - 1) * emitter->width;
}

// A pixel's variable has one row more than its size, where lanes that do not run can write.
static LLVMValueRef base_of(rw_emitter *emitter, const rw_ir_variable *variable) {
    if (variable->storage == RW_IR_TABLE) {
        return table_of(emitter, variable);
    }
    if (variable->storage == RW_IR_TEXELS || variable->storage == RW_IR_STEPS) {
        LLVMValueRef place = LLVMConstInt(emitter->word, variable->offset, false);
        size_t field = variable->storage == RW_IR_TEXELS ? offsetof(rw_packet, textures)
                                                         : offsetof(rw_packet, steps);
        LLVMValueRef list = BUILD(Load2, emitter->pointer, rw_packet_field(emitter, field));
        return BUILD(Load2, emitter->pointer, BUILD(GEP2, emitter->pointer, list, &place, 1));
    }
    if (variable->storage == RW_IR_UNIFORM) {
        return word_at(emitter, emitter->uniforms,
                       LLVMConstInt(emitter->word, variable->offset, false));
    }
    uint64_t index = rw_scratch_index(emitter, &emitter->rows[variable->id], variable->size + 1);
    return word_at(emitter, emitter->scratch, LLVMConstInt(emitter->word, index, false));
}

// Calls llvm.masked.gather, or with `stored` llvm.masked.scatter, for every lane. Until LLVM 21 the
// alignment is an argument after the places. From 22 it is an attribute of theirs.
static LLVMValueRef access_lanes(rw_emitter *emitter, LLVMValueRef places, LLVMValueRef stored) {
    const bool takes_alignment = LLVM_VERSION_MAJOR < 22;
    LLVMTypeRef words = rw_llvm_type(emitter, RW_IR_INT, true);
    LLVMValueRef arguments[4];
    unsigned count = 0;
    if (stored) {
        arguments[count++] = stored;
    }
    arguments[count++] = places;
    if (takes_alignment) {
        arguments[count++] = LLVMConstInt(emitter->word, sizeof(rw_word), false);
    }
    arguments[count++] = LLVMConstAllOnes(LLVMVectorType(emitter->bit, emitter->lanes));
    if (!stored) {
        arguments[count++] = LLVMConstNull(words);
    }
    LLVMValueRef call =
        rw_intrinsic(emitter, stored ? "llvm.masked.scatter" : "llvm.masked.gather",
                     (LLVMTypeRef[]){words, LLVMTypeOf(places)}, 2, arguments, count);
    if (!takes_alignment) {
        // Attributes count arguments from 1.
        LLVMAddCallSiteAttribute(call, stored ? 2 : 1,
                                 rw_attribute(emitter, "align", sizeof(rw_word)));
    }
    return call;
}

static LLVMValueRef gather(rw_emitter *emitter, LLVMValueRef base, LLVMValueRef indices) {
    LLVMTypeRef words = LLVMTypeOf(indices);
    if (emitter->instructions->gather) {
        LLVMValueRef scale =
            LLVMConstInt(LLVMInt8TypeInContext(emitter->context), sizeof(rw_word), false);
        return rw_intrinsic(
            emitter, emitter->instructions->gather, NULL, 0,
            (LLVMValueRef[]){LLVMConstNull(words), base, indices, LLVMConstAllOnes(words), scale},
            5);
    }
    return access_lanes(emitter, word_at(emitter, base, indices), NULL);
}

// Where one part of a row is, or for rows that vary, each of its lanes.
static LLVMValueRef index_of_part(rw_emitter *emitter, LLVMValueRef row, uint32_t part) {
    uint32_t first = part * emitter->lanes;
    LLVMValueRef column =
        rw_is_vector(row) ? rw_counting(emitter, first) : rw_integer_like(row, first);
    return BUILD(NSWAdd, BUILD(NSWMul, row, rw_integer_like(row, emitter->width)), column);
}

static void emit_read(rw_emitter *emitter, const rw_ir_node *node, LLVMValueRef base) {
    static const char unchanging[] = "invariant.load";
    for (uint32_t part = 0; part < rw_parts_of(emitter, node); part++) {
        LLVMValueRef index =
            rw_get(emitter, rw_ir_operand(node, 0), rw_varies(emitter, node), part);
        LLVMValueRef value = NULL;
        if (rw_varies(emitter, node)) {
            value = gather(emitter, base, index);
        } else {
            // This lets the register allocator load it again instead of spilling it.
            value = BUILD(Load2, node->type == RW_IR_FLOAT ? emitter->real : emitter->word,
                          word_at(emitter, base, index));
            LLVMSetMetadata(
                value,
                LLVMGetMDKindIDInContext(emitter->context, unchanging, sizeof unchanging - 1),
                LLVMMDNodeInContext(emitter->context, NULL, 0));
        }
        rw_set(emitter, node, part, rw_from_words(emitter, value, node->type));
    }
}

static void emit_load(rw_emitter *emitter, const rw_ir_node *node, LLVMValueRef base) {
    const rw_ir_node *row = rw_ir_operand(node, 0);
    for (uint32_t part = 0; part < emitter->part_count; part++) {
        LLVMValueRef index =
            index_of_part(emitter, rw_get(emitter, row, rw_varies(emitter, row), part), part);
        LLVMValueRef words = rw_varies(emitter, row)
                                 ? gather(emitter, base, index)
                                 : BUILD(Load2, rw_llvm_type(emitter, RW_IR_INT, true),
                                         word_at(emitter, base, index));
        rw_set(emitter, node, part, rw_from_words(emitter, words, node->type));
    }
}

static void emit_store(rw_emitter *emitter, const rw_ir_node *node, LLVMValueRef base,
                       const rw_mask *mask) {
    const rw_ir_node *row = rw_ir_operand(node, 0);
    const rw_ir_node *value = rw_ir_operand(node, 1);
    for (uint32_t part = 0; part < emitter->part_count; part++) {
        LLVMValueRef words = rw_to_words(emitter, rw_get(emitter, value, true, part), value->type);
        LLVMValueRef rows = rw_get(emitter, row, rw_varies(emitter, row), part);
        if (rw_varies(emitter, row)) {
            rows = rw_blend(emitter, mask->parts[part], rows,
                            rw_integer_like(rows, node->variable->size));
            access_lanes(emitter, word_at(emitter, base, index_of_part(emitter, rows, part)),
                         words);
        } else {
            LLVMValueRef place = word_at(emitter, base, index_of_part(emitter, rows, part));
            LLVMValueRef old = BUILD(Load2, LLVMTypeOf(words), place);
            LLVMBuildStore(emitter->builder, rw_blend(emitter, mask->parts[part], words, old),
                           place);
        }
    }
}

// LLVM must not know that the value is 0, or reads of the steps would be free to move above it.
void rw_emit_locate(rw_emitter *emitter, const rw_ir_node *node, const rw_mask *mask) {
    LLVMTypeRef bits = LLVMInt64TypeInContext(emitter->context);
    LLVMValueRef places =
        rw_new_slot(emitter, LLVMArrayType(emitter->word, RW_IR_MAX_ARITY * RW_MAX_LANES));
    LLVMSetAlignment(places, RW_PACKET_ALIGNMENT);
    LLVMValueRef lanes = LLVMConstNull(bits);
    for (uint32_t part = 0; part < emitter->part_count; part++) {
        uint32_t first = part * emitter->lanes;
        for (uint32_t axis = 0; axis < node->operands.count; axis++) {
            LLVMValueRef index = LLVMConstInt(emitter->word, axis * RW_MAX_LANES + first, false);
            LLVMBuildStore(emitter->builder, rw_get(emitter, rw_ir_operand(node, axis), true, part),
                           word_at(emitter, places, index));
        }
        LLVMValueRef running = BUILD(BitCast, rw_bits_of(emitter, mask->parts[part]),
                                     LLVMIntTypeInContext(emitter->context, emitter->lanes));
        lanes = BUILD(Or, lanes,
                      BUILD(Shl, BUILD(ZExt, running, bits), LLVMConstInt(bits, first, false)));
    }
    LLVMValueRef locator =
        BUILD(Load2, emitter->pointer, rw_packet_field(emitter, offsetof(rw_packet, locator)));
    LLVMTypeRef parameters[] = {emitter->pointer, emitter->word, emitter->pointer, bits};
    LLVMValueRef arguments[] = {locator, LLVMConstInt(emitter->word, node->variable->offset, false),
                                places, lanes};
    rw_set(emitter, node, 0,
           BUILD(Call2,
                 LLVMFunctionType(emitter->word, parameters, G_N_ELEMENTS(parameters), false),
                 BUILD(Load2, emitter->pointer, locator), arguments, G_N_ELEMENTS(arguments)));
}

void rw_emit_memory(rw_emitter *emitter, const rw_ir_node *node, const rw_mask *mask) {
    LLVMValueRef base = base_of(emitter, node->variable);
    if (node->op == RW_OP_READ) {
        emit_read(emitter, node, base);
    } else if (node->op == RW_OP_LOAD) {
        emit_load(emitter, node, base);
    } else if (node->op == RW_OP_STORE) {
        emit_store(emitter, node, base, mask);
    } else {
        // Lanes that do not run are outside the variable's scope, so they can be zeroed too.
        size_t bytes = (size_t)node->variable->size * emitter->width * sizeof(rw_word);
        LLVMBuildMemSet(emitter->builder, base,
                        LLVMConstNull(LLVMInt8TypeInContext(emitter->context)),
                        LLVMConstInt(LLVMInt64TypeInContext(emitter->context), bytes, false),
                        emitter->lanes * (unsigned)sizeof(rw_word));
    }
}
