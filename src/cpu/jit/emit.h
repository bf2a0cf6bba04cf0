// Writes a module as LLVM IR. One lane is one invocation. A varying value is several parts, each
// one register wide, and a uniform value is one scalar.
#ifndef RW_CPU_JIT_EMIT_H
#define RW_CPU_JIT_EMIT_H

#include "cpu/jit/jit.h"
#include "ir/divergence.h"

#include <llvm-c/Core.h>

#define RW_KERNEL_SYMBOL "rw_kernel"

// The lanes that run. Without mask registers a true lane has all its bits set, because vectors of
// single bits would be packed and unpacked between blocks.
typedef struct rw_mask {
    LLVMValueRef parts[RW_MAX_PARTS];
} rw_mask;

typedef struct rw_emitted {
    LLVMValueRef scalar; // of a uniform value
    LLVMValueRef *parts;
    LLVMValueRef *slots;            // where a result or a loop's parameter is gathered
    struct rw_open_construct *open; // of a construct
    LLVMValueRef *routines;         // of a construct, by the number of parts
    uint32_t row;                   // of a value that crosses, as rw_scratch_index keeps it

    // Set by rw_mark_outlines.
    bool crosses;              // it goes through memory, as it must from one piece to another
    const rw_ir_node *spilled; // of a LOAD of a spill: the value that it stands for
    bool is_piece, may_narrow;
    rw_ir_nodes captures; // the values from outside that a construct needs when it narrows
} rw_emitted;

// A machine function: a function's body, or a construct that narrows or is a piece, for packets of
// some width.
typedef struct rw_routine {
    const rw_ir_node *construct;
    uint32_t part_count;
} rw_routine;

typedef RW_LIST(LLVMValueRef) rw_llvm_values;

typedef struct rw_emitter {
    rw_arena *arena;
    const rw_instruction_set *instructions;
    rw_ir_domain domain;
    uint32_t width, lanes;
    uint32_t part_count;   // in the current routine
    uint32_t packet_width; // in pixels
    LLVMContextRef context;
    LLVMModuleRef module;
    LLVMBuilderRef builder;
    LLVMBuilderRef slot_builder; // at the top of the function
    LLVMTypeRef bit, word, real, pointer;

    rw_emitted *nodes;                  // by id
    const rw_ir_divergence *divergence; // likewise
    const bool *may_be_nan;             // likewise
    RW_LIST(rw_routine) routines;       // all that are called
    LLVMValueRef *tables;               // by variable
    uint32_t *rows;                     // by variable, as rw_scratch_index keeps them
    uint32_t scratch_rows;

    const rw_ir_node *root; // the construct of the current routine
    LLVMValueRef function, packet, scratch, uniforms;
    uint32_t loop_depth;
    uint32_t block_length; // in operations
} rw_emitter;

// Also gives the kernel its shape and its need of scratch memory.
LLVMModuleRef rw_emit_module(rw_ir_module *module, const rw_jit_desc *desc, LLVMContextRef context,
                             rw_kernel *kernel);

void rw_emit_construct(rw_emitter *emitter, const rw_ir_node *construct, rw_mask *mask);
// Runs a call, or a construct that narrows or is a piece, as a routine of the current width.
void rw_emit_call(rw_emitter *emitter, const rw_ir_node *node, const rw_mask *mask);
// The arguments are the parts of the mask, the parameters and the captures. It gives a struct with
// the parts of the results, as words: LLVM 16 crashes on a mask there.
LLVMValueRef rw_call_routine(rw_emitter *emitter, rw_routine routine, rw_llvm_values arguments);
// Is called for each value of a list, so that the code for a long one is not all in one block.
void rw_split_long_list(rw_emitter *emitter, const rw_ir_node *value);
// Whether the lanes that run would fit in half the parts.
LLVMValueRef rw_fits_in_half(rw_emitter *emitter, const rw_mask *mask);
// Runs the rest of a construct with the lanes gathered so, and sets its results.
void rw_emit_narrowed(rw_emitter *emitter, const rw_ir_node *construct, const rw_mask *mask);
void rw_emit_pure(rw_emitter *emitter, const rw_ir_node *node);
// For FTOS, it gives the lowest integer for whatever is out of range.
LLVMValueRef rw_build_avx512(rw_emitter *emitter, const rw_ir_node *node,
                             const LLVMValueRef *operands);
void rw_emit_derivative(rw_emitter *emitter, const rw_ir_node *node, const rw_mask *mask);
void rw_emit_locate(rw_emitter *emitter, const rw_ir_node *node, const rw_mask *mask);
void rw_emit_memory(rw_emitter *emitter, const rw_ir_node *node, const rw_mask *mask);
// Where in scratch memory some rows of `width` words start. They are taken at the first call, and
// `first` keeps their place from then on.
uint64_t rw_scratch_index(rw_emitter *emitter, uint32_t *first, uint32_t count);
void rw_mark_outlines(rw_emitter *emitter, const rw_ir_module *module,
                      const rw_ir_outlines *outlines);
void rw_store_crossing(rw_emitter *emitter, const rw_ir_node *value, uint32_t part,
                       LLVMValueRef llvm);
LLVMValueRef rw_load_crossing(rw_emitter *emitter, const rw_ir_node *value, uint32_t part);

// Values.

LLVMTypeRef rw_llvm_type(const rw_emitter *emitter, rw_ir_type type, bool is_varying);
// One part if `is_varying`, with a uniform value spread over it, and otherwise the scalar.
LLVMValueRef rw_get(rw_emitter *emitter, const rw_ir_node *value, bool is_varying, uint32_t part);
// Sets one part of a varying value, or all of a uniform one.
void rw_set(rw_emitter *emitter, const rw_ir_node *value, uint32_t part, LLVMValueRef llvm);
LLVMValueRef rw_spread(rw_emitter *emitter, LLVMValueRef scalar);
// Constants with the type, scalar or vector, of `like`.
LLVMValueRef rw_integer_like(LLVMValueRef like, uint32_t value);
LLVMValueRef rw_real_like(LLVMValueRef like, double value);
// The vector first, first + 1, ...
LLVMValueRef rw_counting(const rw_emitter *emitter, uint32_t first);
// Between a bool as it is kept, and the single bits that compare gives and select takes.
LLVMValueRef rw_bits_of(rw_emitter *emitter, LLVMValueRef truth);
LLVMValueRef rw_truth_of(rw_emitter *emitter, LLVMValueRef bits);
LLVMValueRef rw_blend(rw_emitter *emitter, LLVMValueRef truth, LLVMValueRef yes, LLVMValueRef no);
// Between a value and the 32-bit words that memory holds.
LLVMValueRef rw_to_words(rw_emitter *emitter, LLVMValueRef value, rw_ir_type type);
LLVMValueRef rw_from_words(rw_emitter *emitter, LLVMValueRef words, rw_ir_type type);
// `overloads` are the types that complete the intrinsic's name.
LLVMValueRef rw_intrinsic(rw_emitter *emitter, const char *name, LLVMTypeRef *overloads,
                          size_t overload_count, LLVMValueRef *arguments, unsigned count);
LLVMAttributeRef rw_attribute(rw_emitter *emitter, const char *name, uint64_t value);
LLVMValueRef rw_packet_field(rw_emitter *emitter, size_t offset);
LLVMValueRef rw_new_slot(rw_emitter *emitter, LLVMTypeRef type);
LLVMValueRef rw_load_slot(rw_emitter *emitter, LLVMValueRef slot);
LLVMBasicBlockRef rw_new_block(rw_emitter *emitter);

static inline bool rw_varies(const rw_emitter *emitter, const rw_ir_node *node) {
    return emitter->divergence[node->id].is_varying;
}

static inline bool rw_crosses(const rw_emitter *emitter, const rw_ir_node *value) {
    return emitter->nodes[value->id].crosses;
}

static inline uint32_t rw_parts_of(const rw_emitter *emitter, const rw_ir_node *value) {
    return rw_varies(emitter, value) ? emitter->part_count : 1;
}

static inline bool rw_is_vector(LLVMValueRef value) {
    return LLVMGetTypeKind(LLVMTypeOf(value)) == LLVMVectorTypeKind;
}

// Calls an LLVMBuild function that takes a name.
#define BUILD(what, ...) LLVMBuild##what(emitter->builder, __VA_ARGS__, "")

#endif
