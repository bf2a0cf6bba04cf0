// Rewrites declarations, statements and the heads of functions into GLSL ES 3.00.
#include "export/exporter.h"

static bool is_precision(const rw_token *token) {
    return token->name && token->name->keyword >= RW_KEYWORD_LOWP &&
           token->name->keyword <= RW_KEYWORD_HIGHP;
}

static bool has_lenient_qualifier(const rw_exporter *state, const rw_declaration *declaration) {
    for (const rw_token *token = declaration->first; token < declaration->after_qualifiers;
         token++) {
        RW_EACH (leniency, state->node->program->leniencies) {
            if (leniency.location.at == token->location.at &&
                leniency.location.in_macro == token->location.in_macro) {
                return true;
            }
        }
    }
    return false;
}

static void set_qualifiers(rw_exporter *state, const rw_declaration *declaration,
                           rw_qualifiers qualifiers) {
    static const char *const words[] = {[RW_QUALIFIER_CONST] = "const ",
                                        [RW_QUALIFIER_CONST | RW_QUALIFIER_IN] = "const in ",
                                        [RW_QUALIFIER_IN] = "in ",
                                        [RW_QUALIFIER_OUT] = "out ",
                                        [RW_QUALIFIER_IN | RW_QUALIFIER_OUT] = "inout "};
    rw_remove_tokens(state, declaration->first, declaration->after_qualifiers);
    rw_edit *type = rw_edit_of(state, declaration->after_qualifiers);
    type->before = words[qualifiers];
    type->needs_expanding = true;
}

static void rewrite_sizes(rw_exporter *state, rw_expressions sizes) {
    RW_EACH (size, sizes) {
        rw_rewrite_value(state, size, NULL);
    }
}

void rw_rewrite_declaration(rw_exporter *state, const rw_declaration *declaration) {
    if (!declaration || !declaration->first) {
        return;
    }
    // raywalk works in high precision, whatever the shader asks for.
    for (const rw_token *token = declaration->first; token < declaration->after_qualifiers;
         token++) {
        if (is_precision(token) && token->name->keyword != RW_KEYWORD_HIGHP) {
            rw_edit_of(state, token)->text = "highp";
        }
    }
    rw_qualifiers qualifiers = declaration->qualifiers;
    RW_EACH (member, declaration->type.members) {
        rw_rewrite_declaration(state, member);
    }
    rewrite_sizes(state, declaration->type.sizes);
    RW_EACH (declarator, declaration->declarators) {
        rewrite_sizes(state, declarator->sizes);
        if (declarator->initializer) {
            rw_rewrite_value(state, declarator->initializer, declarator->symbol->type);
            qualifiers = declarator->initializer->is_constant ? qualifiers : 0;
        }
    }
    if (qualifiers != declaration->qualifiers || has_lenient_qualifier(state, declaration)) {
        set_qualifiers(state, declaration, qualifiers);
    }
}

// WebGL 2 lets no ',' join calls that give nothing, so they become statements.
static bool split_sequence(rw_exporter *state, const rw_statement *statement) {
    const rw_expression *chain = statement->expression;
    bool has_void = false;
    if (chain->kind != RW_EXPRESSION_CHAIN || chain->end->kind != RW_TOKEN_SEMICOLON) {
        return false;
    }
    RW_EACH (part, chain->operands) {
        has_void |= part->type == RW_TYPE(VOID) || part->type->has_array;
    }
    if (!has_void || RW_LAST(chain->operands)->link->operation != RW_TOKEN_COMMA) {
        return false;
    }
    RW_EACH (part, chain->operands) {
        rw_rewrite_value(state, part, NULL);
        if (part->link) {
            *rw_edit_of(state, part->link->token) = (rw_edit){.text = ";", .needs_expanding = true};
        }
    }
    rw_wrap_tokens(state, chain->first, chain->end + 1, "{ ", " }");
    return true;
}

static const rw_token *after_brackets(const rw_expression *expression) {
    const rw_token *token = expression->end;
    while (token->kind == RW_TOKEN_CLOSE_PAREN) {
        token++;
    }
    return token;
}

// WebGL 2's ?: cannot give a struct or an array, and for a `return` an `if` reads best.
static bool split_return(rw_exporter *state, const rw_statement *statement) {
    const rw_expression *choice = statement->expression;
    if (!choice || choice->kind != RW_EXPRESSION_CHOICE || rw_is_numeric(choice->type) ||
        choice->operands.count != 3 || choice->first != statement->first + 1) {
        return false;
    }
    RW_EACH (part, choice->operands) {
        rw_rewrite_value(state, part, NULL);
    }
    const rw_token *question = after_brackets(choice->operands.items[0]);
    const rw_token *colon = after_brackets(choice->operands.items[1]);
    rw_wrap_tokens(state, choice->first, question, "(", ")");
    rw_wrap_tokens(state, question + 1, colon, question[1].follows_space ? "" : " ", ";");
    rw_wrap_tokens(state, colon + 1, choice->end, colon[1].follows_space ? "" : " ", "");
    *rw_edit_of(state, statement->first) = (rw_edit){.text = "if", .needs_expanding = true};
    *rw_edit_of(state, question) = (rw_edit){.text = "return", .needs_expanding = true};
    *rw_edit_of(state, colon) = (rw_edit){.text = "else return", .needs_expanding = true};
    return true;
}

// Only one sample is discarded, and is black, so the pixel's others must go on.
static void rewrite_discard(rw_exporter *state, const rw_statement *statement,
                            const rw_type *result) {
    if (state->is_direct) {
        return;
    }
    state->has_discard = true;
    bool is_void = result == RW_TYPE(VOID);
    rw_replace_tokens(state, statement->first, statement->first + 2,
                      RW_FORMAT(state, "{ rw_is_discarded = true; return%s%s; }",
                                is_void ? "" : " ",
                                is_void ? "" : rw_spell_value(state, result, NULL)));
}

static void rewrite_statement(rw_exporter *state, const rw_statement *statement,
                              const rw_type *result);

static void rewrite_switch(rw_exporter *state, const rw_statement *statement,
                           const rw_type *result) {
    rw_rewrite_value(state, statement->expression, NULL);
    RW_EACH (child, statement->children) {
        if (child->kind == RW_STATEMENT_CASE) {
            rw_rewrite_value(state, child->expression, statement->expression->type);
        } else {
            rewrite_statement(state, child, result);
        }
    }
    // Browsers want a statement after the last label.
    if (statement->children.count && RW_LAST(statement->children)->kind == RW_STATEMENT_CASE) {
        const rw_token *closing = RW_LAST(statement->children)->first;
        while (closing->kind != RW_TOKEN_CLOSE_BRACE) {
            closing++;
        }
        rw_wrap_tokens(state, closing, closing + 1, "break; ", "");
    }
}

static void rewrite_statement(rw_exporter *state, const rw_statement *statement,
                              const rw_type *result) {
    if (!statement ||
        (statement->kind == RW_STATEMENT_EXPRESSION && split_sequence(state, statement)) ||
        (statement->kind == RW_STATEMENT_RETURN && split_return(state, statement))) {
        return;
    }
    if (statement->kind == RW_STATEMENT_SWITCH) {
        rewrite_switch(state, statement, result);
        return;
    }
    if (statement->kind == RW_STATEMENT_DISCARD) {
        rewrite_discard(state, statement, result);
    }
    if (statement->start && statement->start->kind != RW_STATEMENT_BLOCK) {
        rw_rewrite_declaration(state, statement->start->declaration);
        rw_rewrite_value(state, statement->start->expression, NULL);
    }
    rw_rewrite_declaration(state, statement->declaration);
    if (statement->kind != RW_STATEMENT_BLOCK) {
        rw_rewrite_value(state, statement->expression,
                         statement->kind == RW_STATEMENT_RETURN ? result : NULL);
    }
    rw_rewrite_value(state, statement->step, NULL);
    RW_EACH (condition, statement->conditions) {
        rw_rewrite_value(state, condition, NULL);
    }
    RW_EACH (child, statement->children) {
        rewrite_statement(state, child, result);
    }
    rewrite_statement(state, statement->body, result);
}

void rw_rewrite_function(rw_exporter *state, const rw_item *item) {
    const rw_statement *head = item->statement;
    rw_rewrite_declaration(state, head->declaration);
    if (head->declaration->qualifiers) {
        set_qualifiers(state, head->declaration, 0);
    }
    for (uint32_t i = 0; i < head->parameters.count; i++) {
        const rw_declaration *parameter = head->parameters.items[i];
        rw_qualifiers defined = item->function->parameters.items[i]->qualifiers;
        rw_rewrite_declaration(state, parameter);
        if ((defined ^ parameter->qualifiers) & (RW_QUALIFIER_CONST | RW_QUALIFIER_OUT) ||
            (defined & RW_QUALIFIER_OUT && defined != parameter->qualifiers)) {
            set_qualifiers(state, parameter, defined);
        }
    }
    rewrite_statement(state, head->body, item->function->result);
}
