// Finds the floats that are never NaN. All are taken to be so until that is disproved, so a running
// minimum that starts at a number is one, however many turns its loop has.
#include "ir/numbers.h"

#include <math.h>

enum {
    MOST_ROUNDS = 8
};

typedef struct {
    bool *may_be_nan;
    bool changed, gives_up;
} finder;

bool rw_ir_is_number(const bool *may_be_nan, const rw_ir_node *value) {
    return rw_ir_is_constant(value) ? !isnan(value->constant.f) : !may_be_nan[value->id];
}

static void doubt(finder *state, const rw_ir_node *value, bool is_number) {
    state->changed |= !is_number && !state->may_be_nan[value->id];
    state->may_be_nan[value->id] |= !is_number;
}

static void flow_into(finder *state, rw_ir_nodes values, rw_ir_nodes receivers) {
    RW_EACH (receiver, receivers) {
        doubt(state, receiver,
              !state->gives_up &&
                  rw_ir_is_number(state->may_be_nan, values.items[receiver->index]));
    }
}

static bool gives_number(const finder *state, const rw_ir_node *node) {
    bool are[RW_IR_MAX_ARITY] = {0};
    for (uint32_t i = 0; i < MIN(node->operands.count, RW_IR_MAX_ARITY); i++) {
        are[i] = rw_ir_is_number(state->may_be_nan, rw_ir_operand(node, i));
    }
    switch (node->op) {
    case RW_OP_STOF:
    case RW_OP_UTOF:
        return true;
    case RW_OP_FNEG:
    case RW_OP_FABS:
    case RW_OP_FLOOR:
        return are[0];
    case RW_OP_FADD:
    case RW_OP_FSUB:
    case RW_OP_FMUL:
        return are[0] && rw_ir_is_constant(rw_ir_operand(node, 1)) &&
               isnormal(rw_ir_operand(node, 1)->constant.f);
    case RW_OP_FMIN:
    case RW_OP_FMAX:
        return are[0] || are[1];
    case RW_OP_SELECT:
        return are[1] && are[2];
    default:
        return false;
    }
}

static void visit(finder *state, const rw_ir_node *node) {
    if (node->op == RW_OP_LOOP) {
        flow_into(state, node->operands, node->construct->parameters);
    } else if (node->op == RW_OP_REPEAT) {
        flow_into(state, node->operands, node->target->construct->parameters);
    } else if (node->op == RW_OP_EXIT) {
        flow_into(state, node->operands, node->target->construct->results);
    } else if (node->op == RW_OP_CALL) {
        const rw_ir_construct *callee = node->construct->callee->body->construct;
        flow_into(state, node->operands, callee->parameters);
        flow_into(state, callee->results, node->construct->results);
    } else {
        doubt(state, node, gives_number(state, node));
    }
}

bool *rw_ir_find_possible_nans(rw_ir_module *module) {
    uint32_t count = rw_ir_number(module);
    finder state = {g_new0(bool, count), true, false};
    RW_EACH (parameter, module->entry->body->construct->parameters) {
        doubt(&state, parameter, false);
    }
    for (uint32_t round = 0; state.changed; round++) {
        state.changed = false;
        state.gives_up = round >= MOST_ROUNDS;
        for (uint32_t i = module->functions.count; i-- > 0;) {
            RW_IR_EACH_WITHIN (node, module->functions.items[i]->body) {
                visit(&state, node);
            }
        }
    }
    return state.may_be_nan;
}
