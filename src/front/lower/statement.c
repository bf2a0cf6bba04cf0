// Lowers statements.
#include "front/lower/lower.h"
#include "front/lower/notes.h"
#include "front/watch.h"

// A discarded pixel runs on for its neighbours' derivatives, but only for so many turns: the
// discard may have been the loop's only way out.
enum {
    TURNS_AFTER_DISCARD = 1 << 14
};

void rw_place_variable(rw_lowerer *lowerer, rw_symbol *symbol, bool may_fold) {
    const rw_expression *value = symbol->initializer;
    if (!symbol->value && may_fold && value && !value->has_effects && !symbol->is_written) {
        symbol->value = rw_fold(lowerer, value, symbol->type);
    }
    lowerer->builder.location = symbol->location;
    if (!symbol->value) {
        symbol->value = rw_keep(lowerer, rw_new_local(lowerer, symbol->name->text, symbol->type));
    }
}

void rw_lower_initializer(rw_lowerer *lowerer, const rw_symbol *symbol) {
    const rw_value *place = symbol->value;
    if (symbol->initializer && place->kind == RW_VALUE_VARIABLE &&
        place->variable->storage == RW_IR_PIXEL) {
        rw_value value = rw_lower_expression(lowerer, symbol->initializer);
        lowerer->builder.location = symbol->location;
        rw_write(lowerer, *place, value);
    }
    if (symbol->initializer) {
        rw_note_value(lowerer, RW_NOTE_WRITE, symbol->location, symbol->name->text, *place);
    }
}

// An array of constants that is never changed is a table, with or without `const`.
static void lower_declaration(rw_lowerer *lowerer, const rw_declaration *declaration) {
    RW_EACH (declarator, declaration->declarators) {
        rw_place_variable(lowerer, declarator->symbol, declarator->symbol->type->has_array);
        rw_lower_initializer(lowerer, declarator->symbol);
    }
}

// Lowers a statement, if there is one, as a whole region, and then leaves `target`.
static void fill_region(rw_lowerer *lowerer, rw_ir_node *construct, uint32_t region,
                        const rw_statement *statement, rw_ir_node *target) {
    rw_ir_builder outer = rw_enter(lowerer, construct, region);
    if (statement) {
        rw_lower_statement(lowerer, statement);
    }
    if (!rw_has_left(lowerer)) {
        rw_ir_exit(&lowerer->builder, target, NULL);
    }
    lowerer->builder = outer;
}

// The branches of `else if` stand side by side in a block, which each leaves when it is done.
static void lower_if(rw_lowerer *lowerer, const rw_statement *statement) {
    rw_ir_builder *builder = &lowerer->builder;
    uint32_t count = statement->conditions.count;
    rw_ir_node *block = count > 1 ? rw_ir_control(builder, RW_OP_BLOCK) : NULL;
    rw_ir_builder outer = block ? rw_enter(lowerer, block, 0) : *builder;
    for (uint32_t i = 0; i < count; i++) {
        bool is_last = i + 1 == count;
        const rw_expression *test = statement->conditions.items[i];
        rw_ir_node *holds = rw_lower_condition(lowerer, test);
        rw_note_value(lowerer, RW_NOTE_TEST, test->location, "if",
                      (rw_value){.type = test->type, .words = &holds});
        rw_ir_node *branch = rw_ir_if(builder, holds);
        fill_region(lowerer, branch, 0, statement->children.items[i], is_last ? branch : block);
        fill_region(lowerer, branch, 1,
                    is_last && statement->children.count > count ? statement->children.items[count]
                                                                 : NULL,
                    branch);
    }
    if (block) {
        rw_ir_exit(builder, block, NULL);
    }
    *builder = outer;
}

static void leave_if_discarded(rw_lowerer *lowerer, rw_ir_node *loop) {
    rw_ir_builder *builder = &lowerer->builder;
    rw_ir_node *gives_up = rw_read(lowerer, lowerer->discarded).words[0];
    if (lowerer->unit->has_derivatives) {
        rw_value turns = rw_lower_binary(lowerer, RW_TOKEN_PLUS, RW_TYPE(INT),
                                         lowerer->turns_since_discard, lowerer->discarded);
        rw_write(lowerer, lowerer->turns_since_discard, turns);
        gives_up = RW_IR(builder, SLT, rw_ir_int(builder, TURNS_AFTER_DISCARD), turns.words[0]);
    }
    rw_ir_exit_if(builder, gives_up, loop);
}

static void lower_loop_test(rw_lowerer *lowerer, const rw_statement *statement, rw_ir_node *loop) {
    if (statement->declaration) {
        lower_declaration(lowerer, statement->declaration);
    }
    if (statement->expression) {
        rw_ir_exit_if(
            &lowerer->builder,
            rw_ir_not(&lowerer->builder, rw_lower_condition(lowerer, statement->expression)), loop);
    }
}

// `continue` leaves a block around the body.
static void lower_loop(rw_lowerer *lowerer, const rw_statement *statement) {
    rw_ir_builder *builder = &lowerer->builder;
    if (statement->start) {
        rw_lower_statement(lowerer, statement->start);
    }
    builder->location = statement->location;
    rw_note_loop(lowerer, statement->location);
    rw_ir_node *loop = rw_ir_control(builder, RW_OP_LOOP);
    rw_ir_builder outer = rw_enter(lowerer, loop, 0);
    rw_ir_control(builder, RW_OP_TURN);
    if (lowerer->unit->has_discard) {
        leave_if_discarded(lowerer, loop);
    }
    if (statement->kind == RW_STATEMENT_LOOP) {
        lower_loop_test(lowerer, statement, loop);
    }
    rw_note_turn(lowerer);
    rw_ir_node *outer_break = lowerer->break_target;
    rw_ir_node *outer_continue = lowerer->continue_target;
    lowerer->break_target = loop;
    lowerer->continue_target = rw_ir_control(builder, RW_OP_BLOCK);
    fill_region(lowerer, lowerer->continue_target, 0, statement->body, lowerer->continue_target);
    lowerer->break_target = outer_break;
    lowerer->continue_target = outer_continue;
    if (statement->step) {
        rw_lower_expression(lowerer, statement->step);
    }
    if (statement->kind == RW_STATEMENT_DO) {
        lower_loop_test(lowerer, statement, loop);
    }
    rw_ir_repeat(builder, NULL);
    *builder = outer;
    rw_note_end(lowerer);
}

static rw_ir_node *matches(rw_ir_builder *builder, const rw_statement *owner,
                           const rw_statement *label, rw_ir_node *selector) {
    if (label->expression) {
        return RW_IR(builder, EQ, selector, rw_ir_int(builder, label->label));
    }
    rw_ir_node *any = rw_ir_bool(builder, false);
    RW_EACH (other, owner->children) {
        if (other->kind == RW_STATEMENT_CASE && other->expression) {
            any = RW_IR(builder, OR, any, matches(builder, owner, other, selector));
        }
    }
    return rw_ir_not(builder, any);
}

// Lowers the statements up to the next label. Returns whether pixels can fall out of their end.
static bool lower_case(rw_lowerer *lowerer, const rw_statement *statement, uint32_t *next,
                       rw_ir_node *runs) {
    rw_ir_node *branch = rw_ir_if(&lowerer->builder, runs);
    fill_region(lowerer, branch, 1, NULL, branch);
    rw_ir_builder outer = rw_enter(lowerer, branch, 0);
    for (; *next < statement->children.count &&
           statement->children.items[*next]->kind != RW_STATEMENT_CASE;
         ++*next) {
        rw_lower_statement(lowerer, statement->children.items[*next]);
    }
    bool falls_through = !rw_has_left(lowerer);
    if (falls_through) {
        rw_ir_exit(&lowerer->builder, branch, NULL);
    }
    lowerer->builder = outer;
    return falls_through;
}

// Each case is a branch, taken by the pixels that match it or fall into it.
static void lower_switch(rw_lowerer *lowerer, const rw_statement *statement) {
    rw_ir_builder *builder = &lowerer->builder;
    rw_ir_node *selector = rw_lower_condition(lowerer, statement->expression);
    rw_ir_node *outer_break = lowerer->break_target;
    lowerer->break_target = rw_ir_control(builder, RW_OP_BLOCK);
    rw_ir_builder outer = rw_enter(lowerer, lowerer->break_target, 0);
    // A variable of one case is seen by the later ones.
    RW_EACH (child, statement->children) {
        if (child->kind == RW_STATEMENT_DECLARATION) {
            RW_EACH (declarator, child->declaration->declarators) {
                rw_place_variable(lowerer, declarator->symbol, declarator->symbol->type->has_array);
            }
        }
    }
    rw_ir_node *runs = rw_ir_bool(builder, false);
    for (uint32_t next = 0; next < statement->children.count;) {
        const rw_statement *child = statement->children.items[next];
        builder->location = child->location;
        if (child->kind == RW_STATEMENT_CASE) {
            runs = RW_IR(builder, OR, runs, matches(builder, statement, child, selector));
            next++;
        } else if (!lower_case(lowerer, statement, &next, runs)) {
            runs = rw_ir_bool(builder, false);
        }
    }
    rw_ir_exit(builder, lowerer->break_target, NULL);
    lowerer->break_target = outer_break;
    *builder = outer;
}

static void lower_return(rw_lowerer *lowerer, const rw_statement *statement) {
    rw_value value =
        statement->expression ? rw_lower_expression(lowerer, statement->expression) : (rw_value){0};
    lowerer->builder.location = statement->location;
    if (statement->expression) {
        rw_note_value(lowerer, RW_NOTE_RETURN, statement->location, "return", value);
    }
    rw_note_return(lowerer);
    rw_lower_return(lowerer, statement->expression ? &value : NULL);
}

void rw_lower_statement(rw_lowerer *lowerer, const rw_statement *statement) {
    rw_ir_builder *builder = &lowerer->builder;
    if (rw_has_left(lowerer)) {
        return;
    }
    builder->location = statement->location;
    switch (statement->kind) {
    case RW_STATEMENT_EXPRESSION:
        if (rw_watch_of(lowerer->front, statement)) {
            rw_lower_watch(lowerer, statement);
        } else {
            rw_lower_expression(lowerer, statement->expression);
        }
        break;
    case RW_STATEMENT_DECLARATION:
        lower_declaration(lowerer, statement->declaration);
        break;
    case RW_STATEMENT_BLOCK:
        RW_EACH (child, statement->children) {
            rw_lower_statement(lowerer, child);
        }
        break;
    case RW_STATEMENT_IF:
        lower_if(lowerer, statement);
        break;
    case RW_STATEMENT_LOOP:
    case RW_STATEMENT_DO:
        lower_loop(lowerer, statement);
        break;
    case RW_STATEMENT_SWITCH:
        lower_switch(lowerer, statement);
        break;
    case RW_STATEMENT_BREAK:
        rw_note_break(lowerer);
        rw_ir_exit(builder, lowerer->break_target, NULL);
        break;
    case RW_STATEMENT_CONTINUE:
        rw_ir_exit(builder, lowerer->continue_target, NULL);
        break;
    case RW_STATEMENT_RETURN:
        lower_return(lowerer, statement);
        break;
    case RW_STATEMENT_DISCARD:
        rw_write(lowerer, lowerer->discarded,
                 rw_scalar_value(lowerer, RW_TYPE(BOOL), rw_ir_bool(builder, true)));
        break;
    case RW_STATEMENT_FUNCTION:
    case RW_STATEMENT_CASE:
        g_assert_not_reached();
    }
}
