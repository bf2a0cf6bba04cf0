// Over an interval, a polynomial lies within the hull of its coefficients in Bernstein's basis.
#include "ir/ranges/polynomial.h"

#include <math.h>

enum {
    MOST_TERMS = 7,
    MOST_STEPS = 24,
    DEEPEST = 6
};

// In the share of the way through the variable's range.
typedef struct {
    double terms[MOST_TERMS];
    uint32_t count;
    double size;  // it is never further from zero, nor is any step on the way
    double error; // of rounding
} polynomial;

typedef struct {
    const rw_ir_node *variable;
    rw_ir_range range;
    uint32_t steps;
} expansion;

static bool is_step(const rw_ir_node *node) {
    return node->op == RW_OP_FADD || node->op == RW_OP_FSUB || node->op == RW_OP_FMUL ||
           node->op == RW_OP_FMA || node->op == RW_OP_FNEG;
}

static polynomial sum(polynomial a, polynomial b, double sign) {
    for (uint32_t i = 0; i < b.count; i++) {
        a.terms[i] += sign * b.terms[i];
    }
    a.count = a.count && b.count ? MAX(a.count, b.count) : 0;
    a.size += b.size;
    a.error += b.error + 0x1p-23 * a.size;
    return a;
}

static polynomial product(polynomial a, polynomial b) {
    polynomial both = {.count = a.count + b.count - 1, .size = a.size * b.size};
    if (!a.count || !b.count || both.count > MOST_TERMS) {
        return (polynomial){0};
    }
    for (uint32_t i = 0; i < a.count * b.count; i++) {
        both.terms[i / b.count + i % b.count] += a.terms[i / b.count] * b.terms[i % b.count];
    }
    both.error = (a.size + a.error) * (b.size + b.error) * (1 + 0x1p-23) - both.size;
    return both;
}

// It has no terms if the node depends on anything else.
static polynomial expand(expansion *state, const rw_ir_node *node) {
    if (node == state->variable) {
        double low = state->range.low.number.f;
        double high = state->range.high.number.f;
        return (polynomial){{low, high - low}, 2, fmax(-low, high), 0};
    }
    if (rw_ir_is_constant(node)) {
        return (polynomial){{node->constant.f}, 1, fabsf(node->constant.f), 0};
    }
    if (!is_step(node) || ++state->steps > MOST_STEPS) {
        return (polynomial){0};
    }
    polynomial a = expand(state, rw_ir_operand(node, 0));
    if (!a.count || node->op == RW_OP_FNEG) {
        return sum((polynomial){.count = 1}, a, -1);
    }
    polynomial b = expand(state, rw_ir_operand(node, 1));
    if (node->op == RW_OP_FADD || node->op == RW_OP_FSUB) {
        return sum(a, b, node->op == RW_OP_FADD ? 1 : -1);
    }
    return node->op == RW_OP_FMUL ? product(a, b)
                                  : sum(product(a, b), expand(state, rw_ir_operand(node, 2)), 1);
}

static rw_ir_range bernstein_hull(const polynomial *curve) {
    double low = INFINITY;
    double high = -INFINITY;
    for (uint32_t i = 0; i < curve->count; i++) {
        double coefficient = curve->terms[0];
        double weight = 1;
        for (uint32_t j = 1; j <= i; j++) {
            weight *= (double)(i - j + 1) / (curve->count - j);
            coefficient += weight * curve->terms[j];
        }
        low = fmin(low, coefficient);
        high = fmax(high, coefficient);
    }
    double margin = curve->error + 0x1p-22 * curve->size + 0x1p-60;
    return rw_ir_range_between((float)(low - margin), (float)(high + margin));
}

// Every value on the way down from the node is tried as the variable, the nearest first.
bool rw_ir_range_of_polynomial(const rw_ir_ranger *ranger, const rw_ir_node *node,
                               rw_ir_range *range) {
    const rw_ir_node *variable = node;
    for (uint32_t depth = 0; depth < DEEPEST && is_step(variable); depth++) {
        variable = rw_ir_operand(variable, rw_ir_is_constant(rw_ir_operand(variable, 0)) &&
                                               variable->operands.count > 1);
        expansion state = {variable, rw_ir_range_of(ranger, variable), 0};
        state.range.may_be_nan = rw_ir_bool_bound(false);
        polynomial curve =
            rw_ir_is_finite_range(state.range) ? expand(&state, node) : (polynomial){0};
        if (curve.count > 2 && curve.size < 0x1p60) {
            *range = bernstein_hull(&curve);
            return true;
        }
    }
    return false;
}
