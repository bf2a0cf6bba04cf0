// Turns variables that are only used at constant indices into SSA values, a word at a time.
//
// A word that a construct changes becomes one of its results, and of a loop also a parameter. One
// that a function shares with its callers, such as a global, is passed in and out in the same way.
#include "ir/builder.h"
#include "ir/passes/passes.h"

// More than this would only be spilled again.
enum {
    LARGEST_PROMOTED = 256
};
// Many words times many calls or exits can be too much. Then all stays in memory.
enum {
    MOST_WORDS_PASSED = 1 << 22
};

// One word of a promoted variable.
typedef struct {
    rw_ir_variable *variable;
    rw_ir_type type;
    rw_ir_node *value; // at the point being rewritten; NULL for zero
    uint32_t stamp;    // of the last set that it was put in
} slot;

typedef RW_LIST(slot *) slot_set;

// The words from outside that a construct touches, and those of them that it writes.
typedef struct {
    slot_set used;
    slot_set changed;
    uint32_t exit_count;
} footprint;

typedef struct {
    slot *slots; // NULL if it stays in memory
    const rw_ir_region *declared_in;
    bool is_used, is_indexed;
} variable_facts;

typedef struct {
    rw_ir_module *module;
    rw_arena *arena;
    variable_facts *variables;
    footprint **footprints; // by node
    uint32_t stamp;
    size_t words_passed;
} promoter;

static bool choose_variables(promoter *state) {
    RW_EACH (function, state->module->functions) {
        RW_IR_EACH_WITHIN (node, function->body) {
            if (node->op == RW_OP_LOAD || node->op == RW_OP_STORE) {
                const rw_ir_node *index = rw_ir_operand(node, 0);
                variable_facts *facts = &state->variables[node->variable->id];
                facts->is_used = true;
                facts->is_indexed |=
                    !rw_ir_is_constant(index) || index->constant.u >= node->variable->size;
            }
        }
    }
    bool any = false;
    RW_EACH (variable, state->module->variables) {
        variable_facts *facts = &state->variables[variable->id];
        if (facts->is_used && !facts->is_indexed && variable->size <= LARGEST_PROMOTED) {
            facts->slots = RW_NEW_ARRAY(state->arena, slot, variable->size);
            any = true;
        }
    }
    return any;
}

// The word that a load or store reaches, if it is promoted.
static slot *slot_of(const promoter *state, const rw_ir_node *node) {
    if (node->op != RW_OP_LOAD && node->op != RW_OP_STORE) {
        return NULL;
    }
    slot *slots = state->variables[node->variable->id].slots;
    return slots ? &slots[rw_ir_operand(node, 0)->constant.u] : NULL;
}

static footprint *footprint_of(const promoter *state, const rw_ir_node *node) {
    return state->footprints[(node->op == RW_OP_CALL ? node->construct->callee->body : node)->id];
}

// Drops repeats, and the words whose variable is declared directly in the construct.
static void tidy(promoter *state, slot_set *set, const rw_ir_node *construct) {
    uint32_t kept = 0;
    state->stamp++;
    RW_EACH (word, *set) {
        const rw_ir_region *home = state->variables[word->variable->id].declared_in;
        if (word->stamp != state->stamp && !(home && home->owner == construct)) {
            set->items[kept++] = word;
        }
        word->stamp = state->stamp;
    }
    set->count = kept;
}

static void measure(promoter *state, rw_ir_node *construct);

static void add_to_footprint(promoter *state, footprint *print, rw_ir_node *node) {
    slot *word = slot_of(state, node);
    if (word) {
        word->variable = node->variable;
        word->type = node->op == RW_OP_LOAD ? node->type : rw_ir_operand(node, 1)->type;
        RW_PUSH(state->arena, print->used, word);
        if (node->op == RW_OP_STORE) {
            RW_PUSH(state->arena, print->changed, word);
        }
    } else if (node->op == RW_OP_EXIT) {
        footprint_of(state, node->target)->exit_count++;
    } else if (rw_ir_has_results(node) && state->words_passed <= MOST_WORDS_PASSED) {
        if (node->op != RW_OP_CALL) {
            measure(state, node);
        }
        state->words_passed += footprint_of(state, node)->used.count;
        RW_EACH (inner, footprint_of(state, node)->used) {
            RW_PUSH(state->arena, print->used, inner);
        }
        RW_EACH (inner, footprint_of(state, node)->changed) {
            RW_PUSH(state->arena, print->changed, inner);
        }
    }
}

static void measure(promoter *state, rw_ir_node *construct) {
    footprint *print = RW_NEW(state->arena, footprint);
    state->footprints[construct->id] = print;
    for (uint32_t i = 0; i < construct->construct->region_count; i++) {
        RW_IR_EACH (node, &construct->construct->regions[i]) {
            add_to_footprint(state, print, node);
        }
    }
    // Only now, because a copy of the same code nested inside declares the same variables.
    for (uint32_t i = 0; i < construct->construct->region_count; i++) {
        RW_IR_EACH (node, &construct->construct->regions[i]) {
            if (node->op == RW_OP_DECLARE) {
                state->variables[node->variable->id].declared_in = node->region;
            }
        }
    }
    tidy(state, &print->used, construct);
    tidy(state, &print->changed, construct);
    state->words_passed += (size_t)print->exit_count * print->changed.count;
}

static rw_ir_node *value_of(const promoter *state, const slot *word) {
    return word->value ? word->value : rw_ir_constant(state->module, word->type, (rw_word){0});
}

static void pass_values(promoter *state, rw_ir_node *node, slot_set words) {
    RW_EACH (word, words) {
        RW_PUSH(state->module->arena, node->operands, value_of(state, word));
    }
}

static void receive_parameters(promoter *state, rw_ir_node *construct, slot_set words) {
    RW_EACH (word, words) {
        word->value = rw_ir_add_parameter(state->module, construct, word->type);
    }
}

static void receive_results(promoter *state, rw_ir_node *construct) {
    RW_EACH (word, footprint_of(state, construct)->changed) {
        word->value = rw_ir_add_result(state->module, construct, word->type);
    }
}

static void rewrite_region(promoter *state, rw_ir_region *region);

static void rewrite_construct(promoter *state, rw_ir_node *construct) {
    slot_set changed = footprint_of(state, construct)->changed;
    if (construct->op == RW_OP_LOOP) {
        pass_values(state, construct, changed);
        receive_parameters(state, construct, changed);
    }
    rw_ir_node **on_entry = RW_NEW_ARRAY(state->arena, rw_ir_node *, changed.count);
    for (uint32_t i = 0; i < changed.count; i++) {
        on_entry[i] = changed.items[i]->value;
    }
    for (uint32_t region = 0; region < construct->construct->region_count; region++) {
        for (uint32_t i = 0; i < changed.count; i++) {
            changed.items[i]->value = on_entry[i];
        }
        rewrite_region(state, &construct->construct->regions[region]);
    }
    receive_results(state, construct);
}

static void rewrite_region(promoter *state, rw_ir_region *region) {
    RW_IR_EACH (node, region) {
        slot *word = slot_of(state, node);
        rw_ir_refresh(node);
        if (word && node->op == RW_OP_LOAD) {
            rw_ir_replace(node, value_of(state, word));
        } else if (word) {
            word->value = rw_ir_operand(node, 1);
            rw_ir_remove(node);
        } else if (node->op == RW_OP_DECLARE && state->variables[node->variable->id].slots) {
            for (uint32_t i = 0; i < node->variable->size; i++) {
                state->variables[node->variable->id].slots[i].value = NULL;
            }
            rw_ir_remove(node);
        } else if (node->op == RW_OP_EXIT || node->op == RW_OP_REPEAT) {
            pass_values(state, node, footprint_of(state, node->target)->changed);
        } else if (node->op == RW_OP_CALL) {
            pass_values(state, node, footprint_of(state, node)->used);
            receive_results(state, node);
        } else if (rw_ir_has_regions(node)) {
            rewrite_construct(state, node);
        }
    }
}

bool rw_ir_promote(rw_ir_module *module) {
    promoter state = {.module = module, .arena = rw_arena_create()};
    state.variables = RW_NEW_ARRAY(state.arena, variable_facts, module->variables.count);
    bool any = choose_variables(&state);
    if (any) {
        state.footprints = RW_NEW_ARRAY(state.arena, footprint *, rw_ir_number(module));
        RW_EACH (function, module->functions) {
            measure(&state, function->body);
        }
        any = state.words_passed <= MOST_WORDS_PASSED;
    }
    for (uint32_t i = 0; any && i < module->functions.count; i++) {
        rw_ir_node *body = module->functions.items[i]->body;
        receive_parameters(&state, body, footprint_of(&state, body)->used);
        rewrite_construct(&state, body);
    }
    rw_arena_destroy(state.arena);
    return any;
}
