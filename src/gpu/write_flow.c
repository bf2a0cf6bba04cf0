// Control flow and functions. A block is a loop that is never repeated, so that an exit from it is
// a break. No function reaches itself, so each passes its values in variables of its own: SPIR-V
// allows only 255 parameters.
#include "gpu/write.h"

static void write_construct(rw_writer *writer, const rw_ir_node *construct);

static void put_bare(rw_writer *writer, SpvOp op) {
    rw_spirv_put(writer->spirv, RW_SECTION_CODE, op, (rw_words){0});
}

static void go_on_in(rw_writer *writer, rw_spirv_id label) {
    CODE(Branch, label);
    rw_spirv_begin_block(writer->spirv, label);
}

rw_gpu_branch rw_begin_branch(rw_writer *writer, rw_gpu_value condition) {
    rw_spirv_id taken = rw_spirv_new_id(writer->spirv);
    rw_gpu_branch branch = {.otherwise = rw_spirv_new_id(writer->spirv)};
    branch.merge = rw_spirv_new_id(writer->spirv);
    CODE(SelectionMerge, branch.merge, SpvSelectionControlMaskNone);
    CODE(BranchConditional, condition.id, taken, branch.otherwise);
    rw_spirv_begin_block(writer->spirv, taken);
    return branch;
}

void rw_begin_otherwise(rw_writer *writer, rw_gpu_branch *branch) {
    CODE(Branch, branch->merge);
    rw_spirv_begin_block(writer->spirv, branch->otherwise);
    branch->otherwise = 0;
}

void rw_end_branch(rw_writer *writer, rw_gpu_branch branch) {
    if (branch.otherwise) {
        rw_begin_otherwise(writer, &branch);
    }
    go_on_in(writer, branch.merge);
}

void rw_write_call(rw_writer *writer, const rw_ir_function *callee, const rw_gpu_value *arguments,
                   rw_gpu_value *results) {
    RW_EACH (parameter, callee->body->construct->parameters) {
        CODE(Store, writer->nodes[parameter->id].variable, arguments[parameter->index].id);
    }
    COMPUTE(FunctionCall, RW_IR_VOID, writer->nodes[callee->body->id].value);
    RW_EACH (result, callee->body->construct->results) {
        results[result->index] =
            rw_gpu_load(writer, result->type, writer->nodes[result->id].variable);
    }
}

static rw_gpu_value *operands_of(rw_writer *writer, const rw_ir_node *node) {
    rw_gpu_value *values = g_new0(rw_gpu_value, MAX(node->operands.count, RW_IR_MAX_ARITY));
    for (uint32_t i = 0; i < node->operands.count; i++) {
        values[i] = rw_gpu_operand(writer, rw_ir_operand(node, i));
    }
    return values;
}

static void write_operation(rw_writer *writer, const rw_ir_node *node) {
    g_autofree rw_gpu_value *operands = operands_of(writer, node);
    if (node->op == RW_OP_CALL) {
        g_autofree rw_gpu_value *results = g_new0(rw_gpu_value, node->construct->results.count + 1);
        rw_write_call(writer, node->construct->callee, operands, results);
        RW_EACH (result, node->construct->results) {
            writer->nodes[result->id].value = results[result->index].id;
        }
    } else if (rw_ir_is_pure(node)) {
        writer->nodes[node->id].value = rw_gpu_apply(writer, node->op, operands).id;
    } else {
        writer->nodes[node->id].value = rw_gpu_derivative(writer, node->op, operands[0]).id;
    }
}

// The caller ends the block after a REPEAT.
static void write_region(rw_writer *writer, const rw_ir_region *region) {
    RW_IR_EACH (node, region) {
        if (rw_ir_has_regions(node)) {
            write_construct(writer, node);
        } else if (rw_ir_has_variable(node)) {
            writer->nodes[node->id].value = rw_write_memory(writer, node);
        } else if (node->op == RW_OP_EXIT) {
            writer->nodes[node->id].origin = writer->spirv->block;
            CODE(Branch, writer->nodes[node->target->id].merge);
        } else if (node->op == RW_OP_UNREACHABLE) {
            put_bare(writer, SpvOpUnreachable);
        } else if (node->op != RW_OP_REPEAT) {
            write_operation(writer, node);
        }
    }
}

static void write_if(rw_writer *writer, const rw_ir_node *node) {
    rw_gpu_branch branch = rw_begin_branch(writer, rw_gpu_operand(writer, rw_ir_operand(node, 0)));
    writer->nodes[node->id].merge = branch.merge;
    write_region(writer, &node->construct->regions[0]);
    rw_spirv_begin_block(writer->spirv, branch.otherwise);
    write_region(writer, &node->construct->regions[1]);
}

// A bool goes round a loop as a word. NVIDIA's compiler crashes on one from before the loop.
static rw_gpu_value carried(rw_writer *writer, const rw_ir_node *value) {
    rw_gpu_value plain = rw_gpu_operand(writer, value);
    return plain.type == RW_IR_BOOL ? APPLY(SELECT, plain, WHOLE(1), WHOLE(0)) : plain;
}

// Whether a parameter is stepped each turn, with a start or a step that is no constant.
static bool is_open_counter(const rw_ir_node *loop, const rw_ir_node *parameter) {
    const rw_ir_node *end = rw_ir_body(loop)->last;
    const rw_ir_node *next = end->op == RW_OP_REPEAT ? rw_ir_operand(end, parameter->index) : NULL;
    bool is_open = !rw_ir_is_constant(rw_ir_operand(loop, parameter->index));
    bool counts = false;
    for (uint32_t i = 0; next && i < next->operands.count; i++) {
        const rw_ir_node *operand = rw_ir_operand(next, i);
        counts |= operand == parameter;
        is_open |= operand != parameter && !rw_ir_is_constant(operand);
    }
    return counts && is_open;
}

// The unroller of Mesa 25.0 takes an exit that tests such a counter for one that comes too late,
// and deletes it if another exit has a known count. It leaves a loop that forbids unrolling alone.
static SpvLoopControlMask loop_control(const rw_writer *writer, const rw_ir_node *loop) {
    RW_EACH (parameter, loop->construct->parameters) {
        if (loop->op == RW_OP_LOOP && writer->features.drops_loop_exits &&
            is_open_counter(loop, parameter)) {
            return SpvLoopControlDontUnrollMask;
        }
    }
    return SpvLoopControlMaskNone;
}

// The values of the next turn are not known yet, so the first stand in for them until the end.
static void write_loop(rw_writer *writer, const rw_ir_node *loop) {
    enum {
        PHI_WORDS = 7,
        NEXT_VALUE_WORD = 5
    };
    rw_spirv *spirv = writer->spirv;
    rw_spirv_id before = spirv->block;
    rw_spirv_id header = rw_spirv_new_id(spirv);
    rw_spirv_id again = rw_spirv_new_id(spirv);
    g_autofree rw_gpu_value *values = g_new(rw_gpu_value, loop->operands.count + 1);
    for (uint32_t i = 0; i < loop->operands.count; i++) {
        values[i] = carried(writer, rw_ir_operand(loop, i));
    }
    go_on_in(writer, header);
    uint32_t first_phi = spirv->sections[RW_SECTION_CODE].count;
    for (uint32_t i = 0; i < loop->operands.count; i++) {
        values[i] = COMPUTE(Phi, values[i].type, values[i].id, before, values[i].id, again);
    }
    CODE(LoopMerge, writer->nodes[loop->id].merge, again, loop_control(writer, loop));
    go_on_in(writer, rw_spirv_new_id(spirv));
    for (uint32_t i = 0; i < loop->operands.count; i++) {
        const rw_ir_node *parameter = loop->construct->parameters.items[i];
        writer->nodes[parameter->id].value =
            parameter->type == RW_IR_BOOL ? APPLY(ULT, WHOLE(0), values[i]).id : values[i].id;
    }
    write_region(writer, rw_ir_body(loop));
    const rw_ir_node *end = rw_ir_body(loop)->last;
    if (end->op == RW_OP_REPEAT) {
        for (uint32_t i = 0; i < end->operands.count; i++) {
            rw_spirv_id next = carried(writer, rw_ir_operand(end, i)).id;
            spirv->sections[RW_SECTION_CODE].items[first_phi + i * PHI_WORDS + NEXT_VALUE_WORD] =
                next;
        }
        CODE(Branch, again);
    }
    rw_spirv_begin_block(spirv, again);
    CODE(Branch, header);
}

static void gather_results(rw_writer *writer, const rw_ir_construct *construct) {
    size_t count = 2 * (size_t)construct->exits.count;
    g_autofree uint32_t *pairs = g_new(uint32_t, count + 1);
    RW_EACH (result, construct->results) {
        uint32_t *next = pairs;
        RW_EACH (exit, construct->exits) {
            *next++ = rw_gpu_operand(writer, rw_ir_operand(exit, result->index)).id;
            *next++ = writer->nodes[exit->id].origin;
        }
        writer->nodes[result->id].value =
            count ? rw_gpu_compute(writer, SpvOpPhi, result->type, (rw_words){pairs, count}).id
                  : rw_spirv_constant(writer->spirv, result->type, (rw_word){0});
    }
}

static void write_construct(rw_writer *writer, const rw_ir_node *construct) {
    const rw_ir_nodes *exits = &construct->construct->exits;
    writer->nodes[construct->id].merge = rw_spirv_new_id(writer->spirv);
    if (construct->op == RW_OP_IF) {
        write_if(writer, construct);
    } else if (construct->op == RW_OP_BLOCK && exits->count == 1 && !rw_ir_parent(construct) &&
               exits->items[0] == rw_ir_body(construct)->last) {
        write_region(writer, rw_ir_body(construct));
    } else {
        write_loop(writer, construct);
    }
    rw_spirv_begin_block(writer->spirv, writer->nodes[construct->id].merge);
    gather_results(writer, construct->construct);
}

// DontInline would be quicker for a large function, but NVIDIA's driver then loses the device.
rw_spirv_id rw_begin_function(rw_writer *writer) {
    rw_spirv *spirv = writer->spirv;
    rw_spirv_id type =
        rw_spirv_declare(spirv, SpvOpTypeFunction, 0, RW_WORDS(rw_spirv_type(spirv, RW_IR_VOID)));
    rw_spirv_id function = COMPUTE(Function, RW_IR_VOID, SpvFunctionControlInlineMask, type).id;
    rw_spirv_begin_block(spirv, rw_spirv_new_id(spirv));
    return function;
}

void rw_end_function(rw_writer *writer) {
    put_bare(writer, SpvOpReturn);
    put_bare(writer, SpvOpFunctionEnd);
}

static rw_spirv_id passing_variable(rw_writer *writer, const rw_ir_node *value) {
    return writer->nodes[value->id].variable = rw_spirv_variable(
               writer->spirv, SpvStorageClassPrivate, rw_spirv_type(writer->spirv, value->type));
}

void rw_write_function(rw_writer *writer, rw_ir_function *function) {
    const rw_ir_construct *signature = function->body->construct;
    rw_ir_gather_exits(writer->desc->module, function);
    writer->nodes[function->body->id].value = rw_begin_function(writer);
    RW_EACH (parameter, signature->parameters) {
        writer->nodes[parameter->id].value =
            rw_gpu_load(writer, parameter->type, passing_variable(writer, parameter)).id;
    }
    write_construct(writer, function->body);
    RW_EACH (result, signature->results) {
        CODE(Store, passing_variable(writer, result), writer->nodes[result->id].value);
    }
    rw_end_function(writer);
}
