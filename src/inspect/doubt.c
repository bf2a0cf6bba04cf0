#include "inspect/doubt.h"

#include "inspect/listing.h"

#include <string.h>

static bool divides_integers(const rw_ir_node *node) {
    return node->op == RW_OP_SDIV || node->op == RW_OP_UDIV || node->op == RW_OP_SREM ||
           node->op == RW_OP_UREM;
}

// The note of a call has its result's words, and then those of the base and of the exponent.
static bool is_power(const rw_ir_node *node) {
    return node->op == RW_OP_NOTE && node->note->kind == RW_NOTE_CALL &&
           strcmp(node->note->name, "pow") == 0 && node->operands.count == 3 * node->note->size;
}

// The note has it as it was written, which may be as an int.
static float argument(const rw_event *event, uint32_t index) {
    rw_word word = rw_operand_cell(event, index).word;
    return rw_ir_operand(event->node, index)->type == RW_IR_FLOAT ? word.f : (float)word.i;
}

bool rw_is_in_doubt(const rw_event *event) {
    const rw_ir_node *node = event->node;
    if (node->op == RW_OP_LOAD) {
        return event->result->mark == RW_UNSET_MARK;
    }
    if (divides_integers(node)) {
        return node->location.at && rw_operand_cell(event, 1).word.u == 0;
    }
    if (node->op == RW_OP_NOTE && node->note->kind == RW_NOTE_INDEX) {
        return rw_operand_cell(event, 0).word.u >= node->note->size;
    }
    bool is_negative = false;
    for (uint32_t i = 0; is_power(node) && i < node->note->size; i++) {
        is_negative |= argument(event, node->note->size + i) < 0;
    }
    return is_negative;
}

// One GPU takes the size of the base, and another gives NaN.
static void raise_otherwise(const rw_event *event) {
    uint32_t size = event->node->note->size;
    for (uint32_t i = 0; i < size; i++) {
        float base = argument(event, size + i);
        if (base < 0) {
            rw_change_operand(event, i,
                              (rw_word){.f = isnan(argument(event, i))
                                                 ? powf(-base, argument(event, 2 * size + i))
                                                 : NAN});
        }
    }
}

void rw_decide_otherwise(const rw_event *event, uint32_t guess) {
    static const float leftovers[] = {0.73F, -1.3F, 41};
    const rw_ir_node *node = event->node;
    float leftover = leftovers[guess % G_N_ELEMENTS(leftovers)];
    if (node->op == RW_OP_LOAD) {
        rw_word other = node->type == RW_IR_FLOAT ? (rw_word){.f = leftover}
                                                  : (rw_word){.i = (int32_t)ceilf(leftover)};
        event->result->word = node->type == RW_IR_BOOL ? (rw_word){RW_IR_TRUE} : other;
    } else if (divides_integers(node)) {
        event->result->word.u = guess % 2 ? INT32_MAX : 0;
    } else if (node->note->kind == RW_NOTE_INDEX) {
        uint32_t length = node->note->size;
        rw_change_operand(
            event, 1,
            (rw_word){(rw_operand_cell(event, 1).word.u + 1 + guess % MAX(length - 1, 1)) %
                      length});
    } else {
        raise_otherwise(event);
    }
}

const char *rw_describe_doubt(rw_arena *arena, const rw_event *event) {
    const rw_ir_node *node = event->node;
    if (node->op == RW_OP_LOAD && g_str_equal(node->variable->name, "return")) {
        return "this function ends without a 'return'; here it gives 0, and on some GPUs anything";
    }
    if (node->op == RW_OP_LOAD) {
        return rw_arena_printf(
            arena, "'%s' is used before it is set; here it is 0, and on some GPUs anything",
            node->variable->name);
    }
    if (divides_integers(node)) {
        return "an integer is divided by 0, for which GPUs give different results";
    }
    const rw_ir_note *note = node->note;
    rw_word words[2 * RW_MOST_NOTED_WORDS];
    for (uint32_t i = 0; i < node->operands.count; i++) {
        words[i] = rw_operand_cell(event, i).word;
    }
    if (note->kind == RW_NOTE_INDEX) {
        return rw_arena_printf(
            arena,
            "the index %s is out of range for this %s; here it is clamped, and on some GPUs not",
            rw_sight(arena, note->layout, words).text, note->name);
    }
    return rw_arena_printf(
        arena, "pow(%s) has a negative base, for which some GPUs give NaN and others a number",
        rw_sight(arena, note->argument_layout, words + note->size).text);
}
