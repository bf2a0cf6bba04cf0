// A store marks its word with its own id, so a load knows where its value was written.
#include "inspect/census.h"

enum {
    GRID_PIXELS = 400
};

typedef struct {
    rw_observer observer;
    rw_census *census;
    rw_observer *also;
    rw_place pixel;
    double *first_margins; // by comparison, in this pixel; negative before it has run
} taker;

static double number_of(rw_word word, rw_ir_type type) {
    if (type == RW_IR_FLOAT) {
        return word.f;
    }
    return type == RW_IR_INT ? (double)word.i : word.u != 0;
}

static void add_value(rw_record *record, double number) {
    if (!record->has_value) {
        record->lowest = record->highest = number;
    }
    record->has_varied |= number != record->lowest && !(isnan(number) && isnan(record->lowest));
    record->lowest = fmin(record->lowest, number);
    record->highest = fmax(record->highest, number);
    record->has_value = true;
}

rw_record rw_record_of(const rw_census *census, const rw_ir_node *value) {
    rw_record record = {0};
    if (!rw_ir_is_constant(value)) {
        return census->records[value->id];
    }
    add_value(&record, number_of(value->constant, value->type));
    return record;
}

static double operand_of(const rw_event *event, uint32_t index) {
    return number_of(rw_operand_cell(event, index).word, rw_ir_operand(event->node, index)->type);
}

static void see_comparison(const taker *state, const rw_event *event, rw_record *record) {
    const double sides[] = {operand_of(event, 0), operand_of(event, 1)};
    double margin = fabs(sides[0] - sides[1]);
    double *first = &state->first_margins[event->node->id];
    record->has_closed_in |= margin < *first;
    *first = *first < 0 ? margin : *first;
    if (record->runs == 1 || margin < fabs(record->nearest[0] - record->nearest[1])) {
        record->nearest[0] = sides[0];
        record->nearest[1] = sides[1];
        record->nearest_pixel = state->pixel;
    }
}

static void see_load(const rw_census *census, uint32_t mark, rw_record *record) {
    record->was_unset |= mark < RW_FIRST_FREE_MARK;
    if (mark < RW_FIRST_FREE_MARK) {
        return;
    }
    const rw_ir_node *store = census->nodes[mark - RW_FIRST_FREE_MARK];
    census->records[store->id].was_read = true;
    for (size_t i = 0; i < RW_MOST_SOURCES; i++) {
        if (!record->sources[i] || record->sources[i] == store) {
            record->sources[i] = store;
            return;
        }
    }
}

// A parameter or a result has no event of its own, and is seen where it is used.
static void see(rw_observer *observer, const rw_event *event) {
    taker *state = (taker *)observer;
    const rw_ir_node *node = event->node;
    if (node->op == RW_OP_STORE) {
        event->result->mark = RW_FIRST_FREE_MARK + node->id;
    }
    if (event->lane != rw_lane_of(state->pixel)) {
        return;
    }
    rw_record *records = state->census->records;
    rw_record *record = &records[node->id];
    record->runs++;
    for (uint32_t i = 0; i < node->operands.count; i++) {
        const rw_ir_node *operand = rw_ir_operand(node, i);
        if (operand->op == RW_OP_PARAMETER || operand->op == RW_OP_RESULT) {
            add_value(&records[operand->id], operand_of(event, i));
        }
    }
    if (node->op == RW_OP_STORE) {
        add_value(record, operand_of(event, 1));
    } else if (event->result) {
        add_value(record, number_of(event->result->word, node->type));
    }
    if (node->op == RW_OP_IF) {
        record->has_entered[operand_of(event, 0) == 0] = true;
    } else if (node->op == RW_OP_LOAD && event->result) {
        see_load(state->census, event->result->mark, record);
    } else if (node->op >= RW_OP_FLT && node->op <= RW_OP_ULT) {
        see_comparison(state, event, record);
    }
    state->also->see(state->also, event);
}

static bool look_alike(const rw_run *a, const rw_run *b) {
    bool are_alike = true;
    for (uint32_t i = RW_IR_RED; i < RW_IR_ALPHA; i++) {
        are_alike &= (a->is_discarded ? 0 : rw_byte_of(a->colour.channels[i])) ==
                     (b->is_discarded ? 0 : rw_byte_of(b->colour.channels[i]));
    }
    return are_alike;
}

bool rw_take_census(rw_census *census, const rw_subject *subject, rw_observer *also) {
    rw_arena *arena = subject->graph->arena;
    *census = (rw_census){subject, RW_NEW_ARRAY(arena, rw_record, subject->id_count),
                          RW_NEW_ARRAY(arena, const rw_ir_node *, subject->id_count), true};
    RW_EACH (function, subject->program->module->functions) {
        RW_IR_EACH_OF (node, function->body) {
            census->nodes[node->id] = node;
        }
    }
    g_autoptr(GArray) pixels = rw_spread_pixels(subject, GRID_PIXELS);
    g_autofree rw_word *scratch = rw_new_scratch(subject);
    g_autofree double *margins = g_new(double, subject->id_count);
    taker state = {{see}, census, also, {0, 0}, margins};
    rw_run first = {0};
    for (guint i = 0; i < pixels->len; i++) {
        for (uint32_t id = 0; id < subject->id_count; id++) {
            margins[id] = -1;
        }
        state.pixel = g_array_index(pixels, rw_place, i);
        rw_run run =
            rw_run_pixel(subject, scratch, state.pixel, subject->loop_limit, &state.observer);
        if (!run.has_ended) {
            return false;
        }
        also->see(also, &(rw_event){0});
        first = i ? first : run;
        census->is_flat &= look_alike(&first, &run);
    }
    return true;
}
