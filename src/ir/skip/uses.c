// Which work of a region is needed only for which value.
#include "ir/skip/skip.h"

#include <math.h>

rw_ir_use_facts *rw_ir_uses_of(const rw_ir_skipper *state, const rw_ir_node *value) {
    return g_hash_table_lookup(state->uses, value->op == RW_OP_RESULT ? value->owner : value);
}

static const rw_ir_guard *guard_of(const rw_ir_skipper *state, const rw_ir_node *node) {
    return node->id ? NULL : g_hash_table_lookup(state->guards, node);
}

bool rw_ir_is_movable(const rw_ir_skipper *state, const rw_ir_node *node) {
    return !state->is_anchored[node->id];
}

rw_ir_range rw_ir_static_range(const rw_ir_skipper *state, const rw_ir_node *value) {
    const rw_ir_guard *guard = value->op == RW_OP_RESULT ? guard_of(state, value->owner) : NULL;
    return guard ? rw_ir_static_range(state, guard->values.items[value->index])
                 : rw_ir_known_range(rw_ir_facts_found(state->analysis), value);
}

static bool is_scaled_sum(const rw_ir_node *node) {
    return node->op == RW_OP_FADD || node->op == RW_OP_FSUB || node->op == RW_OP_FNEG ||
           ((node->op == RW_OP_FMUL || node->op == RW_OP_FMA) &&
            rw_ir_is_constant(rw_ir_operand(node, 1)));
}

bool rw_ir_is_skippable(const rw_ir_skipper *state, const rw_ir_node *value) {
    const rw_ir_use_facts *facts = rw_ir_uses_of(state, value);
    if (!facts || value->id == 0 || facts->own_work < RW_LEAST_SKIPPED_WORK ||
        value->type != RW_IR_FLOAT) {
        return false;
    }
    // A sum of costly terms has a guard for each.
    uint32_t costly = 0;
    RW_EACH (operand, value->operands) {
        const rw_ir_use_facts *term = rw_ir_uses_of(state, operand);
        costly += term && term->owner == value && term->own_work >= RW_LEAST_SKIPPED_WORK;
    }
    rw_ir_range range = rw_ir_static_range(state, value);
    return !(costly && is_scaled_sum(value)) && isfinite(range.low.number.f) &&
           isfinite(range.high.number.f);
}

static rw_ir_node *common_owner(const rw_ir_skipper *state, rw_ir_node *a, rw_ir_node *b) {
    while (a && b && a != b) {
        const rw_ir_use_facts *first = rw_ir_uses_of(state, a);
        const rw_ir_use_facts *second = rw_ir_uses_of(state, b);
        if (first->place < second->place) {
            a = first->owner;
        } else {
            b = second->owner;
        }
    }
    return a && b ? a : NULL;
}

void rw_ir_survey_uses(rw_ir_skipper *state) {
    g_hash_table_remove_all(state->uses);
    uint32_t place = 0;
    RW_IR_EACH (root, state->region) {
        RW_IR_EACH_OF (node, root) {
            RW_EACH (operand, node->operands) {
                rw_ir_use_facts *used = rw_ir_uses_of(state, operand);
                if (used) {
                    RW_PUSH(state->arena, used->users, root);
                }
            }
        }
        rw_ir_use_facts *facts = RW_NEW(state->arena, rw_ir_use_facts);
        facts->place = ++place;
        facts->work = rw_ir_ops[root->op].cost +
                      (guard_of(state, root) ? guard_of(state, root)->work : state->work[root->id]);
        g_hash_table_insert(state->uses, root, facts);
    }
    for (rw_ir_node *node = state->region->last; node; node = node->previous) {
        rw_ir_use_facts *facts = rw_ir_uses_of(state, node);
        facts->owner =
            facts->users.count && rw_ir_is_movable(state, node) ? facts->users.items[0] : NULL;
        RW_EACH (user, facts->users) {
            facts->owner = common_owner(state, facts->owner, user);
        }
    }
    RW_IR_EACH (node, state->region) {
        rw_ir_use_facts *facts = rw_ir_uses_of(state, node);
        facts->own_work = rw_ir_is_movable(state, node) ? facts->own_work + facts->work : 0;
        if (facts->owner) {
            rw_ir_uses_of(state, facts->owner)->own_work += facts->own_work;
        }
    }
}

static gint by_place(gconstpointer first, gconstpointer second, gpointer state) {
    return (gint)rw_ir_uses_of(state, *(rw_ir_node *const *)first)->place -
           (gint)rw_ir_uses_of(state, *(rw_ir_node *const *)second)->place;
}

static bool is_among(rw_ir_nodes values, const rw_ir_node *value) {
    RW_EACH (one, values) {
        if (one == value) {
            return true;
        }
    }
    return false;
}

// A call or a construct goes only if none of its other results is used.
static bool gives_only(const rw_ir_skipper *state, const rw_ir_node *maker, rw_ir_nodes values) {
    RW_EACH (user, rw_ir_uses_of(state, maker)->users) {
        RW_IR_EACH_OF (node, user) {
            RW_EACH (operand, node->operands) {
                if (operand->op == RW_OP_RESULT && operand->owner == maker &&
                    !is_among(values, operand)) {
                    return false;
                }
            }
        }
    }
    return true;
}

rw_ir_nodes rw_ir_own_nodes(rw_ir_skipper *state, rw_ir_nodes values) {
    rw_ir_nodes own = {0};
    uint32_t stamp = ++state->stamp;
    RW_EACH (value, values) {
        rw_ir_node *maker = value->op == RW_OP_RESULT ? value->owner : value;
        if (rw_ir_is_movable(state, maker) && !is_among(own, maker) &&
            (maker == value || gives_only(state, maker, values))) {
            RW_PUSH(state->arena, own, maker);
        }
    }
    uint32_t first_inner = own.count;
    RW_EACH (root, own) {
        RW_IR_EACH_OF (node, root) {
            RW_EACH (operand, node->operands) {
                rw_ir_use_facts *facts = rw_ir_uses_of(state, operand);
                rw_ir_node *maker = operand->op == RW_OP_RESULT ? operand->owner : operand;
                if (!facts || !rw_ir_is_movable(state, maker)) {
                    continue;
                }
                facts->uses_seen = facts->stamp == stamp ? facts->uses_seen + 1 : 1;
                facts->stamp = stamp;
                if (facts->uses_seen == facts->users.count &&
                    !is_among((rw_ir_nodes){own.items, first_inner, 0}, maker)) {
                    RW_PUSH(state->arena, own, maker);
                }
            }
        }
    }
    if (own.count) {
        g_qsort_with_data(own.items, (gint)own.count, sizeof *own.items, by_place, state);
    }
    return own;
}
