// Rewrites expressions into GLSL ES 3.00.
#include "export/exporter.h"
#include "front/builtins/builtins.h"

static const struct {
    const char *old, *new;
} later_names[] = {{"texture2D", "texture"},
                   {"textureCube", "texture"},
                   {"texture2DProj", "textureProj"},
                   {"texture2DLod", "textureLod"},
                   {"texture2DLodEXT", "textureLod"},
                   {"textureCubeLod", "textureLod"},
                   {"textureCubeLodEXT", "textureLod"},
                   {"texture2DGradEXT", "textureGrad"},
                   {"rw_flat", ""}};

static const rw_expression *operand(const rw_expression *expression, uint32_t index) {
    return expression->operands.items[index];
}

static bool needs_converting(const rw_type *type, rw_base base) {
    return rw_is_arithmetic(type) && type->base != base && base != RW_BASE_BOOL;
}

static void convert_tokens(rw_exporter *state, const rw_token *first, const rw_token *end,
                           const rw_type *type, rw_base base) {
    if (needs_converting(type, base)) {
        rw_wrap_tokens(state, first, end,
                       RW_FORMAT(state, "%s(", rw_type_with_base(type, base)->name), ")");
    }
}

// A macro that is only a number keeps its name, since an #if or an array's size may use it too.
static void convert(rw_exporter *state, const rw_expression *value, rw_base base) {
    bool is_negated = value->kind == RW_EXPRESSION_PREFIX && value->operation == RW_TOKEN_MINUS &&
                      value->type == RW_TYPE(INT) && base == RW_BASE_FLOAT;
    const rw_expression *number = is_negated ? operand(value, 0) : value;
    const rw_piece *piece = rw_piece_of(state->tree, number->first);
    bool is_macro = piece->kind == RW_PIECE_MACRO_USE &&
                    piece->tokens.count <= (uint32_t)(value->end - value->first);
    if (number->kind != RW_EXPRESSION_LITERAL || is_macro || number->literal.i < 0 ||
        !needs_converting(value->type, base)) {
        convert_tokens(state, value->first, value->end, value->type, base);
        return;
    }
    rw_edit_of(state, number->first)->text =
        RW_FORMAT(state, base == RW_BASE_FLOAT ? "%u.0" : "%uu", number->literal.u);
}

static void rewrite_literal(rw_exporter *state, const rw_expression *literal) {
    const char *text = literal->first->name->text;
    if (literal->type == RW_TYPE(FLOAT) && (strpbrk(text, "lL") || !strpbrk(text, ".eE"))) {
        rw_edit_of(state, literal->first)->text = rw_spell_float(state, literal->literal.f);
    } else if (rw_is_integral(literal->type) &&
               (strpbrk(text, "lL") || g_ascii_strtoull(text, NULL, 0) > UINT32_MAX)) {
        rw_edit_of(state, literal->first)->text = RW_FORMAT(
            state, "0x%X%s", literal->literal.u, literal->type == RW_TYPE(UINT) ? "u" : "");
    }
}

static bool converts_operands(rw_token_kind operation) {
    return operation != RW_TOKEN_COMMA && operation != RW_TOKEN_SHIFT_LEFT &&
           operation != RW_TOKEN_SHIFT_RIGHT;
}

static void check_sequence(rw_exporter *state, const rw_type *type, rw_location location) {
    if (type == RW_TYPE(VOID) || type->has_array) {
        rw_refuse(state, location,
                  "in WebGL 2 no ',' can join an array or a call that gives nothing; make "
                  "statements of these");
    }
}

static void rewrite_chain(rw_exporter *state, const rw_expression *chain) {
    const rw_type *left = operand(chain, 0)->type;
    for (uint32_t i = 1; i < chain->operands.count; i++) {
        const rw_expression *right = operand(chain, i);
        const rw_link *link = right->link;
        if (link->operation == RW_TOKEN_COMMA) {
            check_sequence(state, left, link->location);
            check_sequence(state, right->type, link->location);
        }
        if (converts_operands(link->operation) && rw_is_arithmetic(left)) {
            rw_base base = rw_common_base(left->base, right->type->base);
            if (i == 1) {
                convert(state, operand(chain, 0), base);
            } else {
                convert_tokens(state, chain->first, link->token, left, base);
            }
            convert(state, right, base);
        }
        left = link->type;
    }
}

// WebGL 2's ?: cannot give a struct or an array. So the side that is chosen leaves its value in a
// global, and a function takes it from there. Gives the name of that function.
static const char *chooser_for(rw_exporter *state, const rw_type *type) {
    const char *spelling = rw_spell_type(state, type);
    const char *name = g_hash_table_lookup(state->choosers, spelling);
    if (name) {
        return name;
    }
    name = rw_fresh_name(state, "rw_chosen");
    g_hash_table_insert(state->choosers, (gpointer)spelling, (gpointer)name);
    const char *store = rw_fresh_name(state, "rw_choice");
    const char *text =
        RW_FORMAT(state,
                  "\n\n// In WebGL 2, ?: cannot give this type, so it goes through a global.\n"
                  "%s %s;\nbool rw_choose(%s rw_value) { %s = rw_value; return true; }\n"
                  "%s %s(bool rw_is_made) { return %s; }",
                  spelling, store, spelling, store, spelling, name, store);
    const rw_item *home = g_hash_table_lookup(
        state->homes, g_hash_table_lookup(state->structs, type->element ? type->element : type));
    if (home) {
        rw_wrap_tokens(state, home->first, home->end, "", text);
    } else {
        state->helpers = RW_FORMAT(state, "%s%s", state->helpers, text);
    }
    return name;
}

static void rewrite_choice(rw_exporter *state, const rw_expression *choice) {
    if (choice->type == RW_TYPE(VOID)) {
        rw_refuse(state, choice->location,
                  "in WebGL 2 '?:' cannot choose between calls that give nothing; write an 'if'");
        return;
    }
    bool is_plain = rw_is_numeric(choice->type);
    for (uint32_t i = 0; i < choice->operands.count; i++) {
        const rw_expression *value = operand(choice, i);
        if (i % 2 == 0 && i + 1 < choice->operands.count) {
            continue;
        }
        if (is_plain) {
            convert(state, value, choice->type->base);
        } else {
            rw_wrap_tokens(state, value->first, value->end, "rw_choose(", ")");
        }
    }
    if (!is_plain) {
        rw_wrap_tokens(state, choice->first, choice->end,
                       RW_FORMAT(state, "%s(", chooser_for(state, choice->type)), ")");
    }
}

static void rewrite_call(rw_exporter *state, const rw_expression *call) {
    for (uint32_t i = 0; i < call->operands.count; i++) {
        const rw_symbol *parameter = call->function->parameters.items[i];
        const rw_expression *argument = operand(call, i);
        if ((parameter->qualifiers & RW_QUALIFIER_OUT) &&
            needs_converting(argument->type, parameter->type->base)) {
            rw_refuse(state, argument->location,
                      "browsers convert nothing that an 'out' parameter gives, so this must be of "
                      "type %s",
                      parameter->type->name);
        }
        convert(state, argument, parameter->type->base);
    }
}

static void rewrite_builtin(rw_exporter *state, const rw_expression *call) {
    const rw_builtin *builtin = call->builtin;
    for (size_t i = 0; i < G_N_ELEMENTS(later_names); i++) {
        if (g_str_equal(builtin->name, later_names[i].old)) {
            rw_edit_of(state, call->first)->text = later_names[i].new;
        }
    }
    if (g_str_equal(builtin->name, "mix") && call->type->base != RW_BASE_FLOAT) {
        rw_refuse(state, call->location, "in WebGL 2 'mix' takes only floats; write '?:'");
    }
    for (uint32_t i = 0; i < call->operands.count; i++) {
        convert(state, operand(call, i),
                rw_pattern_type(builtin->parameters[i], call->generic)->base);
    }
}

static void rewrite_constructor(rw_exporter *state, const rw_expression *call) {
    const rw_type *type = call->type;
    for (uint32_t i = 0; !rw_is_numeric(type) && i < call->operands.count; i++) {
        convert(state, operand(call, i),
                (type->element ? type->element : type->members.items[i].type)->base);
    }
    if (call->first->kind != RW_TOKEN_OPEN_BRACE) {
        return;
    }
    rw_edit *opening = rw_edit_of(state, call->first);
    rw_edit *closing = rw_edit_of(state, call->end - 1);
    opening->text = RW_FORMAT(state, "%s(", rw_spell_type(state, type));
    closing->text = ")";
    opening->needs_expanding = closing->needs_expanding = true;
    if (call->end[-2].kind == RW_TOKEN_COMMA) {
        rw_remove_tokens(state, call->end - 2, call->end - 1);
    }
}

static void rewrite_swizzle(rw_exporter *state, const rw_expression *swizzle) {
    if (rw_is_scalar(operand(swizzle, 0)->type)) {
        rw_remove_tokens(state, swizzle->end - 2, swizzle->end);
        if (!rw_is_scalar(swizzle->type)) {
            rw_wrap_tokens(state, swizzle->first, swizzle->end,
                           RW_FORMAT(state, "%s(", swizzle->type->name), ")");
        }
    }
}

static void rewrite(rw_exporter *state, const rw_expression *expression) {
    if (rw_rewrite_sampler(state, expression)) {
        return;
    }
    if (expression->kind == RW_EXPRESSION_LENGTH && !expression->has_effects &&
        rw_is_numeric(operand(expression, 0)->type)) {
        rw_replace_tokens(state, expression->first, expression->end,
                          RW_FORMAT(state, "%u", rw_element_count(operand(expression, 0)->type)));
        return;
    }
    RW_EACH (part, expression->operands) {
        rewrite(state, part);
    }
    switch (expression->kind) {
    case RW_EXPRESSION_LITERAL:
        rewrite_literal(state, expression);
        break;
    case RW_EXPRESSION_CHAIN:
        rewrite_chain(state, expression);
        break;
    case RW_EXPRESSION_ASSIGN:
        if (converts_operands(expression->operation)) {
            convert(state, operand(expression, 1), expression->type->base);
        }
        break;
    case RW_EXPRESSION_CHOICE:
        rewrite_choice(state, expression);
        break;
    case RW_EXPRESSION_CALL:
        rewrite_call(state, expression);
        break;
    case RW_EXPRESSION_BUILTIN:
        rewrite_builtin(state, expression);
        break;
    case RW_EXPRESSION_CONSTRUCT:
        rewrite_constructor(state, expression);
        break;
    case RW_EXPRESSION_SWIZZLE:
        rewrite_swizzle(state, expression);
        break;
    default:
        break;
    }
}

void rw_rewrite_value(rw_exporter *state, const rw_expression *value, const rw_type *wanted) {
    // The variable that a loop's condition declares has no tokens as an expression.
    if (!value || !value->first) {
        return;
    }
    rewrite(state, value);
    if (wanted) {
        convert(state, value, wanted->base);
    }
}
