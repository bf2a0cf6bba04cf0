#include "inspect/origin.h"

#include "inspect/listing.h"

enum {
    MOST_BIRTHS = 1 << 16
};

typedef struct {
    rw_position at;
    const rw_ir_node *node;
    rw_word result;
    const rw_ir_note *call; // that the operation is part of; the words are then its arguments
    rw_word words[RW_MOST_NOTED_WORDS];
} birth;

typedef struct {
    rw_observer observer;
    const rw_ir_node *entry;
    uint32_t lane;
    GArray *births;
    uint32_t colour_marks[RW_IR_ALPHA + 1];
} tracer;

static birth *birth_of(const tracer *state, uint32_t mark) {
    return mark >= RW_FIRST_FREE_MARK
               ? &g_array_index(state->births, birth, mark - RW_FIRST_FREE_MARK)
               : NULL;
}

// A NaN is to blame before an infinity is.
static uint32_t inherit(const rw_event *event) {
    const rw_ir_node *node = event->node;
    if (node->op == RW_OP_SELECT) {
        return rw_operand_cell(event, rw_operand_cell(event, 0).word.u ? 1 : 2).mark;
    }
    uint32_t mark = RW_NO_MARK;
    for (uint32_t i = 0; i < node->operands.count; i++) {
        rw_cell cell = rw_operand_cell(event, i);
        if (cell.mark >= RW_FIRST_FREE_MARK && isnan(cell.word.f)) {
            return cell.mark;
        }
        mark = mark ? mark : cell.mark;
    }
    return mark;
}

static uint32_t record_birth(tracer *state, const rw_event *event) {
    birth made = {.at = event->at, .node = event->node, .result = event->result->word};
    for (uint32_t i = 0; i < event->node->operands.count; i++) {
        made.words[i] = rw_operand_cell(event, i).word;
    }
    if (state->births->len == MOST_BIRTHS) {
        return RW_NO_MARK;
    }
    g_array_append_val(state->births, made);
    return RW_FIRST_FREE_MARK + state->births->len - 1;
}

static void name_call(const tracer *state, const rw_event *event) {
    const rw_ir_note *note = event->node->note;
    for (uint32_t word = 0; note->argument_layout && word < note->size; word++) {
        rw_cell cell = rw_operand_cell(event, word);
        birth *made = birth_of(state, cell.mark);
        if (made && made->at == note->at && !made->call) {
            made->call = note;
            made->result = cell.word;
            for (uint32_t i = note->size; i < event->node->operands.count; i++) {
                made->words[i - note->size] = rw_operand_cell(event, i).word;
            }
        }
    }
}

static void see(rw_observer *observer, const rw_event *event) {
    tracer *state = (tracer *)observer;
    const rw_ir_node *node = event->node;
    rw_cell *result = event->result;
    rw_ir_type type = node->op == RW_OP_STORE ? rw_ir_operand(node, 1)->type : node->type;
    if (node->op == RW_OP_NOTE) {
        name_call(state, event);
    } else if (rw_ir_is_exit_of(node, state->entry) && event->lane == state->lane) {
        for (uint32_t channel = RW_IR_RED; channel <= RW_IR_ALPHA; channel++) {
            state->colour_marks[channel] = rw_operand_cell(event, channel).mark;
        }
    } else if (result && type == RW_IR_FLOAT && !isfinite(result->word.f) &&
               result->mark < RW_FIRST_FREE_MARK) {
        result->mark = inherit(event);
        result->mark =
            result->mark >= RW_FIRST_FREE_MARK ? result->mark : record_birth(state, event);
    }
}

static const char *describe(rw_arena *arena, const birth *made) {
    static const char *const sums[RW_OP_COUNT] = {[RW_OP_FADD] = "f + f",
                                                  [RW_OP_FSUB] = "f - f",
                                                  [RW_OP_FMUL] = "f * f",
                                                  [RW_OP_FDIV] = "f / f",
                                                  [RW_OP_FMA] = "f * f + f"};
    const char *result = rw_sight(arena, "f", &made->result).text;
    if (made->call) {
        return rw_arena_printf(arena, "%s(%s) gave %s", made->call->name,
                               rw_sight(arena, made->call->argument_layout, made->words).text,
                               result);
    }
    if (sums[made->node->op]) {
        return rw_arena_printf(arena, "%s gave %s",
                               rw_sight(arena, sums[made->node->op], made->words).text, result);
    }
    return rw_arena_printf(arena, "this is %s", result);
}

static bool is_bad(float value, bool needs_nan) {
    return needs_nan ? isnan(value) : !isfinite(value);
}

bool rw_is_spoilt(const rw_subject *subject, rw_texel colour, bool needs_nan) {
    bool is_spoilt = false;
    for (uint32_t channel = RW_IR_RED; channel < rw_kept_channels(subject); channel++) {
        is_spoilt |= is_bad(colour.channels[channel], needs_nan);
    }
    return is_spoilt;
}

// Marks rise with time, so the least is the first.
bool rw_find_origin(rw_arena *arena, const rw_subject *subject, rw_place pixel, bool needs_nan,
                    rw_origin *origin) {
    g_autoptr(GArray) births = g_array_new(FALSE, FALSE, sizeof(birth));
    g_autofree rw_word *scratch = rw_new_scratch(subject);
    tracer state = {.observer = {see},
                    .entry = subject->program->module->entry->body,
                    .lane = rw_lane_of(pixel),
                    .births = births};
    rw_run run = rw_run_pixel(subject, scratch, pixel, subject->loop_limit, &state.observer);
    uint32_t first = RW_NO_MARK;
    for (uint32_t channel = RW_IR_RED; channel < rw_kept_channels(subject); channel++) {
        uint32_t mark = state.colour_marks[channel];
        if (is_bad(run.colour.channels[channel], needs_nan) && mark && (!first || mark < first)) {
            first = mark;
        }
    }
    const birth *made = birth_of(&state, first);
    *origin = (rw_origin){.text = "the colour is not a finite number"};
    if (made) {
        *origin = (rw_origin){made->at, describe(arena, made)};
    }
    return !run.is_discarded && rw_is_spoilt(subject, run.colour, needs_nan);
}
