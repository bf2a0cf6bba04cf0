// Checks the statements of a function.
#include "front/check/check.h"

static void check_statement(rw_checker *checker, rw_statement *statement);

static void check_test(rw_checker *checker, rw_checked *part) {
    rw_check_condition(checker, part->expression);
}

static void try_condition(rw_checker *checker, rw_expression *condition) {
    rw_try(checker, check_test, &(rw_checked){.expression = condition});
}

static void check_children(rw_checker *checker, const rw_statement *owner) {
    RW_EACH (child, owner->children) {
        check_statement(checker, child);
    }
}

static void check_in_scope(rw_checker *checker, rw_statement *statement) {
    rw_open_scope(checker);
    check_statement(checker, statement);
    rw_close_scope(checker);
}

static void check_if(rw_checker *checker, const rw_statement *statement) {
    for (uint32_t i = 0; i < statement->children.count; i++) {
        if (i < statement->conditions.count) {
            try_condition(checker, statement->conditions.items[i]);
        }
        check_in_scope(checker, statement->children.items[i]);
    }
}

// The body of a `for` or `while` shares its scope with what the head declares.
static void check_loop(rw_checker *checker, const rw_statement *loop) {
    rw_open_scope(checker);
    if (loop->start) {
        check_statement(checker, loop->start);
    }
    if (loop->declaration) {
        rw_check_declaration(checker, loop->declaration);
    }
    if (loop->expression && loop->kind == RW_STATEMENT_LOOP) {
        try_condition(checker, loop->expression);
    }
    if (loop->step) {
        rw_try_expression(checker, loop->step);
    }
    checker->loops++;
    if (loop->body->kind == RW_STATEMENT_BLOCK && checker->front->version == RW_VERSION_300) {
        check_children(checker, loop->body);
    } else {
        check_statement(checker, loop->body);
    }
    checker->loops--;
    rw_close_scope(checker);
    if (loop->kind == RW_STATEMENT_DO) {
        try_condition(checker, loop->expression);
    }
}

static void check_label(rw_checker *checker, rw_statement *label, const rw_type *selector,
                        GHashTable *seen) {
    rw_check_expression(checker, label->expression);
    label->label = (uint32_t)rw_constant_integer(checker, label->expression, "the value of a case");
    rw_note_conversion(checker, label->expression->type, selector, label->location);
    if (!g_hash_table_add(seen, GUINT_TO_POINTER(label->label))) {
        rw_fail(checker->front, RW_CODE_SEMANTICS, label->expression->location,
                "this switch already has a case with this value");
    }
}

static void check_switch(rw_checker *checker, const rw_statement *statement) {
    rw_front *front = checker->front;
    const rw_type *selector = rw_check_expression(checker, statement->expression);
    if (!rw_is_scalar(selector) || !rw_is_integral(selector)) {
        rw_fail(front, RW_CODE_TYPE, statement->expression->location,
                "a switch needs an int or a uint, and this is %s", rw_a_type(front, selector));
    }
    if (statement->children.count && statement->children.items[0]->kind != RW_STATEMENT_CASE) {
        rw_fail(front, RW_CODE_SEMANTICS, statement->children.items[0]->location,
                "a switch must start with 'case' or 'default'");
    }
    GHashTable *seen = rw_arena_table(front->arena, NULL, NULL);
    bool has_default = false;
    rw_open_scope(checker);
    checker->switches++;
    RW_EACH (child, statement->children) {
        if (child->kind != RW_STATEMENT_CASE) {
            check_statement(checker, child);
        } else if (child->expression) {
            check_label(checker, child, selector, seen);
        } else if (has_default) {
            rw_fail(front, RW_CODE_SEMANTICS, child->location,
                    "this switch already has a 'default'");
        } else {
            has_default = true;
        }
    }
    checker->switches--;
    rw_close_scope(checker);
}

static void check_return(rw_checker *checker, const rw_statement *statement) {
    const rw_glsl_function *function = checker->function;
    checker->has_returned = true;
    if (!function->result) {
        rw_fail_quietly(checker->front);
    }
    if (!statement->expression) {
        if (function->result != RW_TYPE(VOID)) {
            rw_fail(checker->front, RW_CODE_TYPE, statement->location, "'%s' must return %s",
                    function->name->text, rw_a_type(checker->front, function->result));
        }
        return;
    }
    rw_check_expression(checker, statement->expression);
    if (function->result == RW_TYPE(VOID)) {
        rw_fail(checker->front, RW_CODE_TYPE, statement->expression->location,
                "'%s' is void, so it cannot return a value", function->name->text);
    }
    rw_check_fits(checker, statement->expression, function->result,
                  rw_arena_printf(checker->front->arena, "%.200s()", function->name->text));
}

// `float;` declares nothing, and is allowed.
static void check_lone_expression(rw_checker *checker, rw_statement *statement) {
    const rw_symbol *symbol = statement->expression->kind == RW_EXPRESSION_NAME
                                  ? statement->expression->name->symbol
                                  : NULL;
    if (symbol && symbol->kind == RW_SYMBOL_TYPE) {
        statement->kind = RW_STATEMENT_BLOCK;
    } else {
        rw_check_expression(checker, statement->expression);
    }
}

static void check_by_kind(rw_checker *checker, rw_checked *part) {
    rw_statement *statement = part->statement;
    checker->depth++;
    checker->function->depth = MAX(checker->function->depth, checker->depth);
    switch (statement->kind) {
    case RW_STATEMENT_EXPRESSION:
        check_lone_expression(checker, statement);
        break;
    case RW_STATEMENT_DECLARATION:
        rw_check_declaration(checker, statement->declaration);
        break;
    case RW_STATEMENT_BLOCK:
        rw_open_scope(checker);
        check_children(checker, statement);
        rw_close_scope(checker);
        break;
    case RW_STATEMENT_IF:
        check_if(checker, statement);
        break;
    case RW_STATEMENT_LOOP:
    case RW_STATEMENT_DO:
        check_loop(checker, statement);
        break;
    case RW_STATEMENT_SWITCH:
        check_switch(checker, statement);
        break;
    case RW_STATEMENT_BREAK:
        if (!checker->loops && !checker->switches) {
            rw_fail(checker->front, RW_CODE_SEMANTICS, statement->location,
                    "'break' must be inside a loop or a switch");
        }
        break;
    case RW_STATEMENT_CONTINUE:
        if (!checker->loops) {
            rw_fail(checker->front, RW_CODE_SEMANTICS, statement->location,
                    "'continue' must be inside a loop");
        }
        break;
    case RW_STATEMENT_RETURN:
        check_return(checker, statement);
        break;
    case RW_STATEMENT_DISCARD:
        checker->unit->has_discard = true;
        break;
    case RW_STATEMENT_FUNCTION:
    case RW_STATEMENT_CASE:
        g_assert_not_reached();
    }
    checker->depth--;
}

static void check_statement(rw_checker *checker, rw_statement *statement) {
    rw_try(checker, check_by_kind, &(rw_checked){.statement = statement});
}

static void declare_parameter(rw_checker *checker, rw_checked *part) {
    const rw_symbol *parameter = part->symbol;
    part->symbol = rw_declare(checker, RW_SYMBOL_VARIABLE, parameter->name, parameter->location);
    part->symbol->type = parameter->type;
    part->symbol->qualifiers = parameter->qualifiers;
}

void rw_check_function_body(rw_checker *checker, rw_glsl_function *function) {
    checker->function = function;
    checker->has_returned = false;
    rw_open_scope(checker);
    for (uint32_t i = 0; i < function->parameters.count; i++) {
        rw_checked part = {.symbol = function->parameters.items[i]};
        rw_try(checker, declare_parameter, &part);
        function->parameters.items[i] = part.symbol;
    }
    // Only in GLSL ES 1.00 may the body hide a parameter.
    if (checker->front->version == RW_VERSION_100) {
        check_statement(checker, function->body);
    } else {
        check_children(checker, function->body);
    }
    rw_close_scope(checker);
    if (function->result != RW_TYPE(VOID) && !checker->has_returned &&
        checker->front->failure_count == checker->earlier_failures) {
        rw_fail(checker->front, RW_CODE_TYPE, function->location,
                "'%s' must return %s, but has no 'return'", function->name->text,
                rw_a_type(checker->front, function->result));
    }
    checker->function = &checker->unit->startup;
}
