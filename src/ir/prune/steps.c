// Makes a function run only the steps that are needed. A long run of like steps becomes a loop over
// those. Any other step gets a branch, into which `sink` moves what only it needs.
#include "ir/prune/forms.h"

enum {
    SHORTEST_LOOP = 8,
    DEEPEST_STEP = 3000
};

typedef struct {
    rw_ir_tree *tree;
    rw_ir_variable *steps;
    rw_ir_node *located;   // LOCATE's value
    rw_ir_node **current;  // by id: what has taken the place of a value
    bool *is_outside;      // by id: no piece copies it
    rw_ir_node *takes_all; // a parameter, if the function may have to run again with every step
} writer;

static rw_ir_site *site_of(const writer *state, uint32_t part) {
    return &state->tree->sites.items[part];
}

static rw_ir_part *part_of(const writer *state, uint32_t part) {
    return &state->tree->field->parts.items[part];
}

static rw_ir_node *current(const writer *state, rw_ir_node *value) {
    return state->current[value->id] ? state->current[value->id] : value;
}

// What a step takes from the one before it, and what it gives in their place.
static rw_ir_piece piece_of(const writer *state, uint32_t part) {
    const rw_ir_site *site = site_of(state, part);
    const rw_ir_site *kept = site_of(state, part_of(state, part)->kept);
    rw_ir_piece piece = {.input_sign = kept->sign, .output_sign = site->sign};
    RW_PUSH(state->tree->arena, piece.inputs, current(state, kept->value));
    RW_PUSH(state->tree->arena, piece.outputs, site->value);
    RW_EACH (companion, site->companions) {
        RW_PUSH(state->tree->arena, piece.inputs, current(state, companion.sources[0]));
        RW_PUSH(state->tree->arena, piece.outputs, companion.value);
    }
    return piece;
}

static void replace(const writer *state, rw_ir_node *value, rw_ir_node *replacement) {
    state->current[value->id] = replacement;
    RW_EACH (user, rw_ir_facts_of(state->tree, value)->users) {
        for (uint32_t i = 0; i < user->operands.count; i++) {
            user->operands.items[i] =
                rw_ir_operand(user, i) == value ? replacement : rw_ir_operand(user, i);
        }
    }
}

static rw_ir_node *read_slot(const writer *state, rw_ir_builder *builder, rw_ir_node *slot) {
    return rw_ir_load(builder, state->steps, RW_IR(builder, ADD, state->located, slot), RW_IR_INT);
}

static void write_branch(const writer *state, uint32_t part) {
    rw_ir_module *module = state->tree->module;
    rw_ir_piece piece = piece_of(state, part);
    rw_ir_builder builder = rw_ir_builder_before(module, site_of(state, part)->last->next);
    uint32_t slot = part_of(state, part)->slot = state->tree->field->slot_count++;
    rw_ir_node *next = read_slot(state, &builder, rw_ir_int(&builder, slot));
    rw_ir_node *branch = rw_ir_if(&builder, RW_IR(&builder, SLT, rw_ir_int(&builder, 0), next));
    RW_EACH (output, piece.outputs) {
        replace(state, output, rw_ir_add_result(module, branch, output->type));
    }
    rw_ir_builder needed = rw_ir_builder_inside(&builder, branch, 0);
    rw_ir_builder left_out = rw_ir_builder_inside(&builder, branch, 1);
    piece.inputs.items[0] =
        rw_ir_signed(&left_out, piece.inputs.items[0], piece.input_sign * piece.output_sign);
    rw_ir_exit(&needed, branch, piece.outputs.items);
    rw_ir_exit(&left_out, branch, piece.inputs.items);
}

// Whether a step can be a turn of a loop. Its inputs must be values that nothing else stands for.
static bool is_turn(const writer *state, uint32_t part) {
    const rw_ir_part *other = part_of(state, part_of(state, part)->other);
    if (!site_of(state, part)->is_step || other->kind != RW_PART_TERM) {
        return false;
    }
    RW_EACH (companion, site_of(state, part)->companions) {
        if (rw_ir_is_constant(companion.sources[0]) ||
            companion.sources[0] == companion.sources[1] ||
            rw_ir_facts_of(state->tree, companion.sources[1])->depth > DEEPEST_STEP) {
            return false;
        }
    }
    return true;
}

// Puts the companions of a step in the order of those that it takes, if it takes just those.
static bool follows(const writer *state, uint32_t earlier, uint32_t part) {
    const rw_ir_site *before = site_of(state, earlier);
    rw_ir_site *site = site_of(state, part);
    if (part_of(state, part)->kept != earlier || part_of(state, earlier)->is_observed ||
        !is_turn(state, part) || site->value->region != before->value->region ||
        site->companions.count != before->companions.count) {
        return false;
    }
    rw_ir_companion *companions = site->companions.items;
    for (uint32_t i = 0; i < site->companions.count; i++) {
        uint32_t k = i;
        while (k < site->companions.count &&
               companions[k].sources[0] != before->companions.items[i].value) {
            k++;
        }
        if (k == site->companions.count) {
            return false;
        }
        rw_ir_companion taken = companions[k];
        companions[k] = companions[i];
        companions[i] = taken;
    }
    return true;
}

typedef RW_LIST(uint32_t) part_list;

static void write_loop(const writer *state, part_list run, rw_ir_pieces pieces,
                       const rw_ir_forms *forms) {
    rw_ir_module *module = state->tree->module;
    rw_ir_field *field = state->tree->field;
    rw_ir_builder builder = rw_ir_builder_before(module, site_of(state, RW_LAST(run))->last->next);
    uint32_t head = field->slot_count++;
    RW_EACH (part, run) {
        part_of(state, part)->slot = field->slot_count++;
    }
    rw_ir_nodes values = {0};
    RW_EACH (input, pieces.items[0].inputs) {
        rw_ir_node *value =
            rw_ir_signed(&builder, input, values.count ? 1 : pieces.items[0].input_sign);
        RW_PUSH(module->arena, values, value);
    }
    RW_PUSH(module->arena, values, read_slot(state, &builder, rw_ir_int(&builder, head)));
    rw_ir_node *loop = rw_ir_emit(&builder, RW_OP_LOOP, RW_IR_VOID, values.items, values.count);
    loop->construct->most_turns = run.count + 1;
    loop->construct->visits_steps = true;
    RW_EACH (value, values) {
        rw_ir_add_parameter(module, loop, value->type);
    }
    RW_EACH (output, RW_LAST(pieces).outputs) {
        rw_ir_node *result = rw_ir_add_result(module, loop, output->type);
        replace(state, output,
                rw_ir_signed(&builder, result, result->index ? 1 : RW_LAST(pieces).output_sign));
    }
    rw_ir_builder turn = rw_ir_builder_inside(&builder, loop, 0);
    rw_ir_node **parameters = loop->construct->parameters.items;
    rw_ir_node *slot = parameters[values.count - 1];
    rw_ir_node *test =
        rw_ir_if(&turn, RW_IR(&turn, SLT, slot, rw_ir_int(&turn, field->slot_count)));
    rw_ir_builder staying = rw_ir_builder_inside(&turn, test, 0);
    rw_ir_builder leaving = rw_ir_builder_inside(&turn, test, 1);
    rw_ir_exit(&staying, test, NULL);
    rw_ir_exit(&leaving, loop, parameters);
    rw_ir_nodes outputs = rw_ir_write_piece(
        forms, &turn, RW_IR(&turn, SUB, slot, rw_ir_int(&turn, head + 1)), parameters);
    for (uint32_t i = 0; i < outputs.count; i++) {
        values.items[i] = outputs.items[i];
    }
    RW_LAST(values) = read_slot(state, &turn, slot);
    rw_ir_repeat(&turn, values.items);
}

static void write_run(const writer *state, part_list run) {
    rw_ir_pieces pieces = {0};
    for (uint32_t i = 0; run.count >= SHORTEST_LOOP && i < run.count; i++) {
        RW_PUSH(state->tree->arena, pieces, piece_of(state, run.items[i]));
    }
    const rw_ir_forms *forms = pieces.count
                                   ? rw_ir_sort_pieces(state->tree, pieces, state->is_outside,
                                                       MAX(run.count / 4, SHORTEST_LOOP / 2))
                                   : NULL;
    if (forms && rw_ir_count_forms(forms) <= run.count / 2) {
        write_loop(state, run, pieces, forms);
        return;
    }
    RW_EACH (part, run) {
        write_branch(state, part);
    }
}

static void mark_outside(const writer *state) {
    RW_EACH (site, state->tree->sites) {
        for (rw_ir_node *node = site.value; site.is_step && node; node = rw_ir_parent(node)) {
            state->is_outside[node->id] = true;
        }
        RW_EACH (companion, site.companions) {
            state->is_outside[companion.value->id] = site.is_step;
        }
    }
    g_autofree bool *is_anchored = rw_ir_find_anchors(state->tree->module);
    for (uint32_t id = 0; id < state->tree->id_count; id++) {
        state->is_outside[id] |= is_anchored[id];
    }
}

static rw_ir_node *write_locate(const writer *state) {
    rw_ir_node *first = NULL;
    RW_EACH (site, state->tree->sites) {
        rw_ir_node *node = site.is_step ? site.value : NULL;
        while (node && rw_ir_parent(node)->region) {
            node = rw_ir_parent(node);
        }
        first = node && (!first || node->id < first->id) ? node : first;
    }
    g_assert(first);
    rw_ir_builder builder = rw_ir_builder_before(state->tree->module, first);
    rw_ir_node *places[RW_FIELD_AXES];
    for (uint32_t axis = 0; axis < RW_FIELD_AXES; axis++) {
        rw_ir_node *reach = rw_ir_float(&builder, (float)RW_FIELD_REACH);
        rw_ir_node *place =
            state->tree->axes[axis] ? state->tree->axes[axis] : rw_ir_float(&builder, 0);
        place = RW_IR(&builder, FMUL, place, rw_ir_float(&builder, 1 / RW_FIELD_UNIT));
        if (state->takes_all && axis == 0) {
            place = RW_IR(&builder, SELECT, state->takes_all, reach, place);
        }
        place = RW_IR(&builder, FMAX, place, RW_IR(&builder, FNEG, reach));
        places[axis] = RW_IR(&builder, FTOS, RW_IR(&builder, FMIN, place, reach));
    }
    rw_ir_node *locate = rw_ir_emit(&builder, RW_OP_LOCATE, RW_IR_INT, places, RW_FIELD_AXES);
    locate->variable = state->steps;
    return locate;
}

// Some smooth joins turn a negative zero into a positive one even from afar. So where a tree that
// has them comes to zero, the function gives up, with one more result that says so.
static void write_tests_of_zero(const writer *state) {
    rw_ir_module *module = state->tree->module;
    rw_ir_node *body = module->entry->body;
    rw_ir_add_result(module, body, RW_IR_BOOL);
    RW_IR_EACH_WITHIN (node, body) {
        if (rw_ir_is_exit_of(node, body)) {
            RW_PUSH(module->arena, node->operands,
                    rw_ir_constant(module, RW_IR_BOOL, (rw_word){0}));
        }
    }
    for (uint32_t part = 0; part < state->tree->sites.count; part++) {
        if (part_of(state, part)->kind < RW_PART_SUM || !part_of(state, part)->is_observed) {
            continue;
        }
        rw_ir_node *value = current(state, site_of(state, part)->value);
        rw_ir_builder builder = rw_ir_builder_before(module, rw_ir_maker(value)->next);
        rw_ir_node *is_zero = RW_IR(&builder, FEQ, value, rw_ir_float(&builder, 0));
        rw_ir_node *test = rw_ir_if(
            &builder, RW_IR(&builder, AND, is_zero, rw_ir_not(&builder, state->takes_all)));
        rw_ir_builder leaving = rw_ir_builder_inside(&builder, test, 0);
        rw_ir_builder staying = rw_ir_builder_inside(&builder, test, 1);
        rw_ir_node *exit = rw_ir_exit_with_zeros(&leaving, body);
        RW_LAST(exit->operands) = rw_ir_bool(&builder, true);
        rw_ir_exit(&staying, test, NULL);
    }
}

// The new entry function calls the old one, and again with every step if that gave up.
static void write_retry(rw_ir_module *module) {
    rw_ir_function *inner = module->entry;
    const rw_ir_construct *signature = inner->body->construct;
    module->entry = rw_ir_function_create(module, inner->name);
    RW_PUSH(module->arena, module->functions, module->entry);
    rw_ir_node *body = module->entry->body;
    rw_ir_builder builder = {.module = module, .region = rw_ir_body(body)};
    rw_ir_nodes arguments = {0};
    for (uint32_t i = 0; i + 1 < signature->parameters.count; i++) {
        RW_PUSH(module->arena, arguments,
                rw_ir_add_parameter(module, body, signature->parameters.items[i]->type));
    }
    RW_PUSH(module->arena, arguments, rw_ir_bool(&builder, false));
    rw_ir_nodes results = rw_ir_call(&builder, inner, arguments.items)->construct->results;
    rw_ir_node *test = rw_ir_if(&builder, RW_LAST(results));
    for (uint32_t i = 0; i + 1 < results.count; i++) {
        rw_ir_add_result(module, body, results.items[i]->type);
        rw_ir_add_result(module, test, results.items[i]->type);
    }
    rw_ir_builder again = rw_ir_builder_inside(&builder, test, 0);
    rw_ir_builder done = rw_ir_builder_inside(&builder, test, 1);
    RW_LAST(arguments) = rw_ir_bool(&builder, true);
    rw_ir_exit(&again, test, rw_ir_call(&again, inner, arguments.items)->construct->results.items);
    rw_ir_exit(&done, test, results.items);
    rw_ir_exit(&builder, body, test->construct->results.items);
}

void rw_ir_write_steps(rw_ir_tree *tree, rw_ir_variable *steps) {
    writer state = {.tree = tree,
                    .steps = steps,
                    .current = RW_NEW_ARRAY(tree->arena, rw_ir_node *, tree->id_count),
                    .is_outside = RW_NEW_ARRAY(tree->arena, bool, tree->id_count)};
    mark_outside(&state);
    for (uint32_t part = 0; part < tree->sites.count && !state.takes_all; part++) {
        if (site_of(&state, part)->is_step && part_of(&state, part)->blend.changes_zero) {
            state.takes_all =
                rw_ir_add_parameter(tree->module, tree->module->entry->body, RW_IR_BOOL);
        }
    }
    state.located = write_locate(&state);
    tree->field->slot_count = 1;
    part_list run = {0};
    for (uint32_t part = 0; part < tree->sites.count; part++) {
        if (part_of(&state, part)->kind < RW_PART_SUM) {
            continue;
        }
        if (run.count && !follows(&state, RW_LAST(run), part)) {
            write_run(&state, run);
            run.count = 0;
        }
        if (is_turn(&state, part)) {
            RW_PUSH(tree->arena, run, part);
        } else if (site_of(&state, part)->is_step) {
            write_branch(&state, part);
        }
    }
    write_run(&state, run);
    steps->size = tree->field->slot_count + 1;
    if (state.takes_all) {
        write_tests_of_zero(&state);
        write_retry(tree->module);
    }
}
