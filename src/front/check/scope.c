// Scopes, and the names declared in them.
#include "front/builtins/builtins.h"
#include "front/check/check.h"
#include "front/lower/lower.h"

#include <string.h>

// These are reserved in GLSL ES 3.00, and free in an earlier or a desktop version.
static const char *const later_reserved_words[] = {
    "active",   "coherent", "common",   "filter", "noperspective", "partition", "patch",
    "readonly", "resource", "restrict", "sample", "subroutine",    "superp",    "writeonly"};

void rw_open_scope(rw_checker *checker) {
    checker->scope++;
}

void rw_close_scope(rw_checker *checker) {
    while (RW_LAST(checker->symbols)->scope == checker->scope) {
        rw_symbol *symbol = checker->symbols.items[--checker->symbols.count];
        symbol->name->symbol = symbol->hidden;
    }
    checker->scope--;
}

static bool is_later_keyword(const rw_name *name) {
    for (size_t i = 0; i < G_N_ELEMENTS(later_reserved_words); i++) {
        if (strcmp(name->text, later_reserved_words[i]) == 0) {
            return true;
        }
    }
    return name->keyword != RW_KEYWORD_NONE;
}

static void check_name_is_free(rw_checker *checker, const rw_name *name, rw_location location) {
    rw_front *front = checker->front;
    const rw_symbol *earlier = name->symbol;
    if (earlier && !earlier->type && earlier->kind != RW_SYMBOL_FUNCTIONS) {
        return;
    }
    if (earlier && earlier->kind == RW_SYMBOL_TYPE && !earlier->location.at &&
        earlier->type->version <= front->version) {
        rw_fail(front, RW_CODE_REDECLARED, location,
                "'%s' is a type, so it cannot be used as a name", name->text);
    }
    if (earlier && earlier->scope == checker->scope && earlier->location.at) {
        rw_fail(front, RW_CODE_REDECLARED, location, "'%s' is already declared, on %s", name->text,
                rw_describe_place(front, earlier->location, location));
    }
    if (g_str_has_prefix(name->text, "gl_") && !rw_is_builtin(front, location)) {
        rw_fail(front, RW_CODE_REDECLARED, location, "names that start with 'gl_' are reserved");
    }
    if (front->version == RW_VERSION_300 && is_later_keyword(name)) {
        rw_be_lenient(front, location, "this name is a reserved word in WebGL 2");
    }
}

static void enter(rw_checker *checker, rw_symbol *symbol) {
    symbol->hidden = symbol->name->symbol;
    symbol->name->symbol = symbol;
    RW_PUSH(checker->front->arena, checker->symbols, symbol);
}

rw_symbol *rw_declare(rw_checker *checker, rw_symbol_kind kind, rw_name *name,
                      rw_location location) {
    rw_symbol *symbol = RW_NEW(checker->front->arena, rw_symbol);
    *symbol =
        (rw_symbol){.kind = kind, .name = name, .location = location, .scope = checker->scope};
    if (name) {
        check_name_is_free(checker, name, location);
        enter(checker, symbol);
    }
    return symbol;
}

// A built-in type keeps its name.
void rw_declare_spoilt(rw_checker *checker, rw_symbol_kind kind, rw_name *name,
                       rw_location location) {
    if (name && !(name->symbol && !name->symbol->location.at)) {
        rw_symbol *symbol = RW_NEW(checker->front->arena, rw_symbol);
        *symbol =
            (rw_symbol){.kind = kind, .name = name, .location = location, .scope = checker->scope};
        enter(checker, symbol);
    }
}

void rw_offer_symbols(const rw_checker *checker, rw_suggestion *nearest, rw_symbol_kind kind) {
    for (uint32_t i = checker->symbols.count; i-- > 0;) {
        const rw_symbol *symbol = checker->symbols.items[i];
        if (symbol->kind == kind && !g_str_has_prefix(symbol->name->text, "rw_")) {
            rw_suggestion_offer(nearest, symbol->name->text);
        }
    }
}

static void declare_type(rw_checker *checker, const char *name, const rw_type *type) {
    rw_declare(checker, RW_SYMBOL_TYPE, rw_intern(checker->front, name), (rw_location){0})->type =
        type;
}

rw_checker *rw_checker_create(rw_front *front) {
    rw_checker *checker = RW_NEW(front->arena, rw_checker);
    checker->front = front;
    checker->unit = RW_NEW(front->arena, rw_unit);
    checker->function = &checker->unit->startup;
    checker->lowerer = rw_lowerer_create(front, checker->unit);
    for (rw_type_id id = 0; id < RW_TYPE_COUNT; id++) {
        declare_type(checker, rw_builtin_types[id].name, &rw_builtin_types[id]);
    }
    declare_type(checker, "mat2x2", RW_TYPE(MAT2));
    declare_type(checker, "mat3x3", RW_TYPE(MAT3));
    declare_type(checker, "mat4x4", RW_TYPE(MAT4));
    rw_name_builtins(front);
    return checker;
}
