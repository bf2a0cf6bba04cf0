// Forward-mode differentiation. Each float that depends on the entry function's parameters gets one
// tangent for each of them. Tangents go wherever their values do: as more parameters, results and
// variables. So loops, branches and calls need no rules of their own.
//
// At a kink or a jump, the derivative is that of the side that the value was taken from.
#include "ir/builder.h"
#include "ir/passes/passes.h"

enum {
    MOST_ROUNDS = 64 // after which every float is taken to depend on the parameters
};

typedef struct {
    rw_ir_module *module;
    uint32_t directions;
    bool *is_active, *is_active_variable; // by id; never for a new node, whose id is 0
    bool changed, gives_up;
    rw_ir_node ***tangents;    // by id
    rw_ir_variable ***shadows; // by a variable's id
} differentiator;

static void activate(differentiator *state, const rw_ir_node *value, bool depends) {
    if (value->type == RW_IR_FLOAT && (depends || state->gives_up) &&
        !state->is_active[value->id]) {
        state->is_active[value->id] = state->changed = true;
    }
}

static void flow_into(differentiator *state, rw_ir_nodes values, rw_ir_nodes receivers) {
    RW_EACH (receiver, receivers) {
        activate(state, receiver, state->is_active[values.items[receiver->index]->id]);
    }
}

// What a node's operands are passed to.
static rw_ir_nodes receivers_of(const rw_ir_node *node) {
    switch (node->op) {
    case RW_OP_LOOP:
        return node->construct->parameters;
    case RW_OP_REPEAT:
        return node->target->construct->parameters;
    case RW_OP_EXIT:
        return node->target->construct->results;
    case RW_OP_CALL:
        return node->construct->callee->body->construct->parameters;
    default:
        return (rw_ir_nodes){0};
    }
}

static void find_activity(differentiator *state, const rw_ir_node *node) {
    flow_into(state, node->operands, receivers_of(node));
    if (node->op == RW_OP_CALL) {
        flow_into(state, node->construct->callee->body->construct->results,
                  node->construct->results);
    } else if (node->op == RW_OP_STORE) {
        bool *is_active = &state->is_active_variable[node->variable->id];
        state->changed |= !*is_active && state->is_active[rw_ir_operand(node, 1)->id];
        *is_active |= state->is_active[rw_ir_operand(node, 1)->id];
    } else if (node->op == RW_OP_LOAD) {
        state->is_active_variable[node->variable->id] |= state->gives_up;
        activate(state, node, state->is_active_variable[node->variable->id]);
    } else if (rw_ir_is_pure(node)) {
        RW_EACH (operand, node->operands) {
            activate(state, node, state->is_active[operand->id]);
        }
    }
}

static rw_ir_node *tangent_of(const differentiator *state, const rw_ir_node *value,
                              uint32_t direction) {
    return state->is_active[value->id] ? state->tangents[value->id][direction]
                                       : rw_ir_constant(state->module, RW_IR_FLOAT, (rw_word){0});
}

static rw_ir_node **make_tangents(const differentiator *state, const rw_ir_node *value) {
    return state->tangents[value->id] =
               RW_NEW_ARRAY(state->module->arena, rw_ir_node *, state->directions);
}

#define OP(...) RW_IR(builder, __VA_ARGS__)
#define NUMBER(value) rw_ir_float(builder, (float)(value))

// What does not move changes nothing, even where the slope is infinite. Inside a box,
// length(max(q, 0.0)) is a square root of 0.
static rw_ir_node *scale(rw_ir_builder *builder, rw_ir_node *tangent, rw_ir_node *slope) {
    return OP(SELECT, OP(FEQ, tangent, NUMBER(0)), NUMBER(0), OP(FMUL, tangent, slope));
}

// Of an operation on one value `a`, whose result is `value`. NULL where it is flat.
static rw_ir_node *slope_of(rw_ir_builder *builder, rw_ir_node *value, rw_ir_node *a) {
    switch (value->op) {
    case RW_OP_SQRT:
        return OP(FDIV, NUMBER(0.5), value);
    case RW_OP_RSQRT:
        return OP(FDIV, OP(FMUL, value, NUMBER(-0.5)), a);
    case RW_OP_SIN:
        return OP(COS, a);
    case RW_OP_COS:
        return OP(FNEG, OP(SIN, a));
    case RW_OP_ACOS: {
        rw_ir_node *below = OP(FSUB, NUMBER(1), a);
        return OP(FNEG, OP(RSQRT, OP(FMUL, below, OP(FADD, a, NUMBER(1)))));
    }
    case RW_OP_EXP2:
        return OP(FMUL, value, NUMBER(G_LN2));
    case RW_OP_LOG2:
        return OP(FDIV, NUMBER(1 / G_LN2), a);
    default:
        return NULL;
    }
}

// Merging duplicates later shares the slopes between the directions.
static rw_ir_node *derive(rw_ir_builder *builder, rw_ir_node *value, rw_ir_node *const *moves) {
    rw_ir_node *a = rw_ir_operand(value, 0);
    rw_ir_node *b = rw_ir_operand(value, value->operands.count > 1);
    switch (value->op) {
    case RW_OP_FADD:
    case RW_OP_FSUB:
    case RW_OP_FNEG:
        return rw_ir_apply(builder, value->op, moves);
    case RW_OP_FMUL:
    case RW_OP_FMA:
        return OP(FMA, moves[0], b, OP(FMA, a, moves[1], moves[2]));
    case RW_OP_FDIV: {
        rw_ir_node *rise = OP(FSUB, moves[0], scale(builder, value, moves[1]));
        return OP(FDIV, rise, b);
    }
    case RW_OP_FABS: {
        rw_ir_node *is_negative = OP(FLT, a, NUMBER(0));
        return OP(SELECT, is_negative, OP(FNEG, moves[0]), moves[0]);
    }
    case RW_OP_FMIN:
    case RW_OP_FMAX:
        return OP(SELECT, OP(FEQ, value, a), moves[0], moves[1]);
    case RW_OP_SELECT:
        return OP(SELECT, a, moves[1], moves[2]);
    case RW_OP_FRACT:
        return moves[0];
    case RW_OP_ATAN2: {
        rw_ir_node *across = OP(FSUB, OP(FMUL, b, moves[0]), OP(FMUL, a, moves[1]));
        return scale(builder, across, OP(FDIV, NUMBER(1), OP(FMA, a, a, OP(FMUL, b, b))));
    }
    case RW_OP_POW: {
        rw_ir_node *by_base =
            scale(builder, moves[0], scale(builder, b, OP(POW, a, OP(FSUB, b, NUMBER(1)))));
        rw_ir_node *logarithm = OP(FMUL, OP(LOG2, a), NUMBER(G_LN2));
        return OP(FADD, by_base, scale(builder, moves[1], scale(builder, value, logarithm)));
    }
    default: {
        rw_ir_node *slope = slope_of(builder, value, a);
        return slope ? scale(builder, moves[0], slope) : NUMBER(0);
    }
    }
}

static void differentiate_pure(const differentiator *state, rw_ir_builder *builder,
                               rw_ir_node *node) {
    rw_ir_node **tangents = make_tangents(state, node);
    for (uint32_t direction = 0; direction < state->directions; direction++) {
        rw_ir_node *moves[RW_IR_MAX_ARITY] = {NUMBER(0), NUMBER(0), NUMBER(0)};
        for (uint32_t i = 0; i < node->operands.count; i++) {
            moves[i] = tangent_of(state, rw_ir_operand(node, i), direction);
        }
        tangents[direction] = derive(builder, node, moves);
    }
}

static rw_ir_variable *shadow_of(const differentiator *state, const rw_ir_variable *variable,
                                 uint32_t direction) {
    rw_ir_variable ***shadows = &state->shadows[variable->id];
    if (!*shadows) {
        *shadows = RW_NEW_ARRAY(state->module->arena, rw_ir_variable *, state->directions);
        for (uint32_t i = 0; i < state->directions; i++) {
            (*shadows)[i] =
                rw_ir_variable_create(state->module, variable->name, RW_IR_PIXEL, variable->size);
        }
    }
    return (*shadows)[direction];
}

static void differentiate_memory(const differentiator *state, rw_ir_builder *builder,
                                 const rw_ir_node *node) {
    rw_ir_node **loaded = state->is_active[node->id] ? make_tangents(state, node) : NULL;
    for (uint32_t direction = 0; direction < state->directions; direction++) {
        rw_ir_variable *shadow = shadow_of(state, node->variable, direction);
        if (node->op == RW_OP_DECLARE) {
            rw_ir_declare(builder, shadow);
        } else if (loaded) {
            loaded[direction] = rw_ir_load(builder, shadow, rw_ir_operand(node, 0), RW_IR_FLOAT);
        } else if (node->op == RW_OP_STORE && rw_ir_operand(node, 1)->type == RW_IR_FLOAT) {
            rw_ir_store(builder, shadow, rw_ir_operand(node, 0),
                        tangent_of(state, rw_ir_operand(node, 1), direction));
        }
    }
}

typedef rw_ir_node *value_adder(rw_ir_module *module, rw_ir_node *construct, rw_ir_type type);

static void add_tangents(const differentiator *state, rw_ir_nodes values, value_adder *add) {
    RW_EACH (value, values) {
        rw_ir_node **tangents = state->is_active[value->id] ? make_tangents(state, value) : NULL;
        for (uint32_t direction = 0; tangents && direction < state->directions; direction++) {
            tangents[direction] = add(state->module, value->owner, RW_IR_FLOAT);
        }
    }
}

static void pass_tangents(const differentiator *state, rw_ir_node *node) {
    rw_ir_nodes receivers = receivers_of(node);
    RW_EACH (receiver, receivers) {
        for (uint32_t i = 0; state->is_active[receiver->id] && i < state->directions; i++) {
            rw_ir_node *tangent = tangent_of(state, rw_ir_operand(node, receiver->index), i);
            RW_PUSH(state->module->arena, node->operands, tangent);
        }
    }
}

static void differentiate_construct(const differentiator *state, rw_ir_node *construct) {
    if (construct != state->module->entry->body) {
        add_tangents(state, construct->construct->parameters, rw_ir_add_parameter);
    }
    add_tangents(state, construct->construct->results, rw_ir_add_result);
    for (uint32_t i = 0; i < construct->construct->region_count; i++) {
        RW_IR_EACH (node, &construct->construct->regions[i]) {
            rw_ir_builder after = {state->module, node->region, node->next, node->location};
            pass_tangents(state, node);
            if (rw_ir_has_results(node)) {
                differentiate_construct(state, node);
            } else if (rw_ir_is_pure(node) && state->is_active[node->id]) {
                differentiate_pure(state, &after, node);
            } else if (rw_ir_has_variable(node) && state->is_active_variable[node->variable->id]) {
                differentiate_memory(state, &after, node);
            }
        }
    }
}

static void seed(differentiator *state, const rw_ir_construct *entry) {
    RW_EACH (parameter, entry->parameters) {
        activate(state, parameter, true);
        state->directions += parameter->type == RW_IR_FLOAT;
    }
    RW_EACH (result, entry->results) {
        activate(state, result, true);
    }
    uint32_t own = 0;
    RW_EACH (parameter, entry->parameters) {
        rw_ir_node **tangents = make_tangents(state, parameter);
        for (uint32_t direction = 0; direction < state->directions; direction++) {
            tangents[direction] = rw_ir_constant(state->module, RW_IR_FLOAT,
                                                 (rw_word){.f = direction == own ? 1 : 0});
        }
        own += parameter->type == RW_IR_FLOAT;
    }
}

bool rw_ir_differentiate(rw_ir_module *module) {
    uint32_t id_count = rw_ir_number(module);
    differentiator state = {
        .module = module,
        .is_active = RW_NEW_ARRAY(module->arena, bool, id_count),
        .is_active_variable = RW_NEW_ARRAY(module->arena, bool, module->variables.count),
        .tangents = RW_NEW_ARRAY(module->arena, rw_ir_node **, id_count),
        .shadows = RW_NEW_ARRAY(module->arena, rw_ir_variable **, module->variables.count)};
    seed(&state, module->entry->body->construct);
    for (uint32_t round = 0; state.changed; round++) {
        state.changed = false;
        state.gives_up = round >= MOST_ROUNDS;
        for (uint32_t i = module->functions.count; i-- > 0;) {
            RW_IR_EACH_WITHIN (node, module->functions.items[i]->body) {
                find_activity(&state, node);
            }
        }
    }
    RW_EACH (function, module->functions) {
        differentiate_construct(&state, function->body);
    }
    return state.directions > 0;
}
