// Common subexpressions: a pure operation that repeats one in scope becomes that one.
#include "ir/passes/passes.h"

static guint hash_pointer(gconstpointer pointer) {
    return (guint)((uint64_t)(uintptr_t)pointer * 0x9E3779B97F4A7C15U >> 32);
}

// A sum, so that the order of operands that commute does not matter.
static guint hash_value(gconstpointer key) {
    const rw_ir_node *node = key;
    guint hash = node->op + (node->op == RW_OP_READ ? hash_pointer(node->variable) : 0);
    RW_EACH (operand, node->operands) {
        guint mixed = hash_pointer(operand);
        hash += (mixed ^ mixed >> 15) * 0x85EBCA6BU;
    }
    return hash;
}

static gboolean same_value(gconstpointer first, gconstpointer second) {
    const rw_ir_node *a = first;
    const rw_ir_node *b = second;
    if (a->op != b->op || a->type != b->type ||
        (a->op == RW_OP_READ && a->variable != b->variable)) {
        return FALSE;
    }
    bool is_swapped =
        rw_ir_op_has(a->op, RW_IR_COMMUTES) && rw_ir_operand(a, 0) != rw_ir_operand(b, 0);
    for (uint32_t i = 0; i < a->operands.count; i++) {
        if (rw_ir_operand(a, i) != rw_ir_operand(b, is_swapped && i < 2 ? 1 - i : i)) {
            return FALSE;
        }
    }
    return TRUE;
}

GHashTable *rw_ir_value_table(void) {
    return g_hash_table_new(hash_value, same_value);
}

static bool merge_in_region(GHashTable *in_scope, rw_ir_region *region) {
    bool changed = false;
    RW_IR_EACH (node, region) {
        rw_ir_refresh(node);
        rw_ir_node *earlier = rw_ir_is_pure(node) ? g_hash_table_lookup(in_scope, node) : NULL;
        if (earlier) {
            rw_ir_replace(node, earlier);
            changed = true;
        } else if (rw_ir_is_pure(node)) {
            g_hash_table_add(in_scope, node);
        } else if (rw_ir_has_regions(node)) {
            for (uint32_t i = 0; i < node->construct->region_count; i++) {
                changed |= merge_in_region(in_scope, &node->construct->regions[i]);
            }
        }
    }
    RW_IR_EACH (node, region) {
        if (rw_ir_is_pure(node)) {
            g_hash_table_remove(in_scope, node);
        }
    }
    return changed;
}

bool rw_ir_merge_duplicates(rw_ir_module *module) {
    g_autoptr(GHashTable) in_scope = rw_ir_value_table();
    bool changed = false;
    RW_EACH (function, module->functions) {
        changed |= merge_in_region(in_scope, rw_ir_body(function->body));
    }
    return changed;
}
