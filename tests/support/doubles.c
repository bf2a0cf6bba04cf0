#include "support/doubles.h"

#include "support/support.h"

#include <math.h>

// Integers and bools are held as doubles too.
typedef struct {
    double *values;  // by id
    double **memory; // by variable
    uint64_t path;
} machine;

static double number_of(rw_word word, rw_ir_type type) {
    return type == RW_IR_FLOAT ? (double)word.f : (double)word.i;
}

static double value_of(const machine *state, const rw_ir_node *node, uint32_t index) {
    const rw_ir_node *value = index < node->operands.count ? rw_ir_operand(node, index) : node;
    return rw_ir_is_constant(value) ? number_of(value->constant, value->type)
                                    : state->values[value->id];
}

static double choose(machine *state, double choice) {
    state->path = state->path * 1000003 + (uint64_t)(int64_t)choice + 1;
    return choice;
}

static double evaluate(machine *state, const rw_ir_node *node, double a, double b, double c) {
    switch (node->op) {
    case RW_OP_FADD:
        return a + b;
    case RW_OP_FSUB:
        return a - b;
    case RW_OP_FMUL:
        return a * b;
    case RW_OP_FDIV:
        return a / b;
    case RW_OP_FNEG:
        return -a;
    case RW_OP_FABS:
        return choose(state, a < 0) != 0 ? -a : a;
    case RW_OP_FMIN:
        return choose(state, a < b) != 0 ? a : b;
    case RW_OP_FMAX:
        return choose(state, a > b) != 0 ? a : b;
    case RW_OP_SQRT:
        return sqrt(a);
    case RW_OP_RSQRT:
        return 1 / sqrt(a);
    case RW_OP_FLOOR:
        return choose(state, floor(a));
    case RW_OP_FTOS:
        return choose(state, trunc(a));
    case RW_OP_FRACT:
        return a - choose(state, floor(a));
    case RW_OP_SIN:
        return sin(a);
    case RW_OP_COS:
        return cos(a);
    case RW_OP_ACOS:
        return acos(a);
    case RW_OP_ATAN2:
        return choose(state, a < 0) != 0 ? -atan2(-a, b) : atan2(a, b);
    case RW_OP_EXP2:
        return exp2(a);
    case RW_OP_LOG2:
        return log2(a);
    case RW_OP_POW:
        return pow(a, b);
    case RW_OP_FLT:
        return -choose(state, a < b);
    case RW_OP_FLE:
        return -choose(state, a <= b);
    case RW_OP_SELECT:
        return a != 0 ? b : c;
    case RW_OP_STOF:
        return a;
    case RW_OP_READ:
        return node->variable->table ? number_of(node->variable->table[(size_t)a], node->type) : 0;
    default:
        assert_true(node->type != RW_IR_FLOAT && rw_ir_operand(node, 0)->type != RW_IR_FLOAT);
        return rw_ir_evaluate(node->op, (rw_word[]){{.i = (int32_t)a}, {.i = (int32_t)b}, {0}}).i;
    }
}

static void assign(machine *state, rw_ir_nodes targets, const rw_ir_node *giver) {
    g_autofree double *given = g_new(double, targets.count);
    RW_EACH (target, targets) {
        given[target->index] = value_of(state, giver, target->index);
    }
    RW_EACH (target, targets) {
        state->values[target->id] = given[target->index];
    }
}

static const rw_ir_node *run_construct(machine *state, const rw_ir_node *construct);

static void run_operation(machine *state, const rw_ir_node *node) {
    double *memory = rw_ir_has_variable(node) ? state->memory[node->variable->id] : NULL;
    double first = value_of(state, node, 0);
    if (rw_ir_is_pure(node)) {
        state->values[node->id] =
            evaluate(state, node, first, value_of(state, node, 1), value_of(state, node, 2));
    } else if (node->op == RW_OP_CALL) {
        const rw_ir_node *body = node->construct->callee->body;
        assign(state, body->construct->parameters, node);
        run_construct(state, body);
        assign(state, node->construct->results,
               &(rw_ir_node){.operands = body->construct->results});
    } else if (memory && node->op == RW_OP_DECLARE) {
        memset(memory, 0, node->variable->size * sizeof *memory);
    } else if (memory && node->op == RW_OP_LOAD) {
        state->values[node->id] = memory[(size_t)first];
    } else if (memory) {
        memory[(size_t)first] = value_of(state, node, 1);
    }
}

// Gives the construct that an exit is still on its way to, or NULL.
static const rw_ir_node *run_construct(machine *state, const rw_ir_node *construct) {
    if (construct->op == RW_OP_LOOP) {
        assign(state, construct->construct->parameters, construct);
    }
    const rw_ir_region *region =
        &construct->construct
             ->regions[construct->op == RW_OP_IF && value_of(state, construct, 0) == 0];
    const rw_ir_node *target = NULL;
    for (const rw_ir_node *node = region->first; !target;
         node = node->next ? node->next : region->first) {
        if (rw_ir_has_regions(node)) {
            target = run_construct(state, node);
        } else if (node->op == RW_OP_EXIT) {
            target = node->target;
            assign(state, target->construct->results, node);
        } else if (node->op == RW_OP_REPEAT) {
            assign(state, construct->construct->parameters, node);
        } else {
            run_operation(state, node);
        }
    }
    return target == construct ? NULL : target;
}

double_run run_in_doubles(rw_ir_module *module, const double *arguments) {
    rw_arena *arena = rw_arena_create();
    const rw_ir_node *body = module->entry->body;
    machine state = {RW_NEW_ARRAY(arena, double, rw_ir_number(module)),
                     RW_NEW_ARRAY(arena, double *, module->variables.count), 0};
    RW_EACH (variable, module->variables) {
        state.memory[variable->id] = RW_NEW_ARRAY(arena, double, variable->size);
    }
    RW_EACH (parameter, body->construct->parameters) {
        state.values[parameter->id] = arguments[parameter->index];
    }
    run_construct(&state, body);
    double_run run = {state.values[body->construct->results.items[0]->id], state.path};
    rw_arena_destroy(arena);
    return run;
}
