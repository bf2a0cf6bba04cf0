// Writes IR at a cursor, simplifying each pure operation as it is made.
#ifndef RW_IR_BUILDER_H
#define RW_IR_BUILDER_H

#include "ir/ir.h"

typedef struct rw_ir_builder {
    rw_ir_module *module;
    rw_ir_region *region;
    rw_ir_node *before; // NULL for the region's end
    rw_location location;
} rw_ir_builder;

static inline rw_ir_builder rw_ir_builder_before(rw_ir_module *module, rw_ir_node *node) {
    return (rw_ir_builder){module, node->region, node, node->location};
}

static inline rw_ir_builder rw_ir_builder_inside(const rw_ir_builder *outer, rw_ir_node *construct,
                                                 uint32_t region) {
    return (rw_ir_builder){outer->module, &construct->construct->regions[region], NULL,
                           outer->location};
}

rw_ir_node *rw_ir_float(rw_ir_builder *builder, float value);
rw_ir_node *rw_ir_int(rw_ir_builder *builder, uint32_t value);
rw_ir_node *rw_ir_bool(rw_ir_builder *builder, bool value);
rw_ir_node *rw_ir_zero(rw_ir_builder *builder, rw_ir_type type);

// An operation whose type follows from its operands. The value returned may be an older one.
rw_ir_node *rw_ir_apply(rw_ir_builder *builder, rw_ir_op op,
                        rw_ir_node *const operands[RW_IR_MAX_ARITY]);
#define RW_IR(builder, op, ...)                                                                    \
    rw_ir_apply(builder, RW_OP_##op, (rw_ir_node *[RW_IR_MAX_ARITY]){__VA_ARGS__})
// What an operation reduces to without being emitted, or NULL.
rw_ir_node *rw_ir_simpler_value(rw_ir_builder *builder, rw_ir_op op, rw_ir_type type,
                                rw_ir_node **operands);

rw_ir_node *rw_ir_not(rw_ir_builder *builder, rw_ir_node *truth);

// Any node, exactly as given.
rw_ir_node *rw_ir_emit(rw_ir_builder *builder, rw_ir_op op, rw_ir_type type,
                       rw_ir_node *const *operands, uint32_t count);

void rw_ir_declare(rw_ir_builder *builder, rw_ir_variable *variable);
// Reads a variable of any storage.
rw_ir_node *rw_ir_load(rw_ir_builder *builder, rw_ir_variable *variable, rw_ir_node *index,
                       rw_ir_type type);
void rw_ir_store(rw_ir_builder *builder, rw_ir_variable *variable, rw_ir_node *index,
                 rw_ir_node *value);

rw_ir_node *rw_ir_if(rw_ir_builder *builder, rw_ir_node *condition);
// A BLOCK, a LOOP with no parameters yet, a TURN or an UNREACHABLE.
rw_ir_node *rw_ir_control(rw_ir_builder *builder, rw_ir_op op);
rw_ir_node *rw_ir_call(rw_ir_builder *builder, rw_ir_function *callee,
                       rw_ir_node *const *arguments);
// One value for each result of the target, or for each parameter of the loop.
void rw_ir_exit(rw_ir_builder *builder, rw_ir_node *target, rw_ir_node *const *values);
void rw_ir_repeat(rw_ir_builder *builder, rw_ir_node *const *values);
rw_ir_node *rw_ir_exit_with_zeros(rw_ir_builder *builder, rw_ir_node *target);
// Leaves a construct that has no results if a condition holds.
void rw_ir_exit_if(rw_ir_builder *builder, rw_ir_node *condition, rw_ir_node *target);

// A simpler value equal to a pure operation, built at the cursor if need be, or NULL. May swap
// operands that commute, to put a constant second.
rw_ir_node *rw_ir_simplify(rw_ir_builder *builder, rw_ir_op op, rw_ir_type type,
                           rw_ir_node **operands);

// Copies the nodes of a region to the cursor, all but a final REPEAT. The `copy` field of each
// value and construct inside is set to its copy; those outside stand for themselves, except the
// region's owner and its parameters, whose `copy` the caller sets.
void rw_ir_clone(rw_ir_builder *builder, const rw_ir_region *region);
// With no region, a value stands for its `copy` if it has one.
rw_ir_node *rw_ir_cloned(const rw_ir_region *region, rw_ir_node *value);
// Copies one node, with all that is in it, by that last rule.
void rw_ir_clone_node(rw_ir_builder *builder, rw_ir_node *node);
void rw_ir_forget_copies(rw_ir_node *root);
// The caller adds it to the module's list.
rw_ir_function *rw_ir_copy_function(rw_ir_module *module, const rw_ir_function *function);
// A module with copies of a function, as its entry, and of all that it calls. The two modules share
// their arena, their constants and the variables so far.
rw_ir_module *rw_ir_extract(const rw_ir_module *module, rw_ir_function *function);

#endif
