// Stepping through tokens, and the messages for one that does not belong.
#include "base/limits.h"
#include "front/parse/parse.h"

bool rw_accept(rw_parser *parser, rw_token_kind kind) {
    bool found = parser->token->kind == kind;
    parser->token += found;
    return found;
}

bool rw_accept_keyword(rw_parser *parser, rw_keyword keyword) {
    bool found = rw_keyword_of(parser->token) == keyword;
    parser->token += found;
    return found;
}

static void refuse_stray(const rw_parser *parser) {
    const rw_token *token = parser->token;
    if (token->kind == RW_TOKEN_HASH) {
        rw_fail(parser->front, RW_CODE_SYNTAX, token->location,
                "a '#' must be the first thing on its line");
    }
    if (rw_keyword_of(token) == RW_KEYWORD_RESERVED) {
        rw_fail(parser->front, RW_CODE_SYNTAX, token->location,
                "'%s' is a reserved word, which GLSL ES does not let a shader use",
                token->name->text);
    }
    if (token->kind != RW_TOKEN_STRAY) {
        return;
    }
    const char *text = token->name->text;
    gunichar letter = g_utf8_get_char_validated(text, -1);
    if (g_unichar_validate(letter) && g_unichar_isgraph(letter)) {
        rw_fail(parser->front, RW_CODE_SYNTAX, token->location,
                "the character %s (U+%04X) may only stand in a comment", text, letter);
    }
    if (g_unichar_validate(letter)) {
        rw_fail(parser->front, RW_CODE_SYNTAX, token->location,
                "the invisible character U+%04X may only stand in a comment", letter);
    }
    rw_fail(parser->front, RW_CODE_SYNTAX, token->location,
            "the byte 0x%02X may only stand in a comment", (unsigned char)*text);
}

// Just past the token before the current one, which is where something missing belongs.
static rw_location after_previous(const rw_parser *parser) {
    if (parser->token == parser->first) {
        return parser->token->location;
    }
    rw_location location = parser->token[-1].location;
    const rw_source *source = rw_sources_find(parser->front->desc->sources, location.at);
    if (!location.in_macro) {
        location.at =
            MIN(location.at + rw_token_length(parser->token - 1), source->start + source->size);
    }
    return location;
}

void rw_fail_expecting(rw_parser *parser, const char *wanted) {
    refuse_stray(parser);
    if (parser->token->kind == RW_TOKEN_END) {
        rw_fail(parser->front, RW_CODE_SYNTAX, after_previous(parser),
                "expected %s, but the file ends", wanted);
    }
    rw_fail(parser->front, RW_CODE_SYNTAX, parser->token->location, "expected %s, but found '%s'",
            wanted, rw_token_spelling(parser->token));
}

void rw_expect(rw_parser *parser, rw_token_kind kind) {
    if (rw_accept(parser, kind)) {
        return;
    }
    refuse_stray(parser);
    bool is_surplus = parser->token->kind == RW_TOKEN_CLOSE_PAREN ||
                      parser->token->kind == RW_TOKEN_CLOSE_BRACKET;
    if (kind == RW_TOKEN_SEMICOLON && is_surplus) {
        rw_fail(parser->front, RW_CODE_SYNTAX, parser->token->location, "this '%s' closes nothing",
                rw_token_spelling(parser->token));
    }
    if (kind == RW_TOKEN_SEMICOLON && parser->token->kind != RW_TOKEN_END) {
        rw_fail(parser->front, RW_CODE_SYNTAX, after_previous(parser), "expected ';' before '%s'",
                rw_token_spelling(parser->token));
    }
    rw_fail_expecting(parser,
                      rw_arena_printf(parser->front->arena, "'%s'", rw_punctuators[kind].spelling));
}

void rw_expect_closing(rw_parser *parser, rw_token_kind kind, const rw_token *opening) {
    if (rw_accept(parser, kind)) {
        return;
    }
    if (parser->token->kind == RW_TOKEN_END) {
        rw_fail(parser->front, RW_CODE_SYNTAX, opening->location, "this '%s' is never closed",
                rw_token_spelling(opening));
    }
    const char *place =
        rw_describe_place(parser->front, opening->location, parser->token->location);
    rw_fail_expecting(parser, rw_arena_printf(parser->front->arena, "'%s' to close the '%s' on %s",
                                              rw_punctuators[kind].spelling,
                                              rw_token_spelling(opening), place));
}

rw_name *rw_expect_name(rw_parser *parser, const char *wanted) {
    if (!rw_is_identifier(parser->token)) {
        rw_fail_expecting(parser, wanted);
    }
    return (parser->token++)->name;
}

const rw_token *rw_skip_brackets(const rw_token *token) {
    for (uint32_t depth = 0;
         token->kind != RW_TOKEN_END && (depth || token->kind == RW_TOKEN_OPEN_BRACKET); token++) {
        depth += token->kind == RW_TOKEN_OPEN_BRACKET;
        depth -= token->kind == RW_TOKEN_CLOSE_BRACKET;
    }
    return token;
}

void rw_descend(rw_parser *parser) {
    if (++parser->depth > RW_MAX_NESTING) {
        rw_fail(parser->front, RW_CODE_LIMIT, parser->token->location,
                "brackets, blocks and operators are nested past the limit of %d", RW_MAX_NESTING);
    }
}
