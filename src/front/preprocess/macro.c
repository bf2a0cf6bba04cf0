// Expands macros, by the rules of C.
#include "base/limits.h"
#include "front/preprocess/preprocess.h"

// Bounds the work of macros that multiply on the way but leave little behind.
enum {
    MOST_TOKENS_COPIED = 2 * RW_MAX_SOURCE_BYTES
};

GArray *rw_take_buffer(rw_preprocessor *state) {
    if (state->spare_buffers.count) {
        return g_array_set_size(state->spare_buffers.items[--state->spare_buffers.count], 0);
    }
    return rw_arena_adopt(state->front->arena, g_array_new(FALSE, FALSE, sizeof(rw_token)),
                          (GDestroyNotify)g_array_unref);
}

static void give_back(rw_preprocessor *state, GArray *buffer) {
    RW_PUSH(state->front->arena, state->spare_buffers, buffer);
}

static void spend(rw_preprocessor *state, size_t work, rw_location where) {
    state->tokens_copied += work;
    if (state->tokens_copied > MOST_TOKENS_COPIED) {
        rw_fail(state->front, RW_CODE_LIMIT, (rw_location){.at = where.at},
                "expanding macros here passes the limit of %d MiB of source",
                RW_MAX_SOURCE_BYTES / RW_MEBIBYTE);
    }
}

static void append(rw_preprocessor *state, GArray *buffer, rw_token token) {
    spend(state, 1, token.location);
    g_array_append_val(buffer, token);
}

void rw_begin_reading(rw_preprocessor *state, GArray *tokens) {
    RW_PUSH(state->front->arena, state->expansions, (rw_expansion){.tokens = tokens});
}

static rw_macro *pop_expansion(rw_preprocessor *state) {
    rw_expansion done = state->expansions.items[--state->expansions.count];
    give_back(state, done.tokens);
    if (done.macro) {
        done.macro->is_expanding = false;
    }
    return done.macro;
}

void rw_end_reading(rw_preprocessor *state) {
    state->put_back.kind = RW_TOKEN_END;
    while (pop_expansion(state)) {
    }
}

rw_token rw_next_unexpanded(rw_preprocessor *state) {
    rw_token token = state->put_back;
    state->put_back.kind = RW_TOKEN_END;
    if (token.kind != RW_TOKEN_END) {
        return token;
    }
    for (; state->expansions.count; pop_expansion(state)) {
        rw_expansion *top = &RW_LAST(state->expansions);
        if (top->next < top->tokens->len) {
            token = g_array_index(top->tokens, rw_token, top->next++);
            token.is_spent |=
                token.kind == RW_TOKEN_NAME && token.name->macro && token.name->macro->is_expanding;
            return token;
        }
        if (!top->macro) {
            return (rw_token){.kind = RW_TOKEN_END};
        }
    }
    return rw_next_in_file(state);
}

// One argument, as written and, once that is needed, with its own macros expanded.
typedef struct {
    GArray *written;
    GArray *expanded;
} argument;

// If the front end recovers, this returns, and nothing more is said of the use.
static void refuse_count(rw_preprocessor *state, rw_token use, uint32_t wanted, uint32_t count) {
    rw_front *front = state->front;
    const rw_lexer *lexer = &RW_LAST(state->files).lexer;
    rw_complain(front, RW_CODE_PREPROCESSOR, use.location,
                "the macro '%s' takes %u argument%s, but is given %u", use.name->text, wanted,
                wanted == 1 ? "" : "s", count);
    if (!front->recovers || front->error_count > RW_MAX_ERRORS) {
        rw_fail_quietly(front);
    }
    rw_line line = rw_source_line(lexer->source, lexer->source->start + lexer->offset);
    RW_PUSH(front->arena, front->mended,
            (rw_stretch){use.location.at, lexer->source->start + line.end});
}

static argument *read_arguments(rw_preprocessor *state, const rw_macro *macro, rw_token use) {
    uint32_t wanted = macro->parameters.count;
    argument *given = RW_NEW_ARRAY(state->front->arena, argument, wanted + 1);
    spend(state, wanted + 1, use.location);
    uint32_t count = 0;
    for (rw_token token = {.kind = RW_TOKEN_COMMA}; token.kind == RW_TOKEN_COMMA; count++) {
        argument *next = &given[MIN(count, wanted)];
        next->written = next->written ? next->written : rw_take_buffer(state);
        for (uint32_t depth = 0;;) {
            token = rw_next_unexpanded(state);
            if (token.kind == RW_TOKEN_END) {
                rw_fail(state->front, RW_CODE_PREPROCESSOR, use.location,
                        "the arguments of the macro '%s' are never closed with ')'",
                        use.name->text);
            }
            rw_note_argument(state, &token);
            if (!depth && (token.kind == RW_TOKEN_COMMA || token.kind == RW_TOKEN_CLOSE_PAREN)) {
                break;
            }
            depth += token.kind == RW_TOKEN_OPEN_PAREN;
            depth -= token.kind == RW_TOKEN_CLOSE_PAREN;
            append(state, next->written, token);
        }
    }
    count -= wanted == 0 && count == 1 && given->written->len == 0;
    if (count != wanted) {
        refuse_count(state, use, wanted, count);
    }
    for (; count < wanted; count++) {
        given[count].written = rw_take_buffer(state);
    }
    return given;
}

static const GArray *expanded(rw_preprocessor *state, argument *given, rw_location use) {
    if (given->expanded) {
        return given->expanded;
    }
    if (++state->depth > RW_MAX_NESTING) {
        rw_fail(state->front, RW_CODE_LIMIT, use, "macros are nested past the limit of %d",
                RW_MAX_NESTING);
    }
    spend(state, given->written->len, use);
    rw_begin_reading(state, g_array_append_vals(rw_take_buffer(state), given->written->data,
                                                given->written->len));
    given->expanded = rw_take_buffer(state);
    for (rw_token token = rw_next_expanded(state); token.kind != RW_TOKEN_END;
         token = rw_next_expanded(state)) {
        append(state, given->expanded, token);
    }
    rw_end_reading(state);
    state->depth--;
    return given->expanded;
}

// Makes one token of the one at `seam` and the one before it.
static void paste(rw_preprocessor *state, GArray *tokens, uint32_t seam) {
    rw_token *left = &g_array_index(tokens, rw_token, seam - 1);
    uint32_t size = rw_token_length(left) + rw_token_length(left + 1);
    spend(state, size, left->location);
    rw_source text = {.text = rw_arena_printf(state->front->arena, "%s%s", rw_token_spelling(left),
                                              rw_token_spelling(left + 1)),
                      .size = size};
    rw_lexer lexer = {.front = state->front, .source = &text};
    rw_token joined = g_str_has_prefix(text.text, "/*") ? (rw_token){0} : rw_lex(&lexer);
    if (rw_token_length(&joined) != size) {
        rw_fail(state->front, RW_CODE_PREPROCESSOR, left->location,
                "'##' makes '%s', which is not one token", text.text);
    }
    rw_be_lenient(state->front, left->location, "browsers have no '##'");
    rw_piece *use = rw_piece_numbered(state, state->directive ? state->directive : state->piece);
    if (use) {
        use->has_paste = true;
    }
    joined.location = left->location;
    *left = joined;
    g_array_remove_index(tokens, seam);
}

static GArray *substitute(rw_preprocessor *state, const rw_macro *macro, argument *given,
                          rw_location use) {
    GArray *result = rw_take_buffer(state);
    uint32_t left_start = 0; // of what a following '##' would join to
    for (uint32_t i = 0; i < macro->body.count; i++) {
        rw_token token = macro->body.items[i];
        uint32_t parameter = macro->body_parameters.items[i];
        bool joins_left = i > 0 && macro->body.items[i - 1].kind == RW_TOKEN_PASTE;
        bool joins_right =
            i + 1 < macro->body.count && macro->body.items[i + 1].kind == RW_TOKEN_PASTE;
        uint32_t start = result->len;
        if (token.kind == RW_TOKEN_PASTE) {
            continue;
        }
        if (parameter && given) {
            const GArray *tokens = joins_left || joins_right
                                       ? given[parameter - 1].written
                                       : expanded(state, &given[parameter - 1], use);
            spend(state, tokens->len + 1, use);
            g_array_append_vals(result, tokens->data, tokens->len);
        } else {
            token.location = (rw_location){use.at, token.location.at};
            append(state, result, token);
        }
        if (!joins_left) {
            left_start = start;
        } else if (left_start < start && start < result->len) {
            paste(state, result, start);
        }
    }
    return result;
}

static void give_back_arguments(rw_preprocessor *state, const argument *given, uint32_t count) {
    for (uint32_t i = 0; given && i < MAX(count, 1); i++) {
        give_back(state, given[i].written);
        if (given[i].expanded) {
            give_back(state, given[i].expanded);
        }
    }
}

static rw_token special_value(rw_preprocessor *state, rw_token use) {
    uint32_t version = state->declared_version ? state->declared_version : state->front->version;
    char digits[sizeof "4294967295"];
    g_snprintf(digits, sizeof digits, "%u",
               use.name->macro->kind == RW_MACRO_LINE ? RW_LAST(state->files).lexer.line : version);
    return (rw_token){
        .kind = RW_TOKEN_NUMBER, .location = use.location, .name = rw_intern(state->front, digits)};
}

rw_token rw_next_expanded(rw_preprocessor *state) {
    for (;;) {
        rw_token token = rw_next_unexpanded(state);
        rw_macro *macro = token.kind == RW_TOKEN_NAME && !token.is_spent ? token.name->macro : NULL;
        rw_note_start(state, &token);
        if (!macro) {
            return token;
        }
        rw_note_lookup(state, token.name);
        if (macro->kind > RW_MACRO_FUNCTION) {
            return special_value(state, token);
        }
        argument *given = NULL;
        if (macro->kind == RW_MACRO_FUNCTION) {
            rw_token next = rw_next_unexpanded(state);
            if (next.kind != RW_TOKEN_OPEN_PAREN) {
                state->put_back = next;
                return token;
            }
            rw_note_argument(state, &next);
            given = read_arguments(state, macro, token);
        }
        GArray *tokens = substitute(state, macro, given, token.location);
        give_back_arguments(state, given, macro->parameters.count);
        macro->is_expanding = true;
        RW_PUSH(state->front->arena, state->expansions,
                (rw_expansion){.tokens = tokens, .macro = macro});
    }
}
