// Puts the words of a SPIR-V module together.
#ifndef RW_GPU_SPIRV_H
#define RW_GPU_SPIRV_H

#include "ir/ir.h"

#include <spirv/unified1/GLSL.std.450.h>
#include <spirv/unified1/spirv.h>

typedef uint32_t rw_spirv_id;

typedef struct rw_words {
    const uint32_t *items;
    size_t count;
} rw_words;

#define RW_WORDS(...)                                                                              \
    ((rw_words){(const uint32_t[]){__VA_ARGS__},                                                   \
                sizeof((uint32_t[]){__VA_ARGS__}) / sizeof(uint32_t)})

// In the order that a module must have them.
typedef enum rw_section {
    RW_SECTION_CAPABILITIES,
    RW_SECTION_PREAMBLE,
    RW_SECTION_DECORATIONS,
    RW_SECTION_GLOBALS,
    RW_SECTION_CODE,
    RW_SECTION_COUNT
} rw_section;

typedef struct rw_spirv {
    rw_arena *arena;
    RW_LIST(uint32_t) sections[RW_SECTION_COUNT];
    GHashTable *known; // types and constants, which may be declared only once
    rw_spirv_id last_id;
    rw_spirv_id math;  // GLSL.std.450
    rw_spirv_id block; // the one being written
} rw_spirv;

rw_spirv *rw_spirv_create(rw_arena *arena);
rw_words rw_spirv_finish(rw_spirv *spirv);

rw_spirv_id rw_spirv_new_id(rw_spirv *spirv);
void rw_spirv_put(rw_spirv *spirv, rw_section section, SpvOp op, rw_words operands);
// Code that gives a value of a type.
rw_spirv_id rw_spirv_compute(rw_spirv *spirv, SpvOp op, rw_spirv_id type, rw_words operands);
// A type, or with `type` a constant. The same words give the same id.
rw_spirv_id rw_spirv_declare(rw_spirv *spirv, SpvOp op, rw_spirv_id type, rw_words operands);
rw_spirv_id rw_spirv_variable(rw_spirv *spirv, SpvStorageClass storage, rw_spirv_id type);
void rw_spirv_begin_block(rw_spirv *spirv, rw_spirv_id label);

rw_spirv_id rw_spirv_type(rw_spirv *spirv, rw_ir_type type);
rw_spirv_id rw_spirv_vector(rw_spirv *spirv, rw_ir_type type, uint32_t count);
rw_spirv_id rw_spirv_pointer(rw_spirv *spirv, SpvStorageClass storage, rw_spirv_id type);
rw_spirv_id rw_spirv_constant(rw_spirv *spirv, rw_ir_type type, rw_word value);

#endif
