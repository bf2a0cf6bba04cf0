// Checks types, variables and the heads of functions.
#include "base/limits.h"
#include "front/check/check.h"
#include "front/lower/lower.h"

#include <string.h>

static bool is_at_top(const rw_checker *checker) {
    return checker->function == &checker->unit->startup;
}

static const rw_type *with_sizes(rw_checker *checker, const rw_type *type, rw_expressions sizes,
                                 rw_location where) {
    for (uint32_t i = sizes.count; i-- > 0;) {
        rw_expression *size = sizes.items[i];
        int64_t length = 0;
        if (size) {
            rw_check_expression(checker, size);
            length = rw_constant_integer(checker, size, "the size of an array");
            if (length <= 0) {
                rw_fail(checker->front, RW_CODE_TYPE, size->location,
                        "the size of an array must be at least 1, and this is %" G_GINT64_FORMAT,
                        length);
            }
        }
        type = rw_array_type(checker->front, type, (uint32_t)length, size ? size->location : where);
    }
    return type;
}

static const rw_type *define_struct(rw_checker *checker, const rw_type_syntax *syntax) {
    rw_type *type = rw_struct_type(checker->front, syntax->name ? syntax->name->text : "struct");
    RW_EACH (member, syntax->members) {
        if (member->qualifiers & ~(rw_qualifiers)RW_QUALIFIER_UNIFORM) {
            rw_fail(checker->front, RW_CODE_SEMANTICS, member->location,
                    "a member can have no qualifier but a precision");
        }
        const rw_type *base = rw_check_type(checker, &member->type);
        RW_EACH (declarator, member->declarators) {
            rw_keep_mention(checker->front, (rw_mention){.token = declarator->token});
            rw_add_member(checker->front, type, declarator->name,
                          with_sizes(checker, base, declarator->sizes, declarator->location),
                          declarator->location);
        }
    }
    return type;
}

static const rw_type *find_type(rw_checker *checker, const rw_type_syntax *syntax) {
    const rw_symbol *symbol = syntax->name->symbol;
    if (symbol && symbol->is_double && !checker->front->has_warned_of_doubles) {
        rw_warn(checker->front, RW_CODE_UNSUPPORTED, syntax->location,
                "doubles are worked out as floats, with 7 digits and not 16");
        checker->front->has_warned_of_doubles = true;
    }
    if (symbol && symbol->kind == RW_SYMBOL_TYPE) {
        rw_keep_mention(checker->front, (rw_mention){.token = syntax->token, .symbol = symbol});
        return symbol->type;
    }
    if (symbol) {
        rw_fail(checker->front, RW_CODE_SEMANTICS, syntax->location,
                "'%s' is not a type; is a ';' or an operator missing after it?",
                syntax->name->text);
    }
    rw_suggestion nearest = {.word = syntax->name->text};
    rw_offer_symbols(checker, &nearest, RW_SYMBOL_TYPE);
    rw_suggestion_offer(&nearest, "return");
    rw_fail(checker->front, RW_CODE_UNDECLARED, syntax->location, "there is no type '%s'%s",
            nearest.word, rw_suggestion_text(checker->front->arena, &nearest));
}

const rw_type *rw_check_type(rw_checker *checker, const rw_type_syntax *syntax) {
    const rw_type *type =
        syntax->members.count ? define_struct(checker, syntax) : find_type(checker, syntax);
    if (syntax->members.count) {
        rw_symbol *symbol = rw_declare(checker, RW_SYMBOL_TYPE, syntax->name, syntax->location);
        symbol->type = type;
        rw_keep_mention(checker->front, (rw_mention){.token = syntax->name ? syntax->token : NULL,
                                                     .symbol = symbol,
                                                     .declares = true});
    }
    return with_sizes(checker, type, syntax->sizes, syntax->location);
}

static void require_complete(rw_checker *checker, const rw_type *type, rw_location where) {
    if (type->kind == RW_KIND_VOID) {
        rw_fail(checker->front, RW_CODE_TYPE, where, "a variable cannot be 'void'");
    }
    if (type->kind == RW_KIND_ARRAY && !type->length) {
        rw_fail(checker->front, RW_CODE_SEMANTICS, where, "this array needs a size");
    }
}

// Returns the variable's type, with the size of an array taken from the value if need be.
static const rw_type *check_initializer(rw_checker *checker, const rw_declarator *declarator,
                                        const rw_type *type) {
    rw_expression *value = declarator->initializer;
    if (value->kind == RW_EXPRESSION_LIST) {
        rw_check_list(checker, value, type);
    } else {
        rw_check_expression(checker, value);
    }
    if (type->kind == RW_KIND_ARRAY && !type->length && value->type->kind == RW_KIND_ARRAY) {
        type =
            rw_array_type(checker->front, type->element, value->type->length, declarator->location);
    }
    rw_check_fits(checker, value, type, declarator->name->text);
    return type;
}

static void settle_constant(rw_checker *checker, rw_symbol *symbol) {
    rw_front *front = checker->front;
    const rw_expression *value = symbol->initializer;
    if (!value) {
        rw_fail(front, RW_CODE_SEMANTICS, symbol->location, "the constant '%s' needs a value",
                symbol->name->text);
    }
    symbol->value = value->is_constant ? rw_fold(checker->lowerer, value, symbol->type) : NULL;
    if (symbol->value) {
        return;
    }
    if (is_at_top(checker) && front->is_desktop) {
        RW_PUSH(front->arena, checker->unit->globals, symbol);
        symbol->is_global = true;
    } else if (is_at_top(checker)) {
        rw_fail(front, RW_CODE_SEMANTICS, value->location,
                "'%s' is const, but this value is not a constant; drop the 'const'",
                symbol->name->text);
    }
    rw_be_lenient(front, value->location,
                  "browsers want a constant as the value of a const variable");
}

static void settle_global(rw_checker *checker, rw_symbol *symbol) {
    rw_front *front = checker->front;
    const rw_expression *value = symbol->initializer;
    RW_PUSH(front->arena, checker->unit->globals, symbol);
    symbol->is_global = true;
    symbol->is_input = (symbol->qualifiers & (RW_QUALIFIER_UNIFORM | RW_QUALIFIER_IN)) != 0;
    if (checker->scope == RW_SCOPE_WRAPPER) {
        return;
    }
    if (symbol->is_input) {
        rw_find_provider(checker, symbol);
    }
    if (value && (symbol->qualifiers & (RW_QUALIFIER_IN | RW_QUALIFIER_OUT))) {
        rw_fail(front, RW_CODE_SEMANTICS, value->location,
                "an input or output cannot be given a value here");
    }
    if (value && symbol->is_input && !value->is_constant) {
        rw_fail(front, RW_CODE_SEMANTICS, value->location,
                "the value of a uniform must be a constant");
    }
    if (value && symbol->is_input) {
        rw_be_lenient(front, value->location, "browsers let no uniform have a value");
    }
    if (value && !value->is_constant && front->version == RW_VERSION_300) {
        rw_be_lenient(front, value->location, "WebGL 2 wants a constant as the value of a global");
    }
}

static void check_variable(rw_checker *checker, rw_declarator *declarator, const rw_type *type,
                           const rw_declaration *declaration) {
    rw_qualifiers qualifiers = declaration->qualifiers;
    if (declarator->initializer) {
        type = check_initializer(checker, declarator, type);
    }
    require_complete(checker, type, declarator->location);
    if (type->has_sampler && qualifiers != RW_QUALIFIER_UNIFORM) {
        rw_fail(checker->front, RW_CODE_SEMANTICS, declarator->location,
                "a sampler can only be a uniform or a parameter");
    }
    rw_symbol *symbol =
        rw_declare(checker, RW_SYMBOL_VARIABLE, declarator->name, declarator->location);
    symbol->type = type;
    symbol->qualifiers = qualifiers;
    symbol->layout = declaration->layout;
    symbol->initializer = declarator->initializer;
    declarator->symbol = symbol;
    rw_keep_mention(checker->front,
                    (rw_mention){.token = declarator->token, .symbol = symbol, .declares = true});
    if (qualifiers == RW_QUALIFIER_CONST) {
        settle_constant(checker, symbol);
    } else if (is_at_top(checker)) {
        settle_global(checker, symbol);
    }
}

void rw_check_declaration(rw_checker *checker, rw_declaration *declaration) {
    rw_qualifiers qualifiers = declaration->qualifiers;
    if (qualifiers & (qualifiers - 1)) {
        rw_fail(checker->front, RW_CODE_SEMANTICS, declaration->location,
                "a variable can have only one of const, uniform, in and out");
    }
    if (qualifiers > RW_QUALIFIER_CONST && !is_at_top(checker)) {
        rw_fail(checker->front, RW_CODE_SEMANTICS, declaration->location,
                "uniform, in and out variables must be declared outside functions");
    }
    // The members of a block with no name of its own are uniforms or inputs themselves.
    if (declaration->is_block && !declaration->declarators.count) {
        RW_EACH (member, declaration->type.members) {
            member->qualifiers |= qualifiers;
            rw_check_declaration(checker, member);
        }
        return;
    }
    const rw_type *type = rw_check_type(checker, &declaration->type);
    RW_EACH (declarator, declaration->declarators) {
        if (is_at_top(checker) && rw_redeclare_builtin(checker, declaration, declarator)) {
            continue;
        }
        check_variable(checker, declarator,
                       with_sizes(checker, type, declarator->sizes, declarator->location),
                       declaration);
    }
}

// The parameters are not in scope yet, so that one may be named after a type that a later one has.
static rw_symbol *check_parameter(rw_checker *checker, const rw_declaration *parameter) {
    const rw_declarator *declarator = parameter->declarators.items[0];
    rw_qualifiers qualifiers = parameter->qualifiers;
    rw_symbol *symbol = rw_declare(checker, RW_SYMBOL_VARIABLE, NULL, declarator->location);
    symbol->name = declarator->name;
    rw_keep_mention(checker->front, (rw_mention){.token = declarator->token, .declares = true});
    symbol->type = with_sizes(checker, rw_check_type(checker, &parameter->type), declarator->sizes,
                              declarator->location);
    symbol->qualifiers = qualifiers & RW_QUALIFIER_OUT ? qualifiers : qualifiers | RW_QUALIFIER_IN;
    require_complete(checker, symbol->type, declarator->location);
    if (qualifiers & RW_QUALIFIER_UNIFORM) {
        rw_fail(checker->front, RW_CODE_SEMANTICS, parameter->location,
                "a parameter cannot be 'uniform'");
    }
    if ((qualifiers & RW_QUALIFIER_OUT) &&
        ((qualifiers & RW_QUALIFIER_CONST) || symbol->type->has_sampler)) {
        rw_fail(checker->front, RW_CODE_SEMANTICS, parameter->location,
                "a const or sampler parameter cannot be 'out'");
    }
    return symbol;
}

static rw_glsl_function *check_head(rw_checker *checker, const rw_statement *item) {
    const rw_declarator *name = item->declaration->declarators.items[0];
    rw_glsl_function *function = RW_NEW(checker->front->arena, rw_glsl_function);
    *function =
        (rw_glsl_function){.name = name->name, .location = name->location, .body = item->body};
    function->result = rw_check_type(checker, &item->declaration->type);
    if (item->declaration->qualifiers & ~(rw_qualifiers)RW_QUALIFIER_CONST) {
        rw_fail(checker->front, RW_CODE_SEMANTICS, item->location,
                "a function cannot be uniform, in or out");
    }
    if (function->result->kind != RW_KIND_VOID) {
        require_complete(checker, function->result, item->location);
    }
    RW_EACH (parameter, item->parameters) {
        RW_PUSH(checker->front->arena, function->parameters, check_parameter(checker, parameter));
    }
    return function;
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

const rw_glsl_function *rw_check_item(rw_checker *checker, rw_statement *item) {
    if (item->kind == RW_STATEMENT_DECLARATION) {
        rw_check_declaration(checker, item->declaration);
    }
    if (item->kind != RW_STATEMENT_FUNCTION) {
        return NULL;
    }
    rw_glsl_function *function = declare_function(checker, check_head(checker, item));
    rw_keep_mention(checker->front,
                    (rw_mention){.token = item->declaration->declarators.items[0]->token,
                                 .function = function,
                                 .declares = true});
    if (is_reserved_function(function->name) && checker->front->version == RW_VERSION_300) {
        rw_be_lenient(checker->front, function->location,
                      "WebGL 2 lets no function have the name of a built-in");
    }
    if (!item->body) {
        return function;
    }
    if (strcmp(function->name->text, "main") == 0) {
        if (function->parameters.count || function->result != RW_TYPE(VOID)) {
            rw_fail(checker->front, RW_CODE_ENTRY_POINT, function->location,
                    "main must be declared as 'void main()'");
        }
        checker->unit->main = function;
    }
    rw_check_function_body(checker, function);
    return function;
}
