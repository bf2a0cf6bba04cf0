// Moves what depends only on uniforms into the setup function, which runs once a frame.
//
// Each such value gets a twin in the setup function, kept in its `copy` field. A parameter has one
// if every call passes the same. Where a value with a twin is used by one without, the use reads
// the twin's result from the block of uniforms. A later run adds to the same function.
#include "ir/builder.h"
#include "ir/passes/passes.h"

#include <math.h>

enum {
    LEAST_HASHING_FACTOR = 100,
    MOST_CHOICES = 32
};

typedef struct {
    rw_ir_module *module;
    rw_ir_builder setup;
    GHashTable *twins; // the pure nodes of the setup function
    rw_ir_nodes outputs;
    bool keeps_hashes;
} hoister;

static rw_ir_node *twin_of(rw_ir_node *value) {
    return rw_ir_is_constant(value) ? value : value->copy;
}

// The node of the setup function that computes the same as `model`, made if there is none.
static rw_ir_node *find_twin(hoister *state, const rw_ir_node *model) {
    rw_ir_node *twin = g_hash_table_lookup(state->twins, model);
    if (!twin) {
        state->setup.location = model->location;
        twin = rw_ir_emit(&state->setup, model->op, model->type, model->operands.items,
                          model->operands.count);
        twin->variable = model->op == RW_OP_READ ? model->variable : NULL;
        g_hash_table_add(state->twins, twin);
    }
    return twin;
}

// A wave times a large number shows the last bits of the wave. A camera that stands on a hashed
// landscape must get the same bits as the rays that march over it.
static bool is_hash(const rw_ir_node *node) {
    return (node->op == RW_OP_FMUL || node->op == RW_OP_FMA) &&
           (rw_ir_operand(node, 0)->op == RW_OP_SIN || rw_ir_operand(node, 0)->op == RW_OP_COS) &&
           rw_ir_is_constant(rw_ir_operand(node, 1)) &&
           fabsf(rw_ir_operand(node, 1)->constant.f) >= LEAST_HASHING_FACTOR;
}

static rw_ir_node *make_twin(hoister *state, const rw_ir_node *node) {
    if (node->op == RW_OP_READ && node->variable == state->module->frame_values) {
        g_assert(state->outputs.items);
        return state->outputs.items[rw_ir_operand(node, 0)->constant.u];
    }
    rw_ir_node *operands[RW_IR_MAX_ARITY];
    for (uint32_t i = 0; i < node->operands.count; i++) {
        operands[i] = twin_of(rw_ir_operand(node, i));
        if (!operands[i]) {
            return NULL;
        }
    }
    rw_ir_node model = *node;
    model.operands.items = operands;
    return find_twin(state, &model);
}

static rw_ir_node *twin_select(hoister *state, rw_ir_node *test, rw_ir_node *yes, rw_ir_node *no) {
    rw_ir_node *operands[] = {test, yes, no};
    const rw_ir_node choice = {.op = RW_OP_SELECT,
                               .type = yes ? yes->type : RW_IR_VOID,
                               .location = state->setup.location,
                               .operands = {operands, 3, 3}};
    return test && yes && no ? find_twin(state, &choice) : NULL;
}

// Whether the first exit whose branches all lead to it is the one that is taken.
static bool is_chain_of_choices(const rw_ir_node *construct) {
    if (construct->op == RW_OP_LOOP || construct->op == RW_OP_CALL ||
        construct->construct->exits.count > MOST_CHOICES) {
        return false;
    }
    RW_EACH (exit, construct->construct->exits) {
        for (const rw_ir_node *around = rw_ir_parent(exit); around != construct;
             around = rw_ir_parent(around)) {
            bool is_plain = around->op == RW_OP_IF;
            RW_EACH (other, around->construct->exits) {
                is_plain &= rw_ir_parent(other) == around;
            }
            if (!is_plain) {
                return false;
            }
        }
    }
    return true;
}

// The results of branches on uniforms are selects there.
static rw_ir_node *twin_result(hoister *state, const rw_ir_node *result) {
    rw_ir_nodes exits = result->owner->construct->exits;
    rw_ir_node *value = exits.count ? twin_of(rw_ir_operand(RW_LAST(exits), result->index)) : NULL;
    state->setup.location = result->location;
    for (uint32_t i = exits.count; value && i-- > 1;) {
        const rw_ir_node *node = exits.items[i - 1];
        rw_ir_node *taken = twin_of(rw_ir_operand(node, result->index));
        for (; node != result->owner && rw_ir_parent(node)->op == RW_OP_IF;
             node = rw_ir_parent(node)) {
            bool holds = node->region == rw_ir_body(rw_ir_parent(node));
            taken = twin_select(state, twin_of(rw_ir_operand(rw_ir_parent(node), 0)),
                                holds ? taken : value, holds ? value : taken);
        }
        value = taken;
    }
    return value;
}

static void twin_results(hoister *state, rw_ir_node *construct) {
    bool is_choice = is_chain_of_choices(construct);
    RW_EACH (result, construct->construct->results) {
        result->copy = is_choice ? twin_result(state, result) : NULL;
    }
}

// The callee's body is marked once a call has been seen.
static void twin_parameters(const rw_ir_node *call) {
    rw_ir_node *body = call->construct->callee->body;
    RW_EACH (parameter, body->construct->parameters) {
        rw_ir_node *passed = twin_of(rw_ir_operand(call, parameter->index));
        parameter->copy = !body->is_marked || parameter->copy == passed ? passed : NULL;
    }
    body->is_marked = true;
}

static void find_twins(hoister *state, rw_ir_node *construct) {
    for (uint32_t i = 0; i < construct->construct->region_count; i++) {
        RW_IR_EACH (node, &construct->construct->regions[i]) {
            if (state->keeps_hashes && is_hash(node)) {
                rw_ir_operand(node, 0)->copy = NULL;
            }
            node->copy = rw_ir_is_pure(node) ? make_twin(state, node) : NULL;
            if (node->op == RW_OP_CALL) {
                twin_parameters(node);
            }
            if (rw_ir_has_results(node)) {
                RW_EACH (parameter, node->construct->parameters) {
                    parameter->copy = NULL;
                }
                find_twins(state, node);
                twin_results(state, node);
            }
        }
    }
}

// A twin's own `copy` is its index among the setup function's results.
static rw_ir_node *read_twin(hoister *state, rw_ir_node *twin, rw_ir_node *user) {
    rw_ir_builder builder = rw_ir_builder_before(state->module, user);
    if (rw_ir_is_constant(twin)) {
        return twin;
    }
    if (twin->op == RW_OP_READ && rw_ir_is_constant(rw_ir_operand(twin, 0))) {
        return rw_ir_load(&builder, twin->variable, rw_ir_operand(twin, 0), twin->type);
    }
    if (!twin->copy) {
        twin->copy = rw_ir_int(&builder, state->outputs.count);
        RW_PUSH(state->module->arena, state->outputs, twin);
        rw_ir_add_result(state->module, state->module->setup->body, twin->type);
    }
    return rw_ir_load(&builder, state->module->frame_values, twin->copy, twin->type);
}

static void use_twins(hoister *state, rw_ir_function *function) {
    RW_IR_EACH_WITHIN (node, function->body) {
        for (uint32_t i = 0; !node->copy && i < node->operands.count; i++) {
            rw_ir_node *twin = twin_of(rw_ir_operand(node, i));
            if (twin) {
                node->operands.items[i] = read_twin(state, twin, node);
            }
        }
    }
}

bool rw_ir_hoist_uniform(rw_ir_module *module, const rw_ir_target *target) {
    rw_ir_nodes earlier = {0};
    if (module->setup) {
        earlier = rw_ir_body(module->setup->body)->last->operands;
        rw_ir_remove(rw_ir_body(module->setup->body)->last);
    } else {
        module->setup = rw_ir_function_create(module, "setup");
        module->frame_values = rw_ir_variable_create(module, "frame", RW_IR_UNIFORM, 0);
    }
    hoister state = {.module = module,
                     .setup = {.module = module, .region = rw_ir_body(module->setup->body)},
                     .outputs = earlier,
                     .twins = rw_ir_value_table(),
                     .keeps_hashes = target->has_math};
    RW_EACH (function, module->functions) {
        function->body->is_marked = false;
        RW_EACH (parameter, function->body->construct->parameters) {
            parameter->copy = NULL;
        }
    }
    for (uint32_t i = module->functions.count; i-- > 0;) {
        rw_ir_gather_exits(module, module->functions.items[i]);
        find_twins(&state, module->functions.items[i]->body);
        use_twins(&state, module->functions.items[i]);
    }
    rw_ir_exit(&state.setup, module->setup->body, state.outputs.items);
    module->frame_values->size = state.outputs.count;
    module->uniform_size += state.outputs.count - earlier.count;
    g_hash_table_unref(state.twins);
    return true;
}
