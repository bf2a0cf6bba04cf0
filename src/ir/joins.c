// Finds the two operands of a join, and the formula between them and its value.
#include "ir/joins.h"

#include "ir/ranges/analysis.h"

#include <string.h>

static guint hash_formula(gconstpointer key) {
    const rw_ir_formula *formula = key;
    guint hash = formula->count;
    for (uint32_t i = 0; i < formula->count; i++) {
        hash = hash * 31 + formula->steps[i].op + formula->steps[i].number.u;
    }
    return hash;
}

bool rw_ir_is_same_formula(const rw_ir_formula *a, const rw_ir_formula *b) {
    return a->count == b->count && a->ratio == b->ratio &&
           // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison,cert-*): bits are what is meant.
           memcmp(a->steps, b->steps, a->count * sizeof *a->steps) == 0;
}

static gboolean same_formula(gconstpointer first, gconstpointer second) {
    return rw_ir_is_same_formula(first, second);
}

GHashTable *rw_ir_create_blend_table(rw_arena *arena) {
    return rw_arena_adopt(arena, g_hash_table_new_full(hash_formula, same_formula, g_free, g_free),
                          (GDestroyNotify)g_hash_table_unref);
}

static uint32_t place_of(rw_ir_node *const *nodes, uint32_t count, const rw_ir_node *node) {
    uint32_t place = 0;
    while (place < count && nodes[place] != node) {
        place++;
    }
    return place;
}

// Fails if the node depends on any other value than the operands, or on them through too much.
static bool add_step(rw_ir_join *join, rw_ir_node *node, uint32_t depth) {
    rw_ir_formula *formula = &join->formula;
    if (place_of(join->nodes, formula->count, node) < formula->count) {
        return true;
    }
    bool is_fixed = rw_ir_is_constant(node) || rw_ir_is_plain_uniform(node);
    if (!is_fixed &&
        (!rw_ir_is_pure(node) || node->op == RW_OP_READ || depth == RW_MOST_FORMULA_STEPS / 2)) {
        return false;
    }
    for (uint32_t i = 0; !is_fixed && i < node->operands.count; i++) {
        if (!add_step(join, rw_ir_operand(node, i), depth + 1)) {
            return false;
        }
    }
    if (formula->count == RW_MOST_FORMULA_STEPS) {
        return false;
    }
    uint32_t at = formula->count++;
    join->nodes[at] = node;
    formula->steps[at].op = node->op;
    formula->steps[at].type = node->type;
    if (rw_ir_is_constant(node)) {
        formula->steps[at].number = node->constant;
    } else if (is_fixed) {
        formula->steps[at].number.u = node->variable->offset + rw_ir_operand(node, 0)->constant.u;
        join->reads_uniforms = true;
    }
    for (uint32_t i = 0; !is_fixed && i < node->operands.count; i++) {
        formula->steps[at].operands[i] = (uint8_t)place_of(join->nodes, at, rw_ir_operand(node, i));
    }
    return true;
}

static bool sets_two_against_each_other(const rw_ir_node *node) {
    return node->op == RW_OP_FSUB || node->op == RW_OP_FADD || node->op == RW_OP_FMIN ||
           node->op == RW_OP_FMAX || node->op == RW_OP_FLT || node->op == RW_OP_FLE;
}

static bool try_operands(GHashTable *blends, rw_ir_node *value, const rw_ir_node *meeting,
                         rw_ir_join *join) {
    float ratio = meeting->op == RW_OP_FADD ? -1 : 1;
    rw_ir_node *a = rw_ir_unsigned(rw_ir_operand(meeting, 0), &ratio);
    rw_ir_node *b = rw_ir_unsigned(rw_ir_operand(meeting, 1), &ratio);
    if (a == b || rw_ir_is_constant(a) || rw_ir_is_constant(b)) {
        return false;
    }
    *join = (rw_ir_join){.nodes = {a, b}, .formula = {.count = 2, .ratio = ratio}};
    if (!add_step(join, value, 0)) {
        return false;
    }
    rw_ir_blend *blend = g_hash_table_lookup(blends, &join->formula);
    if (!blend) {
        blend = g_new(rw_ir_blend, 1);
        *blend = rw_ir_measure_blend(&join->formula, NULL);
        g_hash_table_insert(blends, g_memdup2(&join->formula, sizeof join->formula), blend);
    }
    join->blend = *blend;
    return blend->sense != 0;
}

// The operands meet somewhere among the nodes that are nearest to the value.
bool rw_ir_find_join(GHashTable *blends, rw_ir_node *value, rw_ir_join *join) {
    enum {
        MOST_SEARCHED = 12
    };
    rw_ir_op op = value->op;
    if (value->type != RW_IR_FLOAT ||
        !(sets_two_against_each_other(value) || op == RW_OP_FMA || op == RW_OP_SELECT)) {
        return false;
    }
    rw_ir_node *near[MOST_SEARCHED] = {value};
    uint32_t count = 1;
    for (uint32_t i = 0; i < count; i++) {
        if (sets_two_against_each_other(near[i]) && try_operands(blends, value, near[i], join)) {
            return true;
        }
        RW_EACH (operand, near[i]->operands) {
            if (count < MOST_SEARCHED && rw_ir_is_pure(operand) &&
                place_of(near, count, operand) == count) {
                near[count++] = operand;
            }
        }
    }
    return false;
}
