// Routines, calls, and the kernel's entry, which unpacks a packet.
#include "cpu/jit/emit.h"
#include "ir/numbers.h"

#include <string.h>

// Every function takes these, then the mask, then its own parameters.
enum {
    PACKET_ARGUMENT,
    SCRATCH_ARGUMENT,
    UNIFORMS_ARGUMENT,
    MASK_ARGUMENT
};

typedef RW_LIST(LLVMTypeRef) type_list;

// The places that a parameter or a result takes in a signature. One that crosses goes by its row.
static uint32_t places_of(const rw_emitter *emitter, const rw_ir_node *value, uint32_t part_count) {
    if (rw_crosses(emitter, value)) {
        return 0;
    }
    return rw_varies(emitter, value) ? part_count : 1;
}

static void add_types(rw_emitter *emitter, type_list *types, rw_ir_nodes values,
                      uint32_t part_count) {
    RW_EACH (value, values) {
        for (uint32_t part = 0; part < places_of(emitter, value, part_count); part++) {
            RW_PUSH(emitter->arena, *types,
                    rw_llvm_type(emitter, value->type, rw_varies(emitter, value)));
        }
    }
}

static void add_text_attribute(rw_emitter *emitter, const char *name, const char *value) {
    LLVMAddAttributeAtIndex(emitter->function, (LLVMAttributeIndex)LLVMAttributeFunctionIndex,
                            LLVMCreateStringAttribute(emitter->context, name,
                                                      (unsigned)strlen(name), value,
                                                      (unsigned)strlen(value)));
}

static void add_attribute(rw_emitter *emitter, LLVMAttributeIndex where, const char *name) {
    LLVMAddAttributeAtIndex(emitter->function, where, rw_attribute(emitter, name, 0));
}

static void begin_function(rw_emitter *emitter, LLVMValueRef function) {
    char processor[64];
    rw_cpu_name(processor, sizeof processor);
    emitter->function = function;
    add_attribute(emitter, (LLVMAttributeIndex)LLVMAttributeFunctionIndex, "nounwind");
    // LLVM would spill registers across cache lines.
    LLVMAddAttributeAtIndex(function, (LLVMAttributeIndex)LLVMAttributeFunctionIndex,
                            rw_attribute(emitter, "alignstack", emitter->lanes * sizeof(rw_word)));
    add_text_attribute(emitter, "tune-cpu", processor);
    add_text_attribute(emitter, "prefer-vector-width", "512");
    add_text_attribute(emitter, "min-legal-vector-width", "512");
    LLVMBasicBlockRef slots = rw_new_block(emitter);
    LLVMBasicBlockRef start = rw_new_block(emitter);
    LLVMPositionBuilderAtEnd(emitter->builder, slots);
    LLVMPositionBuilderBefore(emitter->slot_builder, LLVMBuildBr(emitter->builder, start));
    LLVMPositionBuilderAtEnd(emitter->builder, start);
}

// Declares it at its first call. Its code is written later.
static LLVMValueRef function_of(rw_emitter *emitter, rw_routine routine) {
    rw_emitted *emitted = &emitter->nodes[routine.construct->id];
    if (!emitted->routines) {
        emitted->routines = RW_NEW_ARRAY(emitter->arena, LLVMValueRef, RW_MAX_PARTS + 1);
    }
    LLVMValueRef *function = &emitted->routines[routine.part_count];
    if (*function) {
        return *function;
    }
    const rw_ir_construct *signature = routine.construct->construct;
    type_list parameters = {0};
    type_list results = {0};
    for (uint32_t i = 0; i < MASK_ARGUMENT + routine.part_count; i++) {
        RW_PUSH(emitter->arena, parameters,
                i < MASK_ARGUMENT ? emitter->pointer : rw_llvm_type(emitter, RW_IR_BOOL, true));
    }
    add_types(emitter, &parameters, signature->parameters, routine.part_count);
    add_types(emitter, &parameters, emitted->captures, routine.part_count);
    RW_EACH (result, signature->results) {
        for (uint32_t part = 0; part < places_of(emitter, result, routine.part_count); part++) {
            RW_PUSH(emitter->arena, results,
                    rw_llvm_type(emitter, RW_IR_INT, rw_varies(emitter, result)));
        }
    }
    *function =
        LLVMAddFunction(emitter->module,
                        rw_arena_printf(emitter->arena, "at.%u.parts.%u", routine.construct->id,
                                        routine.part_count),
                        LLVMFunctionType(LLVMStructTypeInContext(emitter->context, results.items,
                                                                 results.count, false),
                                         parameters.items, parameters.count, false));
    LLVMSetLinkage(*function, LLVMInternalLinkage);
    RW_PUSH(emitter->arena, emitter->routines, routine);
    return *function;
}

static void take_arguments(rw_emitter *emitter, rw_ir_nodes values, uint32_t *next) {
    RW_EACH (value, values) {
        for (uint32_t part = 0; part < places_of(emitter, value, emitter->part_count); part++) {
            rw_set(emitter, value, part, LLVMGetParam(emitter->function, (*next)++));
        }
    }
}

static void emit_routine(rw_emitter *emitter, rw_routine routine) {
    const rw_ir_construct *signature = routine.construct->construct;
    emitter->root = routine.construct;
    emitter->part_count = routine.part_count;
    begin_function(emitter, function_of(emitter, routine));
    for (uint32_t i = 0; i < MASK_ARGUMENT; i++) {
        add_attribute(emitter, i + 1, "noalias");
    }

    uint32_t next = 0;
    emitter->packet = LLVMGetParam(emitter->function, next++);
    emitter->scratch = LLVMGetParam(emitter->function, next++);
    emitter->uniforms = LLVMGetParam(emitter->function, next++);
    rw_mask mask = {0};
    for (uint32_t part = 0; part < emitter->part_count; part++) {
        mask.parts[part] = LLVMGetParam(emitter->function, next++);
    }
    take_arguments(emitter, signature->parameters, &next);
    take_arguments(emitter, emitter->nodes[routine.construct->id].captures, &next);
    rw_emit_construct(emitter, routine.construct, &mask);

    LLVMValueRef returned =
        LLVMGetUndef(LLVMGetReturnType(LLVMGlobalGetValueType(emitter->function)));
    next = 0;
    RW_EACH (result, signature->results) {
        for (uint32_t part = 0; part < places_of(emitter, result, emitter->part_count); part++) {
            returned = BUILD(InsertValue, returned,
                             rw_to_words(emitter,
                                         rw_get(emitter, result, rw_varies(emitter, result), part),
                                         result->type),
                             next++);
        }
    }
    LLVMBuildRet(emitter->builder, returned);
}

LLVMValueRef rw_call_routine(rw_emitter *emitter, rw_routine routine, rw_llvm_values arguments) {
    rw_llvm_values all = {0};
    RW_PUSH(emitter->arena, all, emitter->packet);
    RW_PUSH(emitter->arena, all, emitter->scratch);
    RW_PUSH(emitter->arena, all, emitter->uniforms);
    RW_EACH (argument, arguments) {
        RW_PUSH(emitter->arena, all, argument);
    }
    LLVMValueRef function = function_of(emitter, routine);
    return BUILD(Call2, LLVMGlobalGetValueType(function), function, all.items, all.count);
}

static void pass(rw_emitter *emitter, rw_llvm_values *arguments, rw_ir_nodes values,
                 rw_ir_nodes receivers) {
    for (uint32_t i = 0; i < values.count; i++) {
        const rw_ir_node *receiver = receivers.items[i];
        for (uint32_t part = 0; part < rw_parts_of(emitter, receiver); part++) {
            LLVMValueRef value =
                rw_get(emitter, values.items[i], rw_varies(emitter, receiver), part);
            if (rw_crosses(emitter, receiver)) {
                rw_set(emitter, receiver, part, value);
            } else {
                RW_PUSH(emitter->arena, *arguments, value);
            }
        }
        rw_split_long_list(emitter, receiver);
    }
}

void rw_emit_call(rw_emitter *emitter, const rw_ir_node *node, const rw_mask *mask) {
    const rw_ir_node *called = node->op == RW_OP_CALL ? node->construct->callee->body : node;
    rw_llvm_values arguments = {0};
    for (uint32_t part = 0; part < emitter->part_count; part++) {
        RW_PUSH(emitter->arena, arguments, mask->parts[part]);
    }
    pass(emitter, &arguments, node->operands, called->construct->parameters);
    pass(emitter, &arguments, emitter->nodes[called->id].captures,
         emitter->nodes[called->id].captures);
    LLVMValueRef returned =
        rw_call_routine(emitter, (rw_routine){called, emitter->part_count}, arguments);
    uint32_t next = 0;
    RW_EACH (result, node->construct->results) {
        const rw_ir_node *given = called->construct->results.items[result->index];
        for (uint32_t part = 0; part < rw_parts_of(emitter, result); part++) {
            rw_set(
                emitter, result, part,
                rw_crosses(emitter, given)
                    ? rw_get(emitter, given, rw_varies(emitter, given), part)
                    : rw_from_words(emitter, BUILD(ExtractValue, returned, next++), result->type));
        }
        rw_split_long_list(emitter, result);
    }
}

static LLVMValueRef load_field(rw_emitter *emitter, LLVMTypeRef type, size_t offset) {
    return BUILD(Load2, type, rw_packet_field(emitter, offset));
}

// Where one part of a parameter or a result of the entry function is.
static LLVMValueRef place_in(rw_emitter *emitter, LLVMValueRef values, const rw_ir_node *value,
                             uint32_t part) {
    LLVMValueRef index = LLVMConstInt(
        emitter->word, (uint64_t)value->index * RW_MAX_LANES + (uint64_t)part * emitter->lanes,
        false);
    return BUILD(GEP2, emitter->word, values, &index, 1);
}

static void unpack_part(rw_emitter *emitter, const rw_ir_construct *entry, uint32_t part,
                        rw_mask *mask) {
    LLVMValueRef inputs = load_field(emitter, emitter->pointer, offsetof(rw_packet, inputs));
    RW_EACH (parameter, entry->parameters) {
        LLVMValueRef words = BUILD(Load2, rw_llvm_type(emitter, RW_IR_INT, true),
                                   place_in(emitter, inputs, parameter, part));
        LLVMValueRef value = rw_from_words(emitter, words, parameter->type);
        if (emitter->domain == RW_IR_PIXELS) {
            size_t origin = offsetof(rw_packet, origin) + parameter->index * sizeof(float);
            value =
                BUILD(FAdd, value, rw_spread(emitter, load_field(emitter, emitter->real, origin)));
        }
        rw_set(emitter, parameter, part, value);
    }
    LLVMValueRef lanes =
        load_field(emitter, LLVMInt64TypeInContext(emitter->context), offsetof(rw_packet, lanes));
    lanes =
        BUILD(LShr, lanes, LLVMConstInt(LLVMTypeOf(lanes), (uint64_t)part * emitter->lanes, false));
    LLVMValueRef numbers = rw_counting(emitter, 0);
    LLVMValueRef own_bit = BUILD(Shl, rw_integer_like(numbers, 1), numbers);
    mask->parts[part] = rw_truth_of(
        emitter, BUILD(IsNotNull, BUILD(And, rw_spread(emitter, BUILD(Trunc, lanes, emitter->word)),
                                        own_bit)));
}

// It has the type of a kernel's `run`, and holds the body of the module's entry function.
static void emit_entry(rw_emitter *emitter, const rw_ir_node *body) {
    begin_function(emitter, LLVMAddFunction(emitter->module, RW_KERNEL_SYMBOL,
                                            LLVMFunctionType(
                                                LLVMVoidTypeInContext(emitter->context),
                                                (LLVMTypeRef[]){emitter->pointer, emitter->pointer},
                                                2, false)));
    add_attribute(emitter, 2, "noalias");
    emitter->packet = LLVMGetParam(emitter->function, 1);
    emitter->scratch = load_field(emitter, emitter->pointer, offsetof(rw_packet, scratch));
    emitter->uniforms = load_field(emitter, emitter->pointer, offsetof(rw_packet, uniforms));
    rw_mask mask = {0};
    for (uint32_t part = 0; part < emitter->part_count; part++) {
        unpack_part(emitter, body->construct, part, &mask);
    }
    rw_emit_construct(emitter, body, &mask);
    LLVMValueRef outputs = load_field(emitter, emitter->pointer, offsetof(rw_packet, outputs));
    RW_EACH (result, body->construct->results) {
        for (uint32_t part = 0; part < emitter->part_count; part++) {
            LLVMValueRef words =
                rw_to_words(emitter, rw_get(emitter, result, true, part), result->type);
            LLVMBuildStore(emitter->builder, words, place_in(emitter, outputs, result, part));
        }
    }
    LLVMBuildRetVoid(emitter->builder);
}

// The bulk of the longest chain of calls. No value takes more of the stack than a row.
static uint64_t deepest_bulk(const rw_ir_module *module) {
    g_autofree uint64_t *depths = g_new0(uint64_t, module->functions.count);
    RW_EACH (function, module->functions) {
        uint64_t called = 0;
        RW_IR_EACH_WITHIN (node, function->body) {
            called = MAX(called, node->op == RW_OP_CALL ? depths[node->construct->callee->id] : 0);
        }
        depths[function->id] = rw_ir_bulk(function->body) + called;
    }
    return depths[module->entry->id];
}

// As near a square as may be, so that its rays stay together.
static uint32_t packet_width(uint32_t lanes) {
    uint32_t width = 2;
    while (width * width < lanes) {
        width *= 2;
    }
    return width;
}

LLVMModuleRef rw_emit_module(rw_ir_module *module, const rw_jit_desc *desc, LLVMContextRef context,
                             rw_kernel *kernel) {
    g_autofree rw_ir_divergence *divergence = rw_ir_find_divergence(module);
    g_autofree bool *may_be_nan = rw_ir_find_possible_nans(module);
    rw_arena *arena = rw_arena_create();
    rw_emitter emitter = {
        .arena = arena,
        .instructions = desc->instructions,
        .domain = module->domain,
        .width = desc->width,
        .lanes = desc->instructions->lanes,
        .part_count = desc->width / desc->instructions->lanes,
        .packet_width = packet_width(desc->width),
        .context = context,
        .module = LLVMModuleCreateWithNameInContext("shader", context),
        .builder = LLVMCreateBuilderInContext(context),
        .slot_builder = LLVMCreateBuilderInContext(context),
        .bit = LLVMInt1TypeInContext(context),
        .word = LLVMInt32TypeInContext(context),
        .real = LLVMFloatTypeInContext(context),
        .pointer = LLVMPointerTypeInContext(context, 0),
        .nodes = RW_NEW_ARRAY(arena, rw_emitted, rw_ir_number(module)),
        .divergence = divergence,
        .may_be_nan = may_be_nan,
        .tables = RW_NEW_ARRAY(arena, LLVMValueRef, module->variables.count),
        .rows = RW_NEW_ARRAY(arena, uint32_t, module->variables.count),
    };
    rw_mark_outlines(&emitter, module, &desc->outlines);
    emit_entry(&emitter, module->entry->body);
    RW_EACH (routine, emitter.routines) {
        emit_routine(&emitter, routine);
    }
    kernel->width = emitter.packet_width;
    kernel->height = desc->width / emitter.packet_width;
    kernel->scratch_size = (size_t)emitter.scratch_rows * desc->width;
    kernel->stack_size = deepest_bulk(module) * desc->width * sizeof(rw_word);
    LLVMDisposeBuilder(emitter.builder);
    LLVMDisposeBuilder(emitter.slot_builder);
    rw_arena_destroy(arena);
    return emitter.module;
}
