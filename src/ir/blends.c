// Proves that a formula is a join, and measures it. The formula is run with its first operand A
// written as ratio * B + gap, where B is the second, and the gap is a range.
#include "ir/idioms.h"
#include "ir/joins.h"
#include "ir/ranges/range.h"

#include <math.h>

enum {
    PIECES = 32, // of the gaps in which the two blend
    BISECTIONS = 12,
    WIDEST_EXPONENT = 24,
    LARGEST_SCALE = 4 // RW_ERROR_OF_BLEND counts on this
};

typedef enum {
    MINUS_B = -2,
    MINUS_A,
    INEXACT,
    PLUS_A,
    PLUS_B
} identity;

// scale * B + offset. With a scale of 0 the offset is the very range of the float.
typedef struct {
    bool is_known;
    float scale;
    rw_ir_range offset;
    identity is;
    bool changes_zero;
} form;

typedef struct {
    rw_ir_ranger ranger;
    const rw_ir_formula *formula;
    rw_ir_node nodes[RW_MOST_FORMULA_STEPS]; // for the rules and the idioms
    rw_ir_node *operands[RW_MOST_FORMULA_STEPS][RW_IR_MAX_ARITY];
    form forms[RW_MOST_FORMULA_STEPS];
} prover;

#define LOW(value) (value).offset.low.number.f
#define HIGH(value) (value).offset.high.number.f

static form form_of(const prover *state, const rw_ir_node *node) {
    return state->forms[node - state->nodes];
}

static bool is_plain(form value) {
    return value.is_known && value.scale == 0;
}

static form plain(rw_ir_range range) {
    return (form){.is_known = true, .offset = range};
}

static form linear(float scale, float low, float high) {
    return (form){.is_known = scale != 0 && fabsf(scale) <= LARGEST_SCALE,
                  .scale = scale,
                  .offset = rw_ir_range_between(low, high)};
}

static rw_ir_range plain_range(const rw_ir_ranger *ranger, const rw_ir_node *node) {
    form value = form_of((const prover *)ranger, node);
    return is_plain(value) ? value.offset : rw_ir_full_range(node->type);
}

static bool is_number(form value) {
    return is_plain(value) && rw_ir_is_one_value(value.offset);
}

static form scaled(form value, float factor) {
    if (factor == 0 && value.is != INEXACT) {
        return plain(rw_ir_range_between(0, 0));
    }
    form result = linear(value.scale * factor, fminf(LOW(value) * factor, HIGH(value) * factor),
                         fmaxf(LOW(value) * factor, HIGH(value) * factor));
    result.is_known &= value.is_known;
    result.is = fabsf(factor) == 1 ? (identity)(value.is * (int)factor) : INEXACT;
    result.changes_zero = value.changes_zero;
    return result;
}

static form negated(form value) {
    if (!is_plain(value)) {
        return scaled(value, -1);
    }
    form result = plain(rw_ir_range_between(-HIGH(value), -LOW(value)));
    result.offset.may_be_nan = value.offset.may_be_nan;
    return result;
}

// A plain product is an offset in a sum, and is rounded within the error that is allowed for.
static form product(form a, form b) {
    if (is_plain(a) && is_plain(b)) {
        const float corners[] = {LOW(a) * LOW(b), LOW(a) * HIGH(b), HIGH(a) * LOW(b),
                                 HIGH(a) * HIGH(b)};
        form result = plain(rw_ir_range_between(
            fminf(fminf(corners[0], corners[1]), fminf(corners[2], corners[3])),
            fmaxf(fmaxf(corners[0], corners[1]), fmaxf(corners[2], corners[3]))));
        result.is_known = rw_ir_is_finite_range(a.offset) && rw_ir_is_finite_range(b.offset);
        return result;
    }
    if (is_number(b)) {
        return scaled(a, LOW(b));
    }
    return is_number(a) ? scaled(b, LOW(a)) : (form){0};
}

// Where B cancels, only a difference of exact values is free of its rounding.
static form sum(form a, form b) {
    if (!a.is_known || !b.is_known || a.offset.may_be_nan.number.u ||
        b.offset.may_be_nan.number.u) {
        return (form){0};
    }
    if ((is_number(a) && LOW(a) == 0) || (is_number(b) && LOW(b) == 0)) {
        form other = is_number(a) && LOW(a) == 0 ? b : a;
        other.changes_zero = true;
        return other;
    }
    if (a.is != INEXACT && a.is == -b.is) {
        return plain(rw_ir_range_between(0, 0));
    }
    if (a.scale + b.scale == 0 && a.is != INEXACT && b.is != INEXACT) {
        return plain(rw_ir_range_between(LOW(a) + LOW(b), HIGH(a) + HIGH(b)));
    }
    return linear(a.scale + b.scale, LOW(a) + LOW(b), HIGH(a) + HIGH(b));
}

static bool are_alike(form a, form b) {
    return a.is_known && b.is_known && a.scale == b.scale;
}

static bool is_surely_less(form a, form b) {
    return a.is != INEXACT && b.is != INEXACT && HIGH(a) < LOW(b);
}

static form extreme(rw_ir_op op, form a, form b) {
    if (is_surely_less(a, b) || is_surely_less(b, a)) {
        return is_surely_less(a, b) == (op == RW_OP_FMIN) ? a : b;
    }
    float (*pick)(float, float) = op == RW_OP_FMIN ? fminf : fmaxf;
    return linear(a.scale, pick(LOW(a), LOW(b)), pick(HIGH(a), HIGH(b)));
}

static form chosen(form test, form yes, form no) {
    if (is_number(test)) {
        return test.offset.low.number.u ? yes : no;
    }
    return are_alike(yes, no)
               ? linear(yes.scale, fminf(LOW(yes), LOW(no)), fmaxf(HIGH(yes), HIGH(no)))
               : (form){0};
}

// Its parts have B times the share, which cancels only in the whole.
static form mixed(const prover *state, const rw_ir_node *node) {
    rw_ir_idiom idiom = rw_ir_find_idiom(node);
    if (idiom.kind != RW_IDIOM_MIX || !idiom.arguments[0].value || !idiom.arguments[1].value) {
        return (form){0};
    }
    form x = form_of(state, idiom.arguments[0].value);
    form y = form_of(state, idiom.arguments[1].value);
    form share = form_of(state, idiom.arguments[2].value);
    if (!are_alike(x, y) || !is_plain(share) || !rw_ir_is_finite_range(share.offset) ||
        LOW(share) < 0 || HIGH(share) > 1) {
        return (form){0};
    }
    float low = LOW(y) - LOW(x);
    float high = HIGH(y) - HIGH(x);
    return linear(x.scale, LOW(x) + fminf(low * LOW(share), low * HIGH(share)),
                  HIGH(x) + fmaxf(high * LOW(share), high * HIGH(share)));
}

static form with_distances(const rw_ir_node *node, const form *operands) {
    form a = operands[0];
    form b = operands[1];
    switch (node->op) {
    case RW_OP_FNEG:
        return negated(a);
    case RW_OP_FADD:
        return sum(a, b);
    case RW_OP_FSUB:
        return sum(a, negated(b));
    case RW_OP_FMUL:
        return product(a, b);
    case RW_OP_FMA:
        return sum(product(a, b), operands[2]);
    case RW_OP_FMIN:
    case RW_OP_FMAX:
        return are_alike(a, b) ? extreme(node->op, a, b) : (form){0};
    case RW_OP_FLT:
    case RW_OP_FLE:
        return plain((rw_ir_range){rw_ir_bool_bound(are_alike(a, b) && is_surely_less(a, b)),
                                   rw_ir_bool_bound(!are_alike(a, b) || !is_surely_less(b, a)),
                                   rw_ir_bool_bound(false)});
    case RW_OP_SELECT:
        return chosen(a, b, operands[2]);
    default:
        return (form){0};
    }
}

static form evaluate(const prover *state, const rw_ir_node *node) {
    if (rw_ir_is_constant(node)) {
        return plain(rw_ir_range_of(NULL, node));
    }
    form operands[RW_IR_MAX_ARITY] = {0};
    rw_word numbers[RW_IR_MAX_ARITY] = {0};
    bool are_plain = true;
    bool are_numbers = rw_ir_is_exact(node->op);
    for (uint32_t i = 0; i < node->operands.count; i++) {
        operands[i] = form_of(state, rw_ir_operand(node, i));
        numbers[i] = operands[i].offset.low.number;
        are_plain &= is_plain(operands[i]);
        are_numbers &= is_number(operands[i]);
    }
    if (are_numbers) {
        rw_ir_node number = {.type = node->type, .constant = rw_ir_evaluate(node->op, numbers)};
        return plain(rw_ir_range_of(NULL, &number));
    }
    if (are_plain) {
        return plain(rw_ir_range_of_operation(&state->ranger, node));
    }
    form result = with_distances(node, operands);
    return result.is_known ? result : mixed(state, node);
}

static form run(prover *state, float low, float high) {
    state->forms[0] = linear(state->formula->ratio, low, high);
    state->forms[1] = linear(1, 0, 0);
    state->forms[0].is = PLUS_A;
    state->forms[1].is = PLUS_B;
    for (uint32_t i = 2; i < state->formula->count; i++) {
        state->forms[i] = evaluate(state, &state->nodes[i]);
    }
    form result = state->forms[state->formula->count - 1];
    return result.is_known ? result : (form){0};
}

static void set_up(prover *state, const rw_word *uniforms) {
    const rw_word usual = {.f = 0.25F};
    for (uint32_t i = 0; i < state->formula->count; i++) {
        __typeof__(&state->formula->steps[i]) step = &state->formula->steps[i];
        rw_ir_node *node = &state->nodes[i];
        *node = (rw_ir_node){.op = step->op, .type = step->type, .constant = step->number};
        if (i < 2) {
            *node = (rw_ir_node){.op = RW_OP_PARAMETER, .type = RW_IR_FLOAT};
        } else if (step->op == RW_OP_READ) {
            node->op = RW_OP_CONSTANT;
            node->constant = uniforms ? uniforms[step->number.u] : usual;
        }
        node->operands = (rw_ir_nodes){state->operands[i], rw_ir_ops[node->op].arity, 0};
        for (uint32_t k = 0; k < node->operands.count; k++) {
            state->operands[i][k] = &state->nodes[step->operands[k]];
        }
    }
}

static uint32_t steps_equal_to(const prover *state, bool truth) {
    uint32_t steps = 0;
    for (uint32_t i = 0; i < state->formula->count; i++) {
        form value = state->forms[i];
        bool is_bool = state->nodes[i].type == RW_IR_BOOL;
        bool is_equal = is_bool ? (value.offset.low.number.u != 0) == truth
                                : state->nodes[i].type == RW_IR_FLOAT && LOW(value) == (float)truth;
        steps |= (uint32_t)(is_number(value) && is_equal) << i;
    }
    return steps;
}

// The blend's signs and selectors, if the formula gives one operand on each side of this width.
static rw_ir_blend apart_by(prover *state, float width) {
    form above = run(state, width, INFINITY);
    uint32_t true_above = steps_equal_to(state, true);
    uint32_t false_above = steps_equal_to(state, false);
    form below = run(state, -INFINITY, -width);
    if (above.is == INEXACT || below.is == INEXACT || abs(above.is) == abs(below.is) ||
        above.scale != below.scale) {
        return (rw_ir_blend){0};
    }
    bool takes_least = abs(below.is) == PLUS_A;
    float order = takes_least ? 1 : -1;
    rw_ir_blend blend = {.sense = order * below.scale * state->formula->ratio,
                         .signs = {order, order * state->formula->ratio},
                         .width = width,
                         .changes_zero = above.changes_zero || below.changes_zero};
    blend.selectors[takes_least] = true_above & steps_equal_to(state, false);
    blend.selectors[!takes_least] = false_above & steps_equal_to(state, true);
    return blend;
}

// U is signs[1] * B + min(signs[0] * gap, 0).
static bool measure_between(prover *state, rw_ir_blend *blend) {
    for (int piece = -PIECES / 2; piece < PIECES / 2; piece++) {
        float low = blend->width * (float)piece / (PIECES / 2.0F);
        float high = blend->width * (float)(piece + 1) / (PIECES / 2.0F);
        form value = scaled(run(state, low, high), blend->sense);
        if (!value.is_known || value.scale != blend->signs[1] ||
            !rw_ir_is_finite_range(value.offset)) {
            return false;
        }
        float first = fminf(blend->signs[0] * low, 0);
        float last = fminf(blend->signs[0] * high, 0);
        blend->sag = fmaxf(blend->sag, fmaxf(first, last) - LOW(value));
        blend->excess = fmaxf(blend->excess, HIGH(value) - fminf(first, last));
    }
    return true;
}

// Such a formula gives one of its operands, whatever they are.
static bool only_chooses(const prover *state) {
    for (uint32_t i = 2; i < state->formula->count; i++) {
        rw_ir_op op = state->nodes[i].op;
        if (op != RW_OP_FNEG && op != RW_OP_FMIN && op != RW_OP_FMAX && op != RW_OP_FLT &&
            op != RW_OP_FLE && op != RW_OP_SELECT) {
            return false;
        }
    }
    return true;
}

rw_ir_blend rw_ir_measure_blend(const rw_ir_formula *formula, const rw_word *uniforms) {
    prover state = {.ranger.range_of = plain_range, .formula = formula};
    set_up(&state, uniforms);
    float failing = -WIDEST_EXPONENT;
    float passing = WIDEST_EXPONENT;
    rw_ir_blend blend = apart_by(&state, exp2f(passing));
    if (blend.sense == 0 || only_chooses(&state)) {
        rw_ir_op last = state.nodes[formula->count - 1].op;
        blend.width = 0;
        blend.ignores_nan = (last == RW_OP_FMIN || last == RW_OP_FMAX) && formula->count <= 5;
        return blend;
    }
    for (uint32_t i = 0; i < BISECTIONS; i++) {
        float middle = (failing + passing) / 2;
        rw_ir_blend narrower = apart_by(&state, exp2f(middle));
        bool passes = narrower.sense == blend.sense && narrower.signs[0] == blend.signs[0];
        blend = passes ? narrower : blend;
        *(passes ? &passing : &failing) = middle;
    }
    return measure_between(&state, &blend) ? blend : (rw_ir_blend){0};
}
