// Variables, buffers and textures. All memory holds words, whatever their meaning.
#include "gpu/write.h"
#include "ir/passes/passes.h"

static void bind_slot(rw_writer *writer, rw_slot slot, SpvStorageClass storage, rw_spirv_id type) {
    rw_spirv_id variable = rw_spirv_variable(writer->spirv, storage, type);
    DECORATE(variable, SpvDecorationDescriptorSet, 0);
    DECORATE(variable, SpvDecorationBinding, slot);
    writer->code->uses[slot] = true;
    writer->slots[slot] = variable;
}

// A struct that holds one array, with no end if the length is 0.
static rw_spirv_id block_type(rw_writer *writer, uint32_t components, uint32_t length) {
    rw_spirv *spirv = writer->spirv;
    rw_spirv_id element = components > 1 ? rw_spirv_vector(spirv, RW_IR_INT, components)
                                         : rw_spirv_type(spirv, RW_IR_INT);
    rw_spirv_id array = rw_spirv_new_id(spirv);
    rw_spirv_id block = rw_spirv_new_id(spirv);
    rw_spirv_put(spirv, RW_SECTION_GLOBALS, length ? SpvOpTypeArray : SpvOpTypeRuntimeArray,
                 length ? RW_WORDS(array, element, WHOLE(length).id) : RW_WORDS(array, element));
    rw_spirv_put(spirv, RW_SECTION_GLOBALS, SpvOpTypeStruct, RW_WORDS(block, array));
    DECORATE(array, SpvDecorationArrayStride, components * (uint32_t)sizeof(rw_word));
    DECORATE(block, SpvDecorationBlock);
    rw_spirv_put(spirv, RW_SECTION_DECORATIONS, SpvOpMemberDecorate,
                 RW_WORDS(block, 0, SpvDecorationOffset, 0));
    return block;
}

static rw_spirv_id word_at(rw_writer *writer, SpvStorageClass storage, rw_words path) {
    rw_spirv *spirv = writer->spirv;
    return rw_spirv_compute(spirv, SpvOpAccessChain,
                            rw_spirv_pointer(spirv, storage, rw_spirv_type(spirv, RW_IR_INT)),
                            path);
}

rw_spirv_id rw_gpu_word(rw_writer *writer, rw_slot slot, rw_gpu_value index) {
    if (!writer->slots[slot]) {
        bind_slot(writer, slot, SpvStorageClassStorageBuffer, block_type(writer, 1, 0));
        if (slot == RW_SLOT_WORDS) {
            DECORATE(writer->slots[slot], SpvDecorationNonWritable);
        }
    }
    return word_at(writer, SpvStorageClassStorageBuffer,
                   RW_WORDS(writer->slots[slot], WHOLE(0).id, index.id));
}

rw_gpu_value rw_gpu_launch_word(rw_writer *writer, size_t offset) {
    if (!writer->launch) {
        writer->launch =
            rw_spirv_variable(writer->spirv, SpvStorageClassPushConstant,
                              block_type(writer, 1, sizeof(rw_launch) / sizeof(rw_word)));
    }
    return rw_gpu_load(writer, RW_IR_INT,
                       word_at(writer, SpvStorageClassPushConstant,
                               RW_WORDS(writer->launch, WHOLE(0).id,
                                        WHOLE((uint32_t)(offset / sizeof(rw_word))).id)));
}

static rw_spirv_id image_type(rw_writer *writer, rw_slot slot) {
    enum {
        SAMPLED = 1,
        STORED = 2
    };
    static const SpvDim dimensions[] = {
        [RW_TEXTURE_2D] = SpvDim2D, [RW_TEXTURE_CUBE] = SpvDimCube, [RW_TEXTURE_3D] = SpvDim3D};
    rw_spirv_id real = rw_spirv_type(writer->spirv, RW_IR_FLOAT);
    if (slot < RW_SLOT_CHANNELS) {
        bool is_half = writer->desc->precision == RW_PRECISION_HALF;
        return rw_spirv_declare(writer->spirv, SpvOpTypeImage, 0,
                                RW_WORDS(real, SpvDim2D, false, true, false, STORED,
                                         is_half ? SpvImageFormatRgba16f : SpvImageFormatRgba32f));
    }
    SpvDim dimension = dimensions[writer->desc->channels[slot - RW_SLOT_CHANNELS].shape.kind];
    return rw_spirv_declare(
        writer->spirv, SpvOpTypeImage, 0,
        RW_WORDS(real, dimension, false, false, false, SAMPLED, SpvImageFormatUnknown));
}

rw_spirv_id rw_gpu_image_in(rw_writer *writer, rw_slot slot) {
    rw_spirv_id type = image_type(writer, slot);
    if (slot >= RW_SLOT_CHANNELS) {
        type = rw_spirv_declare(writer->spirv, SpvOpTypeSampledImage, 0, RW_WORDS(type));
    }
    if (!writer->slots[slot]) {
        bind_slot(writer, slot, SpvStorageClassUniformConstant, type);
    }
    return rw_spirv_compute(writer->spirv, SpvOpLoad, type, RW_WORDS(writer->slots[slot]));
}

// The front end asks for the components of a texel one after another.
static bool repeats_read(const rw_ir_node *node) {
    const rw_ir_node *before = node->previous;
    bool repeats = before && before->op == node->op && before->variable == node->variable;
    for (uint32_t i = 0; repeats && i + 1 < node->operands.count; i++) {
        repeats = rw_ir_operand(before, i) == rw_ir_operand(node, i);
    }
    return repeats;
}

static rw_spirv_id read_texel(rw_writer *writer, const rw_ir_node *node) {
    uint32_t channel = node->variable->offset;
    rw_gpu_value place[4];
    for (uint32_t i = 0; i < G_N_ELEMENTS(place); i++) {
        place[i] = rw_gpu_operand(writer, rw_ir_operand(node, i));
    }
    rw_spirv_id point = rw_gpu_pack(
        writer, place, writer->desc->channels[channel].shape.kind == RW_TEXTURE_2D ? 2 : 3);
    rw_spirv_id image = rw_gpu_image_in(writer, RW_SLOT_CHANNELS + channel);
    if (node->op == RW_OP_FETCH) {
        image = rw_spirv_compute(writer->spirv, SpvOpImage,
                                 image_type(writer, RW_SLOT_CHANNELS + channel), RW_WORDS(image));
    }
    return rw_spirv_compute(writer->spirv,
                            node->op == RW_OP_FETCH ? SpvOpImageFetch : SpvOpImageSampleExplicitLod,
                            rw_spirv_vector(writer->spirv, RW_IR_FLOAT, 4),
                            RW_WORDS(image, point, SpvImageOperandsLodMask, place[3].id));
}

static uint32_t place_among_words(rw_writer *writer, const rw_ir_variable *variable) {
    if (variable->storage == RW_IR_UNIFORM) {
        return variable->offset;
    }
    rw_ir_module *module = writer->desc->module;
    if (!writer->variables[variable->id]) {
        writer->variables[variable->id] = 1 + module->uniform_size + writer->code->tables.count;
        for (uint32_t i = 0; i < variable->size; i++) {
            RW_PUSH(module->arena, writer->code->tables, variable->table[i]);
        }
    }
    return writer->variables[variable->id] - 1;
}

// A word of a uniform buffer is as good as a register, but only if all lanes want the same one.
static rw_spirv_id shared_word(rw_writer *writer, const rw_ir_node *node) {
    const rw_ir_node *index = rw_ir_operand(node, 0);
    uint32_t start = place_among_words(writer, node->variable);
    if (!rw_ir_is_constant(index) || start + index->constant.u >= RW_NEAR_WORDS) {
        return rw_gpu_word(writer, RW_SLOT_WORDS,
                           APPLY(ADD, rw_gpu_operand(writer, index), WHOLE(start)));
    }
    if (!writer->slots[RW_SLOT_NEAR_WORDS]) {
        bind_slot(writer, RW_SLOT_NEAR_WORDS, SpvStorageClassUniform,
                  block_type(writer, 4, RW_NEAR_WORDS / 4));
    }
    uint32_t place = start + index->constant.u;
    return word_at(writer, SpvStorageClassUniform,
                   RW_WORDS(writer->slots[RW_SLOT_NEAR_WORDS], WHOLE(0).id, WHOLE(place / 4).id,
                            WHOLE(place % 4).id));
}

static rw_spirv_id array_type(rw_writer *writer, const rw_ir_variable *variable) {
    return rw_spirv_declare(
        writer->spirv, SpvOpTypeArray, 0,
        RW_WORDS(rw_spirv_type(writer->spirv, RW_IR_INT), WHOLE(variable->size).id));
}

static rw_spirv_id array_of(rw_writer *writer, const rw_ir_variable *variable) {
    rw_spirv_id *array = &writer->variables[variable->id];
    *array = *array ? *array
                    : rw_spirv_variable(writer->spirv, SpvStorageClassPrivate,
                                        array_type(writer, variable));
    return *array;
}

static rw_spirv_id own_word(rw_writer *writer, const rw_ir_variable *variable, rw_spirv_id index) {
    return word_at(writer, SpvStorageClassPrivate, RW_WORDS(array_of(writer, variable), index));
}

static void zero_by_loop(rw_writer *writer, const rw_ir_variable *variable) {
    rw_spirv *spirv = writer->spirv;
    rw_spirv_id before = spirv->block;
    rw_spirv_id body = rw_spirv_new_id(spirv);
    rw_spirv_id after = rw_spirv_new_id(spirv);
    rw_gpu_value next = {rw_spirv_new_id(spirv), RW_IR_INT};
    CODE(Branch, body);
    rw_spirv_begin_block(spirv, body);
    rw_gpu_value index = COMPUTE(Phi, RW_IR_INT, WHOLE(0).id, before, next.id, body);
    CODE(Store, own_word(writer, variable, index.id), WHOLE(0).id);
    CODE(IAdd, rw_spirv_type(spirv, RW_IR_INT), next.id, index.id, WHOLE(1).id);
    rw_gpu_value goes_on = APPLY(ULT, next, WHOLE(variable->size));
    CODE(LoopMerge, after, body, SpvLoopControlMaskNone);
    CODE(BranchConditional, goes_on.id, body, after);
    rw_spirv_begin_block(spirv, after);
}

rw_gpu_value rw_gpu_to_word(rw_writer *writer, rw_gpu_value value) {
    if (value.type == RW_IR_INT) {
        return value;
    }
    return value.type == RW_IR_FLOAT ? APPLY(TO_BITS, value)
                                     : APPLY(SELECT, value, WHOLE(RW_IR_TRUE), WHOLE(0));
}

rw_gpu_value rw_gpu_from_word(rw_writer *writer, rw_gpu_value word, rw_ir_type type) {
    if (type == RW_IR_INT) {
        return word;
    }
    return type == RW_IR_FLOAT ? APPLY(FROM_BITS, word) : APPLY(ULT, WHOLE(0), word);
}

static void store(rw_writer *writer, const rw_ir_node *node) {
    rw_gpu_value word = rw_gpu_to_word(writer, rw_gpu_operand(writer, rw_ir_operand(node, 1)));
    CODE(Store, own_word(writer, node->variable, rw_gpu_operand(writer, rw_ir_operand(node, 0)).id),
         word.id);
}

static rw_gpu_value load(rw_writer *writer, const rw_ir_node *node) {
    rw_gpu_value word = rw_gpu_load(
        writer, RW_IR_INT,
        node->op == RW_OP_READ
            ? shared_word(writer, node)
            : own_word(writer, node->variable, rw_gpu_operand(writer, rw_ir_operand(node, 0)).id));
    return rw_gpu_from_word(writer, word, node->type);
}

rw_spirv_id rw_write_memory(rw_writer *writer, const rw_ir_node *node) {
    if (node->op == RW_OP_READ || node->op == RW_OP_LOAD) {
        return load(writer, node).id;
    }
    if (node->op == RW_OP_SAMPLE || node->op == RW_OP_FETCH) {
        writer->last_texel = repeats_read(node) ? writer->last_texel : read_texel(writer, node);
        return COMPUTE(CompositeExtract, RW_IR_FLOAT, writer->last_texel,
                       RW_LAST(node->operands)->constant.u)
            .id;
    }
    if (node->op == RW_OP_STORE) {
        store(writer, node);
    } else if (node->variable->size > RW_LONGEST_ZEROED_AT_ONCE) {
        zero_by_loop(writer, node->variable);
    } else {
        CODE(Store, array_of(writer, node->variable),
             rw_spirv_declare(writer->spirv, SpvOpConstantNull, array_type(writer, node->variable),
                              (rw_words){0}));
    }
    return 0;
}
