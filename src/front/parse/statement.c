// Parses statements, and the items at the top of a file.
#include "front/parse/parse.h"

rw_statement *rw_new_statement(rw_parser *parser, rw_statement_kind kind) {
    rw_statement *statement = RW_NEW(parser->front->arena, rw_statement);
    statement->kind = kind;
    statement->first = parser->token;
    statement->location = parser->token->location;
    return statement;
}

static rw_statement *parse_statement(rw_parser *parser);

// A statement for the current token, which is passed.
static rw_statement *begin(rw_parser *parser, rw_statement_kind kind) {
    rw_statement *statement = rw_new_statement(parser, kind);
    parser->token++;
    return statement;
}

static rw_statement *parse_label(rw_parser *parser) {
    bool is_default = rw_keyword_of(parser->token) == RW_KEYWORD_DEFAULT;
    rw_statement *label = begin(parser, RW_STATEMENT_CASE);
    label->expression = is_default ? NULL : rw_parse_expression(parser);
    rw_expect(parser, RW_TOKEN_COLON);
    return label;
}

static void parse_children(rw_parser *parser, rw_statement *owner) {
    while (parser->token->kind != RW_TOKEN_CLOSE_BRACE && parser->token->kind != RW_TOKEN_END) {
        if (owner->children.count && rw_accept(parser, RW_TOKEN_SEMICOLON)) {
            continue;
        }
        rw_keyword keyword = rw_keyword_of(parser->token);
        bool is_label = owner->kind == RW_STATEMENT_SWITCH &&
                        (keyword == RW_KEYWORD_CASE || keyword == RW_KEYWORD_DEFAULT);
        rw_statement *child = is_label ? parse_label(parser) : parse_statement(parser);
        RW_PUSH(parser->front->arena, owner->children, child);
    }
}

static rw_statement *parse_braces(rw_parser *parser, rw_statement *owner) {
    const rw_token *opening = parser->token;
    rw_expect(parser, RW_TOKEN_OPEN_BRACE);
    rw_descend(parser);
    parse_children(parser, owner);
    parser->depth--;
    rw_expect_closing(parser, RW_TOKEN_CLOSE_BRACE, opening);
    return owner;
}

// The statement under an `if` or a loop, which is one level deeper with or without braces.
static rw_statement *parse_body(rw_parser *parser) {
    if (parser->token->kind == RW_TOKEN_OPEN_BRACE) {
        return parse_statement(parser);
    }
    rw_descend(parser);
    rw_statement *body = parse_statement(parser);
    parser->depth--;
    return body;
}

static rw_expression *parse_bracketed(rw_parser *parser) {
    const rw_token *opening = parser->token;
    rw_expect(parser, RW_TOKEN_OPEN_PAREN);
    rw_expression *expression = rw_parse_expression(parser);
    rw_expect_closing(parser, RW_TOKEN_CLOSE_PAREN, opening);
    return expression;
}

static rw_statement *parse_if(rw_parser *parser) {
    rw_statement *statement = rw_new_statement(parser, RW_STATEMENT_IF);
    bool is_last = false;
    do {
        is_last = !rw_accept_keyword(parser, RW_KEYWORD_IF);
        if (!is_last) {
            RW_PUSH(parser->front->arena, statement->conditions, parse_bracketed(parser));
        }
        RW_PUSH(parser->front->arena, statement->children, parse_body(parser));
    } while (!is_last && rw_accept_keyword(parser, RW_KEYWORD_ELSE));
    return statement;
}

static void parse_loop_condition(rw_parser *parser, rw_statement *loop) {
    if (rw_starts_declaration(parser)) {
        loop->declaration = rw_parse_condition_variable(parser);
        const rw_declarator *variable = loop->declaration->declarators.items[0];
        loop->expression = rw_new_expression(parser, RW_EXPRESSION_NAME, variable->location);
        loop->expression->name = variable->name;
    } else {
        loop->expression = rw_parse_expression(parser);
    }
}

static rw_statement *parse_simple(rw_parser *parser) {
    if (parser->token->kind == RW_TOKEN_SEMICOLON) {
        return begin(parser, RW_STATEMENT_BLOCK);
    }
    if (rw_starts_declaration(parser)) {
        rw_statement *statement = rw_parse_declaration(parser);
        if (statement->kind == RW_STATEMENT_FUNCTION) {
            rw_fail(parser->front, RW_CODE_SYNTAX, statement->location,
                    "a function cannot be declared inside another; is a '}' missing above?");
        }
        return statement;
    }
    rw_statement *statement = rw_new_statement(parser, RW_STATEMENT_EXPRESSION);
    statement->expression = rw_parse_expression(parser);
    rw_expect(parser, RW_TOKEN_SEMICOLON);
    return statement;
}

static rw_statement *parse_loop(rw_parser *parser, bool is_for) {
    rw_statement *loop = begin(parser, RW_STATEMENT_LOOP);
    const rw_token *opening = parser->token;
    rw_expect(parser, RW_TOKEN_OPEN_PAREN);
    if (is_for) {
        loop->start = parse_simple(parser);
        if (parser->token->kind != RW_TOKEN_SEMICOLON) {
            parse_loop_condition(parser, loop);
        }
        rw_expect(parser, RW_TOKEN_SEMICOLON);
        if (parser->token->kind != RW_TOKEN_CLOSE_PAREN) {
            loop->step = rw_parse_expression(parser);
        }
    } else {
        parse_loop_condition(parser, loop);
    }
    rw_expect_closing(parser, RW_TOKEN_CLOSE_PAREN, opening);
    loop->body = parse_body(parser);
    return loop;
}

static rw_statement *parse_do(rw_parser *parser) {
    rw_statement *loop = begin(parser, RW_STATEMENT_DO);
    loop->body = parse_body(parser);
    if (!rw_accept_keyword(parser, RW_KEYWORD_WHILE)) {
        rw_fail_expecting(parser, "'while' after the body of 'do'");
    }
    loop->expression = parse_bracketed(parser);
    rw_expect(parser, RW_TOKEN_SEMICOLON);
    return loop;
}

static rw_statement *parse_switch(rw_parser *parser) {
    rw_statement *statement = begin(parser, RW_STATEMENT_SWITCH);
    statement->expression = parse_bracketed(parser);
    return parse_braces(parser, statement);
}

static rw_statement *parse_jump(rw_parser *parser, rw_statement_kind kind) {
    rw_statement *jump = begin(parser, kind);
    if (kind == RW_STATEMENT_RETURN && parser->token->kind != RW_TOKEN_SEMICOLON) {
        jump->expression = rw_parse_expression(parser);
    }
    rw_expect(parser, RW_TOKEN_SEMICOLON);
    return jump;
}

static rw_statement *parse_statement(rw_parser *parser) {
    switch (rw_keyword_of(parser->token)) {
    case RW_KEYWORD_IF:
        return parse_if(parser);
    case RW_KEYWORD_FOR:
        return parse_loop(parser, true);
    case RW_KEYWORD_WHILE:
        return parse_loop(parser, false);
    case RW_KEYWORD_DO:
        return parse_do(parser);
    case RW_KEYWORD_SWITCH:
        return parse_switch(parser);
    case RW_KEYWORD_BREAK:
        return parse_jump(parser, RW_STATEMENT_BREAK);
    case RW_KEYWORD_CONTINUE:
        return parse_jump(parser, RW_STATEMENT_CONTINUE);
    case RW_KEYWORD_RETURN:
        return parse_jump(parser, RW_STATEMENT_RETURN);
    case RW_KEYWORD_DISCARD:
        return parse_jump(parser, RW_STATEMENT_DISCARD);
    case RW_KEYWORD_ELSE:
        rw_fail(parser->front, RW_CODE_SYNTAX, parser->token->location, "this 'else' has no 'if'");
    default:
        if (parser->token->kind == RW_TOKEN_OPEN_BRACE) {
            return parse_braces(parser, rw_new_statement(parser, RW_STATEMENT_BLOCK));
        }
        return parse_simple(parser);
    }
}

static void refuse_surplus_brace(rw_parser *parser) {
    if (parser->token->kind == RW_TOKEN_CLOSE_BRACE) {
        rw_fail(parser->front, RW_CODE_SYNTAX, parser->token->location, "this '}' closes nothing");
    }
}

rw_statement *rw_parse_item(rw_parser *parser) {
    while (rw_accept(parser, RW_TOKEN_SEMICOLON)) {
    }
    if (parser->token->kind == RW_TOKEN_END) {
        return NULL;
    }
    refuse_surplus_brace(parser);
    rw_statement *item = rw_parse_declaration(parser);
    if (item->kind == RW_STATEMENT_FUNCTION && !rw_accept(parser, RW_TOKEN_SEMICOLON)) {
        item->body = parse_braces(parser, rw_new_statement(parser, RW_STATEMENT_BLOCK));
    }
    return item;
}

rw_statement *rw_parse_bare_main(rw_parser *parser) {
    rw_arena *arena = parser->front->arena;
    rw_statement *function = rw_new_statement(parser, RW_STATEMENT_FUNCTION);
    rw_declarator *name = RW_NEW(arena, rw_declarator);
    *name =
        (rw_declarator){.name = rw_intern(parser->front, "main"), .location = function->location};
    function->declaration = RW_NEW(arena, rw_declaration);
    function->declaration->type.name = rw_intern(parser->front, "void");
    RW_PUSH(arena, function->declaration->declarators, name);
    function->body = rw_new_statement(parser, RW_STATEMENT_BLOCK);
    parse_children(parser, function->body);
    refuse_surplus_brace(parser);
    return function;
}
