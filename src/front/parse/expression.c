// Parses expressions.
#include "front/parse/parse.h"
#include "front/preprocess/lexer.h"

rw_expression *rw_new_expression(rw_parser *parser, rw_expression_kind kind, rw_location location) {
    rw_expression *expression = RW_NEW(parser->front->arena, rw_expression);
    expression->kind = kind;
    expression->location = location;
    return expression;
}

static void add_operand(rw_parser *parser, rw_expression *expression, rw_expression *operand) {
    RW_PUSH(parser->front->arena, expression->operands, operand);
}

// It began at `first`, and ends here.
static rw_expression *span(const rw_parser *parser, const rw_token *first,
                           rw_expression *expression) {
    expression->first = first;
    expression->end = parser->token;
    return expression;
}

// An expression for the current token, which is passed, with a first operand.
static rw_expression *wrap(rw_parser *parser, rw_expression_kind kind, rw_expression *operand) {
    rw_expression *expression = rw_new_expression(parser, kind, parser->token->location);
    expression->operation = (parser->token++)->kind;
    if (operand) {
        add_operand(parser, expression, operand);
    }
    return span(parser, parser->token - 1, expression);
}

static rw_expression *nested(rw_parser *parser, rw_expression *(*parse)(rw_parser *)) {
    rw_descend(parser);
    rw_expression *expression = parse(parser);
    parser->depth--;
    return expression;
}

void rw_parse_sizes(rw_parser *parser, rw_expressions *sizes) {
    for (const rw_token *opening = parser->token; rw_accept(parser, RW_TOKEN_OPEN_BRACKET);
         opening = parser->token) {
        rw_expression *size = parser->token->kind == RW_TOKEN_CLOSE_BRACKET
                                  ? NULL
                                  : nested(parser, rw_parse_assignment);
        RW_PUSH(parser->front->arena, *sizes, size);
        rw_expect_closing(parser, RW_TOKEN_CLOSE_BRACKET, opening);
    }
}

static rw_expression *parse_application(rw_parser *parser) {
    rw_expression *call = rw_new_expression(parser, RW_EXPRESSION_APPLY, parser->token->location);
    call->callee = RW_NEW(parser->front->arena, rw_type_syntax);
    const rw_token *first = parser->token++;
    *call->callee =
        (rw_type_syntax){.name = first->name, .token = first, .location = call->location};
    rw_parse_sizes(parser, &call->callee->sizes);
    const rw_token *opening = parser->token;
    rw_expect(parser, RW_TOKEN_OPEN_PAREN);
    if (parser->token->name == rw_intern(parser->front, "void") &&
        parser->token[1].kind == RW_TOKEN_CLOSE_PAREN) {
        parser->token++;
    }
    if (parser->token->kind != RW_TOKEN_CLOSE_PAREN) {
        do {
            add_operand(parser, call, nested(parser, rw_parse_assignment));
        } while (rw_accept(parser, RW_TOKEN_COMMA));
    }
    rw_expect_closing(parser, RW_TOKEN_CLOSE_PAREN, opening);
    return span(parser, first, call);
}

static rw_expression *parse_literal(rw_parser *parser, rw_number number) {
    rw_expression *literal = wrap(parser, RW_EXPRESSION_LITERAL, NULL);
    literal->type = rw_numeric_type(number.base, 1, 1);
    literal->literal = number.value;
    literal->is_constant = true;
    return literal;
}

static rw_expression *parse_primary(rw_parser *parser) {
    const rw_token *token = parser->token;
    rw_keyword keyword = rw_keyword_of(token);
    if (token->kind == RW_TOKEN_NUMBER) {
        return parse_literal(parser, rw_read_number(parser->front, token));
    }
    if (keyword == RW_KEYWORD_TRUE || keyword == RW_KEYWORD_FALSE) {
        return parse_literal(
            parser, (rw_number){RW_BASE_BOOL, {keyword == RW_KEYWORD_TRUE ? RW_IR_TRUE : 0}});
    }
    if (rw_accept(parser, RW_TOKEN_OPEN_PAREN)) {
        rw_expression *inner = nested(parser, rw_parse_expression);
        rw_expect_closing(parser, RW_TOKEN_CLOSE_PAREN, token);
        return inner;
    }
    if (!rw_is_identifier(token)) {
        bool follows_operator = token != parser->first && token[-1].kind >= RW_TOKEN_QUESTION;
        rw_fail_expecting(parser, follows_operator ? rw_arena_printf(parser->front->arena,
                                                                     "an expression after '%s'",
                                                                     rw_token_spelling(token - 1))
                                                   : "an expression");
    }
    if (rw_skip_brackets(token + 1)->kind == RW_TOKEN_OPEN_PAREN) {
        return parse_application(parser);
    }
    rw_expression *name = wrap(parser, RW_EXPRESSION_NAME, NULL);
    name->name = token->name;
    return name;
}

static rw_expression *parse_field(rw_parser *parser, rw_expression *whole) {
    rw_expression *field = wrap(parser, RW_EXPRESSION_FIELD, whole);
    field->location = parser->token->location;
    field->name = rw_expect_name(parser, "a member or components after '.'");
    if (field->name == rw_intern(parser->front, "length") &&
        rw_accept(parser, RW_TOKEN_OPEN_PAREN)) {
        rw_expect(parser, RW_TOKEN_CLOSE_PAREN);
        field->kind = RW_EXPRESSION_LENGTH;
    }
    return field;
}

static rw_expression *parse_postfix(rw_parser *parser) {
    const rw_token *first = parser->token;
    rw_expression *expression = parse_primary(parser);
    for (uint32_t outer_depth = parser->depth;; span(parser, first, expression)) {
        const rw_token *token = parser->token;
        if (token->kind == RW_TOKEN_OPEN_BRACKET) {
            rw_descend(parser);
            expression = wrap(parser, RW_EXPRESSION_INDEX, expression);
            add_operand(parser, expression, rw_parse_expression(parser));
            rw_expect_closing(parser, RW_TOKEN_CLOSE_BRACKET, token);
        } else if (token->kind == RW_TOKEN_DOT) {
            rw_descend(parser);
            expression = parse_field(parser, expression);
        } else if (token->kind == RW_TOKEN_INCREMENT || token->kind == RW_TOKEN_DECREMENT) {
            rw_descend(parser);
            expression = wrap(parser, RW_EXPRESSION_POSTFIX, expression);
        } else {
            parser->depth = outer_depth;
            return expression;
        }
    }
}

static rw_expression *parse_prefix(rw_parser *parser) {
    switch (parser->token->kind) {
    case RW_TOKEN_PLUS:
    case RW_TOKEN_MINUS:
    case RW_TOKEN_BANG:
    case RW_TOKEN_TILDE:
    case RW_TOKEN_INCREMENT:
    case RW_TOKEN_DECREMENT: {
        rw_expression *expression = wrap(parser, RW_EXPRESSION_PREFIX, NULL);
        add_operand(parser, expression, nested(parser, parse_prefix));
        return span(parser, expression->first, expression);
    }
    default:
        return parse_postfix(parser);
    }
}

static rw_expression *start_chain(rw_parser *parser, rw_expression *first) {
    rw_expression *chain = rw_new_expression(parser, RW_EXPRESSION_CHAIN, first->location);
    add_operand(parser, chain, first);
    return chain;
}

static void add_link(rw_parser *parser, rw_expression *chain, const rw_token *operation,
                     rw_expression *operand) {
    operand->link = RW_NEW(parser->front->arena, rw_link);
    *operand->link = (rw_link){
        .operation = operation->kind, .token = operation, .location = operation->location};
    add_operand(parser, chain, operand);
}

// Each right operand takes the operators that bind tighter, so the chain runs from left to right.
static rw_expression *parse_binary(rw_parser *parser, uint32_t precedence) {
    const rw_token *start = parser->token;
    rw_expression *first = parse_prefix(parser);
    if (rw_punctuators[parser->token->kind].precedence < precedence) {
        return first;
    }
    rw_expression *chain = start_chain(parser, first);
    while (rw_punctuators[parser->token->kind].precedence >= precedence) {
        const rw_token *operation = parser->token++;
        add_link(parser, chain, operation,
                 parse_binary(parser, rw_punctuators[operation->kind].precedence + 1));
    }
    return span(parser, start, chain);
}

static rw_expression *finish_assignment(rw_parser *parser, const rw_token *start,
                                        rw_expression *target) {
    rw_token_kind operation = rw_punctuators[parser->token->kind].assigns_with;
    if (operation == RW_TOKEN_END) {
        return target;
    }
    rw_expression *assignment = wrap(parser, RW_EXPRESSION_ASSIGN, target);
    assignment->operation = operation;
    rw_descend(parser);
    add_operand(parser, assignment, rw_parse_assignment(parser));
    parser->depth--;
    return span(parser, start, assignment);
}

rw_expression *rw_parse_assignment(rw_parser *parser) {
    const rw_token *start = parser->token;
    rw_expression *last = parse_binary(parser, 1);
    if (parser->token->kind != RW_TOKEN_QUESTION) {
        return finish_assignment(parser, start, last);
    }
    rw_expression *choice =
        rw_new_expression(parser, RW_EXPRESSION_CHOICE, parser->token->location);
    const rw_token *last_start = start;
    while (rw_accept(parser, RW_TOKEN_QUESTION)) {
        add_operand(parser, choice, last);
        add_operand(parser, choice, nested(parser, rw_parse_expression));
        rw_expect(parser, RW_TOKEN_COLON);
        last_start = parser->token;
        last = parse_binary(parser, 1);
    }
    add_operand(parser, choice, finish_assignment(parser, last_start, last));
    return span(parser, start, choice);
}

rw_expression *rw_parse_expression(rw_parser *parser) {
    const rw_token *start = parser->token;
    rw_expression *first = rw_parse_assignment(parser);
    if (parser->token->kind != RW_TOKEN_COMMA) {
        return first;
    }
    rw_expression *chain = start_chain(parser, first);
    while (parser->token->kind == RW_TOKEN_COMMA) {
        const rw_token *comma = parser->token++;
        add_link(parser, chain, comma, rw_parse_assignment(parser));
    }
    return span(parser, start, chain);
}

rw_expression *rw_parse_initializer(rw_parser *parser) {
    const rw_token *opening = parser->token;
    if (opening->kind != RW_TOKEN_OPEN_BRACE) {
        return rw_parse_assignment(parser);
    }
    rw_be_lenient(parser->front, opening->location, "browsers have no lists in braces");
    rw_expression *list = wrap(parser, RW_EXPRESSION_LIST, NULL);
    do {
        add_operand(parser, list, nested(parser, rw_parse_initializer));
    } while (rw_accept(parser, RW_TOKEN_COMMA) && parser->token->kind != RW_TOKEN_CLOSE_BRACE);
    rw_expect_closing(parser, RW_TOKEN_CLOSE_BRACE, opening);
    return span(parser, opening, list);
}
