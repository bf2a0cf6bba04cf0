#include "ir/idioms.h"

#include <math.h>

// One way to read a value as addend + sign * first * second. No factor is a negation.
typedef struct {
    rw_ir_term addend, first, second;
    float sign;
} reading;

enum {
    MOST_READINGS = 8
};

typedef struct {
    reading items[MOST_READINGS];
    uint32_t count;
} readings;

static rw_ir_term term_of(const rw_ir_node *value) {
    return rw_ir_is_constant(value) ? (rw_ir_term){.number = value->constant.f}
                                    : (rw_ir_term){.value = value};
}

static rw_ir_term operand_of(const rw_ir_node *node, uint32_t index) {
    return term_of(rw_ir_operand(node, index));
}

static bool is_op(rw_ir_term term, rw_ir_op op) {
    return term.value && term.value->op == op;
}

static bool is_same(rw_ir_term a, rw_ir_term b) {
    return a.value == b.value && a.number == b.number;
}

static bool is_number(rw_ir_term term, float number) {
    return is_same(term, (rw_ir_term){.number = number});
}

static rw_ir_term without_negation(rw_ir_term term, float *sign) {
    if (!term.value || term.value->op != RW_OP_FNEG) {
        return term;
    }
    *sign = -*sign;
    return operand_of(term.value, 0);
}

static void add_product(readings *found, rw_ir_term addend, rw_ir_term a, rw_ir_term b,
                        float sign) {
    a = without_negation(a, &sign);
    b = without_negation(b, &sign);
    found->items[found->count++] = (reading){addend, a, b, sign};
    found->items[found->count++] = (reading){addend, b, a, sign};
}

// Folding has dropped a factor of 1.
static void add_term(readings *found, rw_ir_term addend, rw_ir_term term, float sign) {
    add_product(found, addend, term, (rw_ir_term){.number = 1}, sign);
    if (term.value && term.value->op == RW_OP_FMUL) {
        add_product(found, addend, operand_of(term.value, 0), operand_of(term.value, 1), sign);
    }
}

static readings read_sum(rw_ir_term sum) {
    readings found = {0};
    if (is_op(sum, RW_OP_FMA)) {
        add_product(&found, operand_of(sum.value, 2), operand_of(sum.value, 0),
                    operand_of(sum.value, 1), 1);
    } else if (is_op(sum, RW_OP_FSUB)) {
        add_term(&found, operand_of(sum.value, 0), operand_of(sum.value, 1), -1);
    } else if (is_op(sum, RW_OP_FADD)) {
        add_term(&found, operand_of(sum.value, 0), operand_of(sum.value, 1), 1);
        add_term(&found, operand_of(sum.value, 1), operand_of(sum.value, 0), 1);
    }
    return found;
}

#define EACH_READING(name, sum)                                                                    \
    for (readings name##_all = read_sum(sum); name##_all.count; name##_all.count = 0)              \
        for (const reading *(name) = name##_all.items;                                             \
             (name) < name##_all.items + name##_all.count; (name)++)

// Brings a reading to the sign that is wanted, which only a second factor that is a number allows.
static bool take_second(const reading *sum, float sign, rw_ir_term *second) {
    *second = sum->second;
    second->number *= sum->second.value ? 1 : sum->sign * sign;
    return !second->value || sum->sign == sign;
}

// x - t x
static bool is_rest(rw_ir_term rest, rw_ir_term *x, rw_ir_term share) {
    EACH_READING(sum, rest) {
        if (is_same(sum->first, share) && take_second(sum, -1, x) && is_same(*x, sum->addend)) {
            return true;
        }
    }
    return false;
}

static rw_ir_idiom find_mix(rw_ir_term value) {
    rw_ir_term x;
    rw_ir_term y;
    EACH_READING(sum, value) {
        if (sum->first.value && take_second(sum, 1, &y) && is_rest(sum->addend, &x, sum->first)) {
            return (rw_ir_idiom){RW_IDIOM_MIX, {x, y, sum->first}, 3};
        }
    }
    return (rw_ir_idiom){0};
}

static rw_ir_idiom find_lerp(rw_ir_term value) {
    EACH_READING(sum, value) {
        if (sum->first.value && sum->sign > 0 && is_op(sum->second, RW_OP_FSUB) &&
            is_same(operand_of(sum->second.value, 1), sum->addend)) {
            return (rw_ir_idiom){
                RW_IDIOM_LERP, {sum->addend, operand_of(sum->second.value, 0), sum->first}, 3};
        }
    }
    return (rw_ir_idiom){0};
}

static bool is_quotient(rw_ir_term quotient, rw_ir_term x, rw_ir_term y) {
    if (is_op(quotient, RW_OP_FDIV) || is_op(quotient, RW_OP_FMUL)) {
        rw_ir_term wanted = is_op(quotient, RW_OP_FDIV) ? y : (rw_ir_term){y.value, 1 / y.number};
        if (is_same(operand_of(quotient.value, 0), x) &&
            is_same(operand_of(quotient.value, 1), wanted)) {
            return true;
        }
    }
    return is_same(quotient, x) && is_number(y, 1);
}

static rw_ir_idiom find_mod(rw_ir_term value) {
    rw_ir_term y;
    EACH_READING(sum, value) {
        if (is_op(sum->first, RW_OP_FLOOR) && take_second(sum, -1, &y) &&
            is_quotient(operand_of(sum->first.value, 0), sum->addend, y)) {
            return (rw_ir_idiom){RW_IDIOM_MOD, {sum->addend, y}, 2};
        }
    }
    return (rw_ir_idiom){0};
}

static bool is_square(rw_ir_term term) {
    return is_op(term, RW_OP_FMUL) && rw_ir_operand(term.value, 0) == rw_ir_operand(term.value, 1);
}

static bool is_bounded(rw_ir_term term, rw_ir_op op, float bound) {
    return is_op(term, op) && is_number(operand_of(term.value, 1), bound);
}

// t t (3 - 2 t)
static rw_ir_idiom find_smoothstep(rw_ir_term value) {
    if (!is_op(value, RW_OP_FMUL) || !is_square(operand_of(value.value, 0))) {
        return (rw_ir_idiom){0};
    }
    rw_ir_term share = operand_of(rw_ir_operand(value.value, 0), 0);
    rw_ir_term factor;
    EACH_READING(sum, operand_of(value.value, 1)) {
        if (is_number(sum->addend, 3) && is_same(sum->first, share) &&
            take_second(sum, -1, &factor) && is_number(factor, 2) &&
            is_bounded(share, RW_OP_FMIN, 1) &&
            is_bounded(operand_of(share.value, 0), RW_OP_FMAX, 0)) {
            return (rw_ir_idiom){
                RW_IDIOM_SMOOTHSTEP, {operand_of(rw_ir_operand(share.value, 0), 0)}, 1};
        }
    }
    return (rw_ir_idiom){0};
}

static bool add_component(rw_ir_idiom *length, rw_ir_term component) {
    if (length->count == RW_MOST_IDIOM_ARGUMENTS) {
        return false;
    }
    length->arguments[length->count++] = component;
    return true;
}

// Each sum that is entered has a component to come, so `depth` ends a long chain early.
static bool add_squares(rw_ir_idiom *length, rw_ir_term sum, uint32_t depth) {
    if (!sum.value) {
        return sum.number >= 0 && add_component(length, (rw_ir_term){.number = sqrtf(sum.number)});
    }
    if (is_square(sum)) {
        return add_component(length, operand_of(sum.value, 0));
    }
    if (depth == RW_MOST_IDIOM_ARGUMENTS) {
        return false;
    }
    if (is_op(sum, RW_OP_FADD)) {
        return add_squares(length, operand_of(sum.value, 0), depth + 1) &&
               add_squares(length, operand_of(sum.value, 1), depth + 1);
    }
    return is_op(sum, RW_OP_FMA) && rw_ir_operand(sum.value, 0) == rw_ir_operand(sum.value, 1) &&
           add_squares(length, operand_of(sum.value, 2), depth + 1) &&
           add_component(length, operand_of(sum.value, 0));
}

static rw_ir_idiom find_length(rw_ir_term value) {
    rw_ir_idiom length = {.kind = RW_IDIOM_LENGTH};
    return is_op(value, RW_OP_SQRT) && add_squares(&length, operand_of(value.value, 0), 0)
               ? length
               : (rw_ir_idiom){0};
}

rw_ir_idiom rw_ir_find_idiom(const rw_ir_node *value) {
    static rw_ir_idiom (*const finders[])(rw_ir_term value) = {find_mix, find_lerp, find_mod,
                                                               find_smoothstep, find_length};
    rw_ir_idiom found = {0};
    for (size_t i = 0; !found.kind && i < G_N_ELEMENTS(finders); i++) {
        found = finders[i](term_of(value));
    }
    return found;
}
