// A missing brace shows only much later, if the parser alone is asked. The indentation tells where
// it was meant to be.
#include "base/limits.h"
#include "front/parse/repair.h"

enum {
    MOST_SLIPS = 8,
    TAB_CELLS = 4,
    LONGEST_LOOK = 4096, // back along one line
};

#define NOT_FIRST UINT32_MAX

typedef struct {
    rw_mender *mender;
    uint32_t first, end; // the tokens of the function whose braces do not pair up
    bool lacks_closing;
    bool is_even; // the whole text has as many of each brace
} suspect;

static bool is_blank(char letter) {
    return letter == ' ' || letter == '\t';
}

// In cells, or NOT_FIRST if something else comes before it on its line.
static uint32_t indent_of(const rw_mender *mender, uint32_t index) {
    rw_position at = mender->tokens[index].location.at;
    const rw_source *source = rw_sources_find(mender->parser.front->desc->sources, at);
    if (!source || (index && mender->tokens[index - 1].location.at == at)) {
        return NOT_FIRST;
    }
    const char *text = source->text + (at - source->start);
    uint32_t cells = 0;
    for (; text > source->text && is_blank(text[-1]); text--) {
        cells += text[-1] == '\t' ? TAB_CELLS : 1;
    }
    return text == source->text || text[-1] == '\n' || text[-1] == '\r' ? cells : NOT_FIRST;
}

static uint32_t indent_of_line(const rw_mender *mender, uint32_t index) {
    for (uint32_t back = 0; back <= MIN(index, LONGEST_LOOK); back++) {
        if (indent_of(mender, index - back) != NOT_FIRST) {
            return indent_of(mender, index - back);
        }
    }
    return 0;
}

// As `float f(` at the start of a line. One that is indented may really be inside another.
static bool starts_function(const suspect *place, uint32_t index) {
    const rw_token *token = place->mender->tokens + index;
    if (!rw_is_identifier(token) || !rw_is_identifier(token + 1) ||
        token[2].kind != RW_TOKEN_OPEN_PAREN || token[-1].kind == RW_TOKEN_COMMA ||
        token[-1].kind == RW_TOKEN_OPEN_PAREN) {
        return false;
    }
    uint32_t indent = indent_of(place->mender, index);
    return indent == 0 || (indent != NOT_FIRST && !place->is_even && token->name->symbol &&
                           token->name->symbol->kind == RW_SYMBOL_TYPE);
}

// From one function's head to the next, from `from` on.
static bool find_suspect(suspect *found, uint32_t from) {
    const rw_token *tokens = found->mender->tokens;
    int64_t depth = 0;
    found->first = from;
    for (uint32_t i = from; i < found->mender->count; i++) {
        if (i > from && (tokens[i].kind == RW_TOKEN_END || starts_function(found, i))) {
            found->end = i;
            found->lacks_closing = depth > 0;
            if (depth) {
                return true;
            }
            found->first = i;
        }
        depth += (tokens[i].kind == RW_TOKEN_OPEN_BRACE) - (tokens[i].kind == RW_TOKEN_CLOSE_BRACE);
    }
    return false;
}

static uint32_t line_of(const rw_mender *mender, uint32_t index) {
    rw_position at = mender->tokens[index].location.at;
    return rw_source_line(rw_sources_find(mender->parser.front->desc->sources, at), at).number;
}

static void record(rw_mender *mender, uint32_t blamed, uint32_t token, const char *message) {
    RW_PUSH(mender->parser.front->arena, mender->slips,
            (rw_brace_slip){mender->tokens[blamed].location, message, token});
}

// The brace that closes the one at `index`, or the end.
static uint32_t partner_of(const suspect *place, uint32_t index) {
    for (int64_t depth = 0; index < place->end; index++) {
        rw_token_kind kind = place->mender->tokens[index].kind;
        depth += (kind == RW_TOKEN_OPEN_BRACE) - (kind == RW_TOKEN_CLOSE_BRACE);
        if (!depth) {
            break;
        }
    }
    return index;
}

// The last block whose end is further left than its start. It ends where the text first comes back
// to that start.
static bool mend_closing(const suspect *place) {
    rw_mender *mender = place->mender;
    uint32_t opening = place->end;
    for (uint32_t i = place->first; i < place->end; i++) {
        uint32_t partner = mender->tokens[i].kind == RW_TOKEN_OPEN_BRACE ? partner_of(place, i) : 0;
        if (partner == place->end ||
            (partner && indent_of(mender, partner) < indent_of_line(mender, i))) {
            opening = i;
        }
    }
    if (opening == place->end) {
        return false;
    }
    uint32_t indent = indent_of_line(mender, opening);
    uint32_t end = opening + 1;
    for (uint32_t partner = partner_of(place, opening); end < partner; end++) {
        rw_token_kind before = mender->tokens[end - 1].kind;
        if (indent_of(mender, end) <= indent &&
            (before == RW_TOKEN_SEMICOLON || before == RW_TOKEN_CLOSE_BRACE)) {
            break;
        }
        end = mender->tokens[end].kind == RW_TOKEN_OPEN_BRACE ? partner_of(place, end) : end;
    }
    end = MIN(end, place->end);
    // A text that is not indented says nothing.
    end = indent_of(mender, opening + 1) <= indent ? partner_of(place, opening) : end;
    record(mender, opening, opening + 1,
           rw_arena_printf(mender->parser.front->arena,
                           "this '{' is never closed; is a '}' missing after line %u?",
                           line_of(mender, end - 1)));
    rw_splice(mender, end, 0, RW_TOKEN_CLOSE_BRACE);
    return true;
}

// The first closing brace that is further right than the start of its block, or that has none.
static uint32_t find_surplus(const suspect *place) {
    const rw_mender *mender = place->mender;
    g_autoptr(GArray) indents = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    for (uint32_t i = place->first; i < place->end; i++) {
        if (mender->tokens[i].kind == RW_TOKEN_OPEN_BRACE) {
            g_array_append_vals(indents, &(uint32_t){indent_of_line(mender, i)}, 1);
        } else if (mender->tokens[i].kind == RW_TOKEN_CLOSE_BRACE) {
            if (!indents->len || indent_of_line(mender, i) >
                                     g_array_index(indents, uint32_t, indents->len - 1) +
                                         (indent_of(mender, i) == NOT_FIRST ? TAB_CELLS : 0)) {
                return i;
            }
            g_array_set_size(indents, indents->len - 1);
        }
    }
    return place->end;
}

static void open_before(rw_mender *mender, uint32_t index, uint32_t surplus) {
    record(mender, index - 1, index - 1,
           rw_arena_printf(mender->parser.front->arena,
                           "expected '{' after this, since the '}' on line %u closes nothing",
                           line_of(mender, surplus)));
    rw_splice(mender, index, 0, RW_TOKEN_OPEN_BRACE);
}

// The token after the head of the function, if that is a name, and otherwise 0.
static uint32_t find_bare_body(const suspect *place) {
    const rw_token *tokens = place->mender->tokens;
    uint32_t i = place->first + 2;
    if (i >= place->end || tokens[i].kind != RW_TOKEN_OPEN_PAREN) {
        return 0;
    }
    while (i + 1 < place->end && tokens[i].kind != RW_TOKEN_CLOSE_PAREN &&
           tokens[i].kind != RW_TOKEN_OPEN_BRACE) {
        i++;
    }
    return tokens[i].kind == RW_TOKEN_CLOSE_PAREN && tokens[i + 1].kind == RW_TOKEN_NAME ? i + 1
                                                                                         : 0;
}

static bool is_label(const rw_token *token) {
    return rw_keyword_of(token) == RW_KEYWORD_CASE || rw_keyword_of(token) == RW_KEYWORD_DEFAULT;
}

// A line before it that starts as far in, and ends as the head of a block does, lacks its brace.
static bool mend_opening(const suspect *place) {
    rw_mender *mender = place->mender;
    uint32_t surplus = find_surplus(place);
    if (surplus == place->end) {
        return false;
    }
    if (find_bare_body(place)) {
        open_before(mender, find_bare_body(place), place->end - 1);
        return true;
    }
    uint32_t indent = indent_of(mender, surplus);
    uint32_t next_line = surplus;
    for (uint32_t i = surplus; indent != NOT_FIRST && i-- > place->first;) {
        const rw_token *last = &mender->tokens[next_line - 1];
        if (indent_of(mender, i) <= indent && !is_label(&mender->tokens[i])) {
            if (last->kind != RW_TOKEN_CLOSE_PAREN && last->kind != RW_TOKEN_NAME) {
                break;
            }
            open_before(mender, next_line, surplus);
            return true;
        }
        next_line = indent_of(mender, i) == NOT_FIRST ? next_line : i;
    }
    record(mender, surplus, surplus, "this '}' closes nothing");
    rw_splice(mender, surplus, 1, RW_TOKEN_END);
    return true;
}

void rw_mend_braces(rw_mender *mender) {
    suspect place = {.mender = mender, .end = mender->count};
    int64_t depth = 0;
    for (uint32_t i = 0; i < mender->count; i++) {
        rw_token_kind kind = mender->tokens[i].kind;
        depth += (kind == RW_TOKEN_OPEN_BRACE) - (kind == RW_TOKEN_CLOSE_BRACE);
        if (depth > RW_MAX_NESTING) {
            return;
        }
    }
    place.is_even = depth == 0;
    while (mender->slips.count < MOST_SLIPS && find_suspect(&place, place.first) &&
           (place.lacks_closing ? mend_closing : mend_opening)(&place)) {
    }
}
