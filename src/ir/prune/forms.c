#include "ir/prune/forms.h"

#include <string.h>

// Pieces that each build on the last, as the turns of a march do, take quadratic time to walk.
enum {
    MOST_REVISITS = 1000000
};

typedef RW_LIST(rw_ir_node **) operand_places;

typedef struct {
    rw_ir_piece model;        // the first piece of this form
    rw_ir_nodes nodes;        // of the model, each after what it uses
    operand_places constants; // in those
    bool *differs;            // by constant
} form;

typedef struct {
    uint32_t form;
    rw_word *constants;
} instance;

typedef struct {
    uint32_t walk;    // the last that came by
    uint32_t number;  // within that one
    uint32_t sharers; // the pieces that use it
} mark;

struct rw_ir_forms {
    rw_ir_tree *tree;
    const bool *is_outside;
    uint32_t sharers;
    mark *marks; // by id
    RW_LIST(form) forms;
    RW_LIST(instance) instances;
    rw_ir_nodes shared; // the values at which the pieces end

    // Of the walk at hand.
    uint32_t walk, count;
    bool only_counts;
    const rw_ir_piece *piece;
    form found;
    GArray *spelling;
};

static void spell(rw_ir_forms *state, uintptr_t word) {
    g_array_append_val(state->spelling, word);
}

static bool is_new(const rw_ir_forms *state, const rw_ir_node *value) {
    return value->id == 0 || value->id >= state->tree->id_count;
}

static void number(rw_ir_forms *state, const rw_ir_node *value) {
    state->marks[value->id].walk = state->walk;
    state->marks[value->id].number = state->count++;
}

static bool is_numbered(const rw_ir_forms *state, const rw_ir_node *value) {
    return !is_new(state, value) && state->marks[value->id].walk == state->walk;
}

static uint32_t place_among(rw_ir_nodes values, const rw_ir_node *value) {
    uint32_t place = 0;
    while (place < values.count && values.items[place] != value) {
        place++;
    }
    return place;
}

// Where a zero stands, the sign of another zero can depend on whether it is a constant.
static void spell_operand(rw_ir_forms *state, rw_ir_node **place) {
    enum {
        INPUT = 1,
        CONSTANT,
        OWN
    };
    const rw_ir_node *value = *place;
    uint32_t input = place_among(state->piece->inputs, value);
    if (rw_ir_is_constant(value) &&
        (value->type != RW_IR_FLOAT || value->constant.f != 0 || value->is_held)) {
        spell(state, CONSTANT);
        spell(state, value->type);
        RW_PUSH(state->tree->arena, state->found.constants, place);
    } else if (input < state->piece->inputs.count) {
        spell(state, INPUT);
        spell(state, input);
    } else if (is_numbered(state, value)) {
        spell(state, OWN);
        spell(state, state->marks[value->id].number);
    } else {
        spell(state, (uintptr_t)value);
    }
}

static void spell_node(rw_ir_forms *state, rw_ir_node *node) {
    spell(state, (uintptr_t)node->op << 8 | node->type);
    spell(state, node->operands.count);
    for (uint32_t i = 0; i < node->operands.count; i++) {
        spell_operand(state, &node->operands.items[i]);
    }
    number(state, node);
    if (rw_ir_has_variable(node)) {
        spell(state, (uintptr_t)node->variable);
    } else if (node->op == RW_OP_EXIT) {
        spell(state, state->marks[node->target->id].number);
    } else if (rw_ir_has_results(node)) {
        spell(state, (uintptr_t)node->construct->callee);
        spell(state, node->construct->most_turns);
        RW_EACH (parameter, node->construct->parameters) {
            number(state, parameter);
        }
        RW_EACH (result, node->construct->results) {
            number(state, result);
        }
    }
}

static bool ends_piece(const rw_ir_forms *state, rw_ir_node *value) {
    const rw_ir_node *maker = rw_ir_maker(value);
    if (is_new(state, value) || value->op == RW_OP_PARAMETER) {
        return true;
    }
    bool is_output = place_among(state->piece->outputs, value) < state->piece->outputs.count;
    return (state->is_outside && state->is_outside[maker->id] && !is_output) ||
           state->marks[maker->id].sharers >= state->sharers;
}

static void visit(rw_ir_forms *state, rw_ir_node *value) {
    if (rw_ir_is_constant(value) || is_numbered(state, value) ||
        place_among(state->piece->inputs, value) < state->piece->inputs.count) {
        return;
    }
    if (ends_piece(state, value)) {
        RW_PUSH(state->tree->arena, state->shared, value);
        return;
    }
    rw_ir_node *root = rw_ir_maker(value);
    RW_IR_EACH_OF (node, root) {
        RW_EACH (operand, node->operands) {
            if (node == root || !rw_ir_is_inside(operand, root)) {
                visit(state, operand);
            }
        }
    }
    RW_IR_EACH_OF (node, root) {
        spell_node(state, node);
    }
    state->marks[root->id].sharers += state->only_counts;
    RW_PUSH(state->tree->arena, state->found.nodes, root);
}

static void walk_piece(rw_ir_forms *state, const rw_ir_piece *piece) {
    state->piece = piece;
    state->found = (form){.model = *piece};
    state->walk++;
    state->count = 0;
    g_array_set_size(state->spelling, 0);
    spell(state, (uintptr_t)(piece->input_sign < 0) * 2 + (piece->output_sign < 0));
    for (uint32_t i = 0; i < piece->outputs.count; i++) {
        visit(state, piece->outputs.items[i]);
        spell_operand(state, &piece->outputs.items[i]);
    }
}

static void add_instance(rw_ir_forms *state, GHashTable *numbers) {
    rw_arena *arena = state->tree->arena;
    GBytes *key = g_bytes_new(state->spelling->data, state->spelling->len * sizeof(uintptr_t));
    uint32_t *known = g_hash_table_lookup(numbers, key);
    operand_places constants = state->found.constants;
    if (known) {
        g_bytes_unref(key);
    } else {
        known = rw_arena_copy(arena, &state->forms.count, sizeof *known);
        state->found.differs = RW_NEW_ARRAY(arena, bool, constants.count);
        RW_PUSH(arena, state->forms, state->found);
        g_hash_table_insert(numbers, key, known);
    }
    const form *same = &state->forms.items[*known];
    instance own = {*known, RW_NEW_ARRAY(arena, rw_word, constants.count)};
    for (uint32_t i = 0; i < constants.count; i++) {
        own.constants[i] = (*constants.items[i])->constant;
        same->differs[i] |= own.constants[i].u != (*same->constants.items[i])->constant.u;
    }
    RW_PUSH(arena, state->instances, own);
}

rw_ir_forms *rw_ir_sort_pieces(rw_ir_tree *tree, rw_ir_pieces pieces, const bool *is_outside,
                               uint32_t sharers) {
    g_autoptr(GArray) spelling = g_array_new(FALSE, FALSE, sizeof(uintptr_t));
    g_autoptr(GHashTable) numbers =
        g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, NULL);
    rw_ir_forms *state = RW_NEW(tree->arena, rw_ir_forms);
    *state = (rw_ir_forms){.tree = tree,
                           .is_outside = is_outside,
                           .sharers = sharers,
                           .marks = RW_NEW_ARRAY(tree->arena, mark, tree->id_count),
                           .only_counts = true,
                           .spelling = spelling};
    uint64_t visits = 0;
    for (uint32_t i = 0; i < pieces.count; i++) {
        walk_piece(state, &pieces.items[i]);
        visits += state->count;
        if (visits > tree->id_count + MOST_REVISITS) {
            state->sharers = 2;
        }
    }
    state->only_counts = false;
    state->shared.count = 0;
    for (uint32_t i = 0; i < pieces.count; i++) {
        walk_piece(state, &pieces.items[i]);
        add_instance(state, numbers);
    }
    state->spelling = NULL;
    return state;
}

uint32_t rw_ir_count_forms(const rw_ir_forms *forms) {
    return forms->forms.count;
}

// A value within a construct may also be shared by pieces in there, and keeps its copy for them.
static void clone_whole(rw_ir_builder *builder, rw_ir_node *root) {
    rw_ir_nodes inner = {0};
    rw_ir_nodes copies = {0};
    RW_IR_EACH_OF (node, root) {
        rw_ir_nodes values =
            rw_ir_has_results(node) ? node->construct->results : (rw_ir_nodes){&node, 1, 1};
        for (uint32_t i = 0; node != root && i < values.count; i++) {
            RW_PUSH(builder->module->arena, inner, values.items[i]);
            RW_PUSH(builder->module->arena, copies, values.items[i]->copy);
        }
    }
    builder->location = root->location;
    rw_ir_clone_node(builder, root);
    for (uint32_t i = 0; i < inner.count; i++) {
        inner.items[i]->copy = copies.items[i];
    }
}

static void copy_with_operands(rw_ir_builder *builder, rw_ir_node *value) {
    rw_ir_node *root = rw_ir_maker(value);
    if (rw_ir_is_constant(value) || value->copy) {
        return;
    }
    RW_IR_EACH_OF (node, root) {
        RW_EACH (operand, node->operands) {
            if (node == root || !rw_ir_is_inside(operand, root)) {
                copy_with_operands(builder, operand);
            }
        }
    }
    clone_whole(builder, root);
}

void rw_ir_copy_shared(const rw_ir_forms *forms, rw_ir_builder *builder) {
    RW_EACH (value, forms->shared) {
        copy_with_operands(builder, value);
    }
}

// A row has the number of the form, and then the constants in which its instances differ.
static rw_ir_variable *make_table(const rw_ir_forms *state, uint32_t *stride) {
    rw_ir_module *module = state->tree->module;
    *stride = 1;
    RW_EACH (one, state->forms) {
        uint32_t length = 1;
        for (uint32_t i = 0; i < one.constants.count; i++) {
            length += one.differs[i];
        }
        *stride = MAX(*stride, length);
    }
    rw_ir_variable *table =
        rw_ir_variable_create(module, "pieces", RW_IR_TABLE, *stride * state->instances.count);
    rw_word *row = RW_NEW_ARRAY(module->arena, rw_word, table->size);
    table->table = row;
    RW_EACH (own, state->instances) {
        const form *same = &state->forms.items[own.form];
        rw_word *next = row;
        *next++ = (rw_word){own.form};
        for (uint32_t i = 0; i < same->constants.count; i++) {
            if (same->differs[i]) {
                *next++ = own.constants[i];
            }
        }
        row += *stride;
    }
    return table;
}

typedef struct {
    const rw_ir_forms *forms;
    rw_ir_variable *table;
    rw_ir_node *row, *form;
    rw_ir_node *const *inputs;
} writer;

// The model has reads in place of its constants while it is copied.
static rw_ir_nodes write_form(const writer *state, rw_ir_builder *builder, const form *one) {
    g_autofree rw_ir_node **constants = g_new(rw_ir_node *, one->constants.count);
    uint32_t column = 1;
    for (uint32_t i = 0; i < one->constants.count; i++) {
        constants[i] = *one->constants.items[i];
        if (one->differs[i]) {
            rw_ir_node *index = RW_IR(builder, ADD, state->row, rw_ir_int(builder, column++));
            *one->constants.items[i] = rw_ir_load(builder, state->table, index, constants[i]->type);
        }
    }
    for (uint32_t i = 0; i < one->model.inputs.count; i++) {
        one->model.inputs.items[i]->copy =
            rw_ir_signed(builder, state->inputs[i], i ? 1 : one->model.input_sign);
    }
    RW_EACH (node, one->nodes) {
        clone_whole(builder, node);
    }
    rw_ir_nodes outputs = {0};
    RW_EACH (output, one->model.outputs) {
        rw_ir_node *value =
            rw_ir_signed(builder, rw_ir_held(builder->module, rw_ir_cloned(NULL, output)),
                         outputs.count ? 1 : one->model.output_sign);
        RW_PUSH(builder->module->arena, outputs, value);
    }
    for (uint32_t i = 0; i < one->constants.count; i++) {
        *one->constants.items[i] = constants[i];
    }
    RW_EACH (input, one->model.inputs) {
        input->copy = NULL;
    }
    RW_EACH (node, one->nodes) {
        node->copy = NULL;
        for (uint32_t i = 0; rw_ir_has_results(node) && i < node->construct->results.count; i++) {
            node->construct->results.items[i]->copy = NULL;
        }
    }
    return outputs;
}

static rw_ir_nodes write_forms(const writer *state, rw_ir_builder *builder, uint32_t first,
                               uint32_t end) {
    const form *forms = state->forms->forms.items;
    if (end - first == 1) {
        return write_form(state, builder, &forms[first]);
    }
    uint32_t middle = (first + end) / 2;
    rw_ir_node *branch =
        rw_ir_if(builder, RW_IR(builder, SLT, state->form, rw_ir_int(builder, middle)));
    RW_EACH (output, forms[first].model.outputs) {
        rw_ir_add_result(builder->module, branch, output->type);
    }
    for (uint32_t side = 0; side < 2; side++) {
        rw_ir_builder inner = rw_ir_builder_inside(builder, branch, side);
        rw_ir_exit(&inner, branch,
                   write_forms(state, &inner, side ? middle : first, side ? end : middle).items);
    }
    return branch->construct->results;
}

rw_ir_nodes rw_ir_write_piece(const rw_ir_forms *forms, rw_ir_builder *builder, rw_ir_node *number,
                              rw_ir_node *const *inputs) {
    uint32_t stride = 0;
    writer state = {.forms = forms, .table = make_table(forms, &stride), .inputs = inputs};
    // Lanes that do not run read the table too.
    number = RW_IR(builder, UMIN, number, rw_ir_int(builder, forms->instances.count - 1));
    state.row = RW_IR(builder, MUL, number, rw_ir_int(builder, stride));
    state.form = rw_ir_load(builder, state.table, state.row, RW_IR_INT);
    return write_forms(&state, builder, 0, forms->forms.count);
}
