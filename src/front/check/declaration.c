// Checks types and variables.
#include "front/check/check.h"
#include "front/lower/lower.h"

static bool is_at_top(const rw_checker *checker) {
    return checker->function == &checker->unit->startup;
}

const rw_type *rw_with_sizes(rw_checker *checker, const rw_type *type, rw_expressions sizes,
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
                          rw_with_sizes(checker, base, declarator->sizes, declarator->location),
                          declarator->location);
        }
    }
    return type;
}

static const rw_type *find_type(rw_checker *checker, const rw_type_syntax *syntax) {
    const rw_symbol *symbol = syntax->name->symbol;
    if (symbol && !symbol->type && symbol->kind == RW_SYMBOL_TYPE) {
        rw_fail_quietly(checker->front);
    }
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
    rw_refuse_name(checker, syntax->name, syntax->location, &nearest, "there is no type ", "", "");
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
    return rw_with_sizes(checker, type, syntax->sizes, syntax->location);
}

void rw_require_complete(rw_checker *checker, const rw_type *type, rw_location where) {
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

static void check_value(rw_checker *checker, rw_checked *part) {
    part->type = check_initializer(checker, part->declarator, part->type);
}

// One whose value has an error keeps its type, unless it needs that value. If the two only differ,
// either may be the wrong one.
static void check_variable(rw_checker *checker, rw_checked *part) {
    const rw_declaration *declaration = part->declaration;
    rw_declarator *declarator = part->declarator;
    rw_qualifiers qualifiers = declaration->qualifiers;
    if (is_at_top(checker) && rw_redeclare_builtin(checker, declaration, declarator)) {
        return;
    }
    part->type = rw_with_sizes(checker, part->type, declarator->sizes, declarator->location);
    if (declarator->initializer && !rw_try(checker, check_value, part)) {
        part->is_misfit = declarator->initializer->type != NULL;
        if (qualifiers || part->is_misfit || part->type->kind == RW_KIND_ARRAY) {
            rw_fail_quietly(checker->front);
        }
        declarator->initializer = NULL;
    }
    const rw_type *type = part->type;
    rw_require_complete(checker, type, declarator->location);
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

static void check_base_type(rw_checker *checker, rw_checked *part) {
    part->type = rw_check_type(checker, &part->declaration->type);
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
    rw_checked base = {.declaration = declaration};
    if (!rw_try(checker, check_base_type, &base) && declaration->type.members.count) {
        rw_declare_spoilt(checker, RW_SYMBOL_TYPE, declaration->type.name, declaration->location);
    }
    RW_EACH (declarator, declaration->declarators) {
        rw_checked part = {.declaration = declaration, .declarator = declarator, .type = base.type};
        if (!base.type && declarator->initializer &&
            declarator->initializer->kind != RW_EXPRESSION_LIST) {
            rw_try_expression(checker, declarator->initializer);
        }
        if (!base.type || !rw_try(checker, check_variable, &part)) {
            rw_declare_spoilt(checker, RW_SYMBOL_VARIABLE, declarator->name, declarator->location);
            base.type = part.is_misfit ? NULL : base.type;
        }
    }
    // The type is then in doubt for those before it too.
    RW_EACH (declarator, declaration->declarators) {
        if (!base.type && declarator->symbol) {
            rw_declare_spoilt(checker, RW_SYMBOL_VARIABLE, declarator->name, declarator->location);
        }
    }
}
