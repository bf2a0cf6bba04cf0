// Parses declarations of variables, structs and functions.
#include "front/parse/parse.h"

typedef enum {
    RANK_LAYOUT,
    RANK_CONST,
    RANK_STORAGE,
    RANK_PRECISION,
    RANK_NONE
} qualifier_rank;

// Elsewhere these are ordinary names.
static bool is_desktop_qualifier(const rw_token *token) {
    static const char *const words[] = {"coherent",  "volatile", "restrict", "readonly",
                                        "writeonly", "precise",  "sample",   "noperspective",
                                        "buffer",    NULL};
    return token->kind == RW_TOKEN_NAME && token[1].kind == RW_TOKEN_NAME && !token->name->symbol &&
           g_strv_contains(words, token->name->text);
}

static qualifier_rank rank_of(const rw_token *token) {
    if (is_desktop_qualifier(token)) {
        return RANK_LAYOUT;
    }
    switch (rw_keyword_of(token)) {
    case RW_KEYWORD_LAYOUT:
        return token[1].kind == RW_TOKEN_OPEN_PAREN && token[2].kind == RW_TOKEN_NAME ? RANK_LAYOUT
                                                                                      : RANK_NONE;
    case RW_KEYWORD_FLAT:
    case RW_KEYWORD_SMOOTH:
    case RW_KEYWORD_CENTROID:
        return rw_keyword_of(token + 1) != RW_KEYWORD_NONE ? RANK_LAYOUT : RANK_NONE;
    case RW_KEYWORD_INVARIANT:
        return RANK_LAYOUT;
    case RW_KEYWORD_CONST:
        return RANK_CONST;
    case RW_KEYWORD_UNIFORM:
    case RW_KEYWORD_VARYING:
    case RW_KEYWORD_ATTRIBUTE:
    case RW_KEYWORD_IN:
    case RW_KEYWORD_OUT:
    case RW_KEYWORD_INOUT:
        return RANK_STORAGE;
    case RW_KEYWORD_LOWP:
    case RW_KEYWORD_MEDIUMP:
    case RW_KEYWORD_HIGHP:
        return RANK_PRECISION;
    default:
        return RANK_NONE;
    }
}

static rw_qualifiers meaning_of(rw_parser *parser, const rw_token *token) {
    switch (token->name->keyword) {
    case RW_KEYWORD_CONST:
        return RW_QUALIFIER_CONST;
    case RW_KEYWORD_UNIFORM:
        return RW_QUALIFIER_UNIFORM;
    case RW_KEYWORD_VARYING:
    case RW_KEYWORD_IN:
        return RW_QUALIFIER_IN;
    case RW_KEYWORD_OUT:
        return RW_QUALIFIER_OUT;
    case RW_KEYWORD_INOUT:
        return RW_QUALIFIER_IN | RW_QUALIFIER_OUT;
    case RW_KEYWORD_ATTRIBUTE:
        rw_fail(parser->front, RW_CODE_SYNTAX, token->location,
                "'attribute' belongs in a vertex shader, and this is run as a fragment shader");
    default:
        return 0;
    }
}

static void parse_layout(rw_parser *parser, rw_layout *layout) {
    const rw_token *opening = parser->token++;
    do {
        const char *name = rw_expect_name(parser, "the name of a layout")->text;
        const rw_expression *value =
            rw_accept(parser, RW_TOKEN_ASSIGN) ? rw_parse_assignment(parser) : NULL;
        if (value && value->kind == RW_EXPRESSION_LITERAL && g_str_equal(name, "location")) {
            layout->has_location = true;
            layout->location = value->literal.u;
        }
        layout->is_inverted |= g_str_equal(name, "origin_upper_left");
        layout->is_centred |= g_str_equal(name, "pixel_center_integer");
    } while (rw_accept(parser, RW_TOKEN_COMMA));
    rw_expect_closing(parser, RW_TOKEN_CLOSE_PAREN, opening);
}

// Precision is always high, and interpolation changes nothing here.
static rw_qualifiers parse_qualifiers(rw_parser *parser, rw_layout *layout) {
    rw_qualifiers qualifiers = 0;
    bool seen[RANK_NONE] = {false};
    qualifier_rank previous = RANK_LAYOUT;
    for (qualifier_rank rank = rank_of(parser->token); rank != RANK_NONE;
         rank = rank_of(parser->token)) {
        const rw_token *token = parser->token++;
        rw_qualifiers meaning = meaning_of(parser, token);
        if ((qualifiers & meaning) || (rank == RANK_PRECISION && seen[rank])) {
            rw_fail(parser->front, RW_CODE_SYNTAX, token->location,
                    "'%s' repeats an earlier qualifier", token->name->text);
        }
        if (rank < previous) {
            rw_be_lenient(parser->front, token->location,
                          "browsers want qualifiers in the order const, in or out, precision");
        }
        if (token->name->keyword == RW_KEYWORD_LAYOUT) {
            parse_layout(parser, layout);
        } else if (g_str_equal(token->name->text, "buffer")) {
            rw_fail(parser->front, RW_CODE_UNSUPPORTED, token->location,
                    "this shader needs a storage buffer, which only its own program can fill");
        } else if (is_desktop_qualifier(token)) {
            rw_be_lenient(parser->front, token->location, "only desktop GLSL has this qualifier");
        }
        qualifiers |= meaning;
        seen[rank] = true;
        previous = rank;
    }
    return qualifiers;
}

bool rw_starts_declaration(const rw_parser *parser) {
    const rw_token *token = parser->token;
    rw_keyword keyword = rw_keyword_of(token);
    if (keyword == RW_KEYWORD_STRUCT || keyword == RW_KEYWORD_PRECISION) {
        return true;
    }
    if (keyword == RW_KEYWORD_LAYOUT) {
        return false;
    }
    // No expression starts with a built-in type and a comma.
    const rw_symbol *symbol = token->kind == RW_TOKEN_NAME ? token->name->symbol : NULL;
    if (symbol && !symbol->location.at && symbol->type->version <= parser->front->version &&
        token[1].kind == RW_TOKEN_COMMA) {
        return true;
    }
    return rank_of(token) != RANK_NONE ||
           (rw_is_identifier(token) && rw_skip_brackets(token + 1)->kind == RW_TOKEN_NAME);
}

static rw_declarator *parse_declarator(rw_parser *parser, rw_declaration *declaration,
                                       bool needs_name) {
    rw_declarator *declarator = RW_NEW(parser->front->arena, rw_declarator);
    declarator->location = parser->token->location;
    if (needs_name || parser->token->kind == RW_TOKEN_NAME) {
        declarator->token = parser->token;
        declarator->name = rw_expect_name(parser, "a name");
    }
    rw_parse_sizes(parser, &declarator->sizes);
    RW_PUSH(parser->front->arena, declaration->declarators, declarator);
    return declarator;
}

static rw_declaration *parse_head(rw_parser *parser);

static void parse_members(rw_parser *parser, rw_type_syntax *type) {
    const rw_token *opening = parser->token;
    rw_expect(parser, RW_TOKEN_OPEN_BRACE);
    rw_descend(parser);
    do {
        rw_declaration *member = parse_head(parser);
        do {
            parse_declarator(parser, member, true);
        } while (rw_accept(parser, RW_TOKEN_COMMA));
        rw_expect(parser, RW_TOKEN_SEMICOLON);
        RW_PUSH(parser->front->arena, type->members, member);
    } while (parser->token->kind == RW_TOKEN_NAME);
    parser->depth--;
    rw_expect_closing(parser, RW_TOKEN_CLOSE_BRACE, opening);
}

static void parse_type(rw_parser *parser, rw_declaration *declaration) {
    rw_type_syntax *type = &declaration->type;
    bool is_struct = rw_accept_keyword(parser, RW_KEYWORD_STRUCT);
    type->token = parser->token;
    type->location = parser->token->location;
    if (!is_struct || parser->token->kind != RW_TOKEN_OPEN_BRACE) {
        type->name = rw_expect_name(parser, is_struct ? "a name for the struct" : "a type");
    }
    declaration->is_block = !is_struct &&
                            (declaration->qualifiers & (RW_QUALIFIER_UNIFORM | RW_QUALIFIER_IN)) &&
                            parser->token->kind == RW_TOKEN_OPEN_BRACE;
    if (is_struct || declaration->is_block) {
        parse_members(parser, type);
    }
    rw_parse_sizes(parser, &type->sizes);
}

static rw_declaration *start_declaration(rw_parser *parser) {
    rw_declaration *declaration = RW_NEW(parser->front->arena, rw_declaration);
    declaration->location = parser->token->location;
    declaration->first = parser->token;
    declaration->qualifiers = parse_qualifiers(parser, &declaration->layout);
    declaration->after_qualifiers = parser->token;
    return declaration;
}

static rw_declaration *parse_head(rw_parser *parser) {
    rw_declaration *declaration = start_declaration(parser);
    parse_type(parser, declaration);
    return declaration;
}

// After its '='.
static void parse_value(rw_parser *parser, rw_declarator *declarator) {
    declarator->assign = parser->token - 1;
    declarator->initializer = rw_parse_initializer(parser);
    declarator->end = parser->token;
}

rw_declaration *rw_parse_condition_variable(rw_parser *parser) {
    rw_declaration *declaration = parse_head(parser);
    rw_declarator *declarator = parse_declarator(parser, declaration, true);
    rw_expect(parser, RW_TOKEN_ASSIGN);
    parse_value(parser, declarator);
    return declaration;
}

static void parse_parameters(rw_parser *parser, rw_statement *function) {
    const rw_token *opening = parser->token++;
    if (parser->token->name == rw_intern(parser->front, "void") &&
        parser->token[1].kind == RW_TOKEN_CLOSE_PAREN) {
        parser->token++;
    }
    if (parser->token->kind != RW_TOKEN_CLOSE_PAREN) {
        do {
            rw_declaration *parameter = parse_head(parser);
            parse_declarator(parser, parameter, false);
            RW_PUSH(parser->front->arena, function->parameters, parameter);
        } while (rw_accept(parser, RW_TOKEN_COMMA));
    }
    rw_expect_closing(parser, RW_TOKEN_CLOSE_PAREN, opening);
}

static void parse_variables(rw_parser *parser, rw_declaration *declaration) {
    // The list may start with a comma: `float, a` declares a.
    for (bool more =
             parser->token->kind != RW_TOKEN_SEMICOLON && parser->token->kind != RW_TOKEN_COMMA;
         more || rw_accept(parser, RW_TOKEN_COMMA); more = false) {
        if (declaration->type.members.count && parser->token->kind == RW_TOKEN_NAME &&
            parser->token[1].kind == RW_TOKEN_NAME) {
            break;
        }
        rw_declarator *declarator = parse_declarator(parser, declaration, true);
        if (rw_accept(parser, RW_TOKEN_ASSIGN)) {
            parse_value(parser, declarator);
        }
    }
    rw_expect(parser, RW_TOKEN_SEMICOLON);
}

rw_statement *rw_parse_declaration(rw_parser *parser) {
    rw_statement *statement = rw_new_statement(parser, RW_STATEMENT_DECLARATION);
    bool is_precision = rw_accept_keyword(parser, RW_KEYWORD_PRECISION);
    if (is_precision && rank_of(parser->token) != RANK_PRECISION) {
        rw_fail_expecting(parser, "lowp, mediump or highp");
    }
    // `invariant name;` and `layout(...) uniform;` declare nothing.
    if (rw_keyword_of(parser->token) == RW_KEYWORD_INVARIANT &&
        rw_is_identifier(parser->token + 1) && parser->token[2].kind == RW_TOKEN_SEMICOLON) {
        parser->token += 3;
        statement->kind = RW_STATEMENT_BLOCK;
        return statement;
    }
    rw_declaration *declaration = start_declaration(parser);
    if ((declaration->qualifiers == RW_QUALIFIER_UNIFORM ||
         declaration->qualifiers == RW_QUALIFIER_IN) &&
        rw_accept(parser, RW_TOKEN_SEMICOLON)) {
        statement->kind = RW_STATEMENT_BLOCK;
        return statement;
    }
    statement->declaration = declaration;
    parse_type(parser, declaration);
    if (is_precision) {
        rw_expect(parser, RW_TOKEN_SEMICOLON);
    } else if (rw_is_identifier(parser->token) && parser->token[1].kind == RW_TOKEN_OPEN_PAREN) {
        statement->kind = RW_STATEMENT_FUNCTION;
        parse_declarator(parser, declaration, true);
        parse_parameters(parser, statement);
    } else {
        parse_variables(parser, declaration);
    }
    return statement;
}
