// The IR as text. The tests of the passes read it back.
#include "ir/idioms.h"
#include "ir/stages.h"

static const char *const type_names[] = {
    [RW_IR_VOID] = "void", [RW_IR_FLOAT] = "float", [RW_IR_INT] = "int", [RW_IR_BOOL] = "bool"};

static void print_float(GString *out, float number) {
    char digits[G_ASCII_DTOSTR_BUF_SIZE];
    g_string_append_printf(out, "%sf", g_ascii_formatd(digits, sizeof digits, "%.9g", number));
}

static void print_value(GString *out, const rw_ir_node *value) {
    g_string_append(out, value->is_held ? "held:" : "");
    if (!rw_ir_is_constant(value)) {
        g_string_append_printf(out, "%%%u", value->id);
    } else if (value->type == RW_IR_FLOAT) {
        print_float(out, value->constant.f);
    } else if (value->type == RW_IR_INT) {
        g_string_append_printf(out, "%d", value->constant.i);
    } else {
        g_string_append(out, value->constant.u ? "true" : "false");
    }
}

static void print_definitions(GString *out, const char *before, rw_ir_nodes values,
                              const char *after) {
    for (uint32_t i = 0; i < values.count; i++) {
        const rw_ir_node *value = values.items[i];
        g_string_append_printf(out, "%s%s %%%u%s", i ? ", " : before, type_names[value->type],
                               value->id, i + 1 == values.count ? after : "");
    }
}

static void print_head(GString *out, rw_ir_node *node) {
    if (rw_ir_has_results(node)) {
        print_definitions(out, "", node->construct->results, " = ");
    } else if (node->type != RW_IR_VOID) {
        print_definitions(out, "", (rw_ir_nodes){&node, 1, 1}, " = ");
    }
    g_autofree char *name = g_ascii_strdown(rw_ir_ops[node->op].name, -1);
    g_string_append(out, name);
    if (rw_ir_has_variable(node)) {
        g_string_append_printf(out, " %s.%u", node->variable->name, node->variable->id);
    } else if (node->op == RW_OP_NOTE) {
        g_string_append_printf(out, " %s.%u", node->note->name, node->note->id);
    } else if (node->op == RW_OP_CALL) {
        g_string_append_printf(out, " %s.%u", node->construct->callee->name,
                               node->construct->callee->id);
    } else if (node->op == RW_OP_EXIT || rw_ir_has_regions(node)) {
        g_string_append_printf(out, " @%u", node->op == RW_OP_EXIT ? node->target->id : node->id);
    }
    if (node->op == RW_OP_LOOP && node->construct->most_turns) {
        g_string_append_printf(out, " most=%u", node->construct->most_turns);
    } else if (node->op == RW_OP_TURN && node->extra_turns) {
        g_string_append_printf(out, " extra=%u", node->extra_turns);
    }
    for (uint32_t i = 0; i < node->operands.count; i++) {
        g_string_append(out, i ? ", " : " ");
        print_value(out, rw_ir_operand(node, i));
    }
}

static void print_idiom(GString *out, rw_ir_idiom idiom) {
    static const char *const names[] = {[RW_IDIOM_MIX] = "mix",
                                        [RW_IDIOM_MOD] = "mod",
                                        [RW_IDIOM_SMOOTHSTEP] = "smoothstep",
                                        [RW_IDIOM_LENGTH] = "length"};
    for (uint32_t i = 0; i < idiom.count; i++) {
        g_string_append_printf(out, i ? ", " : " ; %s ", names[idiom.kind]);
        if (idiom.arguments[i].value) {
            print_value(out, idiom.arguments[i].value);
        } else {
            print_float(out, idiom.arguments[i].number);
        }
    }
}

static void print_regions(GString *out, const rw_ir_node *construct, int indent) {
    print_definitions(out, " (", construct->construct->parameters, ")");
    for (uint32_t i = 0; i < construct->construct->region_count; i++) {
        g_string_append(out, i ? " else {\n" : " {\n");
        RW_IR_EACH (node, &construct->construct->regions[i]) {
            g_string_append_printf(out, "%*s", indent + 2, "");
            print_head(out, node);
            if (rw_ir_has_regions(node)) {
                print_regions(out, node, indent + 2);
            }
            print_idiom(out, rw_ir_find_idiom(node));
            g_string_append_c(out, '\n');
        }
        g_string_append_printf(out, "%*s}", indent, "");
    }
}

static void print_function(GString *out, const rw_ir_function *function) {
    print_definitions(out, "", function->body->construct->results, " = ");
    g_string_append_printf(out, "function %s.%u @%u", function->name, function->id,
                           function->body->id);
    print_regions(out, function->body, 0);
    g_string_append(out, "\n\n");
}

static void print_variables(GString *out, const rw_ir_function *function, bool *is_printed) {
    static const char *const names[] = {[RW_IR_PIXEL] = "pixel",     [RW_IR_TABLE] = "table",
                                        [RW_IR_UNIFORM] = "uniform", [RW_IR_TEXELS] = "texels",
                                        [RW_IR_SPILL] = "spill",     [RW_IR_STEPS] = "steps"};
    RW_IR_EACH_WITHIN (node, function->body) {
        if (rw_ir_has_variable(node) && !is_printed[node->variable->id]) {
            const rw_ir_variable *variable = node->variable;
            g_string_append_printf(out, "%s %s.%u %u\n", names[variable->storage], variable->name,
                                   variable->id, variable->size);
            is_printed[variable->id] = true;
        }
    }
}

void rw_ir_print(rw_ir_module *module, GString *listing) {
    rw_ir_number(module);
    g_autofree bool *is_printed = g_new0(bool, module->variables.count);
    if (module->setup) {
        print_variables(listing, module->setup, is_printed);
    }
    RW_EACH (function, module->functions) {
        print_variables(listing, function, is_printed);
    }
    if (module->setup) {
        print_function(listing, module->setup);
    }
    RW_EACH (function, module->functions) {
        print_function(listing, function);
    }
}
