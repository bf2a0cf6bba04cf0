// Making, linking and walking the nodes of the IR.
#include "ir/ir.h"

static guint hash_constant(gconstpointer key) {
    const rw_ir_node *node = key;
    return node->constant.u * 0x9E3779B1U + node->type;
}

static gboolean same_constant(gconstpointer first, gconstpointer second) {
    const rw_ir_node *a = first;
    const rw_ir_node *b = second;
    return a->type == b->type && a->constant.u == b->constant.u && a->is_held == b->is_held;
}

rw_ir_module *rw_ir_module_create(rw_arena *arena) {
    rw_ir_module *module = RW_NEW(arena, rw_ir_module);
    module->arena = arena;
    module->constants = rw_arena_table(arena, hash_constant, same_constant);
    return module;
}

rw_ir_variable *rw_ir_variable_create(rw_ir_module *module, const char *name, rw_ir_storage storage,
                                      uint32_t size) {
    rw_ir_variable *variable = RW_NEW(module->arena, rw_ir_variable);
    *variable = (rw_ir_variable){
        .name = name, .storage = storage, .id = module->variables.count, .size = size};
    if (storage == RW_IR_UNIFORM) {
        variable->offset = module->uniform_size;
        module->uniform_size += size;
    }
    RW_PUSH(module->arena, module->variables, variable);
    return variable;
}

rw_ir_function *rw_ir_function_create(rw_ir_module *module, const char *name) {
    rw_ir_function *function = RW_NEW(module->arena, rw_ir_function);
    function->name = name;
    function->body = rw_ir_node_create(module, RW_OP_BLOCK, RW_IR_VOID);
    return function;
}

rw_ir_node *rw_ir_node_create(rw_ir_module *module, rw_ir_op op, rw_ir_type type) {
    rw_ir_node *node = RW_NEW(module->arena, rw_ir_node);
    module->nodes_made++;
    node->op = op;
    node->type = type;
    if (rw_ir_has_results(node)) {
        node->construct = RW_NEW(module->arena, rw_ir_construct);
    }
    if (rw_ir_has_regions(node)) {
        node->construct->region_count = op == RW_OP_IF ? 2 : 1;
        node->construct->regions[0].owner = node;
        node->construct->regions[1].owner = node;
    }
    return node;
}

static rw_ir_node *find_constant(rw_ir_module *module, rw_ir_type type, rw_word value,
                                 bool is_held) {
    rw_ir_node wanted = {.type = type, .is_held = is_held, .constant = value};
    rw_ir_node *node = g_hash_table_lookup(module->constants, &wanted);
    if (!node) {
        node = rw_ir_node_create(module, RW_OP_CONSTANT, type);
        node->constant = value;
        node->is_held = is_held;
        g_hash_table_add(module->constants, node);
    }
    return node;
}

rw_ir_node *rw_ir_constant(rw_ir_module *module, rw_ir_type type, rw_word value) {
    return find_constant(module, type, value, false);
}

rw_ir_node *rw_ir_held(rw_ir_module *module, rw_ir_node *value) {
    return rw_ir_is_literal(value) ? find_constant(module, value->type, value->constant, true)
                                   : value;
}

static rw_ir_node *add_value(rw_ir_module *module, rw_ir_node *owner, rw_ir_nodes *list,
                             rw_ir_node *value) {
    value->owner = owner;
    value->index = list->count;
    value->location = owner->location;
    RW_PUSH(module->arena, *list, value);
    return value;
}

rw_ir_node *rw_ir_add_parameter(rw_ir_module *module, rw_ir_node *construct, rw_ir_type type) {
    return add_value(module, construct, &construct->construct->parameters,
                     rw_ir_node_create(module, RW_OP_PARAMETER, type));
}

rw_ir_node *rw_ir_add_result(rw_ir_module *module, rw_ir_node *construct, rw_ir_type type) {
    return add_value(module, construct, &construct->construct->results,
                     rw_ir_node_create(module, RW_OP_RESULT, type));
}

void rw_ir_insert(rw_ir_region *region, rw_ir_node *before, rw_ir_node *node) {
    node->region = region;
    node->next = before;
    node->previous = before ? before->previous : region->last;
    *(node->previous ? &node->previous->next : &region->first) = node;
    *(before ? &before->previous : &region->last) = node;
}

void rw_ir_remove(rw_ir_node *node) {
    *(node->previous ? &node->previous->next : &node->region->first) = node->next;
    *(node->next ? &node->next->previous : &node->region->last) = node->previous;
}

void rw_ir_move(rw_ir_region *region, rw_ir_node *before, rw_ir_node *node) {
    rw_ir_remove(node);
    rw_ir_insert(region, before, node);
}

void rw_ir_replace(rw_ir_node *node, rw_ir_node *replacement) {
    node->replacement = replacement;
    if (node->region) {
        rw_ir_remove(node);
    }
}

static rw_ir_node *current_value(rw_ir_node *value) {
    rw_ir_node *current = value;
    while (current->replacement) {
        current = current->replacement;
    }
    // Shortens the chain for the other uses.
    while (value != current) {
        rw_ir_node *next = value->replacement;
        value->replacement = current;
        value = next;
    }
    return current;
}

void rw_ir_refresh(rw_ir_node *node) {
    for (uint32_t i = 0; i < node->operands.count; i++) {
        node->operands.items[i] = current_value(node->operands.items[i]);
    }
}

void rw_ir_refresh_function(rw_ir_function *function) {
    RW_IR_EACH_WITHIN (node, function->body) {
        rw_ir_refresh(node);
    }
}

rw_ir_node *rw_ir_step(const rw_ir_node *node, const rw_ir_node *root) {
    if (rw_ir_has_regions(node)) {
        return rw_ir_body(node)->first;
    }
    while (node != root) {
        if (node->next) {
            return node->next;
        }
        const rw_ir_node *owner = node->region->owner;
        if (owner->op == RW_OP_IF && node->region == &owner->construct->regions[0]) {
            return owner->construct->regions[1].first;
        }
        node = owner;
    }
    return NULL;
}

const rw_ir_node *rw_ir_home(const rw_ir_node *value) {
    return value->op == RW_OP_PARAMETER
               ? value->owner
               : rw_ir_parent(value->op == RW_OP_RESULT ? value->owner : value);
}

bool rw_ir_is_inside(const rw_ir_node *value, const rw_ir_node *construct) {
    const rw_ir_node *around = rw_ir_home(value);
    while (around && around != construct) {
        around = rw_ir_parent(around);
    }
    return around != NULL;
}

static void number_node(rw_ir_node *node, uint32_t *next) {
    node->id = (*next)++;
    if (rw_ir_has_results(node)) {
        RW_EACH (parameter, node->construct->parameters) {
            parameter->id = (*next)++;
        }
        RW_EACH (result, node->construct->results) {
            result->id = (*next)++;
        }
    }
}

static void number_function(rw_ir_function *function, uint32_t *next) {
    number_node(function->body, next);
    RW_IR_EACH_WITHIN (node, function->body) {
        number_node(node, next);
    }
}

uint32_t rw_ir_number(rw_ir_module *module) {
    uint32_t next = 1;
    for (uint32_t i = 0; i < module->functions.count; i++) {
        module->functions.items[i]->id = i;
        number_function(module->functions.items[i], &next);
    }
    if (module->setup) {
        number_function(module->setup, &next);
    }
    return next;
}

void rw_ir_gather_exits(rw_ir_module *module, rw_ir_function *function) {
    function->body->construct->exits.count = 0;
    RW_IR_EACH_WITHIN (node, function->body) {
        if (rw_ir_has_regions(node)) {
            node->construct->exits.count = 0;
        } else if (node->op == RW_OP_EXIT) {
            RW_PUSH(module->arena, node->target->construct->exits, node);
        }
    }
}

bool rw_ir_has_op(const rw_ir_module *module, rw_ir_op op) {
    RW_EACH (function, module->functions) {
        RW_IR_EACH_WITHIN (node, function->body) {
            if (node->op == op) {
                return true;
            }
        }
    }
    return false;
}

bool rw_ir_has_derivatives(const rw_ir_module *module) {
    return rw_ir_has_op(module, RW_OP_DDX) || rw_ir_has_op(module, RW_OP_DDY);
}

static void find_channels(const rw_ir_function *function, bool *reads) {
    RW_IR_EACH_WITHIN (node, function->body) {
        if (rw_ir_has_variable(node) && node->variable->storage == RW_IR_TEXELS) {
            reads[node->variable->offset] = true;
        }
    }
}

void rw_ir_find_channels(const rw_ir_module *module, bool reads[RW_CHANNEL_COUNT]) {
    RW_EACH (function, module->functions) {
        find_channels(function, reads);
    }
    if (module->setup) {
        find_channels(module->setup, reads);
    }
}
