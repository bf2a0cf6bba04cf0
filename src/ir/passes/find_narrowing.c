// Finds where a packet may have few pixels left and much to do: in a march, most of whose rays have
// ended, or in a branch that few take. There a back end can gather them into fewer registers.
#include "ir/builder.h"
#include "ir/divergence.h"
#include "ir/passes/passes.h"

enum {
    // Less work than this would not pay for moving the pixels.
    LEAST_WORK = 500,
    // When half its pixels have left a loop, about this part of its work is still to come.
    LAST_PART_OF_LOOP = 4,
    // Less than this part of the shader's work would not pay for the code.
    LEAST_PART = 50
};

typedef struct {
    rw_ir_module *module;
    rw_ir_nodes *chosen;
    const rw_ir_divergence *divergence; // by node
    double least_work, least_total;
    double *work;      // by node
    double *frequency; // by function
    bool *is_pinned;   // by node: it needs each pixel in its own lane
    rw_ir_nodes tails; // the first node of each
} finder;

static bool find_pinned(finder *state, const rw_ir_node *node) {
    bool is_pinned =
        node->op == RW_OP_DDX || node->op == RW_OP_DDY ||
        (rw_ir_has_variable(node) && !rw_ir_is_shared(node->variable)) ||
        (node->op == RW_OP_CALL && state->is_pinned[node->construct->callee->body->id]);
    for (uint32_t i = 0; rw_ir_has_regions(node) && i < node->construct->region_count; i++) {
        RW_IR_EACH (inner, &node->construct->regions[i]) {
            is_pinned |= find_pinned(state, inner);
        }
    }
    return state->is_pinned[node->id] = is_pinned;
}

static bool pays(const finder *state, double work, double frequency) {
    return work > state->least_work && work * frequency > state->least_total;
}

// Whether fewer pixels may reach a node than the one before it. A loop narrows at its top instead.
static bool follows_parting(const finder *state, const rw_ir_node *node) {
    const rw_ir_node *parent = rw_ir_parent(node);
    if (!node->previous) {
        return parent->op == RW_OP_IF && state->divergence[rw_ir_operand(parent, 0)->id].is_varying;
    }
    return parent->op != RW_OP_LOOP && rw_ir_has_regions(node->previous) &&
           state->divergence[node->previous->id].leaks;
}

// Returns the work within a construct that is not yet in anything that narrows.
static double choose_within(finder *state, rw_ir_node *construct, double frequency) {
    uint32_t turns = rw_ir_usual_turns(construct);
    double sum = 0;
    for (uint32_t i = 0; i < construct->construct->region_count; i++) {
        double rest = 0;
        bool is_pinned = false;
        for (rw_ir_node *node = construct->construct->regions[i].last; node;
             node = node->previous) {
            rest += rw_ir_ops[node->op].cost + (rw_ir_has_regions(node)
                                                    ? choose_within(state, node, frequency * turns)
                                                    : state->work[node->id]);
            is_pinned |= state->is_pinned[node->id];
            if (node->op == RW_OP_CALL) {
                state->frequency[node->construct->callee->id] += frequency * turns;
            }
            if (!is_pinned && node->next && follows_parting(state, node) &&
                pays(state, rest, frequency * turns)) {
                RW_PUSH(state->module->arena, state->tails, node);
                rest = 0;
            }
        }
        sum += rest * turns;
    }
    if (construct->op == RW_OP_LOOP &&
        (state->divergence[construct->id].is_divergent || state->divergence[construct->id].leaks) &&
        !state->is_pinned[construct->id] &&
        pays(state, sum / LAST_PART_OF_LOOP, frequency * LAST_PART_OF_LOOP)) {
        RW_PUSH(state->module->arena, *state->chosen, construct);
        return 0;
    }
    return sum;
}

// Puts a region's nodes from `first` on into a block, which takes over the exits like the last one.
static rw_ir_node *wrap_tail(rw_ir_module *module, rw_ir_node *first) {
    rw_ir_node *target = first->region->last->op == RW_OP_EXIT ? first->region->last->target : NULL;
    rw_ir_builder builder = rw_ir_builder_before(module, first);
    rw_ir_node *block = rw_ir_control(&builder, RW_OP_BLOCK);
    while (block->next) {
        rw_ir_move(rw_ir_body(block), NULL, block->next);
    }
    builder.before = NULL;
    if (!target) {
        rw_ir_control(&builder, RW_OP_UNREACHABLE);
        return block;
    }
    RW_IR_EACH_WITHIN (node, block) {
        if (rw_ir_is_exit_of(node, target)) {
            node->target = block;
        }
    }
    RW_EACH (result, target->construct->results) {
        rw_ir_add_result(module, block, result->type);
    }
    rw_ir_exit(&builder, target, block->construct->results.items);
    return block;
}

// Inner ones first, since confining them makes new exits.
static void seal_within(rw_ir_module *module, GHashTable *chosen, rw_ir_node *construct) {
    for (uint32_t i = 0; i < construct->construct->region_count; i++) {
        RW_IR_EACH (node, &construct->construct->regions[i]) {
            if (rw_ir_has_regions(node)) {
                seal_within(module, chosen, node);
            }
        }
    }
    if (g_hash_table_contains(chosen, construct)) {
        rw_ir_confine_exits(module, construct);
    }
}

bool rw_ir_find_narrowing(rw_ir_module *module, rw_ir_outlines *outlines) {
    bool is_eager = outlines->narrows_eagerly;
    g_autofree rw_ir_divergence *divergence = rw_ir_find_divergence(module);
    g_autofree double *work = rw_ir_work_by_node(module);
    g_autofree double *frequency = g_new0(double, module->functions.count);
    finder state = {.module = module,
                    .chosen = &outlines->narrowing,
                    .divergence = divergence,
                    .least_work = is_eager ? 0 : LEAST_WORK,
                    .least_total = is_eager ? 0 : work[module->entry->body->id] / LEAST_PART,
                    .work = work,
                    .frequency = frequency,
                    .is_pinned = RW_NEW_ARRAY(module->arena, bool, rw_ir_number(module))};
    RW_EACH (function, module->functions) {
        find_pinned(&state, function->body);
    }
    frequency[module->entry->id] = 1;
    for (uint32_t i = module->functions.count; i-- > 0;) {
        choose_within(&state, module->functions.items[i]->body, frequency[i]);
    }
    RW_EACH (first, state.tails) {
        rw_ir_node *block = wrap_tail(module, first);
        RW_PUSH(module->arena, outlines->narrowing, block);
    }
    g_autoptr(GHashTable) chosen = g_hash_table_new(NULL, NULL);
    RW_EACH (construct, outlines->narrowing) {
        g_hash_table_add(chosen, construct);
    }
    RW_EACH (function, module->functions) {
        seal_within(module, chosen, function->body);
    }
    return outlines->narrowing.count > 0;
}
