#include "front/preprocess/lexer.h"

#include "base/text.h"

#include <string.h>

#define PUNCTUATOR_ROW(name, spelling, precedence, assigns)                                        \
    [RW_TOKEN_##name] = {spelling, precedence, RW_TOKEN_##assigns},

const rw_punctuator rw_punctuators[RW_TOKEN_KIND_COUNT] = {[RW_TOKEN_END] = {.spelling = ""},
                                                           [RW_TOKEN_NEWLINE] = {.spelling = ""},
                                                           RW_PUNCTUATORS(PUNCTUATOR_ROW)};

// UTF-8's byte order mark, no-break space and ideographic space.
static const char *const wide_blanks[] = {RW_BYTE_ORDER_MARK, "\xC2\xA0", "\xE3\x80\x80"};

const char *rw_token_spelling(const rw_token *token) {
    return token->name ? token->name->text : rw_punctuators[token->kind].spelling;
}

uint32_t rw_token_length(const rw_token *token) {
    return token->name ? token->name->length : (uint32_t)strlen(rw_token_spelling(token));
}

static bool at_end(const rw_lexer *lexer) {
    return lexer->offset >= lexer->source->size;
}

// The current byte, once lines joined by a backslash are passed. Any line ending reads as '\n'.
static char peek(rw_lexer *lexer) {
    for (; !at_end(lexer); lexer->line++) {
        char letter = lexer->source->text[lexer->offset];
        uint32_t ending =
            letter == '\\' ? rw_source_line_ending(lexer->source, lexer->offset + 1) : 0;
        if (!ending) {
            return (char)(letter == '\r' ? '\n' : letter);
        }
        lexer->offset += 1 + ending;
    }
    return '\0';
}

static char take(rw_lexer *lexer) {
    char letter = peek(lexer);
    lexer->offset +=
        letter == '\n' ? rw_source_line_ending(lexer->source, lexer->offset) : !at_end(lexer);
    lexer->line += letter == '\n';
    return letter;
}

static bool take_text(rw_lexer *lexer, const char *text) {
    rw_lexer ahead = *lexer;
    for (; *text; text++) {
        if (take(&ahead) != *text) {
            return false;
        }
    }
    *lexer = ahead;
    return true;
}

static rw_location here(const rw_lexer *lexer) {
    return (rw_location){.at = lexer->source->start + lexer->offset};
}

static void skip_line_comment(rw_lexer *lexer) {
    while (peek(lexer) != '\n' && !at_end(lexer)) {
        // After such a byte, a backslash is the second half of a Shift_JIS letter.
        bool is_wide = (unsigned char)take(lexer) >= 0x80;
        if (is_wide && !at_end(lexer) && lexer->source->text[lexer->offset] == '\\') {
            lexer->offset++;
        }
    }
}

static void skip_block_comment(rw_lexer *lexer, rw_location start) {
    while (!take_text(lexer, "*/")) {
        if (at_end(lexer)) {
            rw_fail(lexer->front, RW_CODE_SYNTAX, start, "this comment is never closed with */");
        }
        take(lexer);
    }
}

static bool skip_blank(rw_lexer *lexer) {
    char letter = peek(lexer);
    rw_location start = here(lexer);
    if (letter == ' ' || letter == '\t' || letter == '\v' || letter == '\f') {
        return take(lexer);
    }
    if (letter == '/' && take_text(lexer, "//")) {
        skip_line_comment(lexer);
        return true;
    }
    if (letter == '/' && take_text(lexer, "/*")) {
        skip_block_comment(lexer, start);
        return true;
    }
    for (size_t i = 0; i < G_N_ELEMENTS(wide_blanks); i++) {
        if (letter == *wide_blanks[i] && take_text(lexer, wide_blanks[i])) {
            return true;
        }
    }
    return false;
}

static bool is_name_letter(char letter) {
    return g_ascii_isalnum(letter) || letter == '_';
}

static bool starts_number(rw_lexer ahead) {
    char first = take(&ahead);
    return g_ascii_isdigit(first) || (first == '.' && g_ascii_isdigit(peek(&ahead)));
}

static bool continues_number(const GString *digits, char letter) {
    bool is_hex = digits->len > 1 && g_ascii_tolower(digits->str[1]) == 'x';
    bool in_exponent = !is_hex && g_ascii_tolower(digits->str[digits->len - 1]) == 'e';
    return is_name_letter(letter) || letter == '.' ||
           (in_exponent && (letter == '+' || letter == '-'));
}

static bool continues(rw_token_kind kind, const GString *spelling, char letter) {
    if (kind == RW_TOKEN_STRAY) {
        return (spelling->str[0] & 0x80) && (letter & 0xC0) == 0x80;
    }
    return kind == RW_TOKEN_NUMBER ? continues_number(spelling, letter) : is_name_letter(letter);
}

static rw_token_kind take_punctuator(rw_lexer *lexer) {
    char first = peek(lexer);
    for (uint32_t kind = RW_TOKEN_STRAY + 1; kind < RW_TOKEN_KIND_COUNT; kind++) {
        if (*rw_punctuators[kind].spelling == first &&
            take_text(lexer, rw_punctuators[kind].spelling)) {
            return (rw_token_kind)kind;
        }
    }
    return RW_TOKEN_STRAY;
}

rw_token rw_lex(rw_lexer *lexer) {
    rw_token token = {0};
    while (skip_blank(lexer)) {
        token.follows_space = true;
    }
    token.location = here(lexer);
    if (at_end(lexer) || take_text(lexer, "\n")) {
        token.kind = token.location.at == here(lexer).at ? RW_TOKEN_END : RW_TOKEN_NEWLINE;
        return token;
    }
    if (starts_number(*lexer)) {
        token.kind = RW_TOKEN_NUMBER;
    } else {
        token.kind = is_name_letter(peek(lexer)) ? RW_TOKEN_NAME : take_punctuator(lexer);
    }
    if (token.kind <= RW_TOKEN_STRAY) {
        GString *spelling = g_string_truncate(lexer->front->spelling, 0);
        do {
            g_string_append_c(spelling, take(lexer));
        } while (continues(token.kind, spelling, peek(lexer)));
        token.name = rw_intern(lexer->front, spelling->str);
    }
    return token;
}

const char *rw_lex_until(rw_lexer *lexer, char closing) {
    GString *text = g_string_truncate(lexer->front->spelling, 0);
    while (peek(lexer) != closing && peek(lexer) != '\n' && !at_end(lexer)) {
        g_string_append_c(text, take(lexer));
    }
    if (closing != '\n' && take(lexer) != closing) {
        return NULL;
    }
    return rw_arena_text(lexer->front->arena, text->str, text->len);
}

static rw_number read_float(rw_front *front, const rw_token *token) {
    char *end = NULL;
    double value = g_ascii_strtod(token->name->text, &end);
    if (g_ascii_tolower(*end) == 'f') {
        end++;
        if (front->version == RW_VERSION_100) {
            rw_be_lenient(front, token->location, "an 'f' after a number needs WebGL 2");
        }
    }
    if (*end && !(front->is_desktop && g_ascii_strcasecmp(end, "lf") == 0)) {
        rw_fail(front, RW_CODE_SYNTAX, token->location, "'%s' is not a number", token->name->text);
    }
    return (rw_number){RW_BASE_FLOAT, {.f = (float)value}};
}

rw_number rw_read_number(rw_front *front, const rw_token *token) {
    const char *text = token->name->text;
    if (g_ascii_strncasecmp(text, "0x", 2) != 0 && strpbrk(text, ".eE")) {
        return read_float(front, token);
    }
    char *end = NULL;
    guint64 value = g_ascii_strtoull(text, &end, 0);
    bool is_unsigned = g_ascii_tolower(*end) == 'u';
    if (g_ascii_isdigit(*end)) {
        rw_fail(front, RW_CODE_SYNTAX, token->location,
                "'%s' starts with 0, so it is octal and cannot hold 8 or 9", text);
    }
    if (front->is_desktop && g_ascii_strcasecmp(end, "f") == 0) {
        return read_float(front, token);
    }
    if (g_ascii_strcasecmp(end, "f") == 0) {
        rw_fail(front, RW_CODE_SYNTAX, token->location, "'%s' needs a decimal point before its 'f'",
                text);
    }
    if (end[is_unsigned] && !(front->is_desktop && g_ascii_strcasecmp(end, "l") == 0)) {
        rw_fail(front, RW_CODE_SYNTAX, token->location, "'%s' is not a number", text);
    }
    if (value > UINT32_MAX && front->version != RW_VERSION_100) {
        rw_fail(front, RW_CODE_LARGE_LITERAL, token->location,
                "%s does not fit in 32 bits; write %s.0 for a float", text, text);
    }
    if (value > UINT32_MAX) {
        rw_advise(front, RW_CODE_LARGE_LITERAL, token->location,
                  "%s does not fit in 32 bits, so it is -1, as in Chromium; write %s.0 for a float",
                  text, text);
        value = UINT32_MAX;
    }
    return (rw_number){is_unsigned ? RW_BASE_UINT : RW_BASE_INT, {(uint32_t)value}};
}
