// Writes the loop limit into the code, for a machine on which each pixel keeps its own count.
//
// A pixel that passes the limit leaves each loop at its next turn, and the entry function gives one
// more result: the place to blame, counted from 1 in the module's `stops`, or else 0. If no pixel
// can reach the limit, nothing is counted.
#include "ir/builder.h"
#include "ir/passes/passes.h"

#include <math.h>

// A loop that takes no more turns than this, with all inside it, counts them but never stops. So it
// has no extra exit, and a driver can still unroll it.
enum {
    SHORT_LOOP = 1024
};

// Clearing or copying so many words of an array counts as a turn.
enum {
    WORDS_OF_TURN = 256
};

typedef struct {
    rw_ir_module *module;
    uint32_t limit;
    bool counts_sweeps_fully;
    double *worst; // by node: the most turns that a construct can take
    rw_ir_variable *turns, *blame;
    const rw_ir_node *likeliest; // the TURN that can be reached most often
    double likeliest_turns;
} limiter;

static uint32_t turns_of_sweep(const limiter *state, const rw_ir_node *node) {
    uint32_t words = rw_ir_words_swept(node);
    bool is_loop = node->op == RW_OP_LOOP || words > RW_LONGEST_ZEROED_AT_ONCE;
    return state->counts_sweeps_fully && is_loop ? words : words / WORDS_OF_TURN;
}

static double measure(limiter *state, const rw_ir_node *construct) {
    double turns = 0;
    const rw_ir_node *own = NULL;
    for (uint32_t i = 0; i < construct->construct->region_count; i++) {
        RW_IR_EACH (node, &construct->construct->regions[i]) {
            uint32_t sweeping = turns_of_sweep(state, node);
            turns += sweeping;
            state->likeliest = sweeping && !state->likeliest ? node : state->likeliest;
            if (node->op == RW_OP_TURN) {
                turns++;
                own = node;
            } else if (node->op == RW_OP_CALL) {
                turns += state->worst[node->construct->callee->body->id];
            } else if (rw_ir_has_regions(node)) {
                turns += measure(state, node);
            }
        }
    }
    if (construct->op == RW_OP_LOOP && turns > 0) {
        turns *=
            construct->construct->most_turns ? construct->construct->most_turns : (double)INFINITY;
    }
    if (own && turns > state->likeliest_turns) {
        state->likeliest = own;
        state->likeliest_turns = turns;
    }
    return state->worst[construct->id] = turns;
}

static rw_ir_node *load(rw_ir_builder *builder, rw_ir_variable *variable) {
    return rw_ir_load(builder, variable, rw_ir_int(builder, 0), RW_IR_INT);
}

// The earlier blame if there is one, or else this turn.
static rw_ir_node *blame_on(limiter *state, rw_ir_builder *builder, const rw_ir_node *turn) {
    RW_PUSH(state->module->arena, state->module->stops, turn->location.at);
    rw_ir_node *earlier = load(builder, state->blame);
    return RW_IR(builder, SELECT, RW_IR(builder, EQ, earlier, rw_ir_int(builder, 0)),
                 rw_ir_int(builder, state->module->stops.count), earlier);
}

static rw_ir_node *add_turns(const limiter *state, rw_ir_builder *builder, uint32_t count) {
    rw_ir_node *turns = RW_IR(builder, ADD, load(builder, state->turns), rw_ir_int(builder, count));
    rw_ir_store(builder, state->turns, rw_ir_int(builder, 0), turns);
    return turns;
}

static void count_turn(limiter *state, rw_ir_node *turn) {
    rw_ir_builder builder = rw_ir_builder_before(state->module, turn);
    rw_ir_node *turns = add_turns(state, &builder, 1);
    rw_ir_node *around = rw_ir_parent(turn);
    while (around->op != RW_OP_LOOP && rw_ir_parent(around)) {
        around = rw_ir_parent(around);
    }
    if (turn != rw_ir_body(around)->first || around->op != RW_OP_LOOP ||
        state->worst[around->id] > SHORT_LOOP) {
        rw_ir_node *most = rw_ir_int(&builder, state->limit + rw_turns_of_grace(turn));
        rw_ir_node *test = rw_ir_if(&builder, RW_IR(&builder, ULT, most, turns));
        rw_ir_builder stopping = rw_ir_builder_inside(&builder, test, 0);
        rw_ir_builder going_on = rw_ir_builder_inside(&builder, test, 1);
        rw_ir_store(&stopping, state->blame, rw_ir_int(&builder, 0),
                    blame_on(state, &stopping, turn));
        rw_ir_exit_with_zeros(&stopping, around);
        rw_ir_exit(&going_on, test, NULL);
    }
}

static void give_blame(limiter *state) {
    rw_ir_node *body = state->module->entry->body;
    rw_ir_builder builder = rw_ir_builder_before(state->module, rw_ir_body(body)->first);
    rw_ir_declare(&builder, state->turns);
    rw_ir_declare(&builder, state->blame);
    rw_ir_gather_exits(state->module, state->module->entry);
    rw_ir_add_result(state->module, body, RW_IR_INT);
    RW_EACH (exit, body->construct->exits) {
        builder = rw_ir_builder_before(state->module, exit);
        rw_ir_node *is_over =
            RW_IR(&builder, ULT, rw_ir_int(&builder, state->limit), load(&builder, state->turns));
        rw_ir_node *blame =
            RW_IR(&builder, SELECT, is_over, blame_on(state, &builder, state->likeliest),
                  rw_ir_int(&builder, 0));
        RW_PUSH(state->module->arena, exit->operands, blame);
    }
}

// What follows a loop that had no exit can now be reached.
static void rewrite(limiter *state, const rw_ir_function *function, bool counts) {
    RW_IR_EACH_WITHIN (node, function->body) {
        uint32_t sweeping = counts ? turns_of_sweep(state, node) : 0;
        if (sweeping) {
            rw_ir_builder builder = rw_ir_builder_before(state->module, node);
            add_turns(state, &builder, sweeping);
        } else if (node->op == RW_OP_TURN) {
            if (counts) {
                count_turn(state, node);
            }
            rw_ir_remove(node);
        } else if (node->op == RW_OP_UNREACHABLE && counts) {
            rw_ir_builder builder = rw_ir_builder_before(state->module, node);
            rw_ir_exit_with_zeros(&builder, rw_ir_parent(node));
            rw_ir_remove(node);
        }
    }
}

bool rw_ir_limit_turns(rw_ir_module *module, const rw_ir_target *target) {
    uint32_t limit = target->turn_limit;
    g_autofree double *worst = g_new0(double, rw_ir_number(module));
    limiter state = {.module = module,
                     .limit = limit,
                     .counts_sweeps_fully = target->counts_sweeps_fully,
                     .worst = worst,
                     .turns = rw_ir_variable_create(module, "turns", RW_IR_PIXEL, 1),
                     .blame = rw_ir_variable_create(module, "blame", RW_IR_PIXEL, 1)};
    RW_EACH (function, module->functions) {
        measure(&state, function->body);
    }
    bool counts = state.likeliest && worst[module->entry->body->id] > limit;
    RW_EACH (function, module->functions) {
        rewrite(&state, function, counts);
    }
    if (counts) {
        give_blame(&state);
    }
    return counts;
}
