// Makes the function that gives any one term of a field.
#include "ir/prune/forms.h"

enum {
    LARGEST_TERM = 3000, // a larger one would take too long to compile on boxes
    MANY_TERMS = 32
};

// The parameters on which most terms depend.
static uint64_t choose_axes(rw_ir_tree *tree) {
    rw_ir_nodes parameters = tree->module->entry->body->construct->parameters;
    uint32_t counts[64] = {0};
    for (uint32_t part = 0; part < tree->sites.count; part++) {
        uint64_t used = rw_ir_facts_of(tree, tree->sites.items[part].value)->parameters;
        for (uint32_t i = 0; tree->field->parts.items[part].kind == RW_PART_TERM && i < 63; i++) {
            counts[i] += (uint32_t)(used >> i & 1);
        }
    }
    uint64_t chosen = 0;
    for (uint32_t axis = 0; axis < RW_FIELD_AXES; axis++) {
        uint32_t best = 0;
        for (uint32_t i = 1; i < 63; i++) {
            best = counts[i] > counts[best] ? i : best;
        }
        tree->axes[axis] = counts[best] ? parameters.items[best] : NULL;
        chosen |= (uint64_t)(counts[best] > 0) << best;
        counts[best] = 0;
    }
    return chosen;
}

static rw_ir_pieces list_terms(rw_ir_tree *tree, uint64_t axes) {
    rw_ir_pieces pieces = {0};
    for (uint32_t i = 0; i < tree->sites.count; i++) {
        rw_ir_part *part = &tree->field->parts.items[i];
        rw_ir_node *value = tree->sites.items[i].value;
        if (part->kind != RW_PART_TERM) {
            continue;
        }
        if (rw_ir_facts_of(tree, value)->parameters & ~axes ||
            rw_ir_size_of(tree, value) > LARGEST_TERM) {
            part->kind = RW_PART_UNKNOWN;
            continue;
        }
        rw_ir_piece piece = {.input_sign = 1, .output_sign = 1};
        RW_PUSH(tree->arena, piece.outputs, value);
        part->term = pieces.count;
        RW_PUSH(tree->arena, pieces, piece);
    }
    return pieces;
}

static void find_inputs(rw_ir_field *field, rw_arena *arena) {
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    RW_EACH (function, field->terms->functions) {
        RW_IR_EACH_WITHIN (node, function->body) {
            const rw_ir_variable *variable = node->op == RW_OP_READ ? node->variable : NULL;
            field->reads_textures |= variable && variable->storage == RW_IR_TEXELS;
            if (!variable || variable->storage != RW_IR_UNIFORM) {
                continue;
            }
            const rw_ir_node *index = rw_ir_operand(node, 0);
            if (rw_ir_is_constant(index)) {
                RW_PUSH(arena, field->uniforms, variable->offset + index->constant.u);
            } else if (g_hash_table_add(seen, node->variable)) {
                for (uint32_t i = 0; i < variable->size; i++) {
                    RW_PUSH(arena, field->uniforms, variable->offset + i);
                }
            }
        }
    }
    RW_EACH (part, field->parts) {
        for (uint32_t i = 2; part.formula && i < part.formula->count; i++) {
            if (part.formula->steps[i].op == RW_OP_READ) {
                RW_PUSH(arena, field->uniforms, part.formula->steps[i].number.u);
            }
        }
    }
}

void rw_ir_gather_terms(rw_ir_tree *tree) {
    rw_ir_module *module = tree->module;
    rw_ir_pieces pieces = list_terms(tree, choose_axes(tree));
    for (uint32_t i = 0; i < tree->sites.count; i++) {
        const rw_ir_part *parts = tree->field->parts.items;
        tree->sites.items[i].is_step &= parts[parts[i].other].kind != RW_PART_UNKNOWN;
    }
    if (!pieces.count) {
        return;
    }
    rw_ir_forms *forms =
        rw_ir_sort_pieces(tree, pieces, NULL, pieces.count < MANY_TERMS ? 2 : pieces.count / 4);
    if (pieces.count >= MANY_TERMS && rw_ir_count_forms(forms) > pieces.count / 2) {
        forms = rw_ir_sort_pieces(tree, pieces, NULL, 2);
    }
    rw_ir_function *function = rw_ir_function_create(module, "term");
    rw_ir_builder builder = {.module = module, .region = rw_ir_body(function->body)};
    rw_ir_node *number = rw_ir_add_parameter(module, function->body, RW_IR_INT);
    rw_ir_add_result(module, function->body, RW_IR_FLOAT);
    rw_ir_forget_copies(module->entry->body);
    for (uint32_t axis = 0; axis < RW_FIELD_AXES; axis++) {
        rw_ir_node *coordinate = rw_ir_add_parameter(module, function->body, RW_IR_FLOAT);
        if (tree->axes[axis]) {
            tree->axes[axis]->copy = coordinate;
        }
    }
    rw_ir_copy_shared(forms, &builder);
    rw_ir_exit(&builder, function->body, rw_ir_write_piece(forms, &builder, number, NULL).items);
    tree->field->terms = rw_ir_extract(module, function);
    rw_ir_forget_copies(module->entry->body);
    find_inputs(tree->field, module->arena);
}
