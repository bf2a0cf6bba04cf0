// The lesser of sqrt(a) - r and sqrt(b) - r is sqrt(min(a, b)) - r, to the bit, since a root and a
// sum keep their order however they round. That takes an exact root, which a GPU does not have.
//
// The distance to a box is a root outside it and a negative number inside. One of the two is always
// zero, so the distance rises with their sum, and boxes share a root too.
#include "ir/builder.h"
#include "ir/passes/passes.h"

#include <math.h>

enum {
    DEEPEST = 4
};

// A node that is made here takes the id of the one that it replaces, or else has just one use.
typedef struct {
    const uint32_t *uses;
} sharer;

// A NaN is ignored by a minimum as its root is, but a negative number is not.
static bool is_never_negative(const rw_ir_node *value, uint32_t depth) {
    if (rw_ir_is_constant(value)) {
        return !signbit(value->constant.f);
    }
    bool is_square = (value->op == RW_OP_FMUL || value->op == RW_OP_FMA) &&
                     rw_ir_operand(value, 0) == rw_ir_operand(value, 1);
    if (!depth || (is_square && value->op == RW_OP_FMUL)) {
        return depth > 0;
    }
    if (value->op == RW_OP_FADD || value->op == RW_OP_FMIN || value->op == RW_OP_FMAX ||
        value->op == RW_OP_SELECT) {
        return is_never_negative(rw_ir_operand(value, value->operands.count - 2), depth - 1) &&
               is_never_negative(RW_LAST(value->operands), depth - 1);
    }
    return is_square && is_never_negative(rw_ir_operand(value, 2), depth - 1);
}

// The x of min(x, 0) or max(x, 0), or NULL.
static rw_ir_node *clamped_by(const rw_ir_node *value, rw_ir_op op) {
    for (uint32_t i = 0; value->op == op && i < 2; i++) {
        if (rw_ir_is_constant(rw_ir_operand(value, i)) && !rw_ir_operand(value, i)->constant.u) {
            return rw_ir_operand(value, 1 - i);
        }
    }
    return NULL;
}

static bool is_at_most(const rw_ir_node *value, const rw_ir_node *greatest, uint32_t depth) {
    return value == greatest || (depth && greatest->op == RW_OP_FMAX &&
                                 (is_at_most(value, rw_ir_operand(greatest, 0), depth - 1) ||
                                  is_at_most(value, rw_ir_operand(greatest, 1), depth - 1)));
}

// Whether it is a sum of squares that are all zero while `greatest` is negative.
static bool vanishes_below(const rw_ir_node *squares, const rw_ir_node *greatest, uint32_t depth) {
    if (!depth || (squares->op != RW_OP_FMUL && squares->op != RW_OP_FMA) ||
        rw_ir_operand(squares, 0) != rw_ir_operand(squares, 1)) {
        return false;
    }
    const rw_ir_node *side = clamped_by(rw_ir_operand(squares, 0), RW_OP_FMAX);
    return side && is_at_most(side, greatest, DEEPEST) &&
           (squares->op == RW_OP_FMUL ||
            vanishes_below(rw_ir_operand(squares, 2), greatest, depth - 1));
}

// A distance that is sqrt(outside) + inside.
typedef struct {
    rw_ir_node *outside, *inside;
    rw_ir_node *sum; // if the box was made here
} box;

static bool find_box(const rw_ir_node *value, box *found) {
    for (uint32_t i = 0; value->op == RW_OP_FADD && i < 2; i++) {
        const rw_ir_node *root = rw_ir_operand(value, i);
        rw_ir_node *greatest = clamped_by(rw_ir_operand(value, 1 - i), RW_OP_FMIN);
        if (root->op == RW_OP_SQRT && greatest) {
            *found = (box){rw_ir_operand(root, 0), rw_ir_operand(value, 1 - i), NULL};
            if (!root->id && clamped_by(found->outside, RW_OP_FMAX) == greatest) {
                found->sum = greatest;
            }
            return found->sum || vanishes_below(found->outside, greatest, DEEPEST);
        }
    }
    return false;
}

static rw_ir_node *sum_of(rw_ir_builder *builder, box parts) {
    return parts.sum ? parts.sum : RW_IR(builder, FADD, parts.outside, parts.inside);
}

// 1 if two values are one rising function of two others, with a root in it, and -1 if it falls.
static int slope_of(const sharer *state, const rw_ir_node *a, const rw_ir_node *b, uint32_t uses,
                    uint32_t depth) {
    if (a->op != b->op || !depth || (a->id && state->uses[a->id] != uses) ||
        (b->id && state->uses[b->id] != uses)) {
        return 0;
    }
    if (find_box(a, &(box){0}) && find_box(b, &(box){0})) {
        return 1;
    }
    if (a->op == RW_OP_SQRT) {
        return is_never_negative(rw_ir_operand(a, 0), 2 * DEEPEST) &&
               is_never_negative(rw_ir_operand(b, 0), 2 * DEEPEST);
    }
    int sign = a->op == RW_OP_FNEG ? -1 : 0;
    if (a->op == RW_OP_FADD || a->op == RW_OP_FSUB || a->op == RW_OP_FMUL) {
        const rw_ir_node *shared = rw_ir_operand(a, 1);
        if (shared == rw_ir_operand(b, 1) && rw_ir_is_constant(shared) &&
            isnormal(shared->constant.f)) {
            sign = a->op == RW_OP_FMUL && shared->constant.f < 0 ? -1 : 1;
        }
    }
    return sign ? sign * slope_of(state, rw_ir_operand(a, 0), rw_ir_operand(b, 0), 1, depth - 1)
                : 0;
}

// A select gives its second value if either is a NaN, and so does the one that takes its place.
static rw_ir_node *share(rw_ir_builder *builder, rw_ir_op op, bool takes_least, rw_ir_node *a,
                         rw_ir_node *b) {
    box boxes[2];
    if (find_box(a, &boxes[0]) && find_box(b, &boxes[1])) {
        rw_ir_node *first = sum_of(builder, boxes[0]);
        rw_ir_node *second = sum_of(builder, boxes[1]);
        rw_ir_node *sum =
            takes_least ? RW_IR(builder, FMIN, first, second) : RW_IR(builder, FMAX, first, second);
        rw_ir_node *zero = rw_ir_float(builder, 0);
        rw_ir_node *root = RW_IR(builder, SQRT, RW_IR(builder, FMAX, sum, zero));
        return RW_IR(builder, FADD, root, RW_IR(builder, FMIN, sum, zero));
    }
    rw_ir_node *x = rw_ir_operand(a, 0);
    rw_ir_node *y = rw_ir_operand(b, 0);
    rw_ir_node *inner = NULL;
    if (a->op != RW_OP_SQRT) {
        bool falls =
            a->op == RW_OP_FNEG || (a->op == RW_OP_FMUL && rw_ir_operand(a, 1)->constant.f < 0);
        inner = share(builder, op, takes_least != falls, x, y);
    } else if (op == RW_OP_SELECT) {
        inner = RW_IR(builder, SELECT,
                      RW_IR(builder, FLT, takes_least ? x : y, takes_least ? y : x), x, y);
    } else {
        inner = takes_least ? RW_IR(builder, FMIN, x, y) : RW_IR(builder, FMAX, x, y);
    }
    return rw_ir_apply(builder, a->op, (rw_ir_node *[]){inner, RW_LAST(a->operands), NULL});
}

static rw_ir_node *share_in_select(const sharer *state, rw_ir_builder *builder,
                                   const rw_ir_node *node) {
    const rw_ir_node *test = rw_ir_operand(node, 0);
    rw_ir_node *a = rw_ir_operand(node, 1);
    rw_ir_node *b = rw_ir_operand(node, 2);
    if (test->op != RW_OP_FLT || state->uses[test->id] != 1 || !slope_of(state, a, b, 2, DEEPEST)) {
        return NULL;
    }
    bool takes_least = rw_ir_operand(test, 0) == a;
    bool compares_them =
        rw_ir_operand(test, !takes_least) == a && rw_ir_operand(test, takes_least) == b;
    return compares_them ? share(builder, RW_OP_SELECT, takes_least, a, b) : NULL;
}

// In a chain, the term before is the second operand of the first.
static rw_ir_node *share_in_extreme(const sharer *state, rw_ir_builder *builder,
                                    const rw_ir_node *node) {
    rw_ir_node *a = rw_ir_operand(node, 0);
    rw_ir_node *b = rw_ir_operand(node, 1);
    bool takes_least = node->op == RW_OP_FMIN;
    if (slope_of(state, a, b, 1, DEEPEST)) {
        return share(builder, node->op, takes_least, a, b);
    }
    if (a->op != node->op || (a->id && state->uses[a->id] != 1) ||
        !slope_of(state, rw_ir_operand(a, 1), b, 1, DEEPEST)) {
        return NULL;
    }
    rw_ir_node *both = share(builder, node->op, takes_least, rw_ir_operand(a, 1), b);
    return rw_ir_apply(builder, node->op, (rw_ir_node *[]){rw_ir_operand(a, 0), both, NULL});
}

bool rw_ir_share_roots(rw_ir_module *module) {
    uint32_t count = rw_ir_number(module);
    g_autofree uint32_t *uses = g_new0(uint32_t, count);
    const sharer state = {uses};
    bool changed = false;
    RW_EACH (function, module->functions) {
        RW_IR_EACH_WITHIN (node, function->body) {
            RW_EACH (operand, node->operands) {
                uses[operand->id]++;
            }
        }
        RW_IR_EACH_WITHIN (node, function->body) {
            rw_ir_refresh(node);
            rw_ir_builder builder = rw_ir_builder_before(module, node);
            rw_ir_node *shared = NULL;
            if (node->op == RW_OP_FMIN || node->op == RW_OP_FMAX) {
                shared = share_in_extreme(&state, &builder, node);
            } else if (node->op == RW_OP_SELECT && node->type == RW_IR_FLOAT) {
                shared = share_in_select(&state, &builder, node);
            }
            if (shared) {
                shared->id = node->id;
                rw_ir_replace(node, shared);
                changed = true;
            }
        }
    }
    return changed;
}
