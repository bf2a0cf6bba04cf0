// Walks the IR for four invocations, since a 2x2 block is the least that has derivatives. It uses
// no analysis: every value is kept for each lane, and only the active lanes are ever written.
#include "interp/interp.h"

enum {
    SIDE = 2,
    LANES = SIDE * SIDE
};

typedef struct {
    rw_cell lane[LANES];
} quad;

typedef struct {
    rw_kernel kernel;
    const rw_ir_module *module;
    uint32_t id_count;
    uint32_t *variable_offsets; // in quads, after the values
    uint32_t spare_offset;      // room to hold a loop's next parameters
} interpreter;

// Scratch memory is a quad for each id, then for each word of the variables. A construct has no
// value, so its quad says which lanes have reached its end.
struct rw_machine {
    const interpreter *program;
    rw_packet *packet;
    quad *cells;
    rw_observer *observer;
    rw_ir_counts *counts;
    rw_position caller;
};

#define EACH_LANE(name, lanes)                                                                     \
    for (uint32_t name = 0; (name) < LANES; (name)++)                                              \
        if ((lanes) >> (name) & 1)

static rw_cell value_of(const rw_machine *state, const rw_ir_node *node, uint32_t lane) {
    return rw_ir_is_constant(node) ? (rw_cell){.word = node->constant}
                                   : state->cells[node->id].lane[lane];
}

static rw_word operand(const rw_machine *state, const rw_ir_node *node, uint32_t index,
                       uint32_t lane) {
    return value_of(state, rw_ir_operand(node, index), lane).word;
}

rw_cell rw_operand_cell(const rw_event *event, uint32_t index) {
    return value_of(event->machine, rw_ir_operand(event->node, index), event->lane);
}

void rw_change_operand(const rw_event *event, uint32_t index, rw_word word) {
    const rw_ir_node *value = rw_ir_operand(event->node, index);
    if (!rw_ir_is_constant(value)) {
        event->machine->cells[value->id].lane[event->lane].word = word;
    }
}

static rw_position place_of(const rw_machine *state, const rw_ir_node *node) {
    return node->location.at ? node->location.at : state->caller;
}

static void show(const rw_machine *state, const rw_ir_node *node, uint32_t lane, rw_cell *result) {
    if (state->observer) {
        state->observer->see(state->observer,
                             &(rw_event){state, node, lane, place_of(state, node), result});
    }
}

static uint32_t *arrivals(const rw_machine *state, const rw_ir_node *construct) {
    return &state->cells[construct->id].lane[0].word.u;
}

static quad *memory_of(const rw_machine *state, const rw_ir_variable *variable) {
    return state->cells + state->program->variable_offsets[variable->id];
}

// All are read before any is written, since a loop may swap its parameters.
static void assign(const rw_machine *state, rw_ir_nodes targets, rw_ir_nodes values,
                   uint32_t lanes) {
    quad *spare = state->cells + state->program->spare_offset;
    EACH_LANE (lane, lanes) {
        for (uint32_t i = 0; i < targets.count; i++) {
            spare[i].lane[lane] = value_of(state, values.items[i], lane);
        }
        for (uint32_t i = 0; i < targets.count; i++) {
            state->cells[targets.items[i]->id].lane[lane] = spare[i].lane[lane];
        }
    }
}

static rw_word evaluate_pure(const rw_ir_node *node, const rw_word *operands,
                             const rw_packet *packet) {
    if (node->op != RW_OP_READ) {
        return rw_ir_evaluate(node->op, operands);
    }
    const rw_ir_variable *variable = node->variable;
    g_assert(operands[0].u < variable->size);
    if (variable->storage == RW_IR_TEXELS || variable->storage == RW_IR_STEPS) {
        const rw_word *const *arrays =
            variable->storage == RW_IR_TEXELS ? packet->textures : packet->steps;
        g_assert(arrays);
        return arrays[variable->offset][operands[0].u];
    }
    return (variable->storage == RW_IR_TABLE ? variable->table
                                             : packet->uniforms + variable->offset)[operands[0].u];
}

static rw_word derivative(const rw_machine *state, const rw_ir_node *node, uint32_t lane,
                          uint32_t lanes) {
    uint32_t step = node->op == RW_OP_DDX ? 1 : SIDE;
    if (!(lanes >> (lane ^ step) & 1)) {
        return (rw_word){0};
    }
    return (rw_word){.f = operand(state, node, 0, lane | step).f -
                          operand(state, node, 0, lane & ~step).f};
}

static void run_operation(const rw_machine *state, const rw_ir_node *node, uint32_t lanes) {
    EACH_LANE (lane, lanes) {
        rw_cell *result = &state->cells[node->id].lane[lane];
        rw_word operands[RW_IR_MAX_ARITY] = {0};
        for (uint32_t i = 0; i < node->operands.count; i++) {
            operands[i] = operand(state, node, i, lane);
        }
        if (rw_ir_is_pure(node)) {
            *result = (rw_cell){.word = evaluate_pure(node, operands, state->packet)};
        } else if (node->op == RW_OP_LOAD) {
            *result = memory_of(state, node->variable)[operands[0].u].lane[lane];
        } else if (node->op == RW_OP_STORE) {
            result = &memory_of(state, node->variable)[operands[0].u].lane[lane];
            *result = value_of(state, rw_ir_operand(node, 1), lane);
        } else if (node->op == RW_OP_DECLARE) {
            // Our own variables are meant to start at zero.
            for (uint32_t i = 0; i < node->variable->size; i++) {
                memory_of(state, node->variable)[i].lane[lane] =
                    (rw_cell){.mark = node->location.at ? RW_UNSET_MARK : RW_NO_MARK};
            }
            result = NULL;
        } else {
            *result = (rw_cell){.word = derivative(state, node, lane, lanes)};
        }
        show(state, node, lane, result);
    }
}

static void locate(const rw_machine *state, const rw_ir_node *node, uint32_t lanes) {
    _Alignas(RW_PACKET_ALIGNMENT) rw_lane_values places[RW_IR_MAX_ARITY] = {0};
    EACH_LANE (lane, lanes) {
        for (uint32_t i = 0; i < RW_IR_MAX_ARITY; i++) {
            places[i][lane] = operand(state, node, i, lane);
        }
        state->cells[node->id].lane[lane] = (rw_cell){0};
    }
    rw_locator *locator = state->packet->locator;
    locator->locate(locator, node->variable->offset, (const rw_lane_values *)places, lanes);
}

static uint32_t run_construct(const rw_machine *state, const rw_ir_node *construct, uint32_t lanes);

static uint32_t run_call(const rw_machine *state, const rw_ir_node *call, uint32_t lanes) {
    const rw_ir_node *body = call->construct->callee->body;
    assign(state, body->construct->parameters, call->operands, lanes);
    rw_machine inner = *state;
    inner.caller = place_of(state, call);
    lanes = run_construct(&inner, body, lanes);
    assign(state, call->construct->results, body->construct->results, lanes);
    return lanes;
}

// Returns the lanes that go on to the next node, or from REPEAT to the next turn.
static uint32_t run_node(const rw_machine *state, const rw_ir_node *node, uint32_t lanes) {
    if (node->op < RW_OP_NOTE) {
        (node->op == RW_OP_LOCATE ? locate : run_operation)(state, node, lanes);
        return lanes;
    }
    EACH_LANE (lane, state->observer ? lanes : 0) {
        show(state, node, lane, NULL);
    }
    switch (node->op) {
    case RW_OP_IF:
    case RW_OP_BLOCK:
    case RW_OP_LOOP:
        return run_construct(state, node, lanes);
    case RW_OP_CALL:
        return run_call(state, node, lanes);
    case RW_OP_EXIT:
        assign(state, node->target->construct->results, node->operands, lanes);
        *arrivals(state, node->target) |= lanes;
        return 0;
    case RW_OP_REPEAT:
        assign(state, node->target->construct->parameters, node->operands, lanes);
        return lanes;
    case RW_OP_TURN:
        return rw_count_turn(state->packet, node) ? lanes : 0;
    case RW_OP_NOTE:
        return lanes;
    default:
        g_assert_not_reached();
    }
}

static uint32_t run_region(const rw_machine *state, const rw_ir_region *region, uint32_t lanes) {
    for (const rw_ir_node *node = region->first; node && lanes; node = node->next) {
        if (state->counts) {
            state->counts->work += rw_ir_ops[node->op].cost;
            state->packet->has_stopped |= state->counts->work > state->counts->most_work;
        }
        lanes = state->packet->has_stopped ? 0 : run_node(state, node, lanes);
    }
    return lanes;
}

static uint32_t run_construct(const rw_machine *state, const rw_ir_node *construct,
                              uint32_t lanes) {
    *arrivals(state, construct) = 0;
    if (construct->op == RW_OP_IF) {
        uint32_t taken = 0;
        EACH_LANE (lane, lanes) {
            taken |= operand(state, construct, 0, lane).u ? 1U << lane : 0;
        }
        uint64_t before = state->counts ? state->counts->work : 0;
        run_region(state, &construct->construct->regions[0], taken);
        if (state->counts) {
            rw_ir_branch_count *count = &state->counts->branches[construct->id];
            *count = (rw_ir_branch_count){count->visits + 1, count->entries + (taken != 0),
                                          count->work + state->counts->work - before};
        }
        run_region(state, &construct->construct->regions[1], lanes & ~taken);
    } else {
        if (construct->op == RW_OP_LOOP) {
            assign(state, construct->construct->parameters, construct->operands, lanes);
        }
        while (lanes) {
            lanes = run_region(state, rw_ir_body(construct), lanes);
        }
    }
    return *arrivals(state, construct);
}

static void run_entry(const rw_kernel *kernel, rw_packet *packet, rw_observer *observer,
                      rw_ir_counts *counts) {
    rw_machine state = {
        (const interpreter *)kernel, packet, (quad *)packet->scratch, observer, counts, 0};
    const rw_ir_node *body = state.program->module->entry->body;
    RW_EACH (parameter, body->construct->parameters) {
        for (uint32_t lane = 0; lane < LANES; lane++) {
            rw_word input = packet->inputs[parameter->index][lane];
            if (state.program->module->domain == RW_IR_PIXELS) {
                input.f += packet->origin[parameter->index];
            }
            state.cells[parameter->id].lane[lane] = (rw_cell){.word = input};
        }
    }
    run_construct(&state, body, (uint32_t)packet->lanes);
    RW_EACH (result, body->construct->results) {
        for (uint32_t lane = 0; lane < LANES; lane++) {
            packet->outputs[result->index][lane] = state.cells[result->id].lane[lane].word;
        }
    }
}

void rw_interp_observe(const rw_kernel *kernel, rw_packet *packet, rw_observer *observer) {
    run_entry(kernel, packet, observer, NULL);
}

void rw_interp_count(const rw_kernel *kernel, rw_packet *packet, rw_ir_counts *counts) {
    run_entry(kernel, packet, NULL, counts);
}

static void run(const rw_kernel *kernel, rw_packet *packet) {
    run_entry(kernel, packet, NULL, NULL);
}

static void destroy(rw_kernel *kernel) {
    g_free(((interpreter *)kernel)->variable_offsets);
    g_free(kernel);
}

rw_kernel *rw_interp_create(rw_ir_module *module) {
    interpreter *program = g_new0(interpreter, 1);
    program->module = module;
    program->id_count = rw_ir_number(module);
    program->variable_offsets = g_new0(uint32_t, module->variables.count);
    uint32_t cells = program->id_count;
    RW_EACH (variable, module->variables) {
        program->variable_offsets[variable->id] = cells;
        cells += rw_ir_is_shared(variable) ? 0 : variable->size;
    }
    program->spare_offset = cells;
    cells += program->id_count;
    program->kernel = rw_kernel_for(module);
    program->kernel.width = program->kernel.height = SIDE;
    program->kernel.scratch_size = cells * sizeof(quad) / sizeof(rw_word);
    program->kernel.run = run;
    program->kernel.destroy = destroy;
    return &program->kernel;
}

void rw_interp_run_setup(const rw_ir_module *module, rw_word *uniforms,
                         const rw_word *const *textures) {
    if (!module->setup) {
        return;
    }
    const rw_ir_node *end = rw_ir_body(module->setup->body)->last;
    const rw_packet inputs = {.uniforms = uniforms, .textures = textures};
    uint32_t first_id = module->setup->body->id;
    g_autofree rw_word *values = g_new0(rw_word, end->id - first_id);
    RW_IR_EACH (node, rw_ir_body(module->setup->body)) {
        rw_word operands[RW_IR_MAX_ARITY] = {0};
        rw_word *gathered = node == end ? uniforms + module->frame_values->offset : operands;
        for (uint32_t i = 0; i < node->operands.count; i++) {
            const rw_ir_node *given = rw_ir_operand(node, i);
            gathered[i] = rw_ir_is_constant(given) ? given->constant : values[given->id - first_id];
        }
        if (node != end) {
            values[node->id - first_id] = evaluate_pure(node, operands, &inputs);
        }
    }
}
