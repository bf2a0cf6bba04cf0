// Writes a guard's test. It runs the cone on ranges, in which the guarded values have their static
// ranges and the others are what they are. Beside each range goes whether that node's very value
// still depends on the guarded ones. They are needed if anything outside the cone can see that.
#include "ir/joins.h"
#include "ir/ranges/rules.h"
#include "ir/skip/skip.h"

#include <float.h>

enum {
    LARGEST_CONE = 40,
    MOST_CHECKED_INPUTS = 8
};

typedef struct {
    rw_ir_range range;
    rw_ir_bound depends;
    rw_ir_bound is_zero; // it depends only by the sign of a zero
} trace;

typedef struct {
    rw_ir_ranger ranger;
    rw_ir_skipper *state;
    rw_ir_guard *guard;
    GHashTable *traces;  // of the values and the cone
    uint32_t last_place; // of the values
} tracer;

static const trace *trace_of(const tracer *walk, const rw_ir_node *value) {
    return g_hash_table_lookup(walk->traces, value);
}

static bool is_own(const tracer *walk, const rw_ir_node *value) {
    const rw_ir_use_facts *facts = rw_ir_uses_of(walk->state, value);
    return facts && facts->is_own;
}

// The guarded work is not done before the test, and nor is a later term of the same sum.
static bool is_left_for_later(const tracer *walk, const rw_ir_node *value) {
    if (is_own(walk, value)) {
        return true;
    }
    const rw_ir_use_facts *facts = rw_ir_uses_of(walk->state, value);
    rw_ir_range range = rw_ir_static_range(walk->state, value);
    range.may_be_nan = NO;
    return facts && facts->place > walk->last_place && facts->own_work >= RW_LEAST_SKIPPED_WORK &&
           rw_ir_is_finite_range(range);
}

static rw_ir_range range_of(const rw_ir_ranger *ranger, const rw_ir_node *value) {
    const tracer *walk = (const tracer *)ranger;
    rw_ir_range known = rw_ir_static_range(walk->state, value);
    if (trace_of(walk, value)) {
        return trace_of(walk, value)->range;
    }
    if (is_left_for_later(walk, value)) {
        return known;
    }
    const rw_ir_ranger own = {.builder = ranger->builder, .is_finite = !known.may_be_nan.number.u};
    return rw_ir_point_range(&own, (rw_ir_node *)value);
}

static rw_ir_range limits_of(const rw_ir_ranger *ranger, const rw_ir_node *value) {
    return rw_ir_static_range(((const tracer *)ranger)->state, value);
}

static rw_ir_bound depends(const tracer *walk, const rw_ir_node *value) {
    return trace_of(walk, value) ? trace_of(walk, value)->depends : NO;
}

static bool is_at_hand(const tracer *walk, const rw_ir_node *value) {
    return !trace_of(walk, value) && !is_left_for_later(walk, value);
}

// `number` is the one of the two that must not be NaN. If it is at hand, the comparison sees to
// that.
static rw_ir_bound is_surely_less(const tracer *walk, const rw_ir_node *a, const rw_ir_node *b,
                                  const rw_ir_node *number) {
    const rw_ir_ranger *ranger = &walk->ranger;
    rw_ir_bound high = rw_ir_raw(rw_ir_range_of(ranger, a).high);
    rw_ir_bound low = rw_ir_raw(rw_ir_range_of(ranger, b).low);
    rw_ir_bound is_less = OP(FLT, high, low);
    return is_at_hand(walk, number)
               ? is_less
               : OP(AND, is_less, NOT(rw_ir_range_of(ranger, number).may_be_nan));
}

static rw_ir_bound extreme_depends(const tracer *walk, const rw_ir_node *node) {
    const rw_ir_ranger *ranger = &walk->ranger;
    rw_ir_bound any = NO;
    for (uint32_t i = 0; i < 2; i++) {
        const rw_ir_node *own = rw_ir_operand(node, i);
        const rw_ir_node *other = rw_ir_operand(node, 1 - i);
        if (trace_of(walk, own)) {
            rw_ir_bound loses = node->op == RW_OP_FMIN ? is_surely_less(walk, other, own, other)
                                                       : is_surely_less(walk, own, other, other);
            any = OP(OR, any, OP(AND, depends(walk, own), NOT(loses)));
        }
    }
    return any;
}

static rw_ir_bound is_finite(const tracer *walk, const rw_ir_node *value) {
    const rw_ir_ranger *ranger = &walk->ranger;
    rw_ir_range range = rw_ir_range_of(ranger, value);
    if (range.may_be_nan.value == NULL && range.may_be_nan.number.u) {
        return NO;
    }
    return OP(AND, OP(FLT, rw_ir_magnitude(ranger, range), FLOAT(INFINITY)), NOT(range.may_be_nan));
}

// A weight that is the end of a clamp, a step or the like. Any other is hardly ever just 0.
static bool may_rest_at_zero(const rw_ir_node *weight, uint32_t depth) {
    if (weight->op == RW_OP_FMAX || weight->op == RW_OP_FMIN || weight->op == RW_OP_SELECT ||
        weight->op == RW_OP_RESULT || weight->op == RW_OP_READ || weight->op == RW_OP_STOF) {
        return true;
    }
    bool may = false;
    for (uint32_t i = 0; depth && i < weight->operands.count; i++) {
        may |= (weight->op == RW_OP_FMUL || weight->op == RW_OP_FNEG || weight->op == RW_OP_FSUB) &&
               may_rest_at_zero(rw_ir_operand(weight, i), depth - 1);
    }
    return may;
}

bool rw_ir_is_weight(const rw_ir_node *value) {
    return may_rest_at_zero(value, 3);
}

static rw_ir_bound product_is_zero(const tracer *walk, const rw_ir_node *node) {
    const rw_ir_ranger *ranger = &walk->ranger;
    for (uint32_t i = 0; i < 2; i++) {
        rw_ir_node *weight = rw_ir_operand(node, i);
        const trace *other = trace_of(walk, rw_ir_operand(node, 1 - i));
        if (!other || !is_at_hand(walk, weight)) {
            continue;
        }
        rw_ir_bound stays =
            other->is_zero.value ? OP(AND, other->is_zero, is_finite(walk, weight)) : NO;
        if (!rw_ir_is_weight(weight)) {
            return stays;
        }
        return OP(OR, stays,
                  OP(AND, OP(FEQ, rw_ir_bound_of(weight), FLOAT(0)),
                     is_finite(walk, rw_ir_operand(node, 1 - i))));
    }
    return NO;
}

// A zero of either sign leaves any other addend as it is.
static rw_ir_bound absorbs(const tracer *walk, rw_ir_bound is_zero, rw_ir_node *addend) {
    const rw_ir_ranger *ranger = &walk->ranger;
    if (!is_zero.value || !is_at_hand(walk, addend)) {
        return NO;
    }
    return OP(AND, is_zero, OP(FLT, FLOAT(0x1p-126), OP(FABS, rw_ir_bound_of(addend))));
}

// The first half of a mix is x - share x, which is +0 for a share of 1.
static rw_ir_bound cancels(const tracer *walk, const rw_ir_node *node) {
    const rw_ir_ranger *ranger = &walk->ranger;
    for (uint32_t i = 0; i < 2; i++) {
        rw_ir_node *weight = rw_ir_operand(node, i);
        float sign = 1;
        if (rw_ir_unsigned(rw_ir_operand(node, 1 - i), &sign) == rw_ir_operand(node, 2) &&
            is_at_hand(walk, weight) && rw_ir_is_weight(weight)) {
            return OP(AND, OP(FEQ, rw_ir_bound_of(weight), FLOAT(-sign)),
                      is_finite(walk, rw_ir_operand(node, 2)));
        }
    }
    return NO;
}

static rw_ir_bound zero_of(const tracer *walk, const rw_ir_node *value) {
    return trace_of(walk, value) ? trace_of(walk, value)->is_zero : NO;
}

static trace follow(const tracer *walk, const rw_ir_node *node) {
    const rw_ir_ranger *ranger = &walk->ranger;
    trace found = {rw_ir_range_of_operation(ranger, node), NO, NO};
    RW_EACH (operand, node->operands) {
        found.depends = OP(OR, found.depends, depends(walk, operand));
    }
    rw_ir_node *const *operands = node->operands.items;
    rw_ir_bound ends = NO;
    if (node->op == RW_OP_FMIN || node->op == RW_OP_FMAX) {
        found.depends = extreme_depends(walk, node);
    } else if (node->op == RW_OP_FLT || node->op == RW_OP_FLE) {
        ends = OP(OR, found.range.low, NOT(found.range.high));
    } else if (node->op == RW_OP_SELECT) {
        rw_ir_range test = rw_ir_range_of(ranger, operands[0]);
        found.depends = OP(OR, depends(walk, operands[0]),
                           OP(OR, OP(AND, test.high, depends(walk, operands[1])),
                              OP(AND, NOT(test.low), depends(walk, operands[2]))));
    } else if (node->op == RW_OP_FMUL) {
        found.is_zero = product_is_zero(walk, node);
    } else if (node->op == RW_OP_FMA) {
        ends = OP(OR, absorbs(walk, product_is_zero(walk, node), operands[2]), cancels(walk, node));
    } else if (node->op == RW_OP_FADD || node->op == RW_OP_FSUB) {
        ends = OP(OR, absorbs(walk, zero_of(walk, operands[0]), operands[1]),
                  absorbs(walk, zero_of(walk, operands[1]), operands[0]));
    }
    found.depends = OP(AND, found.depends, NOT(ends));
    return found;
}

static bool uses_traced(const tracer *walk, rw_ir_node *root, const rw_ir_node *value) {
    RW_IR_EACH_OF (node, root) {
        RW_EACH (operand, node->operands) {
            if (value ? operand == value : trace_of(walk, operand) != NULL) {
                return true;
            }
        }
    }
    return false;
}

// The first user of a traced value that is not traced itself, if that value surely depends.
static rw_ir_node *next_user(const tracer *walk, rw_ir_nodes values, rw_ir_node *first) {
    RW_EACH (value, values) {
        rw_ir_bound is_open = depends(walk, value);
        rw_ir_nodes users = rw_ir_uses_of(walk->state, value)->users;
        for (uint32_t i = 0; !is_open.value && is_open.number.u && i < users.count; i++) {
            rw_ir_node *user = users.items[i];
            if (!trace_of(walk, user) && uses_traced(walk, user, value) && !is_own(walk, user) &&
                (!first || rw_ir_uses_of(walk->state, user)->place <
                               rw_ir_uses_of(walk->state, first)->place)) {
                first = user;
            }
        }
    }
    return first;
}

// Whatever lies between the cone and a new node of it, and depends on the cone, belongs to it too.
static bool add_to_cone(tracer *walk, rw_ir_node *wanted) {
    rw_ir_skipper *state = walk->state;
    rw_ir_guard *guard = walk->guard;
    rw_ir_node *node = guard->cone.count ? RW_LAST(guard->cone) : guard->own.items[0];
    while (node != wanted) {
        node = node->next;
        if (trace_of(walk, node) || is_own(walk, node) || !uses_traced(walk, node, NULL)) {
            continue;
        }
        if (!rw_ir_is_pure(node) || guard->cone.count == LARGEST_CONE) {
            return false;
        }
        trace found = follow(walk, node);
        g_hash_table_insert(walk->traces, node, rw_arena_copy(state->arena, &found, sizeof found));
        RW_PUSH(state->arena, guard->cone, node);
    }
    return true;
}

static rw_ir_bound is_seen(const tracer *walk, rw_ir_nodes values, rw_ir_bound seen) {
    const rw_ir_ranger *ranger = &walk->ranger;
    RW_EACH (value, values) {
        RW_EACH (user, rw_ir_uses_of(walk->state, value)->users) {
            if (!trace_of(walk, user) && !is_own(walk, user) && uses_traced(walk, user, value)) {
                seen = OP(OR, seen, depends(walk, value));
                break;
            }
        }
    }
    return seen;
}

// Gives the values the ranges that they have if all that their work starts from is moderate, and
// returns whether that is not so.
static rw_ir_bound assume_moderate(tracer *walk) {
    const rw_ir_ranger *ranger = &walk->ranger;
    rw_ir_guard *guard = walk->guard;
    rw_ir_nodes inputs =
        rw_ir_run_on_moderate(walk->state->analysis, guard->own, guard->values, guard->ranges);
    rw_ir_bound are_moderate = YES;
    RW_EACH (input, inputs) {
        rw_ir_node *value =
            rw_ir_is_plain_uniform(input)
                ? rw_ir_load(ranger->builder, input->variable, rw_ir_operand(input, 0), RW_IR_FLOAT)
                : input;
        are_moderate = OP(AND, are_moderate,
                          OP(FLE, OP(FABS, rw_ir_bound_of(value)), FLOAT(RW_IR_LARGEST_INPUT)));
    }
    return inputs.count > MOST_CHECKED_INPUTS ? YES : NOT(are_moderate);
}

typedef enum {
    AS_FOUND,   // the ranges of the values hold everywhere
    AS_HOPED,   // they are made up, to see quickly whether better ones would be of use
    AS_MODERATE // they hold under a condition
} assumption;

static bool try_test(rw_ir_skipper *state, rw_ir_guard *guard, assumption taken) {
    g_autoptr(GHashTable) traces = g_hash_table_new(NULL, NULL);
    guard->test = rw_ir_node_create(state->module, RW_OP_BLOCK, RW_IR_VOID);
    guard->cone.count = 0;
    rw_ir_builder builder = {state->module, rw_ir_body(guard->test), NULL,
                             RW_LAST(guard->own)->location};
    tracer walk = {{&builder, range_of, false, limits_of},
                   state,
                   guard,
                   traces,
                   rw_ir_uses_of(state, RW_LAST(guard->own))->place};
    for (uint32_t i = 0; i < guard->values.count; i++) {
        guard->ranges[i] = rw_ir_static_range(state, guard->values.items[i]);
        if (taken == AS_HOPED && guard->values.items[i]->type == RW_IR_FLOAT) {
            guard->ranges[i] =
                rw_ir_narrowed(NULL, rw_ir_range_between(-FLT_MAX, FLT_MAX), guard->ranges[i]);
        }
    }
    rw_ir_bound is_needed = taken == AS_MODERATE ? assume_moderate(&walk) : NO;
    for (uint32_t i = 0; i < guard->values.count; i++) {
        const trace start = {guard->ranges[i], YES, NO};
        g_hash_table_insert(traces, guard->values.items[i],
                            rw_arena_copy(state->arena, &start, sizeof start));
    }
    for (rw_ir_node *next;
         (next = next_user(&walk, guard->cone, next_user(&walk, guard->values, NULL)));) {
        if (!add_to_cone(&walk, next)) {
            return false;
        }
    }
    is_needed = is_seen(&walk, guard->cone, is_seen(&walk, guard->values, is_needed));
    rw_ir_add_result(state->module, guard->test, RW_IR_BOOL);
    rw_ir_exit(&builder, guard->test,
               &(rw_ir_node *){rw_ir_value_of_bound(state->module, is_needed)});
    return is_needed.value != NULL;
}

static void mark_own(const rw_ir_skipper *state, const rw_ir_guard *guard, bool is_own) {
    RW_EACH (node, guard->own) {
        rw_ir_uses_of(state, node)->is_own = is_own;
    }
}

bool rw_ir_find_test(rw_ir_skipper *state, rw_ir_guard *guard) {
    guard->ranges = RW_NEW_ARRAY(state->arena, rw_ir_range, guard->values.count);
    mark_own(state, guard, true);
    bool is_found = try_test(state, guard, AS_FOUND) ||
                    (try_test(state, guard, AS_HOPED) && try_test(state, guard, AS_MODERATE));
    mark_own(state, guard, false);
    return is_found;
}
