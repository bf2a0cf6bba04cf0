// Writes a module as a SPIR-V compute shader. One invocation is one pixel, or one element of a
// batch.
#ifndef RW_GPU_WRITE_H
#define RW_GPU_WRITE_H

#include "engine/engine.h"
#include "gpu/layout.h"
#include "gpu/spirv.h"

// What a device has beyond Vulkan 1.1 and quad operations.
typedef struct rw_gpu_features {
    bool has_ballot;
    bool keeps_specials;        // it can be told not to assume NaN and infinity away
    bool saturates;             // its conversions to integers do, and give 0 for a NaN
    bool forgets_zero_divisors; // lavapipe gives any value, if it can see that the divisor is zero
    bool drops_loop_exits;      // see loop_control in write_flow.c
} rw_gpu_features;

// It lives in the module's arena.
typedef struct rw_gpu_code {
    rw_words spirv;
    RW_LIST(rw_word) tables; // which follow the block of uniforms
    bool uses[RW_SLOT_COUNT];
} rw_gpu_code;

rw_gpu_code rw_write_spirv(const rw_pipeline_desc *desc, rw_gpu_features features,
                           rw_finish finish);

// The entry function's results, without the one that counting its turns adds.
static inline uint32_t rw_gpu_count_outputs(const rw_ir_module *module) {
    return module->entry->body->construct->results.count - (module->stops.count > 0);
}

// The rest is for the writer's own files.

typedef struct rw_gpu_value {
    rw_spirv_id id;
    rw_ir_type type;
} rw_gpu_value;

typedef struct rw_written {
    rw_spirv_id value;
    rw_spirv_id variable; // through which a function's parameter or result is passed
    rw_spirv_id merge;    // of a construct
    rw_spirv_id origin;   // the block that an exit leaves from
} rw_written;

typedef struct rw_writer {
    rw_spirv *spirv;
    const rw_pipeline_desc *desc;
    rw_gpu_features features;
    rw_finish finish;
    rw_gpu_code *code;
    rw_written *nodes;      // by id; a function's body has the function as its value
    rw_spirv_id *variables; // by id: a pixel's array, or 1 + a table's place among the words
    rw_spirv_id slots[RW_SLOT_COUNT];
    rw_spirv_id launch;
    RW_LIST(rw_spirv_id) inputs;
    rw_spirv_id lane;       // the variable of the number within a subgroup
    rw_spirv_id last_texel; // the four components that the unit last gave
} rw_writer;

// write_value.c
rw_gpu_value rw_gpu_operand(rw_writer *writer, const rw_ir_node *value);
rw_gpu_value rw_gpu_constant(rw_writer *writer, rw_ir_type type, rw_word value);
rw_gpu_value rw_gpu_compute(rw_writer *writer, SpvOp op, rw_ir_type type, rw_words operands);
// A pure operation other than READ, with the meaning that the IR gives it.
rw_gpu_value rw_gpu_apply(rw_writer *writer, rw_ir_op op,
                          const rw_gpu_value operands[RW_IR_MAX_ARITY]);
rw_gpu_value rw_gpu_derivative(rw_writer *writer, rw_ir_op op, rw_gpu_value value);
rw_gpu_value rw_gpu_load(rw_writer *writer, rw_ir_type type, rw_spirv_id pointer);
rw_spirv_id rw_gpu_pack(rw_writer *writer, const rw_gpu_value *components, uint32_t count);

// write_flow.c
void rw_write_function(rw_writer *writer, rw_ir_function *function);
void rw_write_call(rw_writer *writer, const rw_ir_function *callee, const rw_gpu_value *arguments,
                   rw_gpu_value *results);
rw_spirv_id rw_begin_function(rw_writer *writer);
void rw_end_function(rw_writer *writer);
// The two paths of a branch that gives no values.
typedef struct rw_gpu_branch {
    rw_spirv_id otherwise, merge;
} rw_gpu_branch;
rw_gpu_branch rw_begin_branch(rw_writer *writer, rw_gpu_value condition);
void rw_begin_otherwise(rw_writer *writer, rw_gpu_branch *branch);
void rw_end_branch(rw_writer *writer, rw_gpu_branch branch);

// write_memory.c
rw_spirv_id rw_write_memory(rw_writer *writer, const rw_ir_node *node);
// Between a value and the word that memory holds.
rw_gpu_value rw_gpu_to_word(rw_writer *writer, rw_gpu_value value);
rw_gpu_value rw_gpu_from_word(rw_writer *writer, rw_gpu_value word, rw_ir_type type);
// A pointer to a word of a storage buffer.
rw_spirv_id rw_gpu_word(rw_writer *writer, rw_slot slot, rw_gpu_value index);
rw_gpu_value rw_gpu_launch_word(rw_writer *writer, size_t offset);
rw_spirv_id rw_gpu_image_in(rw_writer *writer, rw_slot slot);

// Shorthand, where there is a `writer`.
#define APPLY(op, ...)                                                                             \
    rw_gpu_apply(writer, RW_OP_##op, (rw_gpu_value[RW_IR_MAX_ARITY]){__VA_ARGS__})
#define COMPUTE(op, type, ...) rw_gpu_compute(writer, SpvOp##op, type, RW_WORDS(__VA_ARGS__))
#define CODE(op, ...) rw_spirv_put(writer->spirv, RW_SECTION_CODE, SpvOp##op, RW_WORDS(__VA_ARGS__))
#define DECORATE(...)                                                                              \
    rw_spirv_put(writer->spirv, RW_SECTION_DECORATIONS, SpvOpDecorate, RW_WORDS(__VA_ARGS__))
#define WHOLE(value) rw_gpu_constant(writer, RW_IR_INT, (rw_word){.u = (value)})
#define REAL(value) rw_gpu_constant(writer, RW_IR_FLOAT, (rw_word){.f = (float)(value)})
#define LAUNCH(field) rw_gpu_launch_word(writer, offsetof(rw_launch, field))

#endif
