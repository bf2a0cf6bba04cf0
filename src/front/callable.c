#include "front/callable.h"

#include <string.h>

typedef RW_LIST(rw_glsl_function *) function_list;

static const char *signature_of(rw_arena *arena, const rw_glsl_function *function) {
    g_autoptr(GString) text = g_string_new(function->name->text);
    g_string_append_c(text, '(');
    RW_EACH (parameter, function->parameters) {
        g_string_append_printf(text, "%s%s", g_str_has_suffix(text->str, "(") ? "" : ",",
                               parameter->type->name);
    }
    return rw_arena_printf(arena, "%s)", text->str);
}

// The shader's own functions hide ours of the same name.
static function_list find_overloads(rw_checker *checker, const char *name) {
    rw_front *front = checker->front;
    function_list own = {0};
    function_list ours = {0};
    rw_suggestion nearest = {.word = name};
    RW_EACH (function, checker->unit->functions) {
        function_list *list = rw_is_builtin(front, function->location) ? &ours : &own;
        if (function->body && g_str_equal(function->name->text, name)) {
            RW_PUSH(front->arena, *list, function);
        } else if (function->body && !g_str_has_prefix(function->name->text, "rw_")) {
            rw_suggestion_offer(&nearest, function->name->text);
        }
    }
    if (!own.count && !ours.count) {
        rw_fail(front, RW_CODE_NO_FUNCTION, (rw_location){0},
                "the shader defines no function '%s'%s", name,
                rw_suggestion_text(front->arena, &nearest));
    }
    return own.count ? own : ours;
}

static rw_location place_of(const rw_front *front, rw_location location) {
    return rw_is_builtin(front, location) ? (rw_location){0} : location;
}

static rw_glsl_function *choose_overload(rw_front *front, function_list overloads,
                                         const char *wanted) {
    const char *all = "";
    RW_EACH (function, overloads) {
        const char *signature = signature_of(front->arena, function);
        if (g_str_equal(signature, wanted) || (overloads.count == 1 && !strchr(wanted, '('))) {
            return function;
        }
        all = rw_arena_printf(front->arena, "%.1000s%s'%s'", all, *all ? ", " : "", signature);
    }
    rw_fail(front, RW_CODE_ENTRY_POINT, place_of(front, RW_LAST(overloads)->location),
            strchr(wanted, '(') ? "there is no '%s', but only %s"
                                : "'%s' is overloaded; name one of %s",
            wanted, all);
}

static void require_numbers(rw_front *front, const rw_glsl_function *function) {
    static const char rule[] =
        "only numbers, vectors and matrices can be passed, so wrap it in another function";
    const char *name = function->name->text;
    bool gives_any = function->result->size;
    if (gives_any && !rw_is_numeric(function->result)) {
        rw_fail(front, RW_CODE_TYPE, place_of(front, function->location), "'%s' returns %s; %s",
                name, rw_a_type(front, function->result), rule);
    }
    RW_EACH (parameter, function->parameters) {
        gives_any |= parameter->qualifiers & RW_QUALIFIER_OUT;
        if (!rw_is_numeric(parameter->type)) {
            rw_fail(front, RW_CODE_TYPE, place_of(front, parameter->location), "'%s' takes %s; %s",
                    name, rw_a_type(front, parameter->type), rule);
        }
    }
    if (!gives_any) {
        rw_fail(front, RW_CODE_TYPE, place_of(front, function->location),
                "'%s' has no result and no 'out' parameter, so it gives nothing", name);
    }
}

rw_glsl_function *rw_find_callable(rw_checker *checker, const char *wanted) {
    rw_front *front = checker->front;
    GString *bare = g_string_new(wanted);
    g_string_replace(bare, " ", "", 0);
    wanted = rw_arena_adopt(front->arena, g_string_free(bare, FALSE), g_free);
    function_list overloads =
        find_overloads(checker, rw_arena_text(front->arena, wanted, strcspn(wanted, "(")));
    rw_glsl_function *function = choose_overload(front, overloads, wanted);
    require_numbers(front, function);
    return function;
}
