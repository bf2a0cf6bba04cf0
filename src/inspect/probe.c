// Gathers what one pixel's notes show.
#include "inspect/listing.h"
#include "inspect/origin.h"
#include "inspect/watches.h"

#include <string.h>

typedef struct {
    uint64_t times, times_true;
    uint64_t order; // in which the notes were first reached
    rw_word first[RW_MOST_NOTED_WORDS], last[RW_MOST_NOTED_WORDS];
    bool is_watched, has_varied;
    bool starts_expression, ends_expression; // that is watched
    // Of a loop.
    uint64_t turns, last_turns;
    const rw_ir_note *exit;   // NULL while it runs
    const rw_ir_note *around; // the loop that was running when it was entered
} tally;

typedef struct {
    rw_probe probe;
    rw_arena *arena;
} kept_probe;

typedef struct {
    rw_observer observer;
    rw_arena *arena;
    const rw_listing *listing;
    uint32_t lane;
    tally *tallies; // by note
    uint64_t reached;
    const rw_ir_note *loop; // the innermost that is running
    RW_LIST(rw_watched) watched;
    uint64_t unlisted;
    uint32_t expressions_under_way;
} prober;

static const char *keep(rw_arena *arena, const char *text) {
    return text ? rw_printable(arena, text, strlen(text)) : NULL;
}

static void see_value(prober *state, const rw_event *event, tally *seen) {
    const rw_ir_note *note = event->node->note;
    for (uint32_t i = 0; i < note->size; i++) {
        seen->last[i] = rw_operand_cell(event, i).word;
    }
    if (seen->times == 1) {
        memcpy(seen->first, seen->last, sizeof seen->first);
    }
    seen->has_varied |= memcmp(seen->first, seen->last, note->size * sizeof(rw_word)) != 0;
    seen->times_true += note->kind == RW_NOTE_TEST && seen->last[0].u;
    if (seen->is_watched && state->watched.count == RW_MOST_WATCHED) {
        state->unlisted++;
    } else if (seen->is_watched) {
        RW_PUSH(state->arena, state->watched,
                (rw_watched){.name = keep(state->arena, note->name),
                             .line = rw_find_line(state->listing, note->at),
                             .turn = state->loop ? state->tallies[state->loop->id].last_turns : 0,
                             .value = rw_sight(state->arena, note->layout, seen->last)});
    }
}

// A pixel that breaks out comes to the loop's end as well.
static void see(rw_observer *observer, const rw_event *event) {
    prober *state = (prober *)observer;
    if (event->node->op != RW_OP_NOTE || event->lane != state->lane) {
        return;
    }
    const rw_ir_note *note = event->node->note;
    tally *seen = &state->tallies[note->id];
    // What a watched expression calls is no part of the pixel's own work.
    state->expressions_under_way += seen->starts_expression;
    state->expressions_under_way -= seen->ends_expression;
    if (state->expressions_under_way) {
        return;
    }
    if (seen->times++ == 0) {
        seen->order = state->reached++;
    }
    if (note->kind == RW_NOTE_ENTER) {
        seen->last_turns = 0;
        seen->exit = NULL;
        seen->around = state->loop;
        state->loop = note;
    } else if (note->kind == RW_NOTE_TURN) {
        state->tallies[note->loop->id].turns++;
        state->tallies[note->loop->id].last_turns++;
    } else if (note->kind != RW_NOTE_LEAVE) {
        see_value(state, event, seen);
    } else if (!state->tallies[note->loop->id].exit) {
        state->tallies[note->loop->id].exit = note;
        state->loop = state->tallies[note->loop->id].around;
    }
}

// A name takes in its members and elements.
static bool choose_watched(const prober *state, const rw_ir_module *module, const char *name,
                           rw_log *log) {
    rw_suggestion nearest = {.word = name};
    bool is_known = false;
    RW_EACH (note, module->notes) {
        const tally *seen = &state->tallies[note->id];
        if (seen->starts_expression || seen->ends_expression) {
            is_known |= g_str_equal(note->name, name);
        } else if (note->kind == RW_NOTE_WRITE) {
            bool is_named = rw_notes_variable(note, name);
            state->tallies[note->id].is_watched |= is_named;
            is_known |= is_named;
            rw_suggestion_offer(&nearest, note->name);
        }
    }
    if (!is_known) {
        rw_log_error(log, RW_CODE_USAGE, NULL, "this pass writes no variable '%s' to watch%s", name,
                     rw_suggestion_text(state->arena, &nearest));
    }
    return is_known;
}

static rw_probed describe(const prober *state, const rw_ir_note *note) {
    static const rw_probed_kind kinds[] = {[RW_NOTE_WRITE] = RW_PROBED_VARIABLE,
                                           [RW_NOTE_CALL] = RW_PROBED_CALL,
                                           [RW_NOTE_RETURN] = RW_PROBED_RETURN,
                                           [RW_NOTE_TEST] = RW_PROBED_TEST,
                                           [RW_NOTE_ENTER] = RW_PROBED_LOOP};
    const tally *seen = &state->tallies[note->id];
    rw_probed place = {.kind = kinds[note->kind],
                       .line = rw_find_line(state->listing, note->at),
                       .column = rw_find_column(state->listing, note->at),
                       .times = seen->times,
                       .name = keep(state->arena, note->name),
                       .type = keep(state->arena, note->type_name),
                       .times_true = seen->times_true,
                       .has_varied = seen->has_varied,
                       .turns = seen->turns,
                       .last_turns = seen->last_turns};
    if (note->layout) {
        place.first = rw_sight(state->arena, note->layout, seen->first);
        place.last = rw_sight(state->arena, note->layout, seen->last);
    } else if (seen->exit) {
        place.exit = keep(state->arena, seen->exit->name);
        place.exit_line =
            state->listing->lines.items[rw_find_line(state->listing, seen->exit->at)].number;
    }
    return place;
}

static gint by_line_and_time(gconstpointer first, gconstpointer second, gpointer data) {
    const prober *state = data;
    const rw_ir_note *a = *(const rw_ir_note *const *)first;
    const rw_ir_note *b = *(const rw_ir_note *const *)second;
    size_t lines[] = {rw_find_line(state->listing, a->at), rw_find_line(state->listing, b->at)};
    bool is_later = lines[0] == lines[1] ? state->tallies[a->id].order > state->tallies[b->id].order
                                         : lines[0] > lines[1];
    return is_later ? 1 : -1;
}

// As in `float d = length(p);`, where the call would only repeat the variable.
static bool is_repeated(const rw_probed *call, const rw_probed *next) {
    return call->kind == RW_PROBED_CALL &&
           (next->kind == RW_PROBED_VARIABLE || next->kind == RW_PROBED_RETURN) &&
           call->line == next->line && call->times == next->times &&
           !g_strcmp0(call->first.text, next->first.text) &&
           !g_strcmp0(call->last.text, next->last.text);
}

static void list_places(prober *state, const rw_ir_module *module, rw_probe *probe) {
    g_autoptr(GPtrArray) reached = g_ptr_array_new();
    RW_EACH (note, module->notes) {
        const tally *seen = &state->tallies[note->id];
        if (seen->times && !seen->ends_expression &&
            (note->layout || note->kind == RW_NOTE_ENTER)) {
            g_ptr_array_add(reached, note);
        }
    }
    g_ptr_array_sort_with_data(reached, by_line_and_time, state);
    rw_probed *places = RW_NEW_ARRAY(state->arena, rw_probed, reached->len);
    size_t count = 0;
    for (guint i = 0; i < reached->len; i++) {
        rw_probed place = describe(state, reached->pdata[i]);
        count -= count && is_repeated(&places[count - 1], &place);
        places[count++] = place;
    }
    probe->places = places;
    probe->place_count = count;
}

// The code as it was written knows best what it did, but its roundings may not lead to the fault.
static const rw_fault *trace_fault(rw_arena *arena, rw_renderer *renderer, const rw_subject *drawn,
                                   const rw_listing *listing, rw_place pixel, rw_log *log) {
    rw_subject written;
    rw_origin origin;
    if (!rw_load_subject(&written, renderer, drawn->node, RW_NOTING_HAZARDS, log)) {
        return NULL;
    }
    rw_ready_subject(&written);
    rw_listing own = rw_list_sources(arena, &written);
    if (rw_find_origin(arena, &written, pixel, false, &origin)) {
        listing = &own;
    } else {
        rw_find_origin(arena, drawn, pixel, false, &origin);
    }
    rw_fault *fault = RW_NEW(arena, rw_fault);
    fault->text = origin.text;
    if (origin.at) {
        fault->line = &listing->lines.items[rw_find_line(listing, origin.at)];
        fault->column = rw_find_column(listing, origin.at);
    }
    return fault;
}

static bool fill(kept_probe *kept, rw_renderer *renderer, const rw_probe_desc *desc, rw_log *log) {
    rw_place pixel = {desc->x, desc->y};
    rw_subject subject;
    if (!rw_pose(renderer, renderer->graph.shown, &desc->frame, log) ||
        !rw_load_watched_subject(&subject, renderer, desc, log)) {
        return false;
    }
    const rw_ir_module *module = subject.program->module;
    rw_listing listing = rw_list_sources(kept->arena, &subject);
    g_autofree tally *tallies = g_new0(tally, module->notes.count + 1);
    prober state = {.observer = {see},
                    .arena = kept->arena,
                    .listing = &listing,
                    .lane = rw_lane_of(pixel),
                    .tallies = tallies};
    RW_EACH (notes, subject.program->watch_notes) {
        tallies[notes.start->id].starts_expression = true;
        tallies[notes.value->id].ends_expression = tallies[notes.value->id].is_watched = true;
    }
    for (const char *const *name = desc->watch; !desc->line && name && *name; name++) {
        if (!choose_watched(&state, module, *name, log)) {
            return false;
        }
    }
    if (!rw_optimize_subject(&subject, log)) {
        return false;
    }
    rw_ready_subject(&subject);
    g_autofree rw_word *scratch = rw_new_scratch(&subject);
    rw_run run = rw_run_pixel(&subject, scratch, pixel, subject.loop_limit, &state.observer);
    const float *colour = run.colour.channels;
    kept->probe = (rw_probe){.lines = listing.lines.items,
                             .line_count = listing.lines.count,
                             .watched = state.watched.items,
                             .watched_count = state.watched.count,
                             .unlisted_count = state.unlisted,
                             .has_ended = run.has_ended,
                             .is_discarded = run.is_discarded,
                             .colour = {colour[0], colour[1], colour[2], colour[3]}};
    list_places(&state, module, &kept->probe);
    if (!run.has_ended) {
        rw_report_stuck(&subject, pixel, &run, log);
    } else if (!run.is_discarded && rw_is_spoilt(&subject, run.colour, false)) {
        kept->probe.fault = trace_fault(kept->arena, renderer, &subject, &listing, pixel, log);
    }
    return true;
}

rw_probe *rw_probe_create(const rw_renderer_desc *shader, const rw_probe_desc *desc, rw_log *log) {
    RW_USE_DEFAULT_FLOATS();
    if (!RW_IS_GIVEN(shader, log) || !RW_IS_GIVEN(desc, log)) {
        return NULL;
    }
    rw_log *said = rw_log_create();
    rw_renderer *renderer = rw_open_inspected(shader, true, said);
    rw_arena *arena = rw_arena_create();
    kept_probe *kept = RW_NEW(arena, kept_probe);
    kept->arena = arena;
    bool is_inside = renderer && desc->x < renderer->info.width && desc->y < renderer->info.height;
    if (renderer && !is_inside) {
        rw_log_error(said, RW_CODE_USAGE, NULL,
                     "pixel %u,%u is outside the picture, whose last is %u,%u", desc->x, desc->y,
                     renderer->info.width - 1, renderer->info.height - 1);
    }
    bool is_filled =
        rw_close_inspected(renderer, is_inside && fill(kept, renderer, desc, said), said, log);
    if (!is_filled) {
        rw_arena_destroy(arena);
    }
    return is_filled ? &kept->probe : NULL;
}

void rw_probe_destroy(rw_probe *probe) {
    if (probe) {
        rw_arena_destroy(((kept_probe *)probe)->arena);
    }
}
