// Lets the checker go on after an error, and say nothing of what only follows from it.
#include "front/check/advice.h"

static bool catch_errors(rw_checker *checker, rw_check_step *step, rw_checked *part) {
    rw_front *front = checker->front;
    jmp_buf catcher;
    jmp_buf *outer = front->catcher;
    if (setjmp(catcher)) {
        front->catcher = outer;
        return false;
    }
    front->catcher = &catcher;
    step(checker, part);
    front->catcher = outer;
    return true;
}

bool rw_try(rw_checker *checker, rw_check_step *step, rw_checked *part) {
    if (!checker->front->recovers) {
        step(checker, part);
        return true;
    }
    const rw_checker before = *checker;
    bool is_done = catch_errors(checker, step, part);
    while (checker->scope > before.scope) {
        rw_close_scope(checker);
    }
    checker->function = before.function;
    checker->depth = before.depth;
    checker->loops = before.loops;
    checker->switches = before.switches;
    return is_done;
}

static void check_part(rw_checker *checker, rw_checked *part) {
    rw_check_expression(checker, part->expression);
}

bool rw_try_expression(rw_checker *checker, rw_expression *expression) {
    return rw_try(checker, check_part, &(rw_checked){.expression = expression});
}

void rw_refuse_name(rw_checker *checker, rw_name *name, rw_location location,
                    rw_suggestion *nearest, const char *before, const char *after,
                    const char *otherwise) {
    if (name->is_spoilt) {
        rw_fail_quietly(checker->front);
    }
    name->is_spoilt = true;
    const char *advice = rw_advice_on_name(checker->front, nearest);
    rw_fail(checker->front, RW_CODE_UNDECLARED, location, "%s'%s'%s%s", before, name->text, after,
            *advice ? advice : otherwise);
}

rw_location rw_blame(rw_front *front, const rw_expression *expression) {
    const rw_token *last = expression->end ? expression->end - 1 : NULL;
    front->blamed_end = last && !last->location.in_macro && !expression->location.in_macro
                            ? last->location.at + rw_token_length(last)
                            : 0;
    return expression->location;
}
