// Reads a function as a tree of joins, from its results back. The operand with the longer way
// behind it is the one that is kept, so a chain is one path through the tree.
#include "ir/prune/prune.h"

#include <math.h>

enum {
    // A shape has minima and maxima of its own, which are not worth a step each.
    SMALLEST_TREE = 100,
    // In a long chain, small groups are left whole, so that those of one form share their code.
    LONG_CHAIN = 32,
    SMALLEST_TREE_IN_LONG_CHAIN = 600,
    LONGEST_SUM = 4,
    DEEPEST_NESTING = 64
};

// A value that is on the way from the end of a chain to its start.
typedef struct {
    rw_ir_node *value;
    rw_ir_node *operands[2]; // the kept one first; none is a negation
    float scales[2];
    const rw_ir_join *join; // NULL for a sum
    uint32_t kept;          // of the join's operands
} link;

static float depth_of(const rw_ir_tree *tree, const rw_ir_node *value) {
    return rw_ir_facts_of(tree, value)->depth;
}

static bool is_as_large_as(const rw_ir_tree *tree, const rw_ir_node *value, float size) {
    return rw_ir_size_of(tree, value) >= (tree->is_eager ? size / 8 : size);
}

static bool read_join(rw_ir_tree *tree, rw_ir_node *value, link *found) {
    rw_ir_join join;
    if (!rw_ir_find_join(tree->blends, value, &join)) {
        return false;
    }
    uint32_t kept = depth_of(tree, join.nodes[1]) > depth_of(tree, join.nodes[0]);
    *found = (link){value,
                    {join.nodes[kept], join.nodes[!kept]},
                    {join.blend.signs[kept], join.blend.signs[!kept]},
                    rw_arena_copy(tree->arena, &join, sizeof join),
                    kept};
    return true;
}

static bool read_sum(const rw_ir_tree *tree, rw_ir_node *value, link *found) {
    *found = (link){.value = value, .scales = {1, value->op == RW_OP_FSUB ? -1 : 1}};
    if (value->op == RW_OP_FADD || value->op == RW_OP_FSUB) {
        found->operands[0] = rw_ir_operand(value, 0);
        found->operands[1] = rw_ir_operand(value, 1);
    } else if ((value->op == RW_OP_FMUL || value->op == RW_OP_FMA) &&
               rw_ir_is_constant(rw_ir_operand(value, 1)) &&
               isnormal(rw_ir_operand(value, 1)->constant.f)) {
        found->scales[0] = rw_ir_operand(value, 1)->constant.f;
        found->operands[0] = rw_ir_operand(value, 0);
        found->operands[1] = value->op == RW_OP_FMA
                                 ? rw_ir_operand(value, 2)
                                 : rw_ir_constant(tree->module, RW_IR_FLOAT, (rw_word){0});
    } else {
        return false;
    }
    for (uint32_t i = 0; i < 2; i++) {
        found->operands[i] = rw_ir_unsigned(found->operands[i], &found->scales[i]);
    }
    if (depth_of(tree, found->operands[1]) > depth_of(tree, found->operands[0])) {
        *found = (link){.value = value,
                        .operands = {found->operands[1], found->operands[0]},
                        .scales = {found->scales[1], found->scales[0]}};
    }
    return true;
}

// A sum is a link only on the way to a join.
static bool read_link(rw_ir_tree *tree, rw_ir_node *value, link *found, uint32_t sums) {
    link next;
    return read_join(tree, value, found) ||
           (sums < LONGEST_SUM && read_sum(tree, value, found) &&
            is_as_large_as(tree, found->operands[0], SMALLEST_TREE) &&
            read_link(tree, found->operands[0], &next, sums + 1));
}

static uint32_t add_part(rw_ir_tree *tree, rw_ir_part part, rw_ir_site site) {
    RW_PUSH(tree->module->arena, tree->field->parts, part);
    RW_PUSH(tree->arena, tree->sites, site);
    if (!rw_ir_is_constant(site.value)) {
        rw_ir_facts_of(tree, site.value)->part = tree->sites.count;
    }
    return tree->sites.count - 1;
}

static uint32_t term_for(rw_ir_tree *tree, rw_ir_node *value) {
    uint32_t known = rw_ir_facts_of(tree, value)->part;
    return known ? known - 1
                 : add_part(tree, (rw_ir_part){.kind = RW_PART_TERM},
                            (rw_ir_site){.value = value, .sign = 1});
}

// A join's sign is chosen so that, when it is left out, its part equals the kept one.
static uint32_t add_link(rw_ir_tree *tree, const link *found, uint32_t kept, uint32_t other) {
    rw_ir_part part = {.kind = found->join ? RW_PART_JOIN : RW_PART_SUM,
                       .kept = kept,
                       .other = other,
                       .scales = {found->scales[0] * tree->sites.items[kept].sign,
                                  found->scales[1] * tree->sites.items[other].sign}};
    rw_ir_site site = {.value = found->value, .sign = 1, .last = found->value};
    if (!found->join) {
        uint32_t number = add_part(tree, part, site);
        rw_ir_facts_of(tree, found->value)->member_of = number + 1;
        return number;
    }
    part.blend = found->join->blend;
    site.sign = part.blend.sense * part.scales[0];
    if (found->join->reads_uniforms) {
        part.formula =
            rw_arena_copy(tree->module->arena, &found->join->formula, sizeof *part.formula);
    }
    uint32_t number = add_part(tree, part, site);
    rw_ir_find_members(tree, number, found->join, found->kept);
    return number;
}

static uint32_t part_for(rw_ir_tree *tree, rw_ir_node *value, uint32_t nesting) {
    g_autoptr(GArray) links = g_array_new(FALSE, FALSE, sizeof(link));
    link found;
    while (!rw_ir_facts_of(tree, value)->part && read_link(tree, value, &found, 0)) {
        g_array_append_val(links, found);
        value = found.operands[0];
    }
    uint32_t kept = term_for(tree, value);
    float smallest = links->len >= LONG_CHAIN ? SMALLEST_TREE_IN_LONG_CHAIN : SMALLEST_TREE;
    for (guint i = links->len; i-- > 0;) {
        const link *next = &g_array_index(links, link, i);
        rw_ir_node *other = next->operands[1];
        bool is_tree = nesting < DEEPEST_NESTING && is_as_large_as(tree, other, smallest);
        kept = add_link(tree, next, kept,
                        is_tree ? part_for(tree, other, nesting + 1) : term_for(tree, other));
    }
    return kept;
}

// A large term, such as the shell of a group, may have trees within it.
static void explore(rw_ir_tree *tree, rw_ir_nodes *pending) {
    while (pending->count) {
        rw_ir_node *value = pending->items[--pending->count];
        rw_ir_value_facts *facts = rw_ir_facts_of(tree, value);
        link found;
        if (facts->is_explored || !is_as_large_as(tree, value, SMALLEST_TREE)) {
            continue;
        }
        facts->is_explored = true;
        uint32_t first = tree->sites.count;
        if (!facts->part && read_link(tree, value, &found, 0)) {
            part_for(tree, value, 0);
        } else if (!facts->member_of) {
            RW_EACH (operand, value->operands) {
                RW_PUSH(tree->arena, *pending, operand);
            }
        }
        for (uint32_t part = first; part < tree->sites.count; part++) {
            if (tree->field->parts.items[part].kind == RW_PART_TERM) {
                RW_PUSH(tree->arena, *pending, tree->sites.items[part].value);
            }
        }
    }
}

static void explore_exits(rw_ir_tree *tree, const rw_ir_node *construct) {
    rw_ir_nodes pending = {0};
    for (uint32_t i = 0; i < construct->construct->region_count; i++) {
        for (rw_ir_node *node = construct->construct->regions[i].last; node;
             node = node->previous) {
            if (node->op == RW_OP_IF || node->op == RW_OP_BLOCK) {
                explore_exits(tree, node);
            }
            for (uint32_t k = node->operands.count; node->op == RW_OP_EXIT && k-- > 0;) {
                RW_PUSH(tree->arena, pending, rw_ir_operand(node, k));
            }
            explore(tree, &pending);
        }
    }
}

static void choose_steps(rw_ir_tree *tree) {
    enum {
        SMALLEST_STEP = 8
    };
    for (uint32_t i = 0; i < tree->sites.count; i++) {
        rw_ir_part *part = &tree->field->parts.items[i];
        if (part->kind != RW_PART_JOIN) {
            continue;
        }
        const rw_ir_part *other = &tree->field->parts.items[part->other];
        float term = other->is_observed
                         ? 0
                         : rw_ir_facts_of(tree, tree->sites.items[part->other].value)->share;
        bool is_single = other->kind == RW_PART_TERM;
        part->work += is_single ? term : 0;
        tree->sites.items[i].is_step =
            !tree->sites.items[i].is_leaky && !other->is_observed &&
            (!is_single || tree->is_eager || part->work >= SMALLEST_STEP);
    }
}

void rw_ir_grow_tree(rw_ir_tree *tree) {
    explore_exits(tree, tree->module->entry->body);
    rw_ir_find_observed(tree);
    choose_steps(tree);
}
