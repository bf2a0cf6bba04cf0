// Makes a large distance function run only the terms that can matter where its point is.
// ir/field.h describes what it leaves, and cpu/cells.h how that is used.
//
// Each function is tried on a copy, callers first, which takes its place if pruning it pays.
#include "ir/prune/prune.h"

// In instructions for each lane.
enum {
    LEAST_WORK = 400,
    COST_OF_LOCATE = 150,
    USUAL_STEPS_LEFT = 10, // for a whole packet
    GROWTH_ON_BOXES = 4,
    LARGEST_TERMS = 12000
};

// The author's own bounds may skip it already.
static double chance_of(const rw_ir_node *node) {
    double chance = 1;
    for (; node; node = rw_ir_parent(node)) {
        chance *= node->op == RW_OP_IF ? 0.3 : 1;
    }
    return chance;
}

static double count_saving(const rw_ir_tree *tree) {
    double work = 0;
    double steps = 0;
    for (uint32_t i = 0; i < tree->sites.count; i++) {
        if (tree->sites.items[i].is_step) {
            work += chance_of(tree->sites.items[i].value) * tree->field->parts.items[i].work;
            steps++;
        }
    }
    return tree->is_eager ? work
                          : 0.9 * work * (1 - USUAL_STEPS_LEFT / MAX(steps, USUAL_STEPS_LEFT));
}

static void lower_terms(rw_ir_module *module, const rw_ir_target *target,
                        const rw_ir_options *options) {
    RW_RUN_PASS(sink, module);
    rw_ir_work_on_boxes(module, options);
    rw_ir_choose_instructions(module, target, options);
    rw_ir_clean(module, options);
    RW_RUN_PASS(sink, module);
}

static void take_place(rw_ir_module *module, rw_ir_function *function, const rw_ir_module *pruned) {
    for (uint32_t i = module->variables.count; i < pruned->variables.count; i++) {
        RW_PUSH(module->arena, module->variables, pruned->variables.items[i]);
    }
    rw_ir_functions earlier = module->functions;
    module->functions = (rw_ir_functions){0};
    RW_EACH (other, earlier) {
        for (uint32_t i = 0; other == function && i + 1 < pruned->functions.count; i++) {
            RW_PUSH(module->arena, module->functions, pruned->functions.items[i]);
        }
        RW_PUSH(module->arena, module->functions, other);
    }
    function->body = pruned->entry->body;
}

typedef struct {
    rw_ir_module *module;
    const rw_ir_target *target;
    const rw_ir_options *options;
    rw_arena *arena;
} pruner;

// Compiling the function on boxes is a cost, but steps that share their code are a gain.
static bool pays(const pruner *state, const rw_ir_tree *tree, double saving, double calls,
                 double old_cost) {
    double new_cost = rw_ir_module_cost(tree->module);
    double terms_cost = rw_ir_module_cost(tree->field->terms);
    return state->options->pruning == RW_SAVING_EAGER ||
           (new_cost <= 2 * old_cost + LEAST_WORK && terms_cost <= LARGEST_TERMS &&
            (saving - COST_OF_LOCATE) * calls * state->options->payback >
                GROWTH_ON_BOXES * terms_cost + new_cost - old_cost);
}

static void try_function(const pruner *state, rw_ir_function *function, double calls) {
    const rw_ir_options *options = state->options;
    rw_ir_module *module = rw_ir_extract(state->module, function);
    double old_cost = rw_ir_module_cost(module);
    rw_ir_open_joins(module, options);
    rw_ir_tree tree = {.module = module,
                       .arena = state->arena,
                       .field = RW_NEW(module->arena, rw_ir_field),
                       .blends = rw_ir_create_blend_table(state->arena),
                       .is_eager = options->pruning == RW_SAVING_EAGER};
    double least_saving = tree.is_eager ? 0 : MAX(2 * COST_OF_LOCATE, rw_ir_work(module) / 4);
    rw_ir_survey_values(&tree);
    rw_ir_grow_tree(&tree);
    if (count_saving(&tree) <= least_saving || rw_is_cancelled(options->budget)) {
        return;
    }
    rw_ir_gather_terms(&tree);
    double saving = count_saving(&tree);
    if (saving <= least_saving || !tree.field->terms) {
        return;
    }
    rw_ir_variable *steps = rw_ir_variable_create(module, "steps", RW_IR_STEPS, 0);
    steps->offset = state->module->fields.count;
    rw_ir_write_steps(&tree, steps);
    RW_RUN_PASS(remove_dead, module);
    RW_RUN_PASS(sink, module);
    if (!pays(state, &tree, saving, calls, old_cost)) {
        return;
    }
    tree.field->is_eager = tree.is_eager;
    lower_terms(tree.field->terms, state->target, options);
    RW_PUSH(module->arena, state->module->fields, tree.field);
    take_place(state->module, function, module);
}

static bool is_pruned(const rw_ir_function *function) {
    RW_IR_EACH_WITHIN (node, function->body) {
        if (node->op == RW_OP_LOCATE) {
            return true;
        }
    }
    return false;
}

// The first that has not been tried, counting from the entry function.
static rw_ir_function *next_candidate(const pruner *state, GHashTable *tried, double *calls) {
    rw_ir_module *module = state->module;
    g_autofree double *all_calls = rw_ir_calls_by_function(module);
    g_autofree double *work = rw_ir_work_by_node(module);
    g_autofree bool *is_anchored = rw_ir_find_anchors(module);
    for (uint32_t i = module->functions.count; i-- > 0;) {
        rw_ir_function *function = module->functions.items[i];
        const rw_ir_node *body = function->body;
        bool draws = function == module->entry && module->domain == RW_IR_PIXELS;
        if (g_hash_table_add(tried, function) && !draws && all_calls[i] > 0 &&
            !is_anchored[body->id] && !is_pruned(function) &&
            (state->options->pruning == RW_SAVING_EAGER || work[body->id] >= LEAST_WORK ||
             rw_ir_has_long_chain(function))) {
            *calls = all_calls[i];
            return function;
        }
    }
    return NULL;
}

bool rw_ir_prune(rw_ir_module *module, const rw_ir_target *target, const rw_ir_options *options) {
    enum {
        MOST_TRIED = 16
    };
    g_autoptr(GHashTable) tried = g_hash_table_new(NULL, NULL);
    double calls = 0;
    for (uint32_t count = 0; count < MOST_TRIED && !rw_is_cancelled(options->budget); count++) {
        pruner state = {module, target, options, NULL};
        rw_ir_function *function = next_candidate(&state, tried, &calls);
        if (!function) {
            break;
        }
        state.arena = rw_arena_create();
        try_function(&state, function, calls);
        rw_arena_destroy(state.arena);
    }
    return module->fields.count > 0;
}
