// Makes the loop limit a limit on work. A turn that can run very much code counts as several, and
// so does a call that can lead to very much without a turn.
#include "ir/builder.h"
#include "ir/passes.h"

enum {
    WORK_OF_TURN = 4096,
    MOST_UNCOUNTED_WORK = 16 * WORK_OF_TURN
};

static uint64_t weigh(const uint64_t *uncounted, rw_ir_node *construct);

static uint64_t work_of(const uint64_t *uncounted, rw_ir_node *node) {
    uint64_t work = rw_ir_own_bulk(node);
    if (node->op == RW_OP_CALL) {
        return work + uncounted[node->construct->callee->id];
    }
    if (node->op == RW_OP_DECLARE) {
        return work + node->variable->size;
    }
    return work + (rw_ir_has_regions(node) ? weigh(uncounted, node) : 0);
}

// A turn answers for the rest of its region. Returns the most work that none answers for.
static uint64_t weigh(const uint64_t *uncounted, rw_ir_node *construct) {
    uint64_t most = 0;
    for (uint32_t i = 0; i < construct->construct->region_count; i++) {
        uint64_t work = 0;
        for (rw_ir_node *node = construct->construct->regions[i].last; node;
             node = node->previous) {
            work += work_of(uncounted, node);
            if (node->op == RW_OP_TURN) {
                node->extra_turns = (uint32_t)MIN(work / WORK_OF_TURN, UINT32_MAX);
                work = 0;
            }
        }
        most = MAX(most, work);
    }
    // The loops that copy and compare arrays have no turn.
    return most * (construct->op == RW_OP_LOOP ? construct->construct->most_turns : 1);
}

static void add_turn(rw_ir_module *module, rw_ir_node *body) {
    rw_ir_builder builder = rw_ir_builder_before(module, rw_ir_body(body)->first);
    builder.location = body->location;
    for (rw_ir_node *node = body; node && !builder.location.at; node = rw_ir_step(node, body)) {
        builder.location = node->location;
    }
    rw_ir_control(&builder, RW_OP_TURN);
}

void rw_ir_weigh_turns(rw_ir_module *module) {
    rw_ir_number(module);
    g_autofree uint64_t *uncounted = g_new0(uint64_t, module->functions.count);
    RW_EACH (function, module->functions) {
        uncounted[function->id] = weigh(uncounted, function->body);
        if (uncounted[function->id] > MOST_UNCOUNTED_WORK) {
            add_turn(module, function->body);
            uncounted[function->id] = weigh(uncounted, function->body);
        }
    }
}
