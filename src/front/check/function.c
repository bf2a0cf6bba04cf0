// Checks the heads of functions, and the items at the top of a file.
#include "base/limits.h"
#include "front/check/check.h"

#include <string.h>

// The parameters are not in scope yet, so that one may be named after a type that a later one has.
static void check_parameter(rw_checker *checker, rw_checked *part) {
    const rw_declaration *parameter = part->declaration;
    const rw_declarator *declarator = parameter->declarators.items[0];
    rw_qualifiers qualifiers = parameter->qualifiers;
    rw_symbol *symbol = part->symbol =
        rw_declare(checker, RW_SYMBOL_VARIABLE, NULL, declarator->location);
    symbol->name = declarator->name;
    rw_keep_mention(checker->front, (rw_mention){.token = declarator->token, .declares = true});
    symbol->type = rw_with_sizes(checker, rw_check_type(checker, &parameter->type),
                                 declarator->sizes, declarator->location);
    symbol->qualifiers = qualifiers & RW_QUALIFIER_OUT ? qualifiers : qualifiers | RW_QUALIFIER_IN;
    rw_require_complete(checker, symbol->type, declarator->location);
    if (qualifiers & RW_QUALIFIER_UNIFORM) {
        rw_fail(checker->front, RW_CODE_SEMANTICS, parameter->location,
                "a parameter cannot be 'uniform'");
    }
    if ((qualifiers & RW_QUALIFIER_OUT) &&
        ((qualifiers & RW_QUALIFIER_CONST) || symbol->type->has_sampler)) {
        rw_fail(checker->front, RW_CODE_SEMANTICS, parameter->location,
                "a const or sampler parameter cannot be 'out'");
    }
}

static void check_result(rw_checker *checker, rw_checked *part) {
    const rw_statement *item = part->statement;
    const rw_type *result = rw_check_type(checker, &item->declaration->type);
    if (item->declaration->qualifiers & ~(rw_qualifiers)RW_QUALIFIER_CONST) {
        rw_fail(checker->front, RW_CODE_SEMANTICS, item->location,
                "a function cannot be uniform, in or out");
    }
    if (result->kind != RW_KIND_VOID) {
        rw_require_complete(checker, result, item->location);
    }
    part->function->result = result;
}

// False if a type of it is not known.
static bool check_head(rw_checker *checker, rw_checked *head) {
    bool is_known = rw_try(checker, check_result, head);
    RW_EACH (parameter, head->statement->parameters) {
        rw_checked part = {.declaration = parameter};
        is_known &= rw_try(checker, check_parameter, &part);
        RW_PUSH(checker->front->arena, head->function->parameters, part.symbol);
    }
    return is_known;
}

static rw_glsl_function *find_overload(const rw_symbol *symbol, const rw_glsl_function *wanted) {
    if (!symbol || symbol->kind != RW_SYMBOL_FUNCTIONS) {
        return NULL;
    }
    RW_EACH (function, symbol->overloads) {
        bool same = function->parameters.count == wanted->parameters.count;
        for (uint32_t i = 0; same && i < wanted->parameters.count; i++) {
            same = rw_same_type(function->parameters.items[i]->type,
                                wanted->parameters.items[i]->type);
        }
        if (same) {
            return function;
        }
    }
    return NULL;
}

static void check_agreement(rw_checker *checker, const rw_glsl_function *earlier,
                            const rw_glsl_function *function) {
    rw_front *front = checker->front;
    const char *name = function->name->text;
    bool is_ours = rw_is_builtin(front, earlier->location);
    if (earlier->body && function->body) {
        rw_fail(front, RW_CODE_REDECLARED, function->location,
                "'%s' is already defined with these parameters, on %s", name,
                rw_describe_place(front, earlier->location, function->location));
    }
    if (!rw_same_type(earlier->result, function->result)) {
        rw_fail(front, RW_CODE_TYPE, function->location,
                "'%s' must return %s, as it was first declared to", name,
                rw_a_type(front, earlier->result));
    }
    for (uint32_t i = 0; i < function->parameters.count; i++) {
        const rw_symbol *parameter = function->parameters.items[i];
        rw_qualifiers before = earlier->parameters.items[i]->qualifiers;
        bool has_other_direction =
            ((before ^ parameter->qualifiers) & ~(rw_qualifiers)RW_QUALIFIER_CONST) != 0;
        if (is_ours && (before & ~parameter->qualifiers & RW_QUALIFIER_OUT)) {
            rw_fail(front, RW_CODE_ENTRY_POINT, parameter->location,
                    "this parameter of '%s' must be 'out', or nothing is drawn", name);
        }
        if (!is_ours && has_other_direction) {
            rw_fail(front, RW_CODE_SEMANTICS, parameter->location,
                    "'in' and 'out' differ from the declaration on %s",
                    rw_describe_place(front, earlier->location, function->location));
        }
        if (before != parameter->qualifiers) {
            rw_be_lenient(front, parameter->location,
                          "this parameter's qualifiers differ from the function's prototype");
        }
    }
}

// A prototype and a definition are one function. So are a prototype in the wrapper and the
// shader's definition, which is how the wrapper calls mainImage.
static rw_glsl_function *declare_function(rw_checker *checker, rw_glsl_function *function) {
    rw_symbol *symbol = function->name->symbol;
    if (!symbol || symbol->kind != RW_SYMBOL_FUNCTIONS || symbol->scope != checker->scope) {
        symbol = rw_declare(checker, RW_SYMBOL_FUNCTIONS, function->name, function->location);
    }
    if (symbol->overloads.count > RW_MAX_OVERLOADS) {
        rw_fail(checker->front, RW_CODE_LIMIT, function->location,
                "functions named '%s' pass the limit of %d", function->name->text,
                RW_MAX_OVERLOADS);
    }
    rw_glsl_function *earlier = find_overload(symbol, function);
    rw_glsl_function *wanted = earlier ? NULL : find_overload(symbol->hidden, function);
    if (wanted && !wanted->body) {
        earlier = wanted;
        RW_PUSH(checker->front->arena, symbol->overloads, wanted);
    }
    if (!earlier) {
        RW_PUSH(checker->front->arena, symbol->overloads, function);
        RW_PUSH(checker->front->arena, checker->unit->functions, function);
        return function;
    }
    check_agreement(checker, earlier, function);
    if (function->body) {
        *earlier = *function;
    }
    return earlier;
}

// Chromium lets a shader have these.
static bool is_reserved_function(const rw_name *name) {
    static const char *const free_names[] = {"mix",        "texelFetch",  "texture", "textureGrad",
                                             "textureLod", "textureSize", NULL};
    return name->builtin && !g_strv_contains(free_names, name->text) &&
           !g_str_has_prefix(name->text, "texture2D") &&
           !g_str_has_prefix(name->text, "textureCube");
}

static void declare_head(rw_checker *checker, rw_checked *head) {
    const rw_statement *item = head->statement;
    rw_glsl_function *function = head->function = declare_function(checker, head->function);
    rw_keep_mention(checker->front,
                    (rw_mention){.token = item->declaration->declarators.items[0]->token,
                                 .function = function,
                                 .declares = true});
    if (is_reserved_function(function->name) && checker->front->version == RW_VERSION_300) {
        rw_be_lenient(checker->front, function->location,
                      "WebGL 2 lets no function have the name of a built-in");
    }
    if (item->body && strcmp(function->name->text, "main") == 0) {
        if (function->parameters.count || function->result != RW_TYPE(VOID)) {
            rw_fail(checker->front, RW_CODE_ENTRY_POINT, function->location,
                    "main must be declared as 'void main()'");
        }
        checker->unit->main = function;
    }
}

static void check_body(rw_checker *checker, rw_checked *part) {
    rw_check_function_body(checker, part->function);
}

static void check_globals(rw_checker *checker, rw_checked *part) {
    rw_check_declaration(checker, part->declaration);
}

const rw_glsl_function *rw_check_item(rw_checker *checker, rw_statement *item) {
    if (item->kind == RW_STATEMENT_DECLARATION) {
        rw_try(checker, check_globals, &(rw_checked){.declaration = item->declaration});
    }
    if (item->kind != RW_STATEMENT_FUNCTION) {
        return NULL;
    }
    const rw_declarator *name = item->declaration->declarators.items[0];
    rw_checked head = {.statement = item,
                       .function = RW_NEW(checker->front->arena, rw_glsl_function)};
    *head.function =
        (rw_glsl_function){.name = name->name, .location = name->location, .body = item->body};
    bool is_declared = check_head(checker, &head) && rw_try(checker, declare_head, &head);
    name->name->is_spoilt |= !is_declared;
    if (item->body) {
        rw_try(checker, check_body, &head);
    }
    return is_declared ? head.function : NULL;
}
