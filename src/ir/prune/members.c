// What belongs to a join besides its value, and whether anything else can see into a tree.
#include "ir/idioms.h"
#include "ir/prune/prune.h"

#include <math.h>

typedef struct {
    rw_ir_tree *tree;
    uint32_t part;
    rw_ir_site *site;
    rw_ir_nodes inner; // the members that are neither the value nor a companion
} finder;

// Those who use a value, or its negation.
static rw_ir_nodes users_of(const rw_ir_tree *tree, const rw_ir_node *value) {
    rw_ir_nodes all = {0};
    RW_EACH (user, rw_ir_facts_of(tree, value)->users) {
        rw_ir_nodes some =
            user->op == RW_OP_FNEG ? users_of(tree, user) : (rw_ir_nodes){&user, 1, 1};
        RW_EACH (one, some) {
            RW_PUSH(tree->arena, all, one);
        }
    }
    return all;
}

static bool is_member(const rw_ir_tree *tree, const rw_ir_node *node, uint32_t part) {
    return rw_ir_facts_of(tree, node)->member_of == part + 1;
}

static bool is_used_only_by(const rw_ir_tree *tree, const rw_ir_node *value, uint32_t part) {
    rw_ir_nodes users = users_of(tree, value);
    RW_EACH (user, users) {
        if (!is_member(tree, user, part)) {
            return false;
        }
    }
    return true;
}

static void add_member(finder *state, rw_ir_node *node) {
    rw_ir_facts_of(state->tree, node)->member_of = state->part + 1;
    RW_PUSH(state->tree->arena, state->inner, node);
}

// A mix with a share of 0 or 1 gives one side to the bit, if both are finite and no negative zero.
static bool is_clean(const rw_ir_tree *tree, const rw_ir_node *value) {
    if (rw_ir_is_constant(value)) {
        float number = value->constant.f;
        return number == 0 ? !signbit(number) : isnormal(number) && fabsf(number) < 0x1p60F;
    }
    return rw_ir_facts_of(tree, value)->is_clean;
}

static bool is_clamped(const rw_ir_node *share) {
    return share->op == RW_OP_FMIN && rw_ir_is_constant(rw_ir_operand(share, 1)) &&
           rw_ir_operand(share, 0)->op == RW_OP_FMAX &&
           rw_ir_is_constant(rw_ir_operand(rw_ir_operand(share, 0), 1));
}

static rw_ir_node *node_of(const rw_ir_tree *tree, rw_ir_term term) {
    return term.value ? (rw_ir_node *)term.value
                      : rw_ir_held(tree->module, rw_ir_constant(tree->module, RW_IR_FLOAT,
                                                                (rw_word){.f = term.number}));
}

// `side` is that of the operand for which the selector is true.
static void try_companion(finder *state, rw_ir_node *user, const rw_ir_node *selector,
                          uint32_t side) {
    rw_ir_tree *tree = state->tree;
    rw_ir_idiom mix = rw_ir_find_idiom(user);
    rw_ir_companion found = {.value = user};
    if (user->op == RW_OP_SELECT && rw_ir_operand(user, 0) == selector) {
        found.sources[side] = rw_ir_operand(user, 1);
        found.sources[!side] = rw_ir_operand(user, 2);
    } else if (mix.kind == RW_IDIOM_MIX && mix.arguments[2].value == selector) {
        found.sources[!side] = node_of(tree, mix.arguments[0]);
        found.sources[side] = node_of(tree, mix.arguments[1]);
    }
    if (!found.sources[0] || rw_ir_facts_of(tree, user)->member_of ||
        user->region != state->site->value->region ||
        is_member(tree, found.sources[0], state->part) ||
        is_member(tree, found.sources[1], state->part)) {
        return;
    }
    bool are_clean = is_clean(tree, found.sources[0]) && is_clean(tree, found.sources[1]);
    if (user->op != RW_OP_SELECT && !are_clean) {
        return;
    }
    // A share that has been clamped is finite, whatever the distances are.
    rw_ir_facts_of(tree, user)->is_clean = are_clean && user->type == RW_IR_FLOAT &&
                                           (user->op == RW_OP_SELECT || is_clamped(selector));
    rw_ir_facts_of(tree, user)->member_of = state->part + 1;
    RW_PUSH(tree->arena, state->site->companions, found);
    state->site->last = user->id > state->site->last->id ? user : state->site->last;
}

// The operations on the way from a mix's share and sides to its value.
static void add_parts_of_mix(finder *state, const rw_ir_node *node, const rw_ir_companion *mix) {
    RW_EACH (operand, node->operands) {
        const rw_ir_value_facts *facts = rw_ir_facts_of(state->tree, operand);
        if (operand != mix->sources[0] && operand != mix->sources[1] && !facts->member_of &&
            rw_ir_is_pure(operand) && operand->op != RW_OP_FNEG) {
            add_member(state, operand);
            add_parts_of_mix(state, operand, mix);
        }
    }
}

// Unfused, a mix is a user of a product with its share.
static void find_companions(finder *state, const rw_ir_node *selector, uint32_t side) {
    uint32_t known = state->site->companions.count;
    rw_ir_nodes users = users_of(state->tree, selector);
    RW_EACH (user, users) {
        try_companion(state, user, selector, side);
        if (user->op == RW_OP_FMUL) {
            try_companion(state, rw_ir_facts_of(state->tree, user)->users.items[0], selector, side);
        }
    }
    for (; known < state->site->companions.count; known++) {
        const rw_ir_companion *companion = &state->site->companions.items[known];
        if (companion->value->op != RW_OP_SELECT) {
            add_parts_of_mix(state, companion->value, companion);
        }
    }
}

// A comparison of the operands that the value does not need, as in `min` beside `if (a < b)`.
static void find_comparisons(finder *state, const rw_ir_join *join, uint32_t kept) {
    rw_ir_nodes users = users_of(state->tree, join->nodes[0]);
    RW_EACH (test, users) {
        if ((test->op != RW_OP_FLT && test->op != RW_OP_FLE) ||
            rw_ir_facts_of(state->tree, test)->member_of) {
            continue;
        }
        float signs[2] = {1, 1};
        const rw_ir_node *first = rw_ir_unsigned(rw_ir_operand(test, 0), &signs[0]);
        const rw_ir_node *second = rw_ir_unsigned(rw_ir_operand(test, 1), &signs[1]);
        uint32_t left = first == join->nodes[1];
        float order = signs[0] * join->blend.signs[left];
        if (first == join->nodes[left] && second == join->nodes[!left] &&
            order == signs[1] * join->blend.signs[!left]) {
            add_member(state, test);
            find_companions(state, test, (order > 0 ? left : !left) != kept);
        }
    }
}

// All that a step gives comes at once, so nothing else may use any of it before the last.
static bool is_used_too_soon(const finder *state, const rw_ir_node *value) {
    RW_EACH (user, rw_ir_facts_of(state->tree, value)->users) {
        if (user->id <= state->site->last->id) {
            return true;
        }
    }
    return false;
}

void rw_ir_find_members(rw_ir_tree *tree, uint32_t part, const rw_ir_join *join, uint32_t kept) {
    rw_ir_site *site = &tree->sites.items[part];
    finder state = {tree, part, site, {0}};
    rw_ir_facts_of(tree, site->value)->member_of = part + 1;
    for (uint32_t i = 2; i < join->formula.count; i++) {
        rw_ir_node *node = join->nodes[i];
        tree->field->parts.items[part].work += (float)rw_ir_ops[node->op].cost;
        if (node != site->value && node->op != RW_OP_FNEG &&
            rw_ir_facts_of(tree, node)->parameters) {
            add_member(&state, node);
        }
    }
    for (uint32_t i = 2 * 2; i < 2 * join->formula.count; i++) {
        if (join->blend.selectors[i % 2] >> i / 2 & 1) {
            find_companions(&state, join->nodes[i / 2], i % 2 != kept);
        }
    }
    find_comparisons(&state, join, kept);
    site->is_leaky = is_used_too_soon(&state, site->value);
    RW_EACH (companion, site->companions) {
        site->is_leaky |= is_used_too_soon(&state, companion.value);
    }
    RW_EACH (node, state.inner) {
        site->is_leaky |= !is_used_only_by(tree, node, part);
    }
}

// Whether a companion goes only where the distance that it goes with is chosen.
static bool is_passed_on(const rw_ir_tree *tree, const rw_ir_node *value, uint32_t part,
                         uint32_t side) {
    bool is_passed = is_used_only_by(tree, value, part);
    bool is_source = false;
    RW_EACH (companion, tree->sites.items[part].companions) {
        is_source |= companion.sources[side] == value;
        is_passed &= companion.sources[!side] != value;
    }
    return is_passed && is_source;
}

void rw_ir_find_observed(rw_ir_tree *tree) {
    rw_ir_part *parts = tree->field->parts.items;
    for (uint32_t i = 0; i < tree->sites.count; i++) {
        parts[i].is_observed = true;
        for (uint32_t side = 0; parts[i].kind >= RW_PART_SUM && side < 2; side++) {
            uint32_t operand = side ? parts[i].other : parts[i].kept;
            const rw_ir_site *site = &tree->sites.items[operand];
            bool is_private = !tree->sites.items[i].is_leaky && parts[i].kept != parts[i].other &&
                              is_used_only_by(tree, site->value, i);
            RW_EACH (companion, site->companions) {
                is_private &= is_passed_on(tree, companion.value, i, side);
            }
            RW_EACH (companion, tree->sites.items[i].companions) {
                is_private &=
                    companion.sources[0] != site->value && companion.sources[1] != site->value;
            }
            parts[operand].is_observed = !is_private;
        }
    }
}
