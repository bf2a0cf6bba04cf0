// Control flow under masks.
//
// Operations run on all lanes, whether or not those are in the mask. The mask matters only where a
// value is kept: an exit blends its values into the results of its target. A uniform branch is a
// real branch, and so is a uniform exit, which takes all the lanes that its target has left.
// Results are gathered in stack slots, which LLVM then turns into registers.
#include "cpu/jit/emit.h"

// Code that costs less than this for the whole packet runs without a test for an empty mask,
// which would often be mispredicted.
enum {
    CHEAP_CODE = 64
};

// LLVM takes quadratic time over one block: 3,000 lines of straight code took minutes.
enum {
    LONGEST_BLOCK = 400
};

// A place to jump to, which gets a block only if something does.
typedef struct {
    LLVMBasicBlockRef block;
} label;

typedef struct rw_open_construct {
    label end;
    rw_mask arrived;     // slots, if the construct leaks
    uint32_t loop_depth; // outside it
    bool has_exit;       // among those written so far
} open_construct;

static LLVMBasicBlockRef block_of(rw_emitter *emitter, label *place) {
    place->block = place->block ? place->block : rw_new_block(emitter);
    return place->block;
}

// Blocks are kept in the order of the code.
static void continue_in(rw_emitter *emitter, LLVMBasicBlockRef block) {
    LLVMMoveBasicBlockAfter(block, LLVMGetInsertBlock(emitter->builder));
    LLVMPositionBuilderAtEnd(emitter->builder, block);
    emitter->block_length = 0;
}

static bool has_jumped(const rw_emitter *emitter) {
    return LLVMGetBasicBlockTerminator(LLVMGetInsertBlock(emitter->builder)) != NULL;
}

static void jump(rw_emitter *emitter, label *place) {
    if (!has_jumped(emitter)) {
        LLVMBuildBr(emitter->builder, block_of(emitter, place));
    }
}

static void land(rw_emitter *emitter, label *place) {
    if (place->block || has_jumped(emitter)) {
        jump(emitter, place);
        continue_in(emitter, block_of(emitter, place));
    }
}

static void jump_unless(rw_emitter *emitter, LLVMValueRef condition, label *place) {
    LLVMBasicBlockRef next = rw_new_block(emitter);
    LLVMBuildCondBr(emitter->builder, condition, next, block_of(emitter, place));
    continue_in(emitter, next);
}

static LLVMValueRef rarely(rw_emitter *emitter, LLVMValueRef condition) {
    return rw_intrinsic(emitter, "llvm.expect", &emitter->bit, 1,
                        (LLVMValueRef[]){condition, LLVMConstNull(emitter->bit)}, 2);
}

static void jump_if_empty(rw_emitter *emitter, const rw_mask *mask, label *place) {
    LLVMValueRef any = mask->parts[0];
    for (uint32_t part = 1; part < emitter->part_count; part++) {
        any = BUILD(Or, any, mask->parts[part]);
    }
    any = BUILD(BitCast, rw_bits_of(emitter, any),
                LLVMIntTypeInContext(emitter->context, emitter->lanes));
    jump_unless(emitter, BUILD(IsNotNull, any), place);
}

// Whether the rest of a region, from `first` on, may as well run with an empty mask.
static bool is_cheap(const rw_emitter *emitter, const rw_ir_node *first) {
    const rw_ir_node *end = first->region->last;
    uint32_t cost = 0;
    for (const rw_ir_node *node = first; node != end;
         node = rw_ir_step(node, rw_ir_parent(first))) {
        cost += rw_ir_ops[node->op].cost * emitter->part_count;
        bool is_indexed = rw_ir_has_variable(node) &&
                          (node->op == RW_OP_DECLARE || rw_varies(emitter, rw_ir_operand(node, 0)));
        if (cost > CHEAP_CODE || is_indexed || node->op == RW_OP_LOOP || node->op == RW_OP_CALL ||
            node->op == RW_OP_TURN || node->op == RW_OP_LOCATE ||
            emitter->nodes[node->id].is_piece) {
            return false;
        }
    }
    return true;
}

static LLVMValueRef peek_at_packet(rw_emitter *emitter) {
    LLVMValueRef has_stopped = BUILD(Load2, LLVMInt8TypeInContext(emitter->context),
                                     rw_packet_field(emitter, offsetof(rw_packet, has_stopped)));
    LLVMSetVolatile(has_stopped, true);
    return has_stopped;
}

// Only a real branch keeps LLVM from joining the blocks again. With no `end`, it leads nowhere.
static void split_long_block(rw_emitter *emitter, const rw_ir_node *value, label *end) {
    emitter->block_length += rw_parts_of(emitter, value);
    if (emitter->block_length > LONGEST_BLOCK && (!end || rw_ir_is_pure(value))) {
        label after = {0};
        jump_unless(emitter, BUILD(IsNull, peek_at_packet(emitter)), end ? end : &after);
        if (!end) {
            peek_at_packet(emitter);
            land(emitter, &after);
        }
    }
}

void rw_split_long_list(rw_emitter *emitter, const rw_ir_node *value) {
    if (rw_crosses(emitter, value)) {
        split_long_block(emitter, value, NULL);
    }
}

static void make_slots(rw_emitter *emitter, rw_ir_nodes values) {
    RW_EACH (value, values) {
        LLVMTypeRef type = rw_llvm_type(emitter, value->type, rw_varies(emitter, value));
        LLVMValueRef *slots =
            RW_NEW_ARRAY(emitter->arena, LLVMValueRef, rw_parts_of(emitter, value));
        emitter->nodes[value->id].slots = slots;
        for (uint32_t part = 0; part < rw_parts_of(emitter, value); part++) {
            slots[part] = rw_new_slot(emitter, type);
            // A volatile store keeps the slot in memory.
            LLVMSetVolatile(LLVMBuildStore(emitter->builder, LLVMConstNull(type), slots[part]),
                            rw_crosses(emitter, value));
        }
        rw_split_long_list(emitter, value);
    }
}

// With a mask, the other lanes of the slots keep what they have.
static void fill_slots(rw_emitter *emitter, rw_ir_nodes targets, rw_ir_nodes values,
                       const rw_mask *mask) {
    RW_EACH (target, targets) {
        for (uint32_t part = 0; part < rw_parts_of(emitter, target); part++) {
            LLVMValueRef slot = emitter->nodes[target->id].slots[part];
            LLVMValueRef value =
                rw_get(emitter, values.items[target->index], rw_varies(emitter, target), part);
            LLVMBuildStore(
                emitter->builder,
                mask ? rw_blend(emitter, mask->parts[part], value, rw_load_slot(emitter, slot))
                     : value,
                slot);
        }
        rw_split_long_list(emitter, target);
    }
}

static void load_slots(rw_emitter *emitter, rw_ir_nodes values) {
    RW_EACH (value, values) {
        for (uint32_t part = 0; part < rw_parts_of(emitter, value); part++) {
            rw_set(emitter, value, part,
                   rw_load_slot(emitter, emitter->nodes[value->id].slots[part]));
        }
        rw_split_long_list(emitter, value);
    }
}

// With no mask, the slots start empty.
static rw_mask make_mask_slots(rw_emitter *emitter, const rw_mask *first) {
    LLVMTypeRef type = rw_llvm_type(emitter, RW_IR_BOOL, true);
    rw_mask slots = {0};
    for (uint32_t part = 0; part < emitter->part_count; part++) {
        slots.parts[part] = rw_new_slot(emitter, type);
        LLVMBuildStore(emitter->builder, first ? first->parts[part] : LLVMConstNull(type),
                       slots.parts[part]);
    }
    return slots;
}

static void load_mask(rw_emitter *emitter, const rw_mask *slots, rw_mask *mask) {
    for (uint32_t part = 0; part < emitter->part_count; part++) {
        mask->parts[part] = rw_load_slot(emitter, slots->parts[part]);
    }
}

static void emit_exit(rw_emitter *emitter, const rw_ir_node *exit, const rw_mask *mask) {
    rw_ir_divergence target = emitter->divergence[exit->target->id];
    open_construct *open = emitter->nodes[exit->target->id].open;
    bool is_first =
        !target.is_divergent || (!open->has_exit && open->loop_depth == emitter->loop_depth);
    open->has_exit = true;
    fill_slots(emitter, exit->target->construct->results, exit->operands, is_first ? NULL : mask);
    for (uint32_t part = 0; target.leaks && part < emitter->part_count; part++) {
        LLVMValueRef slot = open->arrived.parts[part];
        LLVMBuildStore(emitter->builder,
                       is_first ? mask->parts[part]
                                : BUILD(Or, rw_load_slot(emitter, slot), mask->parts[part]),
                       slot);
    }
    if (!rw_varies(emitter, exit) && rw_ir_parent(exit) != exit->target) {
        jump(emitter, &open->end);
    }
}

// This is rw_count_turn. Once it stops, every loop ends at once, and the packet runs out.
static void emit_turn(rw_emitter *emitter, const rw_ir_node *turn, label *end) {
    LLVMTypeRef count = LLVMInt64TypeInContext(emitter->context);
    LLVMTypeRef flag = LLVMInt8TypeInContext(emitter->context);
    LLVMValueRef place = rw_packet_field(emitter, offsetof(rw_packet, turns_left));
    LLVMValueRef cancel_flag = BUILD(
        Load2, count,
        BUILD(Load2, emitter->pointer, rw_packet_field(emitter, offsetof(rw_packet, cancel_flag))));
    LLVMSetOrdering(cancel_flag, LLVMAtomicOrderingMonotonic);
    LLVMSetAlignment(cancel_flag, sizeof(rw_cancel_flag));
    LLVMValueRef left = BUILD(Or,
                              BUILD(Sub, BUILD(Load2, count, place),
                                    LLVMConstInt(count, 1ULL + turn->extra_turns, false)),
                              cancel_flag);
    LLVMBuildStore(emitter->builder, left, place);
    LLVMValueRef is_over = BUILD(ICmp, LLVMIntSLT, left, LLVMConstNull(count));
    label go_on = {0};
    jump_unless(emitter, rarely(emitter, is_over), &go_on);
    LLVMValueRef has_stopped = rw_packet_field(emitter, offsetof(rw_packet, has_stopped));
    jump_unless(emitter, BUILD(IsNull, BUILD(Load2, flag, has_stopped)), end);
    LLVMBuildStore(emitter->builder, LLVMConstInt(emitter->word, turn->location.at, false),
                   rw_packet_field(emitter, offsetof(rw_packet, stuck_at)));
    LLVMValueRef stops = BUILD(ICmp, LLVMIntSLT, left,
                               LLVMConstInt(count, 0 - (uint64_t)rw_turns_of_grace(turn), true));
    LLVMBuildStore(emitter->builder, BUILD(ZExt, stops, flag), has_stopped);
    jump_unless(emitter, BUILD(Not, stops), end);
    land(emitter, &go_on);
}

static void emit_node(rw_emitter *emitter, const rw_ir_node *node, rw_mask *mask, label *end) {
    switch (node->op) {
    case RW_OP_IF:
    case RW_OP_BLOCK:
    case RW_OP_LOOP:
        // A narrow routine calls those that it needs anyway, so no code is written twice for one
        // width.
        if (emitter->nodes[node->id].is_piece ||
            (emitter->nodes[node->id].may_narrow &&
             emitter->part_count * emitter->lanes < emitter->width)) {
            rw_emit_call(emitter, node, mask);
        } else {
            rw_emit_construct(emitter, node, mask);
        }
        break;
    case RW_OP_CALL:
        rw_emit_call(emitter, node, mask);
        break;
    case RW_OP_EXIT:
        emit_exit(emitter, node, mask);
        break;
    case RW_OP_TURN:
        emit_turn(emitter, node, end);
        break;
    case RW_OP_DDX:
    case RW_OP_DDY:
        rw_emit_derivative(emitter, node, mask);
        break;
    case RW_OP_READ:
    case RW_OP_DECLARE:
    case RW_OP_LOAD:
    case RW_OP_STORE:
        rw_emit_memory(emitter, node, mask);
        break;
    case RW_OP_LOCATE:
        rw_emit_locate(emitter, node, mask);
        break;
    case RW_OP_REPEAT:
    case RW_OP_UNREACHABLE:
        break;
    default:
        rw_emit_pure(emitter, node);
    }
}

// Jumps to `end` when no lanes are left. Leaves the mask as it is at the region's last node.
static void emit_region(rw_emitter *emitter, const rw_ir_region *region, rw_mask *mask,
                        label *end) {
    bool may_be_empty = false;
    RW_IR_EACH (node, region) {
        if (rw_ir_is_spill(node)) {
            continue;
        }
        emit_node(emitter, node, mask, end);
        split_long_block(emitter, node, end);
        if (rw_ir_has_regions(node) && emitter->divergence[node->id].leaks) {
            may_be_empty = is_cheap(emitter, node->next);
            if (!may_be_empty) {
                jump_if_empty(emitter, mask, end);
            }
        }
    }
    if (may_be_empty && region->last->op == RW_OP_REPEAT) {
        jump_if_empty(emitter, mask, end);
    }
}

static void emit_if(rw_emitter *emitter, const rw_ir_node *branch, const rw_mask *mask,
                    label *end) {
    const rw_ir_node *condition = rw_ir_operand(branch, 0);
    for (uint32_t path = 0; path < 2; path++) {
        const rw_ir_region *region = &branch->construct->regions[path];
        rw_mask taken = *mask;
        label after = {0};
        if (rw_varies(emitter, condition)) {
            for (uint32_t part = 0; part < emitter->part_count; part++) {
                LLVMValueRef holds = rw_get(emitter, condition, true, part);
                taken.parts[part] = BUILD(And, taken.parts[part], path ? BUILD(Not, holds) : holds);
            }
            if (!is_cheap(emitter, region->first)) {
                jump_if_empty(emitter, &taken, &after);
            }
        } else if (path == 0) {
            jump_unless(emitter, rw_get(emitter, condition, false, 0), &after);
        }
        emit_region(emitter, region, &taken, rw_varies(emitter, condition) ? &after : end);
        if (!rw_varies(emitter, condition)) {
            jump(emitter, end);
        }
        if (rw_varies(emitter, condition) || path == 0) {
            land(emitter, &after);
        }
    }
}

// At the top of a construct. Lanes that have left a loop keep their results.
static void narrow_if_few(rw_emitter *emitter, const rw_ir_node *construct, const rw_mask *mask,
                          label *end) {
    if (emitter->nodes[construct->id].may_narrow && emitter->part_count > 1) {
        rw_ir_nodes results = construct->construct->results;
        label wide = {0};
        jump_unless(emitter, rarely(emitter, rw_fits_in_half(emitter, mask)), &wide);
        rw_emit_narrowed(emitter, construct, mask);
        fill_slots(emitter, results, results,
                   construct->op == RW_OP_LOOP && emitter->divergence[construct->id].is_divergent
                       ? mask
                       : NULL);
        jump(emitter, end);
        land(emitter, &wide);
    }
}

static void emit_loop(rw_emitter *emitter, const rw_ir_node *loop, rw_mask *mask, label *end) {
    rw_ir_nodes parameters = loop->construct->parameters;
    const rw_ir_region *body = rw_ir_body(loop);
    make_slots(emitter, parameters);
    fill_slots(emitter, parameters, loop == emitter->root ? parameters : loop->operands, NULL);
    rw_mask running = make_mask_slots(emitter, mask);
    label top = {0};
    jump(emitter, &top);
    land(emitter, &top);
    load_slots(emitter, parameters);
    load_mask(emitter, &running, mask);
    narrow_if_few(emitter, loop, mask, end);
    emitter->loop_depth++;
    emit_region(emitter, body, mask, end);
    emitter->loop_depth--;
    if (body->last->op == RW_OP_REPEAT) {
        fill_slots(emitter, parameters, body->last->operands, NULL);
        for (uint32_t part = 0; part < emitter->part_count; part++) {
            LLVMBuildStore(emitter->builder, mask->parts[part], running.parts[part]);
        }
        jump(emitter, &top);
    }
}

void rw_emit_construct(rw_emitter *emitter, const rw_ir_node *construct, rw_mask *mask) {
    open_construct *open = RW_NEW(emitter->arena, open_construct);
    emitter->nodes[construct->id].open = open;
    open->loop_depth = emitter->loop_depth;
    make_slots(emitter, construct->construct->results);
    if (emitter->divergence[construct->id].leaks) {
        open->arrived = make_mask_slots(emitter, NULL);
    }
    rw_mask inside = *mask;
    if (construct->op == RW_OP_IF) {
        emit_if(emitter, construct, &inside, &open->end);
    } else if (construct->op == RW_OP_LOOP) {
        emit_loop(emitter, construct, &inside, &open->end);
    } else {
        narrow_if_few(emitter, construct, &inside, &open->end);
        emit_region(emitter, rw_ir_body(construct), &inside, &open->end);
    }
    land(emitter, &open->end);
    load_slots(emitter, construct->construct->results);
    if (emitter->divergence[construct->id].leaks) {
        load_mask(emitter, &open->arrived, mask);
    }
}
