// The shader's entry: it finds its pixel or its element of a batch, calls the module's entry
// function, and keeps the results.
#include "gpu/write.h"

#include <string.h>

typedef struct {
    rw_gpu_value x, y;
    rw_gpu_value tile_rank, lane;
} pixel;

static rw_spirv_id built_in(rw_writer *writer, SpvBuiltIn which, rw_spirv_id type) {
    rw_spirv_id variable = rw_spirv_variable(writer->spirv, SpvStorageClassInput, type);
    DECORATE(variable, SpvDecorationBuiltIn, which);
    RW_PUSH(writer->spirv->arena, writer->inputs, variable);
    return variable;
}

static rw_gpu_value read_built_in(rw_writer *writer, SpvBuiltIn which) {
    return rw_gpu_load(writer, RW_IR_INT,
                       built_in(writer, which, rw_spirv_type(writer->spirv, RW_IR_INT)));
}

// This is rw_lane_coordinate.
static rw_gpu_value coordinate(rw_writer *writer, rw_gpu_value tile, rw_gpu_value lane,
                               uint32_t axis) {
    rw_gpu_value sum = APPLY(MUL, tile, WHOLE(RW_TILE_SIDE));
    for (uint32_t bit = 0; 1U << bit < RW_TILE_SIDE; bit++) {
        sum = APPLY(OR, sum, APPLY(AND, APPLY(USHR, lane, WHOLE(axis + bit)), WHOLE(1U << bit)));
    }
    return sum;
}

static rw_gpu_value even(rw_writer *writer, rw_gpu_value value) {
    return APPLY(AND, value, WHOLE(~1U));
}

// Only the number within a subgroup says which invocations make a quad.
static pixel find_pixel(rw_writer *writer) {
    rw_spirv_id triple = rw_spirv_vector(writer->spirv, RW_IR_INT, 3);
    rw_spirv_id group = rw_spirv_compute(writer->spirv, SpvOpLoad, triple,
                                         RW_WORDS(built_in(writer, SpvBuiltInWorkgroupId, triple)));
    rw_gpu_value across =
        APPLY(MUL, COMPUTE(CompositeExtract, RW_IR_INT, group, 0), LAUNCH(stride_x));
    across = APPLY(ADD, across, LAUNCH(first_x));
    rw_gpu_value up = APPLY(MUL, COMPUTE(CompositeExtract, RW_IR_INT, group, 1), LAUNCH(stride_y));
    up = APPLY(ADD, up, LAUNCH(first_y));
    rw_gpu_value lanes = COMPUTE(UDiv, RW_IR_INT, WHOLE(RW_TILE_PIXELS).id,
                                 read_built_in(writer, SpvBuiltInNumSubgroups).id);
    pixel found = {.lane = APPLY(MUL, read_built_in(writer, SpvBuiltInSubgroupId), lanes)};
    found.lane = APPLY(ADD, found.lane, rw_gpu_load(writer, RW_IR_INT, writer->lane));
    found.x = coordinate(writer, across, found.lane, 0);
    found.y = coordinate(writer, up, found.lane, 1);
    found.y = APPLY(ADD, found.y, even(writer, LAUNCH(bottom)));
    found.tile_rank =
        APPLY(MUL, APPLY(ADD, APPLY(MUL, up, LAUNCH(tiles_across)), across), WHOLE(RW_TILE_PIXELS));
    return found;
}

static rw_gpu_value is_before_ends(rw_writer *writer, rw_gpu_value x, rw_gpu_value y) {
    rw_gpu_value is_left = APPLY(ULT, x, LAUNCH(width));
    return APPLY(AND, is_left, APPLY(ULT, y, LAUNCH(top)));
}

static rw_gpu_value is_inside(rw_writer *writer, pixel at) {
    rw_gpu_value is_above = COMPUTE(UGreaterThanEqual, RW_IR_BOOL, at.y.id, LAUNCH(bottom).id);
    return APPLY(AND, is_above, is_before_ends(writer, at.x, at.y));
}

static rw_spirv_id status_word(rw_writer *writer, uint32_t index) {
    return rw_gpu_word(writer, RW_SLOT_STATUS, WHOLE(index));
}

// Once an invocation is stuck, the tiles after it do nothing, so an endless loop costs the time of
// one wave of them.
static rw_gpu_value runs(rw_writer *writer, pixel at, rw_gpu_value is_needed) {
    if (!writer->desc->module->stops.count) {
        return is_needed;
    }
    rw_gpu_value first = COMPUTE(AtomicLoad, RW_IR_INT, status_word(writer, RW_STATUS_FIRST),
                                 WHOLE(SpvScopeDevice).id, WHOLE(SpvMemorySemanticsMaskNone).id);
    return APPLY(AND, is_needed, COMPUTE(ULessThanEqual, RW_IR_BOOL, at.tile_rank.id, first.id));
}

static void report_stop(rw_writer *writer, pixel at, rw_gpu_value stop) {
    rw_gpu_branch branch = rw_begin_branch(writer, APPLY(ULT, WHOLE(0), stop));
    rw_gpu_value rank = APPLY(ADD, at.tile_rank, at.lane);
    const rw_gpu_value words[] = {WHOLE(RW_STATUS_FIRST),
                                  APPLY(ADD, stop, WHOLE(RW_STATUS_STOPS - 1))};
    for (size_t i = 0; i < G_N_ELEMENTS(words); i++) {
        COMPUTE(AtomicUMin, RW_IR_INT, rw_gpu_word(writer, RW_SLOT_STATUS, words[i]),
                WHOLE(SpvScopeDevice).id, WHOLE(SpvMemorySemanticsMaskNone).id, rank.id);
    }
    rw_end_branch(writer, branch);
}

static rw_gpu_value clamped(rw_writer *writer, rw_gpu_value value) {
    return APPLY(FMIN, APPLY(FMAX, value, REAL(0)), REAL(1));
}

// Of a value from 0 to 1.
static rw_gpu_value to_byte(rw_writer *writer, rw_gpu_value value) {
    return COMPUTE(ConvertFToU, RW_IR_INT,
                   APPLY(FADD, APPLY(FMUL, value, REAL(UINT8_MAX)), REAL(0.5)).id);
}

static void keep_texel(rw_writer *writer, pixel at, rw_gpu_value *outputs) {
    rw_spirv_id place = rw_gpu_pack(writer, (rw_gpu_value[]){at.x, at.y, LAUNCH(face)}, 3);
    for (uint32_t i = RW_IR_RED; writer->desc->precision == RW_PRECISION_BYTE && i <= RW_IR_ALPHA;
         i++) {
        outputs[i] =
            APPLY(FDIV, APPLY(UTOF, to_byte(writer, clamped(writer, outputs[i]))), REAL(UINT8_MAX));
    }
    rw_gpu_branch branch = rw_begin_branch(writer, outputs[RW_IR_DISCARDED]);
    rw_spirv_id earlier = rw_spirv_compute(
        writer->spirv, SpvOpImageRead, rw_spirv_vector(writer->spirv, RW_IR_FLOAT, 4),
        RW_WORDS(rw_gpu_image_in(writer, RW_SLOT_EARLIER), place));
    CODE(ImageWrite, rw_gpu_image_in(writer, RW_SLOT_TARGET), place, earlier);
    rw_begin_otherwise(writer, &branch);
    CODE(ImageWrite, rw_gpu_image_in(writer, RW_SLOT_TARGET), place,
         rw_gpu_pack(writer, outputs, 4));
    rw_end_branch(writer, branch);
}

static rw_gpu_value index_of(rw_writer *writer, rw_gpu_value x, rw_gpu_value row) {
    return APPLY(ADD, APPLY(MUL, row, LAUNCH(width)), x);
}

static rw_spirv_id component_in(rw_writer *writer, rw_slot slot, rw_gpu_value index, uint32_t count,
                                uint32_t component) {
    return rw_gpu_word(writer, slot, APPLY(ADD, APPLY(MUL, index, WHOLE(count)), WHOLE(component)));
}

static void keep_floats(rw_writer *writer, rw_gpu_value index, const rw_gpu_value *colour) {
    for (uint32_t i = RW_IR_RED; i <= RW_IR_ALPHA; i++) {
        CODE(Store, component_in(writer, RW_SLOT_OUTPUT, index, 4, i),
             APPLY(TO_BITS, colour[i]).id);
    }
}

static void keep_finished(rw_writer *writer, rw_gpu_value index, const rw_gpu_value *colour) {
    if (writer->finish.values != RW_VALUES_BYTES) {
        keep_floats(writer, index, colour);
        return;
    }
    rw_gpu_value word = WHOLE(0);
    for (uint32_t i = RW_IR_RED; i <= RW_IR_ALPHA; i++) {
        word = APPLY(OR, word, APPLY(SHL, to_byte(writer, colour[i]), WHOLE(8 * i)));
    }
    CODE(Store, rw_gpu_word(writer, RW_SLOT_OUTPUT, index), word.id);
}

static rw_gpu_value decode_srgb(rw_writer *writer, rw_gpu_value value) {
    rw_gpu_value curved =
        APPLY(POW, APPLY(FMA, value, REAL(1 / 1.055), REAL(0.055 / 1.055)), REAL(2.4));
    rw_gpu_value is_dark = APPLY(FLE, value, REAL(0.04045));
    return APPLY(SELECT, is_dark, APPLY(FMUL, value, REAL(1 / 12.92)), curved);
}

static rw_gpu_value encode_srgb(rw_writer *writer, rw_gpu_value light) {
    rw_gpu_value curved = APPLY(FMA, APPLY(POW, light, REAL(1 / 2.4)), REAL(1.055), REAL(-0.055));
    rw_gpu_value is_dark = APPLY(FLE, light, REAL(0.0031308));
    return APPLY(SELECT, is_dark, APPLY(FMUL, light, REAL(12.92)), curved);
}

// Moves one channel's mean by a share of the way to a value.
static rw_gpu_value move_mean(rw_writer *writer, rw_gpu_value index, uint32_t channel,
                              rw_gpu_value value, rw_gpu_value share) {
    rw_spirv_id place = component_in(writer, RW_SLOT_MEANS, index, 4, channel);
    rw_gpu_value kept = APPLY(FROM_BITS, rw_gpu_load(writer, RW_IR_INT, place));
    rw_gpu_value moved = APPLY(FMA, APPLY(FSUB, value, kept), share, kept);
    if (writer->finish.values == RW_VALUES_UNCLAMPED) {
        moved = APPLY(SELECT, APPLY(FLT, APPLY(FABS, kept), REAL(INFINITY)), moved, kept);
    }
    rw_gpu_value mean = APPLY(SELECT, APPLY(EQ, LAUNCH(sample), WHOLE(0)), value, moved);
    CODE(Store, place, APPLY(TO_BITS, mean).id);
    return mean;
}

// This is rw_add_sample.
static void add_sample(rw_writer *writer, rw_gpu_value index, rw_gpu_value *colour) {
    rw_gpu_value share = APPLY(FDIV, REAL(1), APPLY(UTOF, APPLY(ADD, LAUNCH(sample), WHOLE(1))));
    if (writer->finish.keeps_alpha) {
        rw_gpu_value cover = clamped(writer, colour[RW_IR_ALPHA]);
        colour[RW_IR_ALPHA] = move_mean(writer, index, RW_IR_ALPHA, cover, share);
        share = APPLY(FMUL, share, APPLY(FADD, cover, REAL(RW_LEAST_WEIGHT)));
        share = APPLY(FDIV, share, APPLY(FADD, colour[RW_IR_ALPHA], REAL(RW_LEAST_WEIGHT)));
    }
    for (uint32_t i = RW_IR_RED; i < RW_IR_ALPHA; i++) {
        rw_gpu_value light = decode_srgb(writer, colour[i]);
        rw_gpu_value mean = move_mean(writer, index, i, light, share);
        rw_gpu_value encoded = encode_srgb(writer, mean);
        colour[i] = APPLY(SELECT, APPLY(FEQ, mean, light), colour[i], encoded);
    }
}

static void keep_pixel(rw_writer *writer, pixel at, rw_gpu_value *outputs) {
    rw_gpu_value tracks = APPLY(ULT, WHOLE(0), LAUNCH(tracks_alpha));
    rw_gpu_branch branch =
        rw_begin_branch(writer, APPLY(AND, tracks, APPLY(FLT, REAL(0), outputs[RW_IR_ALPHA])));
    CODE(Store, status_word(writer, RW_STATUS_IS_CLEAR), WHOLE(0).id);
    rw_end_branch(writer, branch);
    rw_gpu_value index =
        index_of(writer, at.x, APPLY(SUB, APPLY(SUB, LAUNCH(top), at.y), WHOLE(1)));
    for (uint32_t i = RW_IR_RED; i <= RW_IR_ALPHA; i++) {
        outputs[i] =
            APPLY(SELECT, outputs[RW_IR_DISCARDED], REAL(0),
                  writer->finish.values == RW_VALUES_UNCLAMPED ? outputs[i]
                                                               : clamped(writer, outputs[i]));
    }
    outputs[RW_IR_ALPHA] = writer->finish.keeps_alpha ? outputs[RW_IR_ALPHA] : REAL(1);
    branch = rw_begin_branch(writer, APPLY(EQ, LAUNCH(samples), WHOLE(1)));
    keep_finished(writer, index, outputs);
    rw_begin_otherwise(writer, &branch);
    add_sample(writer, index, outputs);
    keep_finished(writer, index, outputs);
    rw_end_branch(writer, branch);
}

static void keep_in_buffer(rw_writer *writer, pixel at, rw_gpu_value *outputs) {
    rw_gpu_branch branch = rw_begin_branch(writer, APPLY(EQ, LAUNCH(mode), WHOLE(RW_GIVE_FLOATS)));
    keep_floats(writer, index_of(writer, at.x, APPLY(SUB, at.y, LAUNCH(bottom))), outputs);
    rw_begin_otherwise(writer, &branch);
    keep_pixel(writer, at, outputs);
    rw_end_branch(writer, branch);
}

// The last result is the place to blame, if turns are counted.
static rw_gpu_value *call_entry(rw_writer *writer, pixel at, const rw_gpu_value *inputs) {
    const rw_ir_module *module = writer->desc->module;
    uint32_t count = module->entry->body->construct->results.count;
    rw_gpu_value *outputs = RW_NEW_ARRAY(module->arena, rw_gpu_value, count);
    rw_write_call(writer, module->entry, inputs, outputs);
    if (module->stops.count) {
        report_stop(writer, at, outputs[count - 1]);
    }
    return outputs;
}

// With derivatives, a pixel needs the rest of its 2x2 block, even past the edge.
static void shade_pixel(rw_writer *writer, pixel at) {
    rw_gpu_value is_needed = rw_ir_has_derivatives(writer->desc->module)
                                 ? is_before_ends(writer, even(writer, at.x), even(writer, at.y))
                                 : is_inside(writer, at);
    rw_gpu_branch running = rw_begin_branch(writer, runs(writer, at, is_needed));
    rw_gpu_value position[] = {APPLY(UTOF, at.x), APPLY(UTOF, at.y)};
    position[0] = APPLY(FADD, position[0], APPLY(FROM_BITS, LAUNCH(sample_x)));
    position[1] = APPLY(FADD, position[1], APPLY(FROM_BITS, LAUNCH(sample_y)));
    rw_gpu_value *outputs = call_entry(writer, at, position);
    rw_gpu_branch keeping = rw_begin_branch(writer, is_inside(writer, at));
    (writer->desc->has_target ? keep_texel : keep_in_buffer)(writer, at, outputs);
    rw_end_branch(writer, keeping);
    rw_end_branch(writer, running);
}

static rw_spirv_id column_word(rw_writer *writer, rw_slot slot, uint32_t column,
                               rw_gpu_value index) {
    return rw_gpu_word(writer, slot, APPLY(ADD, APPLY(MUL, LAUNCH(count), WHOLE(column)), index));
}

static void run_element(rw_writer *writer, pixel at) {
    const rw_ir_module *module = writer->desc->module;
    const rw_ir_construct *entry = module->entry->body->construct;
    rw_gpu_value index = APPLY(ADD, at.tile_rank, at.lane);
    rw_gpu_branch running =
        rw_begin_branch(writer, runs(writer, at, APPLY(ULT, index, LAUNCH(count))));
    rw_gpu_value *inputs = RW_NEW_ARRAY(module->arena, rw_gpu_value, entry->parameters.count);
    RW_EACH (parameter, entry->parameters) {
        rw_gpu_value word = rw_gpu_load(
            writer, RW_IR_INT, column_word(writer, RW_SLOT_INPUT, parameter->index, index));
        inputs[parameter->index] = rw_gpu_from_word(writer, word, parameter->type);
    }
    const rw_gpu_value *outputs = call_entry(writer, at, inputs);
    for (uint32_t i = 0; i < rw_gpu_count_outputs(module); i++) {
        rw_gpu_value word = rw_gpu_to_word(writer, outputs[i]);
        CODE(Store, column_word(writer, RW_SLOT_OUTPUT, i, index), word.id);
    }
    rw_end_branch(writer, running);
}

// Each four lanes are a block, and their results go where rw_block_colours has them.
static void shade_spot(rw_writer *writer, pixel at) {
    rw_gpu_value index = APPLY(ADD, at.tile_rank, at.lane);
    rw_gpu_branch running =
        rw_begin_branch(writer, runs(writer, at, APPLY(ULT, index, LAUNCH(count))));
    rw_gpu_value spot = APPLY(USHR, index, WHOLE(2));
    rw_gpu_value position[2];
    for (uint32_t axis = 0; axis < 2; axis++) {
        rw_gpu_value corner =
            rw_gpu_load(writer, RW_IR_INT, component_in(writer, RW_SLOT_INPUT, spot, 2, axis));
        rw_gpu_value step = APPLY(UTOF, APPLY(AND, APPLY(USHR, index, WHOLE(axis)), WHOLE(1)));
        position[axis] = APPLY(FADD, APPLY(FROM_BITS, corner), step);
    }
    const rw_gpu_value *outputs = call_entry(writer, at, position);
    rw_gpu_value first = APPLY(MUL, spot, WHOLE(RW_IR_OUTPUT_COUNT * RW_BLOCK_PIXELS));
    first = APPLY(ADD, first, APPLY(AND, index, WHOLE(RW_BLOCK_PIXELS - 1)));
    for (uint32_t i = 0; i < RW_IR_OUTPUT_COUNT; i++) {
        rw_gpu_value word = rw_gpu_to_word(writer, outputs[i]);
        CODE(Store,
             rw_gpu_word(writer, RW_SLOT_OUTPUT, APPLY(ADD, first, WHOLE(i * RW_BLOCK_PIXELS))),
             word.id);
    }
    rw_end_branch(writer, running);
}

static rw_spirv_id write_main(rw_writer *writer) {
    rw_spirv_id function = rw_begin_function(writer);
    pixel at = find_pixel(writer);
    if (writer->desc->module->domain == RW_IR_ARRAYS) {
        run_element(writer, at);
    } else {
        (writer->desc->takes_spots ? shade_spot : shade_pixel)(writer, at);
    }
    rw_end_function(writer);
    return function;
}

// An instruction with a text between two lists of words.
static void put_named(rw_writer *writer, SpvOp op, rw_words before, const char *name,
                      rw_words after) {
    size_t length = strlen(name);
    size_t count = before.count + length / 4 + 1 + after.count;
    uint32_t *words = RW_NEW_ARRAY(writer->spirv->arena, uint32_t, count);
    for (size_t i = 0; i < before.count; i++) {
        words[i] = before.items[i];
    }
    for (size_t i = 0; i < length; i++) {
        words[before.count + i / 4] |= (uint32_t)name[i] << 8 * (i % 4);
    }
    for (size_t i = 0; i < after.count; i++) {
        words[count - after.count + i] = after.items[i];
    }
    rw_spirv_put(writer->spirv, RW_SECTION_PREAMBLE, op, (rw_words){words, count});
}

static void require(rw_writer *writer, SpvCapability capability) {
    rw_spirv_put(writer->spirv, RW_SECTION_CAPABILITIES, SpvOpCapability, RW_WORDS(capability));
}

static void write_preamble(rw_writer *writer, rw_spirv_id main) {
    rw_spirv *spirv = writer->spirv;
    require(writer, SpvCapabilityShader);
    require(writer, SpvCapabilityGroupNonUniformQuad);
    if (writer->features.has_ballot) {
        require(writer, SpvCapabilityGroupNonUniformBallot);
    }
    if (writer->features.keeps_specials) {
        require(writer, SpvCapabilitySignedZeroInfNanPreserve);
        put_named(writer, SpvOpExtension, (rw_words){0}, "SPV_KHR_float_controls", (rw_words){0});
    }
    put_named(writer, SpvOpExtInstImport, RW_WORDS(spirv->math), "GLSL.std.450", (rw_words){0});
    rw_spirv_put(spirv, RW_SECTION_PREAMBLE, SpvOpMemoryModel,
                 RW_WORDS(SpvAddressingModelLogical, SpvMemoryModelGLSL450));
    put_named(writer, SpvOpEntryPoint, RW_WORDS(SpvExecutionModelGLCompute, main), "main",
              (rw_words){writer->inputs.items, writer->inputs.count});
    rw_spirv_put(spirv, RW_SECTION_PREAMBLE, SpvOpExecutionMode,
                 RW_WORDS(main, SpvExecutionModeLocalSize, RW_TILE_PIXELS, 1, 1));
    if (writer->features.keeps_specials) {
        rw_spirv_put(spirv, RW_SECTION_PREAMBLE, SpvOpExecutionMode,
                     RW_WORDS(main, SpvExecutionModeSignedZeroInfNanPreserve, 32));
    }
}

rw_gpu_code rw_write_spirv(const rw_pipeline_desc *desc, rw_gpu_features features,
                           rw_finish finish) {
    rw_ir_module *module = desc->module;
    rw_gpu_code code = {0};
    rw_writer writer = {.spirv = rw_spirv_create(module->arena),
                        .desc = desc,
                        .features = features,
                        .finish = finish,
                        .code = &code,
                        .nodes = RW_NEW_ARRAY(module->arena, rw_written, rw_ir_number(module)),
                        .variables =
                            RW_NEW_ARRAY(module->arena, rw_spirv_id, module->variables.count)};
    writer.lane = built_in(&writer, SpvBuiltInSubgroupLocalInvocationId,
                           rw_spirv_type(writer.spirv, RW_IR_INT));
    RW_EACH (function, module->functions) {
        rw_write_function(&writer, function);
    }
    write_preamble(&writer, write_main(&writer));
    code.spirv = rw_spirv_finish(writer.spirv);
    return code;
}
