// Checks the rules that passes and back ends rely on.
#include "ir/stages.h"

typedef struct {
    rw_ir_module *module;
    const rw_ir_function *function;
    const rw_ir_node **visible; // by id: the values in scope and the constructs that are open
    uint32_t id_count;
    const char *fault;
} validator;

static bool require(validator *state, const rw_ir_node *node, bool holds, const char *rule) {
    if (!holds && !state->fault) {
        state->fault =
            rw_arena_printf(state->module->arena, "%s %%%u in %s: %s", rw_ir_ops[node->op].name,
                            node->id, state->function->name, rule);
    }
    return holds;
}

static bool is_visible(const validator *state, const rw_ir_node *node) {
    return node->id < state->id_count && state->visible[node->id] == node;
}

static void show(validator *state, rw_ir_nodes values, const rw_ir_node *owner, bool visible) {
    for (uint32_t i = 0; i < values.count; i++) {
        const rw_ir_node *value = values.items[i];
        require(state, value, value->owner == owner && value->index == i, "wrong owner or index");
        state->visible[value->id] = visible ? value : NULL;
    }
}

static void check_list(validator *state, const rw_ir_node *node, rw_ir_nodes given,
                       rw_ir_nodes wanted) {
    if (require(state, node, given.count == wanted.count, "wrong number of values")) {
        for (uint32_t i = 0; i < given.count; i++) {
            require(state, node, given.items[i]->type == wanted.items[i]->type,
                    "wrong type in list");
        }
    }
}

static void check_signature(validator *state, const rw_ir_node *node) {
    const rw_ir_op_info *info = &rw_ir_ops[node->op];
    if (!require(state, node, node->operands.count == info->arity, "wrong number of operands")) {
        return;
    }
    bool result_fits = *info->result == 'T' ? node->type != RW_IR_VOID
                                            : node->type == rw_ir_type_of_letter(*info->result);
    require(state, node, result_fits, "wrong type");
    for (uint32_t i = 0; i < info->arity; i++) {
        rw_ir_type wanted =
            info->operands[i] == 'T' ? node->type : rw_ir_type_of_letter(info->operands[i]);
        require(state, node, wanted == RW_IR_VOID || rw_ir_operand(node, i)->type == wanted,
                "wrong type of operand");
    }
    if (rw_ir_has_variable(node)) {
        bool is_shared = node->op == RW_OP_READ || node->op == RW_OP_SAMPLE ||
                         node->op == RW_OP_FETCH || node->op == RW_OP_LOCATE;
        require(state, node, is_shared == rw_ir_is_shared(node->variable), "wrong storage");
    }
}

static void check_call(validator *state, const rw_ir_node *call) {
    const rw_ir_function *callee = call->construct->callee;
    bool is_earlier =
        callee->id < state->function->id && state->module->functions.items[callee->id] == callee;
    require(state, call, is_earlier, "the callee does not come first in the module");
    check_list(state, call, call->operands, callee->body->construct->parameters);
    check_list(state, call, call->construct->results, callee->body->construct->results);
}

static void check_node(validator *state, const rw_ir_node *node) {
    RW_EACH (operand, node->operands) {
        bool in_scope = rw_ir_is_constant(operand) || is_visible(state, operand);
        require(state, node, in_scope && operand->type != RW_IR_VOID, "an operand is not in scope");
    }
    switch (node->op) {
    case RW_OP_CALL:
        check_call(state, node);
        break;
    case RW_OP_LOOP:
        check_list(state, node, node->operands, node->construct->parameters);
        break;
    case RW_OP_EXIT:
        require(state, node, is_visible(state, node->target), "the target is not around it");
        check_list(state, node, node->operands, node->target->construct->results);
        break;
    case RW_OP_REPEAT:
        require(state, node,
                node->target->op == RW_OP_LOOP && node->region == rw_ir_body(node->target),
                "not directly in its loop");
        check_list(state, node, node->operands, node->target->construct->parameters);
        break;
    case RW_OP_NOTE:
        break;
    default:
        check_signature(state, node);
    }
}

static void check_construct(validator *state, const rw_ir_node *construct);

static void check_region(validator *state, const rw_ir_region *region) {
    require(state, region->owner, region->first != NULL, "an empty region");
    RW_IR_EACH (node, region) {
        bool is_linked =
            node->region == region && (node->next ? node->next->previous : region->last) == node;
        require(state, node, is_linked, "broken links");
        require(state, node, rw_ir_op_has(node->op, RW_IR_ENDS_REGION) == !node->next,
                "a region must end at its last node");
        check_node(state, node);
        if (rw_ir_has_results(node)) {
            check_construct(state, node);
            show(state, node->construct->results, node, true);
        } else {
            state->visible[node->id] = node;
        }
    }
    RW_IR_EACH (node, region) {
        state->visible[node->id] = NULL;
        if (rw_ir_has_results(node)) {
            show(state, node->construct->results, node, false);
        }
    }
}

static void check_construct(validator *state, const rw_ir_node *construct) {
    state->visible[construct->id] = construct;
    show(state, construct->construct->parameters, construct, true);
    for (uint32_t i = 0; i < construct->construct->region_count; i++) {
        check_region(state, &construct->construct->regions[i]);
    }
    show(state, construct->construct->parameters, construct, false);
    state->visible[construct->id] = NULL;
}

const char *rw_ir_validate(rw_ir_module *module) {
    validator state = {.module = module, .id_count = rw_ir_number(module)};
    state.visible = g_new0(const rw_ir_node *, state.id_count);
    RW_EACH (function, module->functions) {
        state.function = function;
        check_construct(&state, function->body);
    }
    if (module->setup) {
        state.function = module->setup;
        check_construct(&state, module->setup->body);
    }
    g_free(state.visible);
    return state.fault;
}
