// Who uses each value, how much work leads to it, and which parameters it depends on.
#include "ir/prune/prune.h"

typedef struct {
    rw_ir_tree *tree;
    const double *work;
    const bool *is_anchored;
} surveyor;

static void take_in(const rw_ir_tree *tree, rw_ir_value_facts *sum, const rw_ir_node *operand) {
    const rw_ir_value_facts *facts = rw_ir_facts_of(tree, operand);
    sum->share += facts->share / (float)MAX(facts->users.count, 1);
    sum->depth = MAX(sum->depth, facts->depth);
    sum->parameters |= facts->parameters;
}

static void survey_node(const surveyor *state, rw_ir_node *root) {
    rw_ir_value_facts sum = {.parameters = state->is_anchored[root->id] ? RW_IR_OTHER_INPUT : 0};
    RW_IR_EACH_OF (node, root) {
        RW_EACH (operand, node->operands) {
            if (node == root || !rw_ir_is_inside(operand, root)) {
                take_in(state->tree, &sum, operand);
            }
        }
    }
    float own = (float)(rw_ir_ops[root->op].cost + state->work[root->id]);
    rw_ir_nodes values =
        rw_ir_has_results(root) ? root->construct->results : (rw_ir_nodes){&root, 1, 1};
    RW_EACH (value, values) {
        rw_ir_value_facts *facts = rw_ir_facts_of(state->tree, value);
        facts->share = sum.share + own;
        facts->depth = sum.depth + MAX(own, 1);
        facts->parameters = sum.parameters;
    }
}

// No join is looked for within a loop that has stayed one.
static void survey_within(const surveyor *state, const rw_ir_node *construct) {
    for (uint32_t i = 0; i < construct->construct->region_count; i++) {
        RW_IR_EACH (node, &construct->construct->regions[i]) {
            if (node->op == RW_OP_IF || node->op == RW_OP_BLOCK) {
                survey_within(state, node);
            }
            survey_node(state, node);
        }
    }
}

void rw_ir_survey_values(rw_ir_tree *tree) {
    g_autofree double *work = rw_ir_work_by_node(tree->module);
    g_autofree bool *is_anchored = rw_ir_find_anchors(tree->module);
    const rw_ir_node *body = tree->module->entry->body;
    tree->id_count = rw_ir_number(tree->module);
    tree->facts = RW_NEW_ARRAY(tree->arena, rw_ir_value_facts, tree->id_count);
    RW_IR_EACH_WITHIN (node, body) {
        RW_EACH (operand, node->operands) {
            if (!rw_ir_is_constant(operand)) {
                RW_PUSH(tree->arena, rw_ir_facts_of(tree, operand)->users, node);
            }
        }
    }
    RW_EACH (parameter, body->construct->parameters) {
        rw_ir_facts_of(tree, parameter)->parameters = parameter->type == RW_IR_FLOAT
                                                          ? (uint64_t)1 << MIN(parameter->index, 63)
                                                          : RW_IR_OTHER_INPUT;
    }
    survey_within(&(surveyor){tree, work, is_anchored}, body);
}
