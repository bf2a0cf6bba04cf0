// Functions, calls, and the kernel's entry, which unpacks a packet.
#include "cpu/emit.h"
#include "ir/passes.h"

#include <string.h>

// Every function takes these, then the mask, then its own parameters.
enum {
    PACKET_ARGUMENT,
    SCRATCH_ARGUMENT,
    UNIFORMS_ARGUMENT,
    MASK_ARGUMENT
};

typedef RW_LIST(LLVMTypeRef) type_list;
typedef RW_LIST(LLVMValueRef) value_list;

static void add_types(rw_emitter *emitter, type_list *types, rw_ir_nodes values) {
    RW_EACH (value, values) {
        for (uint32_t part = 0; part < rw_parts_of(emitter, value); part++) {
            RW_PUSH(emitter->arena, *types, rw_llvm_type(emitter, value->type, value->is_varying));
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
    LLVMAddAttributeAtIndex(
        emitter->function, where,
        LLVMCreateEnumAttribute(emitter->context,
                                LLVMGetEnumAttributeKindForName(name, strlen(name)), 0));
}

static void begin_function(rw_emitter *emitter, const char *name, LLVMTypeRef result,
                           type_list parameters) {
    char processor[64];
    rw_cpu_name(processor, sizeof processor);
    emitter->function = LLVMAddFunction(
        emitter->module, name, LLVMFunctionType(result, parameters.items, parameters.count, false));
    add_attribute(emitter, (LLVMAttributeIndex)LLVMAttributeFunctionIndex, "nounwind");
    add_text_attribute(emitter, "tune-cpu", processor);
    add_text_attribute(emitter, "prefer-vector-width", "512");
    add_text_attribute(emitter, "min-legal-vector-width", "512");
    LLVMBasicBlockRef slots = rw_new_block(emitter);
    LLVMBasicBlockRef start = rw_new_block(emitter);
    LLVMPositionBuilderAtEnd(emitter->builder, slots);
    LLVMPositionBuilderBefore(emitter->slot_builder, LLVMBuildBr(emitter->builder, start));
    LLVMPositionBuilderAtEnd(emitter->builder, start);
}

static void emit_function(rw_emitter *emitter, const rw_ir_function *function) {
    const rw_ir_construct *signature = function->body->construct;
    type_list parameters = {0};
    type_list results = {0};
    for (uint32_t i = 0; i < MASK_ARGUMENT + emitter->part_count; i++) {
        RW_PUSH(emitter->arena, parameters,
                i < MASK_ARGUMENT ? emitter->pointer : rw_llvm_type(emitter, RW_IR_BOOL, true));
    }
    add_types(emitter, &parameters, signature->parameters);
    add_types(emitter, &results, signature->results);
    LLVMTypeRef result_type =
        LLVMStructTypeInContext(emitter->context, results.items, results.count, false);
    begin_function(emitter,
                   rw_arena_printf(emitter->arena, "%.100s.%u", function->name, function->id),
                   result_type, parameters);
    emitter->functions[function->id] = emitter->function;
    LLVMSetLinkage(emitter->function, LLVMInternalLinkage);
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
    RW_EACH (parameter, signature->parameters) {
        for (uint32_t part = 0; part < rw_parts_of(emitter, parameter); part++) {
            rw_set(emitter, parameter, part, LLVMGetParam(emitter->function, next++));
        }
    }
    rw_emit_construct(emitter, function->body, &mask);

    LLVMValueRef returned = LLVMGetUndef(result_type);
    next = 0;
    RW_EACH (result, signature->results) {
        for (uint32_t part = 0; part < rw_parts_of(emitter, result); part++) {
            returned = BUILD(InsertValue, returned,
                             rw_get(emitter, result, result->is_varying, part), next++);
        }
    }
    LLVMBuildRet(emitter->builder, returned);
}

void rw_emit_call(rw_emitter *emitter, const rw_ir_node *call, const rw_mask *mask) {
    const rw_ir_function *callee = call->construct->callee;
    value_list arguments = {0};
    RW_PUSH(emitter->arena, arguments, emitter->packet);
    RW_PUSH(emitter->arena, arguments, emitter->scratch);
    RW_PUSH(emitter->arena, arguments, emitter->uniforms);
    for (uint32_t part = 0; part < emitter->part_count; part++) {
        RW_PUSH(emitter->arena, arguments, mask->parts[part]);
    }
    RW_EACH (parameter, callee->body->construct->parameters) {
        for (uint32_t part = 0; part < rw_parts_of(emitter, parameter); part++) {
            RW_PUSH(emitter->arena, arguments,
                    rw_get(emitter, rw_ir_operand(call, parameter->index), parameter->is_varying,
                           part));
        }
    }
    LLVMValueRef function = emitter->functions[callee->id];
    LLVMValueRef returned =
        BUILD(Call2, LLVMGlobalGetValueType(function), function, arguments.items, arguments.count);
    uint32_t next = 0;
    RW_EACH (result, call->construct->results) {
        for (uint32_t part = 0; part < rw_parts_of(emitter, result); part++) {
            rw_set(emitter, result, part, BUILD(ExtractValue, returned, next++));
        }
    }
}

static LLVMValueRef load_field(rw_emitter *emitter, LLVMTypeRef type, size_t offset) {
    return BUILD(Load2, type, rw_packet_field(emitter, offset));
}

static void unpack_part(rw_emitter *emitter, const rw_ir_construct *entry, uint32_t part,
                        rw_mask *mask) {
    LLVMValueRef lane = rw_counting(emitter, part * emitter->lanes);
    LLVMValueRef side = rw_integer_like(lane, emitter->packet_width);
    const LLVMValueRef steps[] = {BUILD(URem, lane, side), BUILD(UDiv, lane, side)};
    const size_t origins[] = {offsetof(rw_packet, x), offsetof(rw_packet, y)};
    for (size_t axis = 0; axis < G_N_ELEMENTS(steps); axis++) {
        LLVMValueRef origin = rw_spread(emitter, load_field(emitter, emitter->real, origins[axis]));
        rw_set(emitter, entry->parameters.items[axis], part,
               BUILD(FAdd, origin, BUILD(UIToFP, steps[axis], LLVMTypeOf(origin))));
    }
    LLVMValueRef lanes =
        load_field(emitter, LLVMInt64TypeInContext(emitter->context), offsetof(rw_packet, lanes));
    lanes =
        BUILD(LShr, lanes, LLVMConstInt(LLVMTypeOf(lanes), (uint64_t)part * emitter->lanes, false));
    LLVMValueRef own_bit = BUILD(Shl, rw_integer_like(lane, 1), rw_counting(emitter, 0));
    mask->parts[part] = rw_truth_of(
        emitter, BUILD(IsNotNull, BUILD(And, rw_spread(emitter, BUILD(Trunc, lanes, emitter->word)),
                                        own_bit)));
}

// It has the type of a kernel's `shade`, and holds the body of the module's entry function.
static void emit_entry(rw_emitter *emitter, const rw_ir_node *body) {
    begin_function(emitter, RW_KERNEL_SYMBOL, LLVMVoidTypeInContext(emitter->context),
                   (type_list){(LLVMTypeRef[]){emitter->pointer, emitter->pointer}, 2, 2});
    add_attribute(emitter, 2, "noalias");
    emitter->packet = LLVMGetParam(emitter->function, 1);
    emitter->scratch = load_field(emitter, emitter->pointer, offsetof(rw_packet, scratch));
    emitter->uniforms = load_field(emitter, emitter->pointer, offsetof(rw_packet, uniforms));
    rw_mask mask = {0};
    for (uint32_t part = 0; part < emitter->part_count; part++) {
        unpack_part(emitter, body->construct, part, &mask);
    }
    rw_emit_construct(emitter, body, &mask);
    RW_EACH (result, body->construct->results) {
        for (uint32_t part = 0; part < emitter->part_count; part++) {
            size_t word = (size_t)result->index * RW_MAX_LANES + (size_t)part * emitter->lanes;
            LLVMValueRef words =
                rw_to_words(emitter, rw_get(emitter, result, true, part), result->type);
            LLVMBuildStore(
                emitter->builder, words,
                rw_packet_field(emitter, offsetof(rw_packet, outputs) + word * sizeof(rw_word)));
        }
    }
    LLVMBuildRetVoid(emitter->builder);
}

// As near a square as may be, so that its rays stay together.
static uint32_t packet_width(uint32_t lanes) {
    uint32_t width = 2;
    while (width * width < lanes) {
        width *= 2;
    }
    return width;
}

LLVMModuleRef rw_emit_module(rw_ir_module *module, const rw_cpu_desc *desc, LLVMContextRef context,
                             rw_kernel *kernel) {
    rw_ir_find_varying(module);
    rw_arena *arena = rw_arena_create();
    rw_emitter emitter = {
        .arena = arena,
        .instructions = desc->instructions,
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
        .functions = RW_NEW_ARRAY(arena, LLVMValueRef, module->functions.count),
        .tables = RW_NEW_ARRAY(arena, LLVMValueRef, module->variables.count),
        .offsets = RW_NEW_ARRAY(arena, uint32_t, module->variables.count),
    };
    RW_EACH (function, module->functions) {
        if (function != module->entry) {
            emit_function(&emitter, function);
        }
    }
    emit_entry(&emitter, module->entry->body);
    kernel->width = emitter.packet_width;
    kernel->height = desc->width / emitter.packet_width;
    kernel->scratch_size = (size_t)emitter.scratch_rows * desc->width;
    LLVMDisposeBuilder(emitter.builder);
    LLVMDisposeBuilder(emitter.slot_builder);
    rw_arena_destroy(arena);
    return emitter.module;
}
