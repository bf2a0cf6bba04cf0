// Keeps the shader's macros and directives as they were written, wherever that can be done.
#include "export/exporter.h"

// What is written in place of a token in a macro's definition or arguments.
typedef struct {
    const char *text;
    uint32_t length;  // of what it replaces
    bool is_disputed; // its copies need different texts
} patch;

struct rw_patches {
    GHashTable *at; // from a position
};

static gpointer where_spelt(const rw_token *token) {
    return GUINT_TO_POINTER(token->location.in_macro ? token->location.in_macro
                                                     : token->location.at);
}

static void offer(const rw_exporter *state, rw_patches *patches, const rw_token *token) {
    const char *text = rw_spell_token(state, token);
    patch *known = g_hash_table_lookup(patches->at, where_spelt(token));
    if (!known) {
        known = RW_NEW(state->arena, patch);
        *known = (patch){.text = text, .length = rw_token_length(token)};
        g_hash_table_insert(patches->at, where_spelt(token), known);
    }
    known->is_disputed |= !g_str_equal(known->text, text);
}

// For reasons other than a dispute.
static bool cannot_stay(const rw_exporter *state, const rw_piece *use) {
    bool cannot = use->has_paste;
    RW_EACH (lookup, use->lookups) {
        cannot |= lookup.is_ours;
    }
    for (uint32_t i = 0; i < use->tokens.count; i++) {
        cannot |= rw_find_edit(state, &use->tokens.items[i])->needs_expanding;
    }
    return cannot;
}

const rw_patches *rw_find_patches(const rw_exporter *state) {
    rw_patches *patches = RW_NEW(state->arena, rw_patches);
    patches->at = rw_arena_table(state->arena, NULL, NULL);
    RW_EACH (use, state->tree->pieces) {
        bool may_stay =
            use.kind == RW_PIECE_MACRO_USE && !use.source->is_builtin && !cannot_stay(state, &use);
        for (uint32_t i = 0; may_stay && i < use.tokens.count; i++) {
            offer(state, patches, &use.tokens.items[i]);
        }
    }
    return patches;
}

bool rw_must_expand(const rw_exporter *state, const rw_patches *patches, const rw_piece *use) {
    bool must = cannot_stay(state, use);
    for (uint32_t i = 0; !must && i < use->tokens.count; i++) {
        const rw_token *token = &use->tokens.items[i];
        const patch *known = g_hash_table_lookup(patches->at, where_spelt(token));
        must = known->is_disputed &&
               !g_str_equal(rw_spell_token(state, token), rw_token_spelling(token));
    }
    return must;
}

void rw_put_patched(rw_text *text, const rw_patches *patches, const rw_piece *piece) {
    const char *bytes = piece->source->text;
    rw_position start = piece->source->start;
    rw_position done = piece->begin;
    for (rw_position at = piece->begin; at < piece->end; at++) {
        const patch *known = g_hash_table_lookup(patches->at, GUINT_TO_POINTER(at));
        if (known && !known->is_disputed && at >= done) {
            rw_put_bytes(text, bytes + (done - start), at - done);
            rw_put(text, known->text);
            done = MIN(at + known->length, piece->end);
        }
    }
    rw_put_bytes(text, bytes + (done - start), piece->end - done);
}

static bool is_browsers_macro(const char *name) {
    return g_str_has_prefix(name, "GL_") || g_str_has_prefix(name, "__") ||
           g_str_equal(name, "HW_PERFORMANCE");
}

// Whether a browser could answer a test otherwise than raywalk did, or refuse it.
static bool needs_answer(const rw_exporter *state, const rw_piece *test) {
    static const char *const shared[] = {"GL_ES", "GL_FRAGMENT_PRECISION_HIGH", "HW_PERFORMANCE",
                                         NULL};
    bool needs = test->has_paste;
    RW_EACH (lookup, test->lookups) {
        needs |= lookup.is_ours ? !g_strv_contains(shared, lookup.name->text)
                                : is_browsers_macro(lookup.name->text);
    }
    RW_EACH (leniency, state->node->program->leniencies) {
        needs |= leniency.location.at >= test->begin && leniency.location.at < test->end;
    }
    return needs;
}

static void put_as_comment(rw_text *text, const rw_piece *piece) {
    const char *bytes = piece->source->text + (piece->begin - piece->source->start);
    rw_put(text, "// ");
    for (uint32_t i = 0; i < piece->end - piece->begin; i++) {
        bool ends_line = bytes[i] == '\n' || bytes[i] == '\r';
        rw_put_bytes(text, ends_line ? " " : bytes + i, 1);
    }
}

// NULL unless the directive defines a macro that a setting has changed.
static const char *tuned_text_of(const rw_exporter *state, const rw_piece *piece) {
    RW_EACH (constant, state->node->program->constants) {
        if (constant.is_macro && constant.at >= piece->begin && constant.at < piece->end) {
            return constant.tuned_text;
        }
    }
    return NULL;
}

void rw_put_directive(const rw_exporter *state, rw_text *text, const rw_patches *patches,
                      const rw_piece *piece) {
    static const char *const tests[] = {"if", "ifdef", "ifndef", "elif", NULL};
    static const char *const kept[] = {"define", "undef", "else", "endif", "", NULL};
    bool is_test = g_strv_contains(tests, piece->word);
    const char *tuned = piece->defined ? tuned_text_of(state, piece) : NULL;
    if (tuned) {
        rw_put_format(text, "#define %s %s", piece->defined->text, tuned);
    } else if (is_test && needs_answer(state, piece)) {
        rw_put_format(text, "#%s %d ", g_str_equal(piece->word, "elif") ? "elif" : "if",
                      !piece->precedes_skipped);
        put_as_comment(text, piece);
    } else if (is_test || piece->follows_skipped || g_strv_contains(kept, piece->word)) {
        rw_put_patched(text, patches, piece);
    } else {
        put_as_comment(text, piece);
    }
}

bool rw_has_reserved_macro(const rw_exporter *state) {
    RW_EACH (piece, state->tree->pieces) {
        if (piece.defined && !piece.source->is_builtin && is_browsers_macro(piece.defined->text)) {
            return true;
        }
    }
    return false;
}

void rw_undefine_macros(const rw_exporter *state, rw_text *text, const char *following) {
    g_autoptr(GHashTable) words = g_hash_table_new(g_str_hash, g_str_equal);
    g_auto(GStrv) found = g_regex_split_simple("(?://.*|\\W)+", following, G_REGEX_RAW, 0);
    for (char **word = found; *word; word++) {
        g_hash_table_add(words, *word);
    }
    RW_EACH (piece, state->tree->pieces) {
        if (piece.defined && !piece.source->is_builtin &&
            g_hash_table_remove(words, piece.defined->text)) {
            rw_put_format(text, "#undef %s\n", piece.defined->text);
        }
    }
    rw_end_paragraph(text);
}
