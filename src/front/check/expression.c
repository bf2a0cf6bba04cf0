// Checks expressions other than calls and constructors.
#include "front/check/advice.h"
#include "front/lower/lower.h"

#include <string.h>

static const char *const component_sets[] = {"xyzw", "rgba", "stpq"};

static rw_expression *operand(const rw_expression *expression, uint32_t index) {
    return expression->operands.items[index];
}

void rw_check_operands(rw_checker *checker, rw_expression *expression) {
    bool are_checked = true;
    expression->is_constant = true;
    RW_EACH (part, expression->operands) {
        are_checked &= part->type || rw_try_expression(checker, part);
        expression->is_constant &= part->is_constant;
        expression->has_effects |= part->has_effects;
    }
    if (!are_checked && expression->kind == RW_EXPRESSION_APPLY) {
        rw_check_callee(checker, expression);
    }
    if (!are_checked) {
        rw_fail_quietly(checker->front);
    }
}

void rw_check_condition(rw_checker *checker, rw_expression *condition) {
    const rw_type *type =
        condition->type ? condition->type : rw_check_expression(checker, condition);
    if (type != RW_TYPE(BOOL)) {
        rw_fail(checker->front, RW_CODE_TYPE, rw_blame(checker->front, condition),
                "a condition must be a bool, and this is %s%s", rw_a_type(checker->front, type),
                condition->kind == RW_EXPRESSION_ASSIGN ? "; did you mean '=='?" : "");
    }
}

void rw_check_fits(rw_checker *checker, const rw_expression *value, const rw_type *wanted,
                   const char *role) {
    rw_front *front = checker->front;
    if (!rw_converts(value->type, wanted)) {
        bool has_same_shape = rw_is_numeric(wanted) && rw_is_numeric(value->type) &&
                              (value->type->size == 1 || value->type->size == wanted->size);
        const char *advice =
            has_same_shape
                ? rw_arena_printf(front->arena, "; write %s(...) to convert it", wanted->name)
                : "";
        const char *subject = role ? rw_arena_printf(front->arena, "'%s'", role) : "the left side";
        rw_fail(front, RW_CODE_TYPE, rw_blame(front, value), "%s is %s, but this is %s%s", subject,
                rw_a_type(front, wanted), rw_a_type(front, value->type), advice);
    }
    uint32_t earlier = front->program->leniencies.count;
    rw_note_conversion(checker, value->type, wanted, value->location);
    rw_advise_on_literal(front, earlier, value);
    rw_take_as(checker, value, wanted);
}

int64_t rw_constant_integer(rw_checker *checker, const rw_expression *expression,
                            const char *role) {
    const rw_type *type = expression->type;
    if (!rw_is_scalar(type) || !rw_is_integral(type)) {
        rw_fail(checker->front, RW_CODE_TYPE, expression->location,
                "%s must be an int, and this is %s", role, rw_a_type(checker->front, type));
    }
    const rw_value *value =
        expression->is_constant ? rw_fold(checker->lowerer, expression, type) : NULL;
    if (!value) {
        rw_fail(checker->front, RW_CODE_SEMANTICS, expression->location, "%s must be a constant",
                role);
    }
    rw_word word = value->words[0]->constant;
    return type->base == RW_BASE_INT ? (int64_t)word.i : (int64_t)word.u;
}

static void note_use(rw_checker *checker, rw_symbol *symbol, rw_location location, bool is_write) {
    symbol->is_named = true;
    if (symbol->is_global && !symbol->is_input) {
        RW_PUSH(checker->front->arena, checker->function->global_uses,
                (rw_global_use){symbol, location, is_write});
    }
}

static bool repeats_component(const rw_expression *swizzle) {
    for (uint32_t i = 1; i < swizzle->type->size; i++) {
        if (memchr(swizzle->components, swizzle->components[i], i)) {
            return true;
        }
    }
    return false;
}

void rw_check_writable(rw_checker *checker, const rw_expression *target) {
    rw_front *front = checker->front;
    if (target->type->has_sampler) {
        rw_fail(front, RW_CODE_SEMANTICS, target->location, "a sampler cannot be changed");
    }
    while (target->kind == RW_EXPRESSION_INDEX || target->kind == RW_EXPRESSION_MEMBER ||
           target->kind == RW_EXPRESSION_SWIZZLE) {
        if (target->kind == RW_EXPRESSION_SWIZZLE && repeats_component(target)) {
            rw_fail(front, RW_CODE_SEMANTICS, target->location,
                    "this cannot be written, because it names a component twice");
        }
        target = operand(target, 0);
    }
    if (target->kind != RW_EXPRESSION_NAME) {
        rw_fail(front, RW_CODE_SEMANTICS, target->location,
                "this is not a variable, so it cannot be changed");
    }
    rw_symbol *symbol = target->symbol;
    if (symbol->is_input || (symbol->qualifiers & RW_QUALIFIER_CONST)) {
        rw_fail(front, RW_CODE_SEMANTICS, target->location, "'%s' is %s, so it cannot be changed",
                symbol->name->text, symbol->is_input ? "an input" : "const");
    }
    symbol->is_written = true;
    note_use(checker, symbol, target->location, true);
}

static void check_name(rw_checker *checker, rw_expression *expression) {
    rw_name *name = expression->name;
    rw_symbol *symbol = name->symbol;
    if (symbol && !symbol->type && (symbol->kind != RW_SYMBOL_FUNCTIONS || name->is_spoilt)) {
        rw_fail_quietly(checker->front);
    }
    if (symbol ? symbol->kind != RW_SYMBOL_VARIABLE : name->builtin != NULL) {
        rw_fail(checker->front, RW_CODE_SEMANTICS, expression->location,
                "'%s' is a %s, so it needs (...) after it", name->text,
                symbol && symbol->kind == RW_SYMBOL_TYPE ? "type" : "function");
    }
    if (!symbol &&
        (g_str_equal(name->text, "gl_Position") || g_str_equal(name->text, "gl_VertexID"))) {
        rw_fail(
            checker->front, RW_CODE_UNSUPPORTED, expression->location,
            "'%s' belongs in a vertex shader, which needs a mesh; raywalk runs fragment shaders",
            name->text);
    }
    if (!symbol) {
        rw_suggestion nearest = {.word = name->text};
        rw_offer_symbols(checker, &nearest, RW_SYMBOL_VARIABLE);
        rw_refuse_name(checker, name, expression->location, &nearest, "", " is not declared", "");
    }
    note_use(checker, symbol, expression->location, false);
    rw_keep_mention(checker->front, (rw_mention){.token = expression->first, .symbol = symbol});
    expression->symbol = symbol;
    expression->type = symbol->type;
    expression->is_constant = symbol->value != NULL;
}

static void note_write(rw_checker *checker, rw_expression *expression) {
    rw_check_writable(checker, operand(expression, 0));
    expression->is_constant = false;
    expression->has_effects = true;
}

static void check_unary(rw_checker *checker, rw_expression *expression) {
    const rw_type *type = operand(expression, 0)->type;
    rw_token_kind operation = expression->operation;
    bool fits = rw_is_arithmetic(type);
    if (operation == RW_TOKEN_BANG) {
        fits = type == RW_TYPE(BOOL);
    } else if (operation == RW_TOKEN_TILDE) {
        fits = rw_is_integral(type);
    }
    if (!fits) {
        rw_fail(checker->front, RW_CODE_TYPE, expression->location, "'%s' cannot be used on %s",
                rw_punctuators[operation].spelling, rw_a_type(checker->front, type));
    }
    if (operation == RW_TOKEN_INCREMENT || operation == RW_TOKEN_DECREMENT) {
        note_write(checker, expression);
    }
    expression->type = type;
}

static void check_chain(rw_checker *checker, rw_expression *chain) {
    chain->type = operand(chain, 0)->type;
    for (uint32_t i = 1; i < chain->operands.count; i++) {
        rw_link *link = operand(chain, i)->link;
        uint32_t earlier = checker->front->program->leniencies.count;
        link->type = rw_binary_type(checker, link->operation, chain->type, operand(chain, i)->type,
                                    link->location);
        bool is_first = i == 1 && rw_is_integral(chain->type);
        rw_advise_on_literal(checker->front, earlier, operand(chain, is_first ? 0 : i));
        chain->type = link->type;
    }
}

static void check_assignment(rw_checker *checker, rw_expression *assignment) {
    const rw_expression *target = operand(assignment, 0);
    rw_expression value = *operand(assignment, 1);
    note_write(checker, assignment);
    if (assignment->operation != RW_TOKEN_ASSIGN) {
        uint32_t earlier = checker->front->program->leniencies.count;
        value.type = rw_binary_type(checker, assignment->operation, target->type, value.type,
                                    assignment->location);
        rw_advise_on_literal(checker->front, earlier, operand(assignment, 1));
    }
    rw_check_fits(checker, &value, target->type,
                  target->kind == RW_EXPRESSION_NAME ? target->symbol->name->text : NULL);
    assignment->type = target->type;
}

static void check_choice(rw_checker *checker, rw_expression *choice) {
    rw_front *front = checker->front;
    choice->type = RW_LAST(choice->operands)->type;
    for (uint32_t i = 0; i + 1 < choice->operands.count; i += 2) {
        const rw_expression *value = operand(choice, i + 1);
        rw_check_condition(checker, operand(choice, i));
        rw_note_conversion(checker, value->type, choice->type, value->location);
        if (rw_converts(choice->type, value->type)) {
            choice->type = value->type;
        } else if (!rw_converts(value->type, choice->type)) {
            rw_fail(front, RW_CODE_TYPE, value->location,
                    "the two sides of '?:' must have one type, and they are %s and %s",
                    rw_a_type(front, value->type), rw_a_type(front, choice->type));
        }
    }
    if (choice->type->has_sampler) {
        rw_fail(front, RW_CODE_SEMANTICS, choice->location, "'?:' cannot choose a sampler");
    }
}

static void check_index(rw_checker *checker, rw_expression *expression) {
    rw_front *front = checker->front;
    const rw_type *whole = operand(expression, 0)->type;
    const rw_expression *index = operand(expression, 1);
    expression->type = rw_element_type(whole);
    if (!expression->type) {
        rw_fail(front, RW_CODE_TYPE, expression->location, "%s cannot be indexed",
                rw_a_type(front, whole));
    }
    if (index->is_constant || !rw_is_scalar(index->type) || !rw_is_integral(index->type)) {
        int64_t position = rw_constant_integer(checker, index, "an index");
        if (position < 0 || position >= rw_element_count(whole)) {
            rw_fail(front, RW_CODE_TYPE, index->location,
                    "the index %" G_GINT64_FORMAT " is out of range: %s goes from 0 to %u",
                    position, rw_a_type(front, whole), rw_element_count(whole) - 1);
        }
    }
}

static void check_length(rw_checker *checker, rw_expression *expression) {
    const rw_type *whole = operand(expression, 0)->type;
    if (!rw_element_count(whole)) {
        rw_fail(checker->front, RW_CODE_TYPE, expression->location, "%s has no .length()",
                rw_a_type(checker->front, whole));
    }
    if (whole->kind != RW_KIND_ARRAY) {
        rw_be_lenient(checker->front, expression->location,
                      "in browsers only arrays have .length()");
    }
    expression->type = RW_TYPE(INT);
    expression->is_constant = !expression->has_effects;
}

static void check_member(rw_checker *checker, rw_expression *expression, const rw_type *whole) {
    const rw_member *member = rw_find_member(whole, expression->name);
    if (!member) {
        rw_suggestion nearest = {.word = expression->name->text};
        RW_EACH (known, whole->members) {
            rw_suggestion_offer(&nearest, known.name->text);
        }
        rw_fail(checker->front, RW_CODE_TYPE, expression->location, "'%s' has no member '%s'%s",
                whole->name, nearest.word, rw_suggestion_text(checker->front->arena, &nearest));
    }
    rw_keep_mention(checker->front, (rw_mention){.token = expression->end - 1});
    expression->kind = RW_EXPRESSION_MEMBER;
    expression->member = member;
    expression->type = member->type;
}

static void check_swizzle(rw_checker *checker, rw_expression *expression, const rw_type *whole) {
    rw_front *front = checker->front;
    const rw_name *name = expression->name;
    const char *set = component_sets[0];
    for (size_t i = 1; i < G_N_ELEMENTS(component_sets); i++) {
        set = strchr(component_sets[i], *name->text) ? component_sets[i] : set;
    }
    if (!rw_is_numeric(whole) || rw_is_matrix(whole)) {
        rw_fail(front, RW_CODE_TYPE, expression->location, "%s has no member '%s'",
                rw_a_type(front, whole), name->text);
    }
    if (name->length > 4 || strspn(name->text, set) < name->length) {
        rw_fail(front, RW_CODE_TYPE, expression->location,
                "'%s' names no components: use up to four letters of xyzw, of rgba or of stpq",
                name->text);
    }
    for (uint32_t i = 0; i < name->length; i++) {
        expression->components[i] = (uint8_t)(strchr(set, name->text[i]) - set);
        if (expression->components[i] >= whole->rows) {
            rw_fail(front, RW_CODE_TYPE, expression->location, "%s has no component '%c'",
                    rw_a_type(front, whole), name->text[i]);
        }
    }
    if (rw_is_scalar(whole)) {
        rw_be_lenient(front, expression->location, "in browsers a single number has no components");
    }
    expression->kind = RW_EXPRESSION_SWIZZLE;
    expression->type = rw_numeric_type(whole->base, name->length, 1);
}

const rw_type *rw_check_expression(rw_checker *checker, rw_expression *expression) {
    checker->depth++;
    checker->function->depth = MAX(checker->function->depth, checker->depth);
    rw_check_operands(checker, expression);
    switch (expression->kind) {
    case RW_EXPRESSION_NAME:
        check_name(checker, expression);
        break;
    case RW_EXPRESSION_PREFIX:
    case RW_EXPRESSION_POSTFIX:
        check_unary(checker, expression);
        break;
    case RW_EXPRESSION_CHAIN:
        check_chain(checker, expression);
        break;
    case RW_EXPRESSION_ASSIGN:
        check_assignment(checker, expression);
        break;
    case RW_EXPRESSION_CHOICE:
        check_choice(checker, expression);
        break;
    case RW_EXPRESSION_INDEX:
        check_index(checker, expression);
        break;
    case RW_EXPRESSION_LENGTH:
        check_length(checker, expression);
        break;
    case RW_EXPRESSION_APPLY:
        rw_check_application(checker, expression);
        break;
    case RW_EXPRESSION_FIELD: {
        const rw_type *whole = operand(expression, 0)->type;
        (whole->kind == RW_KIND_STRUCT ? check_member : check_swizzle)(checker, expression, whole);
        break;
    }
    default:
        break;
    }
    rw_follow_fraction(checker, expression);
    checker->depth--;
    return expression->type;
}
