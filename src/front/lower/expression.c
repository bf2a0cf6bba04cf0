// Lowers expressions, in the order of their effects.
#include "front/builtins/sampling.h"
#include "front/lower/lower.h"
#include "front/lower/notes.h"

static const rw_expression *operand(const rw_expression *expression, uint32_t index) {
    return expression->operands.items[index];
}

rw_value *rw_lower_operands(rw_lowerer *lowerer, const rw_expression *expression) {
    rw_value *values = RW_NEW_ARRAY(lowerer->front->arena, rw_value, expression->operands.count);
    for (uint32_t i = 0; i < expression->operands.count; i++) {
        values[i] = rw_lower_expression(lowerer, operand(expression, i));
    }
    lowerer->builder.location = expression->location;
    return values;
}

rw_ir_node *rw_lower_condition(rw_lowerer *lowerer, const rw_expression *condition) {
    return rw_read(lowerer, rw_lower_expression(lowerer, condition)).words[0];
}

static rw_value lower_step(rw_lowerer *lowerer, const rw_expression *expression) {
    rw_value place = rw_lower_operands(lowerer, expression)[0];
    rw_value before = rw_read(lowerer, place);
    rw_value one = rw_scalar_value(lowerer, RW_TYPE(INT), rw_ir_int(&lowerer->builder, 1));
    rw_value after = rw_lower_binary(
        lowerer, expression->operation == RW_TOKEN_INCREMENT ? RW_TOKEN_PLUS : RW_TOKEN_MINUS,
        place.type, before, one);
    rw_write(lowerer, place, after);
    rw_note_write(lowerer, operand(expression, 0), place);
    return expression->kind == RW_EXPRESSION_PREFIX ? after : before;
}

static rw_value lower_unary(rw_lowerer *lowerer, const rw_expression *expression) {
    rw_ir_builder *builder = &lowerer->builder;
    if (expression->operation == RW_TOKEN_INCREMENT ||
        expression->operation == RW_TOKEN_DECREMENT) {
        return lower_step(lowerer, expression);
    }
    rw_value value = rw_read(lowerer, rw_lower_operands(lowerer, expression)[0]);
    if (expression->operation == RW_TOKEN_PLUS) {
        return value;
    }
    rw_value result = rw_new_words(lowerer, value.type);
    for (uint32_t i = 0; i < value.type->size; i++) {
        rw_ir_node *word = value.words[i];
        if (expression->operation != RW_TOKEN_MINUS) {
            result.words[i] =
                RW_IR(builder, XOR, word,
                      rw_ir_constant(builder->module, word->type, (rw_word){UINT32_MAX}));
        } else {
            result.words[i] = word->type == RW_IR_FLOAT
                                  ? RW_IR(builder, FNEG, word)
                                  : RW_IR(builder, SUB, rw_ir_int(builder, 0), word);
        }
    }
    return result;
}

// For && the right side runs if the left is true, and for || if it is false.
static rw_value lower_logical(rw_lowerer *lowerer, rw_value left, const rw_expression *right,
                              bool runs_if) {
    rw_ir_builder *builder = &lowerer->builder;
    left = rw_read(lowerer, left);
    if (rw_ir_is_constant(left.words[0])) {
        return (left.words[0]->constant.u != 0) == runs_if
                   ? rw_read(lowerer, rw_lower_expression(lowerer, right))
                   : left;
    }
    rw_ir_node *branch = rw_ir_if(builder, left.words[0]);
    rw_ir_node *result = rw_ir_add_result(builder->module, branch, RW_IR_BOOL);
    rw_ir_builder outer = rw_enter(lowerer, branch, runs_if);
    rw_ir_exit(builder, branch, (rw_ir_node *[]){rw_ir_bool(builder, !runs_if)});
    rw_enter(lowerer, branch, !runs_if);
    rw_ir_exit(builder, branch, (rw_ir_node *[]){rw_lower_condition(lowerer, right)});
    *builder = outer;
    return rw_scalar_value(lowerer, left.type, result);
}

static rw_value lower_chain(rw_lowerer *lowerer, const rw_expression *chain) {
    rw_value left = rw_lower_expression(lowerer, operand(chain, 0));
    for (uint32_t i = 1; i < chain->operands.count; i++) {
        const rw_link *link = operand(chain, i)->link;
        if (link->operation == RW_TOKEN_AND || link->operation == RW_TOKEN_OR) {
            left = lower_logical(lowerer, left, operand(chain, i), link->operation == RW_TOKEN_AND);
        } else {
            rw_value right = rw_lower_expression(lowerer, operand(chain, i));
            lowerer->builder.location = link->location;
            left = link->operation == RW_TOKEN_COMMA
                       ? rw_read(lowerer, right)
                       : rw_lower_binary(lowerer, link->operation, link->type, left, right);
        }
    }
    return left;
}

static rw_value lower_assignment(rw_lowerer *lowerer, const rw_expression *assignment) {
    const rw_value *sides = rw_lower_operands(lowerer, assignment);
    rw_value value =
        assignment->operation == RW_TOKEN_ASSIGN
            ? rw_read_as(lowerer, sides[1], assignment->type)
            : rw_lower_binary(lowerer, assignment->operation, assignment->type, sides[0], sides[1]);
    rw_write(lowerer, sides[0], value);
    rw_note_write(lowerer, operand(assignment, 0), sides[0]);
    return value;
}

// Leaves a construct with a value: as its results, or if it is large in `result`.
static void leave_with(rw_lowerer *lowerer, rw_ir_node *target, rw_value result,
                       const rw_expression *expression) {
    rw_value value = rw_read_as(lowerer, rw_lower_expression(lowerer, expression), result.type);
    if (rw_is_large(result.type)) {
        rw_write(lowerer, result, value);
    }
    rw_ir_exit(&lowerer->builder, target, value.words);
}

// Conditions that are constant choose at once, so that a constant expression folds.
static rw_value lower_choice(rw_lowerer *lowerer, const rw_expression *choice) {
    rw_ir_builder *builder = &lowerer->builder;
    uint32_t last = choice->operands.count - 1;
    uint32_t next = 0;
    rw_ir_node *condition = rw_lower_condition(lowerer, operand(choice, 0));
    while (rw_ir_is_constant(condition)) {
        if (condition->constant.u || next + 2 == last) {
            return rw_read_as(
                lowerer,
                rw_lower_expression(lowerer,
                                    operand(choice, condition->constant.u ? next + 1 : last)),
                choice->type);
        }
        next += 2;
        condition = rw_lower_condition(lowerer, operand(choice, next));
    }
    builder->location = choice->location;
    rw_value result = rw_is_large(choice->type) ? rw_new_local(lowerer, "choice", choice->type)
                                                : rw_new_words(lowerer, choice->type);
    rw_ir_node *block = rw_ir_control(builder, RW_OP_BLOCK);
    for (uint32_t i = 0; result.kind == RW_VALUE_WORDS && i < choice->type->size; i++) {
        result.words[i] = rw_ir_add_result(builder->module, block, rw_word_type(choice->type, i));
    }
    rw_ir_builder outer = rw_enter(lowerer, block, 0);
    for (; next < last; next += 2) {
        rw_ir_node *branch = rw_ir_if(
            builder, condition ? condition : rw_lower_condition(lowerer, operand(choice, next)));
        rw_ir_builder between = rw_enter(lowerer, branch, 0);
        leave_with(lowerer, block, result, operand(choice, next + 1));
        rw_enter(lowerer, branch, 1);
        if (next + 2 == last) {
            leave_with(lowerer, block, result, operand(choice, last));
        } else {
            rw_ir_exit(builder, branch, NULL);
        }
        *builder = between;
        condition = NULL;
    }
    rw_ir_control(builder, RW_OP_UNREACHABLE);
    *builder = outer;
    return result;
}

static rw_value lower_length(rw_lowerer *lowerer, const rw_expression *expression) {
    const rw_expression *whole = operand(expression, 0);
    if (whole->has_effects) {
        rw_lower_expression(lowerer, whole);
    }
    return rw_scalar_value(lowerer, expression->type,
                           rw_ir_int(&lowerer->builder, rw_element_count(whole->type)));
}

static rw_value lower_call(rw_lowerer *lowerer, const rw_expression *call) {
    const rw_value *arguments = rw_lower_operands(lowerer, call);
    rw_value result = call->kind == RW_EXPRESSION_CALL
                          ? rw_lower_call(lowerer, call->function, arguments)
                          : rw_lower_builtin(lowerer, call, arguments);
    rw_note_call(lowerer, call, arguments, result);
    for (uint32_t i = 0; call->kind == RW_EXPRESSION_CALL && i < call->operands.count; i++) {
        if (call->function->parameters.items[i]->qualifiers & RW_QUALIFIER_OUT) {
            rw_note_write(lowerer, operand(call, i), arguments[i]);
        }
    }
    return result;
}

static rw_value lower_part(rw_lowerer *lowerer, const rw_expression *expression) {
    const rw_value *operands = rw_lower_operands(lowerer, expression);
    if (expression->kind == RW_EXPRESSION_INDEX) {
        return rw_element(lowerer, operands[0], operands[1]);
    }
    if (expression->kind == RW_EXPRESSION_MEMBER) {
        return rw_part(lowerer, operands[0], expression->type, expression->member->offset);
    }
    return rw_swizzle(lowerer, operands[0], expression->type, expression->components);
}

rw_value rw_lower_expression(rw_lowerer *lowerer, const rw_expression *expression) {
    lowerer->builder.location = expression->location;
    switch (expression->kind) {
    case RW_EXPRESSION_LITERAL:
        return rw_scalar_value(lowerer, expression->type,
                               rw_ir_constant(lowerer->builder.module,
                                              rw_base_ir_type(expression->type->base),
                                              expression->literal));
    case RW_EXPRESSION_NAME:
        if (expression->symbol->is_input) {
            rw_use_global(lowerer, expression->symbol, expression->location);
        }
        return *expression->symbol->value;
    case RW_EXPRESSION_PREFIX:
    case RW_EXPRESSION_POSTFIX:
        return lower_unary(lowerer, expression);
    case RW_EXPRESSION_CHAIN:
        return lower_chain(lowerer, expression);
    case RW_EXPRESSION_ASSIGN:
        return lower_assignment(lowerer, expression);
    case RW_EXPRESSION_CHOICE:
        return lower_choice(lowerer, expression);
    case RW_EXPRESSION_LENGTH:
        return lower_length(lowerer, expression);
    case RW_EXPRESSION_INDEX:
    case RW_EXPRESSION_MEMBER:
    case RW_EXPRESSION_SWIZZLE:
        return lower_part(lowerer, expression);
    case RW_EXPRESSION_CALL:
    case RW_EXPRESSION_BUILTIN:
        return lower_call(lowerer, expression);
    case RW_EXPRESSION_CONSTRUCT:
        return rw_lower_constructor(lowerer, expression);
    default:
        g_assert_not_reached();
    }
}

// The code is written into a function that is thrown away.
rw_value *rw_fold(rw_lowerer *lowerer, const rw_expression *expression, const rw_type *type) {
    rw_ir_builder outer = lowerer->builder;
    size_t pixel_words = lowerer->pixel_words;
    rw_enter(lowerer, lowerer->scratch->body, 0);
    rw_value value = rw_read_as(lowerer, rw_lower_expression(lowerer, expression), type);
    bool is_known = rw_is_known(value);
    if (is_known && type->has_array && value.kind == RW_VALUE_WORDS) {
        value = rw_new_table(lowerer, type, &value, 1);
    }
    lowerer->builder = outer;
    lowerer->pixel_words = pixel_words;
    return is_known ? rw_keep(lowerer, value) : NULL;
}
