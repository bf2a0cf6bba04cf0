#include "front/tuning.h"

#include "front/lower/lower.h"
#include "front/parse/parse.h"

#include <float.h>
#include <math.h>

typedef RW_LIST(rw_token) token_list;

// NULL unless the token names a type of numbers or bools.
static const rw_type *type_named(const rw_token *token) {
    for (size_t i = 0; token->kind == RW_TOKEN_NAME && i < RW_TYPE_COUNT; i++) {
        const rw_type *type = &rw_builtin_types[i];
        if (rw_is_numeric(type) && g_str_equal(type->name, token->name->text)) {
            return type;
        }
    }
    return NULL;
}

// The last setting of a name counts.
static const rw_setting *find_tuning(const rw_front *front, const rw_name *name) {
    for (size_t i = front->desc->tunings.count; i-- > 0;) {
        const rw_setting *setting = &front->desc->tunings.items[i];
        if (setting->values && !g_strcmp0(setting->name, name->text)) {
            return setting;
        }
    }
    return NULL;
}

bool rw_base_holds(rw_base base, double value) {
    if (base == RW_BASE_FLOAT) {
        return true;
    }
    if (base == RW_BASE_BOOL) {
        return value == 0 || value == 1;
    }
    return value == floor(value) && value >= (base == RW_BASE_INT ? INT32_MIN : 0) &&
           value <= (base == RW_BASE_INT ? INT32_MAX : (double)UINT32_MAX);
}

static bool fits(const rw_type *type, const rw_setting *setting) {
    bool all_fit = setting && setting->count == type->size;
    for (size_t i = 0; all_fit && i < setting->count; i++) {
        all_fit = rw_base_holds(type->base, setting->values[i]) &&
                  fabs(setting->values[i]) <= (double)FLT_MAX;
    }
    return all_fit;
}

static void spell_number(GString *text, rw_base base, double value) {
    if (base == RW_BASE_BOOL) {
        g_string_append(text, value != 0 ? "true" : "false");
        return;
    }
    if (base != RW_BASE_FLOAT) {
        g_string_append_printf(text, "%.0f%s", value + 0, base == RW_BASE_UINT ? "u" : "");
        return;
    }
    char digits[G_ASCII_DTOSTR_BUF_SIZE];
    if (g_ascii_strtod(g_ascii_formatd(digits, sizeof digits, "%.15g", value), NULL) != value) {
        g_ascii_dtostr(digits, sizeof digits, value);
    }
    g_string_append_printf(text, "%s%s", digits, strpbrk(digits, ".e") ? "" : ".0");
}

static const char *spell_value(rw_front *front, const rw_type *type, const double *values) {
    g_autoptr(GString) text = g_string_new(NULL);
    for (uint32_t i = 0; i < type->size; i++) {
        g_string_append(text, i ? ", " : "");
        spell_number(text, type->base, values[i]);
    }
    return type->size > 1 ? rw_arena_printf(front->arena, "%s(%s)", type->name, text->str)
                          : rw_arena_copy_text(front->arena, text->str);
}

// The new tokens stand where `old` did.
static void append_tokens(rw_front *front, token_list *tokens, const char *text, rw_token old) {
    rw_source source = {.text = text, .size = (uint32_t)strlen(text)};
    rw_lexer lexer = {.front = front, .source = &source};
    for (rw_token token = rw_lex(&lexer); token.kind != RW_TOKEN_END; token = rw_lex(&lexer)) {
        token.location = old.location;
        token.piece = old.piece;
        RW_PUSH(front->arena, *tokens, token);
    }
}

static rw_constant *list_constant(rw_front *front, const rw_token *name, const rw_type *type,
                                  const double *values) {
    const rw_setting *setting = find_tuning(front, name->name);
    rw_constant constant = {.name = name->name->text,
                            .type_name = type->name,
                            .at = name->location.at,
                            .base = type->base,
                            .size = type->size};
    if (fits(type, setting)) {
        values = setting->values;
        constant.tuned_text = spell_value(front, type, values);
    }
    if (values) {
        memcpy(constant.values, values, type->size * sizeof *values);
    }
    RW_PUSH(front->arena, front->program->constants, constant);
    return &RW_LAST(front->program->constants);
}

// A macro that is never used may hold what only looks like a number, so this cannot fail.
static const rw_type *read_digits(const char *text, double *value) {
    bool is_float = !g_str_has_prefix(text, "0x") && !g_str_has_prefix(text, "0X") &&
                    strpbrk(text, ".eEfF") != NULL;
    char *rest = NULL;
    *value = is_float ? g_ascii_strtod(text, &rest) : (double)g_ascii_strtoull(text, &rest, 0);
    if (*rest && (rest[1] || !strchr(is_float ? "fF" : "uU", *rest))) {
        return NULL;
    }
    if (is_float) {
        return RW_TYPE(FLOAT);
    }
    return *rest ? RW_TYPE(UINT) : RW_TYPE(INT);
}

// Passes a literal with its sign, and gives its type, or NULL.
static const rw_type *read_literal(const rw_token **next, const rw_token *end, double *value) {
    const rw_token *token = *next;
    bool is_negative = token < end && token->kind == RW_TOKEN_MINUS;
    token += is_negative || (token < end && token->kind == RW_TOKEN_PLUS);
    if (token >= end) {
        return NULL;
    }
    *next = token + 1;
    rw_keyword keyword = rw_keyword_of(token);
    *value = keyword == RW_KEYWORD_TRUE;
    if (keyword == RW_KEYWORD_TRUE || keyword == RW_KEYWORD_FALSE) {
        return RW_TYPE(BOOL);
    }
    const rw_type *type =
        token->kind == RW_TOKEN_NUMBER ? read_digits(token->name->text, value) : NULL;
    *value = is_negative ? -*value : *value;
    return type;
}

static bool is_bracketed(const rw_token *first, const rw_token *end) {
    return end - first > 2 && first->kind == RW_TOKEN_OPEN_PAREN &&
           end[-1].kind == RW_TOKEN_CLOSE_PAREN;
}

// The type of a literal or of a vector of literals, or NULL if the tokens are anything else.
static const rw_type *read_value(const rw_token *token, const rw_token *end, double *values) {
    for (; is_bracketed(token, end); end--) {
        token++;
    }
    const rw_type *type = type_named(token);
    if (!type) {
        type = read_literal(&token, end, values);
        return token == end ? type : NULL;
    }
    if (rw_is_matrix(type) || !is_bracketed(++token, end)) {
        return NULL;
    }
    uint32_t count = 0;
    do {
        token++;
        if (count == type->size || !read_literal(&token, end - 1, &values[count])) {
            return NULL;
        }
        count++;
    } while (token->kind == RW_TOKEN_COMMA);
    for (uint32_t i = count; i < type->size; i++) {
        values[i] = values[0];
    }
    return token == end - 1 && (count == 1 || count == type->size) ? type : NULL;
}

void rw_tune_macro(rw_front *front, rw_macro *macro) {
    if (macro->kind != RW_MACRO_PLAIN || !macro->body.count ||
        rw_is_builtin(front, macro->name.location)) {
        return;
    }
    const rw_token *first = macro->body.items;
    const rw_token *end = first + macro->body.count;
    double values[RW_MOST_CONSTANT_WORDS] = {0};
    const rw_type *type = read_value(first, end, values);
    if (!type) {
        return;
    }
    // A macro has no type of its own, so a whole number may become a fraction, as in an edit.
    const rw_setting *setting = find_tuning(front, macro->name.name);
    if (type == RW_TYPE(INT) && setting && setting->count == 1 &&
        setting->values[0] != floor(setting->values[0])) {
        type = RW_TYPE(FLOAT);
    }
    rw_constant *constant = list_constant(front, &macro->name, type, values);
    constant->is_macro = true;
    if (!constant->tuned_text) {
        return;
    }
    if (is_bracketed(first, end)) {
        constant->tuned_text = rw_arena_printf(front->arena, "(%s)", constant->tuned_text);
    }
    token_list body = {0};
    append_tokens(front, &body, constant->tuned_text, *first);
    macro->body.count = macro->body_parameters.count = 0;
    RW_EACH (token, body) {
        RW_PUSH(front->arena, macro->body, token);
        RW_PUSH(front->arena, macro->body_parameters, 0);
    }
}

static int32_t nesting_of(const rw_token *token) {
    return (token->kind == RW_TOKEN_OPEN_PAREN || token->kind == RW_TOKEN_OPEN_BRACE ||
            token->kind == RW_TOKEN_OPEN_BRACKET) -
           (token->kind == RW_TOKEN_CLOSE_PAREN || token->kind == RW_TOKEN_CLOSE_BRACE ||
            token->kind == RW_TOKEN_CLOSE_BRACKET);
}

static const rw_token *end_of_declarator(const rw_token *token) {
    for (int32_t depth = 0; token->kind != RW_TOKEN_END && token->kind != RW_TOKEN_SEMICOLON &&
                            (depth > 0 || token->kind != RW_TOKEN_COMMA);
         token++) {
        depth += nesting_of(token);
    }
    return token;
}

typedef struct {
    rw_front *front;
    token_list tokens;
    const rw_token *copied; // the first of the old tokens that is not dealt with
} rewriting;

static void copy_up_to(rewriting *state, const rw_token *end) {
    for (; state->copied < end; state->copied++) {
        RW_PUSH(state->front->arena, state->tokens, *state->copied);
    }
}

static void replace(rewriting *state, const rw_token *first, const rw_token *end,
                    const char *text) {
    copy_up_to(state, first);
    append_tokens(state->front, &state->tokens, text, *first);
    state->copied = end;
    // An export must not write out a macro's use whose tokens are gone.
    rw_tree *tree = state->front->program->tree;
    for (const rw_token *token = first; tree && token < end; token++) {
        rw_piece *piece = &tree->pieces.items[token->piece - 1];
        piece->kind = piece->kind == RW_PIECE_MACRO_USE ? RW_PIECE_TOKEN : piece->kind;
    }
}

// `token` follows the word `const`.
static void tune_declaration(rewriting *state, const rw_token *token) {
    while (rw_keyword_of(token) >= RW_KEYWORD_LOWP && rw_keyword_of(token) <= RW_KEYWORD_HIGHP) {
        token++;
    }
    const rw_type *type = type_named(token);
    if (!type || !rw_is_identifier(token + 1)) {
        return;
    }
    do {
        const rw_token *name = token + 1;
        token = end_of_declarator(name);
        if (token - name > 2 && rw_is_identifier(name) && name[1].kind == RW_TOKEN_ASSIGN) {
            const char *text = list_constant(state->front, name, type, NULL)->tuned_text;
            if (text && name >= state->copied) {
                replace(state, name + 2, token, text);
            }
        }
    } while (token->kind == RW_TOKEN_COMMA);
}

rw_tokens rw_tune_constants(rw_front *front, rw_tokens tokens) {
    rewriting state = {.front = front, .copied = tokens.items};
    int32_t depth = 0;
    for (const rw_token *token = tokens.items; token->kind != RW_TOKEN_END; token++) {
        depth += nesting_of(token);
        if (depth == 0 && rw_keyword_of(token) == RW_KEYWORD_CONST) {
            tune_declaration(&state, token + 1);
        }
    }
    if (!state.tokens.count) {
        return tokens;
    }
    copy_up_to(&state, tokens.items + tokens.count);
    return (rw_tokens){state.tokens.items, state.tokens.count};
}

void rw_evaluate_constants(rw_front *front) {
    for (uint32_t i = 0; i < front->program->constants.count; i++) {
        rw_constant *constant = &front->program->constants.items[i];
        const rw_symbol *symbol = rw_intern(front, constant->name)->symbol;
        const rw_value *value = symbol ? symbol->value : NULL;
        constant->has_value = constant->is_macro || constant->tuned_text;
        if (constant->has_value || !value || !rw_is_known(*value) ||
            value->type->size != constant->size) {
            continue;
        }
        constant->has_value = true;
        for (uint32_t word = 0; word < constant->size; word++) {
            rw_word known = rw_known_word(*value, word);
            constant->values[word] =
                (double[]){known.f, known.i, known.u, known.u != 0}[constant->base];
        }
    }
}
