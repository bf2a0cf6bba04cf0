// Keeps where every node stands and what it uses, so that guards can be tried and taken back.
#include "ir/skip/skip.h"

typedef struct {
    rw_ir_node *node;
    rw_ir_region *region;
    rw_ir_node **operands;
} standing;

struct rw_ir_snapshot {
    RW_LIST(standing) nodes;
};

rw_ir_snapshot *rw_ir_take_snapshot(rw_arena *arena, const rw_ir_module *module) {
    rw_ir_snapshot *snapshot = RW_NEW(arena, rw_ir_snapshot);
    RW_EACH (function, module->functions) {
        RW_IR_EACH_WITHIN (node, function->body) {
            RW_PUSH(arena, snapshot->nodes,
                    (standing){node, node->region,
                               rw_arena_copy(arena, node->operands.items,
                                             node->operands.count * sizeof(rw_ir_node *))});
        }
    }
    return snapshot;
}

void rw_ir_restore(const rw_ir_snapshot *snapshot) {
    RW_EACH (kept, snapshot->nodes) {
        kept.region->first = kept.region->last = NULL;
    }
    RW_EACH (kept, snapshot->nodes) {
        rw_ir_insert(kept.region, NULL, kept.node);
        for (uint32_t i = 0; i < kept.node->operands.count; i++) {
            kept.node->operands.items[i] = kept.operands[i];
        }
    }
}
