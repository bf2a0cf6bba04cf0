#include "front/lower/notes.h"

#include "front/builtins/builtins.h"
#include "front/watch.h"

static bool is_wanted(const rw_lowerer *lowerer, rw_noting least, rw_location location) {
    return lowerer->front->desc->noting >= least && !rw_is_builtin(lowerer->front, location);
}

static bool can_show(const rw_type *type) {
    return type->size && type->size <= RW_MOST_NOTED_WORDS && !type->has_sampler;
}

static void lay_out(GString *layout, const rw_type *type) {
    if (rw_is_scalar(type)) {
        g_string_append_c(layout, "fiub"[type->base]);
        return;
    }
    const char *brackets = rw_is_numeric(type) ? "()" : "{}";
    g_string_append_c(layout, brackets[0]);
    for (uint32_t i = 0; i < MAX(type->members.count, rw_element_count(type)); i++) {
        g_string_append(layout, i ? ", " : "");
        lay_out(layout, type->members.count ? type->members.items[i].type : rw_element_type(type));
    }
    g_string_append_c(layout, brackets[1]);
}

static void append_value(rw_lowerer *lowerer, rw_ir_nodes *words, GString *layout, rw_value value) {
    value = rw_read(lowerer, value);
    for (uint32_t i = 0; i < value.type->size; i++) {
        RW_PUSH(lowerer->front->arena, *words, value.words[i]);
    }
    lay_out(layout, value.type);
}

// They are all gathered in the lexer's room, which is free by now.
static const char *take_layout(const rw_lowerer *lowerer) {
    GString *layout = lowerer->front->spelling;
    return rw_arena_text(lowerer->front->arena, layout->str, layout->len);
}

static GString *begin_layout(const rw_lowerer *lowerer) {
    return g_string_truncate(lowerer->front->spelling, 0);
}

static rw_ir_note *emit(rw_lowerer *lowerer, rw_ir_note meaning, rw_ir_nodes words) {
    rw_ir_module *module = lowerer->builder.module;
    rw_ir_note *note = RW_NEW(module->arena, rw_ir_note);
    *note = meaning;
    note->id = module->notes.count;
    RW_PUSH(module->arena, module->notes, note);
    rw_ir_emit(&lowerer->builder, RW_OP_NOTE, RW_IR_VOID, words.items, words.count)->note = note;
    return note;
}

static rw_ir_note describe(rw_lowerer *lowerer, rw_ir_note meaning, rw_value value,
                           rw_ir_nodes *words) {
    append_value(lowerer, words, begin_layout(lowerer), value);
    meaning.layout = take_layout(lowerer);
    meaning.type_name = value.type->name;
    meaning.size = value.type->size;
    return meaning;
}

void rw_note_value(rw_lowerer *lowerer, rw_ir_note_kind kind, rw_location location,
                   const char *name, rw_value value) {
    if (is_wanted(lowerer, RW_NOTING_ALL, location) && can_show(value.type)) {
        rw_ir_nodes words = {0};
        rw_ir_note meaning = describe(
            lowerer, (rw_ir_note){.kind = kind, .at = location.at, .name = name}, value, &words);
        emit(lowerer, meaning, words);
    }
}

// After a swizzle, the whole vector is shown.
void rw_note_write(rw_lowerer *lowerer, const rw_expression *target, rw_value place) {
    if (!is_wanted(lowerer, RW_NOTING_ALL, target->location)) {
        return;
    }
    while (place.kind == RW_VALUE_PICK && target->kind == RW_EXPRESSION_SWIZZLE) {
        place = *place.whole;
        target = target->operands.items[0];
    }
    const char *path = "";
    for (; target->kind != RW_EXPRESSION_NAME; target = target->operands.items[0]) {
        bool is_member = target->kind == RW_EXPRESSION_MEMBER;
        path = rw_arena_printf(lowerer->front->arena, "%s%s%s", is_member ? "." : "[]",
                               is_member ? target->member->name->text : "", path);
    }
    rw_note_value(lowerer, RW_NOTE_WRITE, target->location,
                  rw_arena_printf(lowerer->front->arena, "%s%s", target->symbol->name->text, path),
                  place);
}

void rw_note_call(rw_lowerer *lowerer, const rw_expression *call, const rw_value *arguments,
                  rw_value result) {
    bool is_builtin = call->kind == RW_EXPRESSION_BUILTIN;
    bool is_ours = is_builtin || rw_is_builtin(lowerer->front, call->function->location);
    if (!is_wanted(lowerer, is_ours ? RW_NOTING_HAZARDS : RW_NOTING_ALL, call->location) ||
        !can_show(result.type)) {
        return;
    }
    rw_ir_nodes words = {0};
    rw_ir_note meaning = describe(
        lowerer,
        (rw_ir_note){.kind = RW_NOTE_CALL,
                     .at = call->location.at,
                     .name = is_builtin ? call->builtin->name : call->function->name->text},
        result, &words);
    GString *layout = begin_layout(lowerer);
    for (uint32_t i = 0; is_ours && i < call->operands.count; i++) {
        g_string_append(layout, i ? ", " : "");
        if (can_show(arguments[i].type) &&
            words.count - meaning.size + arguments[i].type->size <= RW_MOST_NOTED_WORDS) {
            append_value(lowerer, &words, layout, arguments[i]);
        } else {
            g_string_append(layout, "...");
        }
    }
    meaning.argument_layout = is_ours ? take_layout(lowerer) : NULL;
    emit(lowerer, meaning, words);
}

void rw_note_index(rw_lowerer *lowerer, rw_value whole, rw_value index, rw_ir_node *clamped) {
    if (lowerer->front->desc->noting == RW_NOTING_HAZARDS &&
        !rw_is_builtin(lowerer->front, lowerer->builder.location)) {
        rw_ir_nodes words = {0};
        rw_ir_note meaning = describe(lowerer,
                                      (rw_ir_note){.kind = RW_NOTE_INDEX,
                                                   .at = lowerer->builder.location.at,
                                                   .name = whole.type->name},
                                      index, &words);
        meaning.size = rw_element_count(whole.type);
        RW_PUSH(lowerer->front->arena, words, clamped);
        emit(lowerer, meaning, words);
    }
}

static void note_of_loop(rw_lowerer *lowerer, rw_ir_note_kind kind, const char *name,
                         const rw_ir_note *loop) {
    emit(lowerer,
         (rw_ir_note){.kind = kind, .at = lowerer->builder.location.at, .name = name, .loop = loop},
         (rw_ir_nodes){0});
}

// The note that enters a loop points to the loop around it.
void rw_note_loop(rw_lowerer *lowerer, rw_location location) {
    if (is_wanted(lowerer, RW_NOTING_ALL, location)) {
        lowerer->noted_loop = emit(lowerer,
                                   (rw_ir_note){.kind = RW_NOTE_ENTER,
                                                .at = location.at,
                                                .name = "loop",
                                                .loop = lowerer->noted_loop},
                                   (rw_ir_nodes){0});
    }
}

void rw_note_turn(rw_lowerer *lowerer) {
    if (lowerer->noted_loop) {
        note_of_loop(lowerer, RW_NOTE_TURN, "turn", lowerer->noted_loop);
    }
}

void rw_note_break(rw_lowerer *lowerer) {
    if (lowerer->noted_loop && lowerer->break_target->op == RW_OP_LOOP) {
        note_of_loop(lowerer, RW_NOTE_LEAVE, "break", lowerer->noted_loop);
    }
}

void rw_note_return(rw_lowerer *lowerer) {
    for (const rw_ir_note *loop = lowerer->noted_loop; loop; loop = loop->loop) {
        note_of_loop(lowerer, RW_NOTE_LEAVE, "return", loop);
    }
}

void rw_note_end(rw_lowerer *lowerer) {
    if (lowerer->noted_loop) {
        note_of_loop(lowerer, RW_NOTE_LEAVE, "test", lowerer->noted_loop);
        lowerer->noted_loop = lowerer->noted_loop->loop;
    }
}

void rw_begin_showing(rw_lowerer *lowerer) {
    if (lowerer->front->desc->shows_watch) {
        lowerer->shown = rw_new_local(lowerer, "shown", RW_TYPE(VEC4));
        rw_write(lowerer, rw_part(lowerer, lowerer->shown, RW_TYPE(FLOAT), 0),
                 rw_scalar_value(lowerer, RW_TYPE(FLOAT),
                                 rw_ir_float(&lowerer->builder, RW_NOT_REACHED)));
    }
}

// A discarded pixel runs on only for its neighbours' sake, so it keeps the value that it had.
static void keep_shown(rw_lowerer *lowerer, const rw_expression *expression) {
    rw_value value = rw_read_as(lowerer, rw_lower_expression(lowerer, expression), RW_TYPE(FLOAT));
    rw_ir_node *is_discarded = rw_read(lowerer, lowerer->discarded).words[0];
    rw_value before = rw_read(lowerer, lowerer->shown);
    rw_value after = rw_new_words(lowerer, RW_TYPE(VEC4));
    for (uint32_t i = 0; i < after.type->size; i++) {
        after.words[i] = i < expression->type->size ? RW_IR(&lowerer->builder, SELECT, is_discarded,
                                                            before.words[i], value.words[i])
                                                    : before.words[i];
    }
    rw_write(lowerer, lowerer->shown, after);
}

void rw_lower_watch(rw_lowerer *lowerer, const rw_statement *statement) {
    rw_front *front = lowerer->front;
    if (front->desc->shows_watch) {
        keep_shown(lowerer, statement->expression);
        return;
    }
    rw_ir_note meaning = {.kind = RW_NOTE_WRITE,
                          .at = statement->location.at,
                          .name = rw_watch_of(front, statement)->text};
    rw_watch_notes notes = {.start = emit(lowerer, meaning, (rw_ir_nodes){0})};
    rw_ir_nodes words = {0};
    meaning =
        describe(lowerer, meaning, rw_lower_expression(lowerer, statement->expression), &words);
    notes.value = emit(lowerer, meaning, words);
    RW_PUSH(front->arena, front->program->watch_notes, notes);
}
