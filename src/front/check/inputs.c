// Finds what feeds the shader's uniforms and inputs. glsl/dialects/host.glsl has the rules.
#include "front/check/check.h"

#include <string.h>

static rw_symbol *wrappers(rw_checker *checker, const char *prefix, const char *name) {
    g_autofree char *whole = g_strconcat(prefix, name, NULL);
    const rw_name *known = g_hash_table_lookup(checker->front->names, whole);
    rw_symbol *symbol = known ? known->symbol : NULL;
    return symbol && symbol->kind == RW_SYMBOL_VARIABLE && symbol->scope == RW_SCOPE_WRAPPER
               ? symbol
               : NULL;
}

// A vector may take the first components of a longer one, and any base. What varies over the
// picture feeds only an input, and what does not only a uniform.
static bool can_feed(const rw_symbol *usual, const rw_symbol *input) {
    if (!usual ||
        (usual->qualifiers == RW_QUALIFIER_IN) != (input->qualifiers == RW_QUALIFIER_IN)) {
        return false;
    }
    const rw_type *from = usual->type;
    const rw_type *to = input->type;
    return rw_same_type(from, to) ||
           (rw_is_numeric(from) && rw_is_numeric(to) && from->columns == 1 && to->columns == 1 &&
            to->rows <= from->rows && rw_is_scalar(from) == rw_is_scalar(to));
}

static rw_symbol *find_by_spelling(rw_checker *checker, const rw_symbol *input) {
    static const char *const prefixes[] = {"", "u", "i", "f", "g", "v", "in", "out", "vs", "fs"};
    g_autoptr(GString) plain = g_string_ascii_down(g_string_new(input->name->text));
    g_string_replace(plain, "_", "", 0);
    for (size_t i = 0; i < G_N_ELEMENTS(prefixes); i++) {
        rw_symbol *usual = g_str_has_prefix(plain->str, prefixes[i])
                               ? wrappers(checker, "rw_any_", plain->str + strlen(prefixes[i]))
                               : NULL;
        if (can_feed(usual, input)) {
            return usual;
        }
    }
    return NULL;
}

// One with a value of its own keeps that, unless it is the host's in every respect.
void rw_find_provider(rw_checker *checker, rw_symbol *input) {
    const char *name = input->name->text;
    rw_symbol *same = input->hidden ? input->hidden : wrappers(checker, "rw_input_", name);
    if (same && same->kind == RW_SYMBOL_VARIABLE && same->scope == RW_SCOPE_WRAPPER &&
        rw_same_type(same->type, input->type)) {
        input->provider = same;
    } else if (!input->initializer) {
        rw_symbol *usual = wrappers(checker, "rw_usual_", name);
        usual = usual ? usual : wrappers(checker, "rw_about_", name);
        input->usual = can_feed(usual, input) ? usual : find_by_spelling(checker, input);
    }
}

static bool is_place(const rw_type *type) {
    return type == RW_TYPE(VEC2) ||
           (type->members.count == 1 && type->members.items[0].type == RW_TYPE(VEC2));
}

void rw_feed_lone_input(rw_checker *checker) {
    rw_symbol *lone = NULL;
    uint32_t count = 0;
    RW_EACH (symbol, checker->unit->globals) {
        if (symbol->scope != RW_SCOPE_WRAPPER && symbol->qualifiers == RW_QUALIFIER_IN &&
            is_place(symbol->type)) {
            lone = symbol;
            count++;
        }
    }
    if (count == 1 && !lone->provider && !lone->usual) {
        lone->usual = wrappers(checker, "rw_any_", "uv");
    }
}

bool rw_redeclare_builtin(rw_checker *checker, const rw_declaration *declaration,
                          rw_declarator *declarator) {
    rw_name *name = declarator->name;
    rw_layout layout = declaration->layout;
    if (!checker->front->is_desktop || !name->symbol || name->symbol->scope != RW_SCOPE_WRAPPER ||
        checker->scope == RW_SCOPE_WRAPPER || !g_str_has_prefix(name->text, "gl_") ||
        !declaration->qualifiers) {
        return false;
    }
    if (g_str_equal(name->text, "gl_FragCoord") && (layout.is_inverted || layout.is_centred)) {
        name->symbol = wrappers(checker, layout.is_inverted ? "rw_usual_inverted" : "rw_usual_",
                                layout.is_centred ? "centred" : "");
    }
    return true;
}
