// Puts guards round work that often cannot show: a term that cannot win a minimum, a clamp or a
// test; the side of a select that is not taken; and what has a weight of zero.
#include "ir/skip/skip.h"
#include "ir/joins.h"

#include <math.h>

// In instructions.
enum {
    COST_OF_BRANCH = 6,
    COST_OF_SURPRISE = 8,
    LEAST_PART = 200, // of the whole shader's work, that a guard must be able to save
    TRIAL_FOR_EACH_INSTRUCTION = 600,
    LONGEST_TRIAL = 1200000,
    SHORT_TRIAL = 5, // times shorter
    LEAST_GAIN = 2,  // the work that a guard skips, over what it costs
    LARGEST_MODULE = 30000,
    MOST_TRIED = 400,
    LEAST_PART_FOR_SUMS = 8, // that guards must save, to be worth loops that are written out
    MOST_UNROLLED_TURNS = 9,
    LARGEST_UNROLLED = 1600
};

typedef struct {
    rw_ir_skipper state;
    bool is_eager;
    double least_work; // of a guard, in the region at hand
    double least_total;
    uint32_t tried;
    RW_LIST(rw_ir_guard *) guards;
    GHashTable *paying; // if set, the keys of the only guards to write
    bool only_finds_sums;
    rw_ir_nodes sums; // the loops to write out, so that each term can have a guard
} placer;

// Returns the cost of what is left, and finds the last node of the region that it uses.
static uint32_t tidy_test(const rw_ir_skipper *state, rw_ir_node *test, rw_ir_node **last) {
    g_autoptr(GHashTable) live = g_hash_table_new(NULL, NULL);
    rw_ir_node *end = rw_ir_body(test)->last;
    for (rw_ir_node *node = end, *before = NULL; node; node = before) {
        before = node->previous;
        if (node != end && !g_hash_table_contains(live, node)) {
            rw_ir_remove(node);
            continue;
        }
        RW_EACH (operand, node->operands) {
            const rw_ir_use_facts *facts = rw_ir_uses_of(state, operand);
            g_hash_table_add(live, operand);
            if (facts && facts->place > rw_ir_uses_of(state, *last)->place) {
                *last = operand->op == RW_OP_RESULT ? operand->owner : operand;
            }
        }
    }
    uint32_t cost = 0;
    RW_IR_EACH (node, rw_ir_body(test)) {
        cost += node->op != RW_OP_XOR && node->op != RW_OP_FNEG;
    }
    return cost;
}

static bool is_in(rw_ir_nodes nodes, const rw_ir_node *wanted) {
    RW_EACH (node, nodes) {
        if (node == wanted) {
            return true;
        }
    }
    return false;
}

// The cone must wait for the branch, so nothing else may need it sooner.
static bool can_wait(const rw_ir_skipper *state, const rw_ir_guard *guard, const rw_ir_node *last) {
    uint32_t place = rw_ir_uses_of(state, last)->place;
    RW_EACH (node, guard->cone) {
        RW_EACH (user, rw_ir_uses_of(state, node)->users) {
            if (rw_ir_uses_of(state, user)->place <= place && !is_in(guard->cone, user)) {
                return false;
            }
        }
    }
    return !is_in(guard->cone, last);
}

static rw_ir_node *stand_in(rw_ir_module *module, rw_ir_range range) {
    rw_ir_bound value = range.low;
    if (value.type == RW_IR_FLOAT) {
        value.number.f = CLAMP(0, range.low.number.f, range.high.number.f);
    }
    return rw_ir_held(module, rw_ir_value_of_bound(module, value));
}

static rw_ir_node *write_guard(const rw_ir_skipper *state, const rw_ir_guard *guard,
                               rw_ir_node *last) {
    rw_ir_module *module = state->module;
    rw_ir_builder builder = rw_ir_builder_before(module, last->next);
    rw_ir_region *test = rw_ir_body(guard->test);
    while (test->first != test->last) {
        rw_ir_move(state->region, builder.before, test->first);
    }
    rw_ir_node *branch = rw_ir_if(&builder, rw_ir_operand(test->last, 0));
    rw_ir_builder needed = rw_ir_builder_inside(&builder, branch, 0);
    rw_ir_builder skipped = rw_ir_builder_inside(&builder, branch, 1);
    RW_EACH (node, guard->own) {
        rw_ir_move(needed.region, NULL, node);
    }
    rw_ir_nodes stand_ins = {0};
    for (uint32_t i = 0; i < guard->values.count; i++) {
        rw_ir_add_result(module, branch, guard->values.items[i]->type);
        RW_PUSH(state->arena, stand_ins, stand_in(module, guard->ranges[i]));
    }
    rw_ir_exit(&needed, branch, guard->values.items);
    rw_ir_exit(&skipped, branch, stand_ins.items);
    RW_EACH (node, guard->cone) {
        if (rw_ir_uses_of(state, node)->place < rw_ir_uses_of(state, last)->place) {
            rw_ir_move(state->region, builder.before, node);
        }
        for (uint32_t i = 0; i < node->operands.count * guard->values.count; i++) {
            rw_ir_node **operand = &node->operands.items[i / guard->values.count];
            uint32_t at = i % guard->values.count;
            *operand = *operand == guard->values.items[at] ? branch->construct->results.items[at]
                                                           : *operand;
        }
    }
    return branch;
}

// The last node that it skips, as it was before there were any guards.
static const rw_ir_node *key_of(const rw_ir_skipper *state, const rw_ir_guard *guard) {
    const rw_ir_guard *inner = g_hash_table_lookup(state->guards, RW_LAST(guard->own));
    return inner ? key_of(state, inner) : RW_LAST(guard->own);
}

static bool try_guard(placer *work, rw_ir_nodes values) {
    rw_ir_skipper *state = &work->state;
    rw_ir_guard guard = {.own = rw_ir_own_nodes(state, values)};
    RW_EACH (node, guard.own) {
        guard.work += rw_ir_uses_of(state, node)->work;
    }
    RW_EACH (value, values) {
        if (is_in(guard.own, value->op == RW_OP_RESULT ? value->owner : value)) {
            RW_PUSH(state->arena, guard.values, value);
        }
    }
    if (guard.work < work->least_work ||
        (work->paying && !g_hash_table_contains(work->paying, key_of(state, &guard))) ||
        ++work->tried > MOST_TRIED || !rw_ir_find_test(state, &guard)) {
        return false;
    }
    rw_ir_node *last = RW_LAST(guard.own);
    uint32_t cost = tidy_test(state, guard.test, &last);
    if ((!work->is_eager && guard.work < LEAST_GAIN * (cost + COST_OF_BRANCH)) ||
        !can_wait(state, &guard, last)) {
        return false;
    }
    if (work->only_finds_sums) {
        RW_PUSH(state->arena, work->sums, guard.values.items[0]->owner);
        return true;
    }
    guard.cost = cost;
    guard.branch = write_guard(state, &guard, last);
    RW_PUSH(state->arena, work->guards, rw_arena_copy(state->arena, &guard, sizeof guard));
    g_hash_table_insert(state->guards, guard.branch, RW_LAST(work->guards));
    rw_ir_survey_uses(state);
    return true;
}

// Of a short counted loop that adds one term to it at each turn.
static bool is_sum_of_terms(const rw_ir_node *value) {
    const rw_ir_node *loop = value->op == RW_OP_RESULT ? value->owner : value;
    if (loop->op != RW_OP_LOOP || loop->construct->most_turns < 3 ||
        loop->construct->most_turns > MOST_UNROLLED_TURNS ||
        rw_ir_cost(loop) * (loop->construct->most_turns - 1) > LARGEST_UNROLLED) {
        return false;
    }
    const rw_ir_node *end = rw_ir_body(loop)->last;
    const rw_ir_node *sum = NULL;
    RW_IR_EACH_WITHIN (node, loop) {
        if (node->op == RW_OP_EXIT && node->target == loop) {
            if (sum) {
                return false;
            }
            sum = rw_ir_operand(node, value->index);
        }
    }
    if (!sum || end->op != RW_OP_REPEAT || sum->op != RW_OP_PARAMETER || sum->owner != loop) {
        return false;
    }
    const rw_ir_node *next = rw_ir_operand(end, sum->index);
    return (next->op == RW_OP_FADD || next->op == RW_OP_FSUB || next->op == RW_OP_FMA) &&
           is_in(next->operands, sum);
}

// What a node may leave unused because of `key`: one side of a select on it, or its other factor.
// A factor that is also the addend is the first side of a mix.
static rw_ir_node *governed_by(const rw_ir_node *node, const rw_ir_node *key, uint32_t side) {
    if (node->op == RW_OP_SELECT) {
        return rw_ir_operand(node, 0) == key ? rw_ir_operand(node, 1 + side) : NULL;
    }
    for (uint32_t i = 0; (node->op == RW_OP_FMUL || node->op == RW_OP_FMA) && i < 2; i++) {
        rw_ir_node *factor = rw_ir_unsigned(rw_ir_operand(node, 1 - i), &(float){1});
        bool is_addend = node->op == RW_OP_FMA && factor == rw_ir_operand(node, 2);
        if (rw_ir_operand(node, i) == key && is_addend == side) {
            return factor;
        }
    }
    return NULL;
}

// All such values that nothing else uses. It is empty unless the node is the first of its kind.
static rw_ir_nodes group_of(const rw_ir_skipper *state, const rw_ir_node *first,
                            const rw_ir_node *key, uint32_t side) {
    rw_ir_nodes values = {0};
    bool has_begun = false;
    for (const rw_ir_node *node = state->region->first; node; node = node->next) {
        rw_ir_node *value = governed_by(node, key, side);
        has_begun |= node == first;
        if (value && !has_begun) {
            return values;
        }
        const rw_ir_use_facts *facts =
            value && !is_in(values, value) ? rw_ir_uses_of(state, value) : NULL;
        bool is_governed = facts != NULL;
        for (uint32_t i = 0; is_governed && value->op != RW_OP_RESULT && i < facts->users.count;
             i++) {
            const rw_ir_node *user = facts->users.items[i];
            is_governed = user->op == RW_OP_FNEG || governed_by(user, key, side) == value;
        }
        if (is_governed) {
            RW_PUSH(state->arena, values, value);
        }
    }
    return values;
}

static void try_node(placer *work, rw_ir_node *node) {
    rw_ir_skipper *state = &work->state;
    rw_ir_nodes values =
        rw_ir_has_results(node) ? node->construct->results : (rw_ir_nodes){&node, 1, 1};
    if (work->only_finds_sums && (values.count != 1 || !is_sum_of_terms(values.items[0]))) {
        return;
    }
    if ((values.count && rw_ir_is_skippable(state, values.items[0]) && try_guard(work, values)) ||
        work->only_finds_sums) {
        return;
    }
    for (uint32_t i = 0; i < 2 * MIN(node->operands.count, 2); i++) {
        const rw_ir_node *key = rw_ir_operand(node, i / 2);
        if (governed_by(node, key, i % 2) && (node->op == RW_OP_SELECT || rw_ir_is_weight(key))) {
            try_guard(work, group_of(state, node, key, i % 2));
        }
    }
}

static void guard_within(placer *work, rw_ir_node *construct, double frequency) {
    rw_ir_skipper *state = &work->state;
    frequency *= rw_ir_usual_turns(construct);
    for (uint32_t i = 0; i < construct->construct->region_count; i++) {
        rw_ir_nodes nodes = {0};
        RW_IR_EACH (node, &construct->construct->regions[i]) {
            RW_PUSH(state->arena, nodes, node);
            if (rw_ir_has_regions(node)) {
                guard_within(work, node, frequency);
            }
        }
        work->least_work = MAX(RW_LEAST_SKIPPED_WORK, work->least_total / frequency);
        if (state->work[construct->id] < work->least_work * rw_ir_usual_turns(construct)) {
            continue;
        }
        state->region = &construct->construct->regions[i];
        rw_ir_survey_uses(state);
        RW_EACH (node, nodes) {
            if (node->region == state->region) {
                try_node(work, node);
            }
        }
    }
}

static void go_over(placer *work) {
    rw_ir_module *module = work->state.module;
    g_autofree double *calls = rw_ir_calls_by_function(module);
    g_autofree double *all_work = rw_ir_work_by_node(module);
    g_autofree bool *is_anchored = rw_ir_find_anchors(module);
    g_autoptr(GHashTable) uses = g_hash_table_new(NULL, NULL);
    work->state.analysis = rw_ir_analyse(work->state.arena, module, INFINITY);
    work->state.is_anchored = is_anchored;
    work->state.work = all_work;
    work->state.uses = uses;
    work->least_total = work->is_eager ? 0 : all_work[module->entry->body->id] / LEAST_PART;
    work->tried = 0;
    RW_EACH (function, module->functions) {
        if (calls[function->id] > 0) {
            guard_within(work, function->body, calls[function->id]);
        }
    }
}

static bool has_sum_of_terms(const rw_ir_module *module) {
    RW_EACH (function, module->functions) {
        RW_IR_EACH_WITHIN (node, function->body) {
            if (node->op == RW_OP_LOOP && node->construct->results.count == 1 &&
                is_sum_of_terms(node->construct->results.items[0])) {
                return true;
            }
        }
    }
    return false;
}

// Returns the module as it was, or NULL if there are none.
static rw_ir_module *write_out_sums(placer *work, const rw_ir_options *options) {
    rw_ir_module *module = work->state.module;
    work->only_finds_sums = true;
    go_over(work);
    work->only_finds_sums = false;
    if (!work->sums.count) {
        return NULL;
    }
    rw_ir_module *rolled = rw_ir_extract(module, module->entry);
    RW_EACH (loop, work->sums) {
        rw_ir_hold_constants(module, loop);
        rw_ir_unroll_loop(module, loop);
        RW_EACH (function, module->functions) {
            rw_ir_refresh_function(function);
        }
    }
    rw_ir_clean(module, options);
    return rolled;
}

static void roll_up(rw_ir_module *module, const rw_ir_module *rolled) {
    module->functions.count = 0;
    if (module->setup) {
        RW_PUSH(module->arena, module->functions, module->setup);
    }
    RW_EACH (function, rolled->functions) {
        RW_PUSH(module->arena, module->functions, function);
    }
    module->entry = rolled->entry;
    module->variables = rolled->variables;
}

// A packet has more pixels than a trial, so it skips less often. A branch that goes either way is
// also mispredicted.
static double gain_of(const rw_ir_guard *guard, rw_ir_branch_count count) {
    double skips = pow(1 - (double)count.entries / (double)MAX(count.visits, 1), 1.5);
    double work = count.entries ? (double)count.work / (double)count.entries : guard->work;
    double cost = guard->cost + COST_OF_BRANCH + COST_OF_SURPRISE * MIN(skips, 1 - skips);
    return (double)count.visits * (skips * work - cost);
}

static rw_ir_counts rehearse(const placer *work, const rw_ir_options *options, double most_work) {
    rw_ir_module *module = work->state.module;
    rw_ir_counts counts = {
        RW_NEW_ARRAY(work->state.arena, rw_ir_branch_count, rw_ir_number(module)), 0,
        (uint64_t)most_work};
    options->rehearsal->run(options->rehearsal, module, &counts);
    return counts;
}

// A short trial is enough to show that no guard ever skips, which is usual. Returns the share of
// the work that they save.
static double find_paying(const placer *work, const rw_ir_options *options, GHashTable *paying) {
    double most = MIN(TRIAL_FOR_EACH_INSTRUCTION * (double)rw_ir_module_cost(work->state.module),
                      LONGEST_TRIAL);
    double share = 0;
    for (uint32_t round = 0; round == 0 || (round == 1 && g_hash_table_size(paying)); round++) {
        rw_ir_counts counts = rehearse(work, options, round ? most : most / SHORT_TRIAL);
        g_hash_table_remove_all(paying);
        share = 0;
        RW_EACH (guard, work->guards) {
            double gain = gain_of(guard, counts.branches[guard->branch->id]);
            if (gain > (round ? (double)counts.work / LEAST_PART : 0)) {
                g_hash_table_add(paying, (gpointer)key_of(&work->state, guard));
                share += gain / (double)counts.work;
            }
        }
    }
    return share;
}

bool rw_ir_skip(rw_ir_module *module, G_GNUC_UNUSED const rw_ir_target *target,
                const rw_ir_options *options) {
    bool is_eager = options->skipping == RW_SAVING_EAGER;
    double cost = rw_ir_module_cost(module);
    if (cost > LARGEST_MODULE ||
        (!is_eager && (!options->rehearsal || rw_ir_work(module) * options->payback < cost))) {
        return false;
    }
    g_autoptr(GHashTable) guards = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) paying = g_hash_table_new(NULL, NULL);
    placer work = {.state = {.module = module, .arena = rw_arena_create(), .guards = guards},
                   .is_eager = is_eager};
    const rw_ir_module *rolled = has_sum_of_terms(module) ? write_out_sums(&work, options) : NULL;
    const rw_ir_snapshot *before = rw_ir_take_snapshot(work.state.arena, module);
    double share = 0;
    go_over(&work);
    if (work.guards.count && !is_eager) {
        share = find_paying(&work, options, paying);
        rw_ir_restore(before);
        g_hash_table_remove_all(guards);
        work.paying = paying;
        work.guards.count = 0;
    }
    if (rolled && !is_eager && share * LEAST_PART_FOR_SUMS < 1) {
        roll_up(module, rolled);
    } else if (g_hash_table_size(paying)) {
        go_over(&work);
        module->skipped_share = share;
    }
    rw_arena_destroy(work.state.arena);
    return work.guards.count > 0;
}
