// Edits of tokens, and what tokens spell with them.
#include "export/exporter.h"

static const char *or_empty(const char *text) {
    return text ? text : "";
}

const rw_edit *rw_find_edit(const rw_exporter *state, const rw_token *token) {
    static const rw_edit none = {0};
    const rw_edit *edit = g_hash_table_lookup(state->edits, token);
    return edit ? edit : &none;
}

rw_edit *rw_edit_of(rw_exporter *state, const rw_token *token) {
    rw_edit *edit = g_hash_table_lookup(state->edits, token);
    if (!edit) {
        edit = RW_NEW(state->arena, rw_edit);
        g_hash_table_insert(state->edits, (gpointer)token, edit);
    }
    return edit;
}

void rw_remove_tokens(rw_exporter *state, const rw_token *first, const rw_token *end) {
    for (const rw_token *token = first; token < end; token++) {
        *rw_edit_of(state, token) = (rw_edit){.is_removed = true, .needs_expanding = true};
    }
}

void rw_replace_tokens(rw_exporter *state, const rw_token *first, const rw_token *end,
                       const char *text) {
    rw_edit last = *rw_find_edit(state, end - 1);
    rw_remove_tokens(state, first + 1, end);
    rw_edit *edit = rw_edit_of(state, first);
    edit->text = text;
    // What was wrapped round them stays so.
    if (end - first > 1) {
        edit->after = RW_FORMAT(state, "%s%s", or_empty(last.after), or_empty(last.outer_after));
        edit->needs_expanding = true;
    }
}

// Whether they stand in a row in the file, within one argument of a macro.
static bool is_written_together(const rw_token *first, const rw_token *end) {
    for (const rw_token *token = first; token < end; token++) {
        if (token->location.in_macro || token->piece != first->piece ||
            (token > first && token->location.at <= token[-1].location.at)) {
            return false;
        }
    }
    return true;
}

void rw_wrap_tokens(rw_exporter *state, const rw_token *first, const rw_token *end,
                    const char *before, const char *after) {
    rw_tokens opening = rw_piece_of(state->tree, first)->tokens;
    rw_tokens closing = rw_piece_of(state->tree, end - 1)->tokens;
    rw_edit *start = rw_edit_of(state, first);
    rw_edit *finish = rw_edit_of(state, end - 1);
    if (first == opening.items && end == closing.items + closing.count) {
        start->outer_before = RW_FORMAT(state, "%s%s", before, or_empty(start->outer_before));
        finish->outer_after = RW_FORMAT(state, "%s%s", or_empty(finish->outer_after), after);
        return;
    }
    // Whatever already stands outside is within this.
    bool is_apart = !is_written_together(first, end) || start->outer_before || finish->outer_after;
    start->before =
        RW_FORMAT(state, "%s%s%s", before, or_empty(start->outer_before), or_empty(start->before));
    finish->after =
        RW_FORMAT(state, "%s%s%s", or_empty(finish->after), or_empty(finish->outer_after), after);
    start->outer_before = finish->outer_after = NULL;
    start->needs_expanding |= is_apart;
    finish->needs_expanding |= is_apart;
}

const char *rw_spell_token(const rw_exporter *state, const rw_token *token) {
    const rw_edit *edit = rw_find_edit(state, token);
    const char *text = edit->text ? edit->text : rw_token_spelling(token);
    text = edit->is_removed ? "" : text;
    return edit->before || edit->after
               ? RW_FORMAT(state, "%s%s%s", or_empty(edit->before), text, or_empty(edit->after))
               : text;
}

static bool is_word_letter(char letter) {
    return g_ascii_isalnum(letter) || letter == '_';
}

static bool needs_space(char last, const rw_token *token, char next) {
    static const char operators[] = "+-*/%<>=!&|^";
    if (strchr("([ \n", last) || strchr(")],;", next)) {
        return false;
    }
    return token->follows_space || last == ',' || last == ';' ||
           (is_word_letter(last) && is_word_letter(next)) ||
           (strchr(operators, last) && strchr(operators, next));
}

const char *rw_spell_tokens(const rw_exporter *state, const rw_token *first, const rw_token *end) {
    g_autoptr(GString) line = g_string_new(NULL);
    for (const rw_token *token = first; token < end; token++) {
        const rw_edit *edit = rw_find_edit(state, token);
        size_t start = line->len;
        g_string_append(line, or_empty(edit->outer_before));
        g_string_append(line, rw_spell_token(state, token));
        g_string_append(line, or_empty(edit->outer_after));
        if (start && line->len > start &&
            needs_space(line->str[start - 1], token, line->str[start])) {
            g_string_insert_c(line, (gssize)start, ' ');
        }
    }
    return rw_arena_text(state->arena, line->str, line->len);
}
