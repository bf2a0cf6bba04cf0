// Gives new names where one scope must hold the browser's, ours and the shader's. Ours give way to
// the shader's.
#include "export/exporter.h"

// What GLSL ES 3.00 reserves beyond the words that the front end knows as keywords.
static const char reserved_words[] =
    "^(active|atomic_uint|coherent|common|filter|noperspective|partition|patch|readonly|resource|"
    "restrict|sample|subroutine|superp|writeonly|asm|cast|class|double|[dfh]vec[234]|enum|extern|"
    "external|fixed|goto|half|inline|input|interface|long|namespace|noinline|output|public|short|"
    "sizeof|static|template|this|typedef|union|unsigned|using|volatile|uint|uvec[234]|"
    "mat[234]x[234]|[iu]?(sampler|image)([123]D|Cube|Buffer)(Rect|MS)?(Array)?(Shadow)?|"
    "HW_PERFORMANCE|(gl|GL|_?webgl)_.*|.*__.*)$";

// What Shadertoy, and the GLSL in web/ and entry.c, declare.
static const char our_globals[] =
    "^(main|mainImage|st_assert|assert|outColor|shadertoy_.*|RW_SAMPLES|RW_SHOTS?|RW_POLE|"
    "RW_PATH_(START|LENGTH)|rw_(Shot|shot|shot_now|shot_on_path|rotated|revolve|place|index|value|"
    "start|run|gather|show|decode|encode|"
    "sample_offset|sample_position|traced_first|traced_count|is_discarded|choose|page_.*))$";

typedef struct {
    rw_exporter *state;
    GRegex *reserved, *ours;
    GHashTable *users_globals; // names
    GHashTable *chosen[2];     // for the shader's globals and for ours, from a name to its new text
} namer;

static bool is_reserved(const namer *work, const rw_name *name) {
    return name->keyword != RW_KEYWORD_NONE || g_regex_match(work->reserved, name->text, 0, NULL);
}

const char *rw_fresh_name(rw_exporter *state, const char *wanted) {
    const char *name = wanted;
    for (uint32_t number = 2; g_hash_table_contains(state->tree->names, name) ||
                              g_hash_table_contains(state->taken, name);
         number++) {
        name = RW_FORMAT(state, "%s%u", wanted, number);
    }
    g_hash_table_add(state->taken, (gpointer)name);
    return name;
}

static const char *make_name(rw_exporter *state, const rw_name *name, bool is_ours) {
    const char *text = name->text;
    g_autoptr(GString) made = g_string_new(text);
    if (is_ours && !g_str_has_prefix(text, "rw_")) {
        g_string_printf(made, "rw_%s", text + (g_str_has_prefix(text, "gl_") ? strlen("gl_") : 0));
    } else if (g_regex_match_simple("^(GL|_?webgl|shadertoy|rw_page)_", text, 0, 0)) {
        g_string_prepend(made, "own_");
    } else {
        g_string_append_c(made, '_');
    }
    while (g_string_replace(made, "__", "_", 0)) {
    }
    return rw_fresh_name(state, rw_arena_copy_text(state->arena, made->str));
}

// Locals and members that have one name get one new name, so they hide each other as before.
const char *rw_name_of_member(const rw_exporter *state, const rw_name *name) {
    const char *given = g_hash_table_lookup(state->names, name);
    return given ? given : name->text;
}

const char *rw_name_of(const rw_exporter *state, const rw_symbol *symbol) {
    const char *given = rw_stand_in(state, symbol);
    given = given ? given : g_hash_table_lookup(state->names, symbol);
    return given ? given : symbol->name->text;
}

const char *rw_name_of_function(const rw_exporter *state, const rw_glsl_function *function) {
    const char *given = g_hash_table_lookup(state->names, function);
    return given ? given : function->name->text;
}

static void name_global(namer *work, const void *thing, const rw_name *name, bool is_ours) {
    rw_exporter *state = work->state;
    bool is_taken = is_reserved(work, name) || name->builtin || rw_is_site_name(name->text) ||
                    g_regex_match(work->ours, name->text, 0, NULL) ||
                    (is_ours && g_hash_table_contains(work->users_globals, name));
    if (!is_taken || g_hash_table_contains(state->names, thing)) {
        return;
    }
    if (!g_hash_table_contains(work->chosen[is_ours], name)) {
        g_hash_table_insert(work->chosen[is_ours], (gpointer)name,
                            (gpointer)make_name(state, name, is_ours));
    }
    g_hash_table_insert(state->names, (gpointer)thing,
                        g_hash_table_lookup(work->chosen[is_ours], name));
}

// A local may not hide what rewriting puts in its scope.
static const char *name_local(namer *work, const rw_name *name) {
    rw_exporter *state = work->state;
    bool is_from_site = state->node->program->dialect == RW_DIALECT_SHADERTOY;
    if (!g_hash_table_contains(state->names, name)) {
        bool is_taken =
            is_reserved(work, name) ||
            (!is_from_site && (rw_is_site_name(name->text) ||
                               (name->builtin && g_str_has_prefix(name->text, "texture"))));
        g_hash_table_insert(state->names, (gpointer)name,
                            (gpointer)(is_taken ? make_name(state, name, false) : name->text));
    }
    return rw_name_of_member(state, name);
}

// In GLSL ES 1.00 a body is a scope within that of the parameters, or of the loop's counter.
static bool hides_head(const rw_exporter *state, const rw_symbol *symbol) {
    const rw_symbol *hidden = symbol->hidden;
    return state->tree->version == RW_VERSION_100 && hidden && hidden->scope + 1 == symbol->scope &&
           !hidden->is_global && !g_hash_table_contains(state->homes, hidden) &&
           hidden->kind == RW_SYMBOL_VARIABLE;
}

static const char *name_symbol(namer *work, const rw_symbol *symbol) {
    rw_exporter *state = work->state;
    if (!symbol->location.at) {
        bool is_flat = symbol->type == RW_TYPE(SAMPLER_1D) || symbol->type == RW_TYPE(SAMPLER_RECT);
        const char *plain = symbol->is_double ? symbol->type->name : symbol->name->text;
        return is_flat ? RW_TYPE(SAMPLER_2D)->name : plain;
    }
    if (g_hash_table_contains(state->homes, symbol)) {
        if (rw_is_reached(state, symbol)) {
            name_global(work, symbol, symbol->name, rw_is_ours(state, symbol->location));
        }
    } else if (!g_hash_table_contains(state->names, symbol)) {
        g_hash_table_insert(state->names, (gpointer)symbol,
                            (gpointer)(hides_head(state, symbol)
                                           ? make_name(state, symbol->name, false)
                                           : name_local(work, symbol->name)));
    }
    return rw_name_of(state, symbol);
}

static const char *name_mention(namer *work, const rw_mention *mention) {
    rw_exporter *state = work->state;
    const rw_glsl_function *function = mention->function;
    if (function) {
        name_global(work, function, function->name, rw_is_ours(state, function->location));
        return rw_name_of_function(state, function);
    }
    return mention->symbol ? name_symbol(work, mention->symbol)
                           : name_local(work, mention->token->name);
}

static void list_users_globals(namer *work) {
    rw_exporter *state = work->state;
    RW_EACH (mention, state->tree->mentions) {
        const void *thing = mention.function ? (const void *)mention.function : mention.symbol;
        if (mention.declares && thing && rw_is_reached(state, thing) &&
            !rw_is_ours(state,
                        mention.function ? mention.function->location : mention.token->location)) {
            g_hash_table_add(work->users_globals, mention.token->name);
        }
    }
}

void rw_choose_names(rw_exporter *state) {
    g_autoptr(GRegex) reserved = g_regex_new(reserved_words, 0, 0, NULL);
    g_autoptr(GRegex) ours = g_regex_new(our_globals, 0, 0, NULL);
    namer work = {
        state,
        reserved,
        ours,
        rw_arena_table(state->arena, NULL, NULL),
        {rw_arena_table(state->arena, NULL, NULL), rw_arena_table(state->arena, NULL, NULL)}};
    list_users_globals(&work);
    name_global(&work, state->entry, state->entry->name, rw_is_ours(state, state->entry->location));
    RW_EACH (mention, state->tree->mentions) {
        const char *name = name_mention(&work, &mention);
        if (!g_str_equal(name, mention.token->name->text)) {
            rw_edit_of(state, mention.token)->text = name;
        }
    }
}
