// Removes what cannot affect the picture: operations, results, parameters, stores and functions.
// A loop that is not known to end stays, because running for ever is an error to report.
#include "ir/passes/passes.h"

typedef struct {
    rw_ir_nodes calls;
    bool has_effects;
} function_facts;

typedef struct {
    rw_ir_module *module;
    rw_arena *arena;
    bool *is_live;                     // by node
    bool *is_loaded;                   // by variable
    function_facts *functions;         // by function
    rw_ir_function **function_of_body; // by node
    rw_ir_nodes pending;
    bool changed;
} sweeper;

static bool is_live(const sweeper *state, const rw_ir_node *node) {
    return state->is_live[node->id];
}

static void mark(sweeper *state, rw_ir_node *node) {
    if (!is_live(state, node) && !rw_ir_is_constant(node)) {
        state->is_live[node->id] = true;
        RW_PUSH(state->arena, state->pending, node);
    }
}

static void trace_parameter(sweeper *state, const rw_ir_node *parameter) {
    rw_ir_node *owner = parameter->owner;
    if (owner->op == RW_OP_LOOP) {
        rw_ir_node *end = rw_ir_body(owner)->last;
        mark(state, rw_ir_operand(owner, parameter->index));
        if (end->op == RW_OP_REPEAT) {
            mark(state, rw_ir_operand(end, parameter->index));
        }
        return;
    }
    RW_EACH (call, state->functions[state->function_of_body[owner->id]->id].calls) {
        if (is_live(state, call)) {
            mark(state, rw_ir_operand(call, parameter->index));
        }
    }
}

static void trace_result(sweeper *state, const rw_ir_node *result) {
    rw_ir_node *owner = result->owner;
    mark(state, owner);
    if (owner->op == RW_OP_CALL) {
        mark(state, owner->construct->callee->body->construct->results.items[result->index]);
    }
    RW_EACH (exit, owner->construct->exits) {
        mark(state, rw_ir_operand(exit, result->index));
    }
}

static void trace(sweeper *state, const rw_ir_node *node) {
    if (node->region) {
        mark(state, rw_ir_parent(node));
    }
    if (node->op == RW_OP_PARAMETER) {
        trace_parameter(state, node);
    } else if (node->op == RW_OP_RESULT) {
        trace_result(state, node);
    } else if (node->op == RW_OP_CALL) {
        mark(state, node->construct->callee->body);
        RW_EACH (parameter, node->construct->callee->body->construct->parameters) {
            if (is_live(state, parameter)) {
                mark(state, rw_ir_operand(node, parameter->index));
            }
        }
    } else if (node->op != RW_OP_LOOP && node->op != RW_OP_EXIT) {
        RW_EACH (operand, node->operands) {
            mark(state, operand);
        }
    }
    if (rw_ir_has_regions(node)) {
        RW_EACH (exit, node->construct->exits) {
            mark(state, exit);
        }
    }
}

static bool has_effect(const sweeper *state, const rw_ir_node *node) {
    switch (node->op) {
    case RW_OP_DECLARE:
    case RW_OP_STORE:
        return state->is_loaded[node->variable->id];
    case RW_OP_NOTE:
        return true;
    case RW_OP_LOOP:
        return node->construct->most_turns == 0;
    case RW_OP_CALL:
        return state->functions[node->construct->callee->id].has_effects;
    default:
        return false;
    }
}

static void survey(sweeper *state, rw_ir_function *function) {
    state->function_of_body[function->body->id] = function;
    rw_ir_gather_exits(state->module, function);
    RW_IR_EACH_WITHIN (node, function->body) {
        if (node->op == RW_OP_LOAD) {
            state->is_loaded[node->variable->id] = true;
        } else if (node->op == RW_OP_CALL) {
            RW_PUSH(state->arena, state->functions[node->construct->callee->id].calls, node);
        }
    }
}

static void mark_effects(sweeper *state, const rw_ir_function *function) {
    RW_IR_EACH_WITHIN (node, function->body) {
        if (has_effect(state, node)) {
            state->functions[function->id].has_effects = true;
            mark(state, node);
        }
    }
}

// Keeps the items of a list whose counterparts in `judges` are live.
static void filter(sweeper *state, rw_ir_nodes *list, rw_ir_nodes judges) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < list->count; i++) {
        if (is_live(state, judges.items[i])) {
            list->items[kept++] = list->items[i];
        }
    }
    state->changed |= kept < list->count;
    list->count = kept;
}

static void filter_definitions(sweeper *state, rw_ir_nodes *list, rw_ir_nodes judges) {
    filter(state, list, judges);
    for (uint32_t i = 0; i < list->count; i++) {
        list->items[i]->index = i;
    }
}

// A construct's own lists are filtered last, since they judge the nodes inside it.
static void sweep(sweeper *state, rw_ir_node *construct) {
    rw_ir_construct *parts = construct->construct;
    for (uint32_t i = 0; i < parts->region_count; i++) {
        RW_IR_EACH (node, &parts->regions[i]) {
            if (node->op == RW_OP_EXIT) {
                filter(state, &node->operands, node->target->construct->results);
            } else if (node->op == RW_OP_REPEAT) {
                filter(state, &node->operands, parts->parameters);
            } else if (!is_live(state, node) && node->op != RW_OP_TURN &&
                       node->op != RW_OP_UNREACHABLE) {
                rw_ir_remove(node);
                state->changed = true;
            } else if (node->op == RW_OP_CALL) {
                const rw_ir_construct *signature = node->construct->callee->body->construct;
                filter(state, &node->operands, signature->parameters);
                filter_definitions(state, &node->construct->results, signature->results);
            } else if (rw_ir_has_regions(node)) {
                sweep(state, node);
            }
        }
    }
    if (construct->op == RW_OP_LOOP) {
        filter(state, &construct->operands, parts->parameters);
    }
    filter_definitions(state, &parts->parameters, parts->parameters);
    filter_definitions(state, &parts->results, parts->results);
}

static bool drop_uncalled(rw_ir_module *module) {
    RW_EACH (function, module->functions) {
        function->body->is_marked = function == module->entry;
    }
    for (uint32_t i = module->functions.count; i-- > 0;) {
        rw_ir_node *body = module->functions.items[i]->body;
        for (rw_ir_node *node = body; node && body->is_marked; node = rw_ir_step(node, body)) {
            if (node->op == RW_OP_CALL) {
                node->construct->callee->body->is_marked = true;
            }
        }
    }
    uint32_t before = module->functions.count;
    module->functions.count = 0;
    for (uint32_t i = 0; i < before; i++) {
        rw_ir_function *function = module->functions.items[i];
        if (function->body->is_marked) {
            module->functions.items[module->functions.count++] = function;
        }
    }
    return module->functions.count < before;
}

bool rw_ir_remove_dead(rw_ir_module *module) {
    sweeper state = {
        .module = module, .arena = rw_arena_create(), .changed = drop_uncalled(module)};
    uint32_t id_count = rw_ir_number(module);
    state.is_live = RW_NEW_ARRAY(state.arena, bool, id_count);
    state.function_of_body = RW_NEW_ARRAY(state.arena, rw_ir_function *, id_count);
    state.is_loaded = RW_NEW_ARRAY(state.arena, bool, module->variables.count);
    state.functions = RW_NEW_ARRAY(state.arena, function_facts, module->functions.count);
    RW_EACH (function, module->functions) {
        survey(&state, function);
    }
    RW_EACH (function, module->functions) {
        mark_effects(&state, function);
    }
    RW_EACH (parameter, module->entry->body->construct->parameters) {
        mark(&state, parameter);
    }
    RW_EACH (result, module->entry->body->construct->results) {
        mark(&state, result);
    }
    while (state.pending.count) {
        trace(&state, state.pending.items[--state.pending.count]);
    }
    // Callers first, because a callee's lists judge its calls.
    for (uint32_t i = module->functions.count; i-- > 0;) {
        sweep(&state, module->functions.items[i]->body);
    }
    rw_arena_destroy(state.arena);
    return drop_uncalled(module) || state.changed;
}
