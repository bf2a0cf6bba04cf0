// The parser. Two names in a row start a declaration.
#ifndef RW_FRONT_PARSE_PARSE_H
#define RW_FRONT_PARSE_PARSE_H

#include "front/ast.h"

typedef struct rw_parser {
    rw_front *front;
    const rw_token *first, *token;
    uint32_t depth;
} rw_parser;

// The next declaration or function at the top of a file, or NULL at its end.
rw_statement *rw_parse_item(rw_parser *parser);
// All the tokens, as the body of `void main()`.
rw_statement *rw_parse_bare_main(rw_parser *parser);

// The rest is shared by the parser's own files.

rw_expression *rw_parse_expression(rw_parser *parser);
rw_expression *rw_parse_assignment(rw_parser *parser);
rw_expression *rw_parse_initializer(rw_parser *parser);
void rw_parse_sizes(rw_parser *parser, rw_expressions *sizes);
rw_expression *rw_new_expression(rw_parser *parser, rw_expression_kind kind, rw_location location);

bool rw_starts_declaration(const rw_parser *parser);
// A declaration with its ';', or a function up to its ')'.
rw_statement *rw_parse_declaration(rw_parser *parser);
// One variable with a value, as a loop's condition may have.
rw_declaration *rw_parse_condition_variable(rw_parser *parser);
rw_statement *rw_new_statement(rw_parser *parser, rw_statement_kind kind);

bool rw_accept(rw_parser *parser, rw_token_kind kind);
bool rw_accept_keyword(rw_parser *parser, rw_keyword keyword);
void rw_expect(rw_parser *parser, rw_token_kind kind);
void rw_expect_closing(rw_parser *parser, rw_token_kind kind, const rw_token *opening);
_Noreturn void rw_fail_expecting(rw_parser *parser, const char *wanted);
rw_name *rw_expect_name(rw_parser *parser, const char *wanted);
// The first token after any [...] that start at `token`.
const rw_token *rw_skip_brackets(const rw_token *token);
// Counts one more level of nesting; the caller counts it off again.
void rw_descend(rw_parser *parser);

static inline rw_keyword rw_keyword_of(const rw_token *token) {
    return token->kind == RW_TOKEN_NAME ? token->name->keyword : RW_KEYWORD_NONE;
}

static inline bool rw_is_identifier(const rw_token *token) {
    return token->kind == RW_TOKEN_NAME &&
           (token->name->keyword == RW_KEYWORD_NONE || token->name->keyword >= RW_KEYWORD_CASE);
}

#endif
