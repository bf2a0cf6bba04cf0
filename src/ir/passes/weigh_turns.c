// Makes the loop limit a limit on work. A turn that can run very much code counts as several, and
// so does a call that can lead to very much without a turn.
#include "ir/builder.h"
#include "ir/passes/passes.h"

enum {
    WORK_OF_TURN = 4096,
    MOST_UNCOUNTED_WORK = 16 * WORK_OF_TURN,
    WORDS_FOR_EACH_SLOWING = 16,
    MOST_SLOWING = 512
};

// Only the loops that copy and compare arrays, and those of pruning, have no turn.
uint32_t rw_ir_words_swept(const rw_ir_node *node) {
    if (node->op != RW_OP_LOOP || node->construct->visits_steps) {
        return node->op == RW_OP_DECLARE ? node->variable->size : 0;
    }
    RW_IR_EACH (inner, &node->construct->regions[0]) {
        if (inner->op == RW_OP_TURN) {
            return 0;
        }
    }
    return node->construct->most_turns;
}

// Each word is a packet's, so a large array falls out of one cache after another.
static uint64_t work_of_sweep(uint64_t words) {
    return words * CLAMP(words / WORDS_FOR_EACH_SLOWING, 1, MOST_SLOWING);
}

typedef struct {
    uint64_t *uncounted; // by function: the most work that no turn answers for
    uint32_t *calls;     // by function: 2 if one pixel can run it more than once
} scales;

static uint64_t weigh(const scales *state, rw_ir_node *construct, bool repeats);

// An array that is swept only once cannot take long, however large it is.
static uint64_t work_of(const scales *state, rw_ir_node *node, bool repeats) {
    uint64_t words = rw_ir_words_swept(node);
    uint64_t work = rw_ir_own_bulk(node) + (repeats ? work_of_sweep(words) : words);
    if (node->op == RW_OP_CALL) {
        return work + state->uncounted[node->construct->callee->id];
    }
    repeats |= node->op == RW_OP_LOOP && !words;
    return work + (rw_ir_has_regions(node) ? weigh(state, node, repeats) : 0);
}

// A turn answers for the rest of its region. Returns the most work that none answers for.
static uint64_t weigh(const scales *state, rw_ir_node *construct, bool repeats) {
    uint64_t most = 0;
    for (uint32_t i = 0; i < construct->construct->region_count; i++) {
        uint64_t work = 0;
        for (rw_ir_node *node = construct->construct->regions[i].last; node;
             node = node->previous) {
            work += work_of(state, node, repeats);
            if (node->op == RW_OP_TURN) {
                node->extra_turns = (uint32_t)MIN(work / WORK_OF_TURN, UINT32_MAX);
                work = 0;
            }
        }
        most = MAX(most, work);
    }
    return most * (construct->op == RW_OP_LOOP ? construct->construct->most_turns : 1);
}

static void count_calls(const scales *state, const rw_ir_node *construct, bool repeats) {
    for (uint32_t i = 0; i < construct->construct->region_count; i++) {
        RW_IR_EACH (node, &construct->construct->regions[i]) {
            if (node->op == RW_OP_CALL) {
                uint32_t *calls = &state->calls[node->construct->callee->id];
                *calls = repeats || *calls ? 2 : 1;
            } else if (rw_ir_has_regions(node)) {
                count_calls(state, node, repeats || node->op == RW_OP_LOOP);
            }
        }
    }
}

static void add_turn(rw_ir_module *module, rw_ir_node *body) {
    rw_ir_builder builder = rw_ir_builder_before(module, rw_ir_body(body)->first);
    builder.location = body->location;
    for (rw_ir_node *node = body; node && !builder.location.at; node = rw_ir_step(node, body)) {
        builder.location = node->location;
    }
    rw_ir_control(&builder, RW_OP_TURN);
}

bool rw_ir_weigh_turns(rw_ir_module *module) {
    rw_ir_number(module);
    g_autofree uint64_t *uncounted = g_new0(uint64_t, module->functions.count);
    g_autofree uint32_t *calls = g_new0(uint32_t, module->functions.count);
    const scales state = {uncounted, calls};
    for (uint32_t i = module->functions.count; i-- > 0;) {
        const rw_ir_function *caller = module->functions.items[i];
        count_calls(&state, caller->body, calls[caller->id] > 1);
    }
    RW_EACH (function, module->functions) {
        bool repeats = calls[function->id] > 1;
        uncounted[function->id] = weigh(&state, function->body, repeats);
        if (uncounted[function->id] > MOST_UNCOUNTED_WORK) {
            add_turn(module, function->body);
            uncounted[function->id] = weigh(&state, function->body, repeats);
        }
    }
    return true;
}
