#include "support/ir_text.h"

#include "ir/builder.h"
#include "support/support.h"

#include <string.h>

typedef struct {
    rw_ir_builder builder;
    GHashTable *nodes, *variables, *functions; // by name
    char **words;                              // what is left of the line
} reader;

static int find_word(const char *word, const char *const *words) {
    for (int i = 0; words[i]; i++) {
        if (g_str_equal(word, words[i])) {
            return i;
        }
    }
    return -1;
}

static rw_ir_type type_named(const char *word) {
    return (rw_ir_type)MAX(
        find_word(word, (const char *const[]){"void", "float", "int", "bool", NULL}), 0);
}

static char *take(reader *state) {
    if (!*state->words) {
        give_up("a line of IR ends too soon");
    }
    return rw_arena_printf(state->builder.module->arena, "%s", *state->words++);
}

static gpointer look_up(GHashTable *table, const char *name) {
    gpointer found = g_hash_table_lookup(table, name);
    if (!found) {
        give_up("'%s' is not defined in the IR", name);
    }
    return found;
}

static uint32_t take_attribute(reader *state, const char *name) {
    bool is_there = *state->words && g_str_has_prefix(*state->words, name);
    return is_there ? (uint32_t)g_ascii_strtoull(take(state) + strlen(name), NULL, 10) : 0;
}

static rw_ir_node *read_value(reader *state) {
    const char *word = take(state);
    if (*word == '%') {
        return look_up(state->nodes, word);
    }
    if (g_str_equal(word, "true") || g_str_equal(word, "false")) {
        return rw_ir_bool(&state->builder, *word == 't');
    }
    return g_str_has_suffix(word, "f")
               ? rw_ir_float(&state->builder, (float)g_ascii_strtod(word, NULL))
               : rw_ir_int(&state->builder, (uint32_t)g_ascii_strtoll(word, NULL, 10));
}

typedef rw_ir_node *value_adder(rw_ir_module *module, rw_ir_node *construct, rw_ir_type type);

static void define_values(reader *state, char **words, rw_ir_node *construct, value_adder *add) {
    for (; *words && type_named(*words); words += 2) {
        g_hash_table_insert(state->nodes, g_strdup(words[1]),
                            add(state->builder.module, construct, type_named(*words)));
    }
}

// The name without its number.
static const char *stem_of(const reader *state, const char *name) {
    return rw_arena_text(state->builder.module->arena, name, strcspn(name, "."));
}

static rw_ir_node *read_function(reader *state) {
    rw_ir_module *module = state->builder.module;
    char *name = take(state);
    module->entry = rw_ir_function_create(module, stem_of(state, name));
    RW_PUSH(module->arena, module->functions, module->entry);
    g_hash_table_insert(state->functions, name, module->entry);
    g_hash_table_insert(state->nodes, g_strdup(take(state)), module->entry->body);
    return module->entry->body;
}

static rw_ir_node *read_operation(reader *state, const char *name, rw_ir_type type) {
    rw_ir_op op = 0;
    while (g_ascii_strcasecmp(rw_ir_ops[op].name, name) != 0) {
        if (++op == RW_OP_COUNT) {
            give_up("there is no operation '%s'", name);
        }
    }
    rw_ir_node *node = rw_ir_control(&state->builder, op);
    node->type = rw_ir_has_results(node) ? RW_IR_VOID : type;
    if (rw_ir_has_variable(node)) {
        node->variable = look_up(state->variables, take(state));
    } else if (op == RW_OP_CALL) {
        node->construct->callee = look_up(state->functions, take(state));
    } else if (op == RW_OP_EXIT || op == RW_OP_REPEAT) {
        node->target = op == RW_OP_EXIT ? look_up(state->nodes, take(state)) : rw_ir_parent(node);
    } else if (rw_ir_has_regions(node)) {
        g_hash_table_insert(state->nodes, g_strdup(take(state)), node);
        node->construct->most_turns = take_attribute(state, "most=");
    } else if (op == RW_OP_TURN) {
        node->extra_turns = take_attribute(state, "extra=");
    }
    while (*state->words && !type_named(*state->words)) {
        rw_ir_node *operand = read_value(state);
        RW_PUSH(state->builder.module->arena, node->operands, operand);
    }
    return node;
}

static void read_node(reader *state) {
    char **defined = state->words;
    while (type_named(*state->words)) {
        state->words += 2;
    }
    state->words += state->words > defined;
    const char *name = take(state);
    rw_ir_node *node = g_str_equal(name, "function")
                           ? read_function(state)
                           : read_operation(state, name, type_named(*defined));
    if (rw_ir_has_results(node)) {
        define_values(state, defined, node, rw_ir_add_result);
        define_values(state, state->words, node, rw_ir_add_parameter);
    } else if (node->type) {
        g_hash_table_insert(state->nodes, g_strdup(defined[1]), node);
    }
    state->builder.region = rw_ir_has_regions(node) ? rw_ir_body(node) : state->builder.region;
}

static void read_line(reader *state) {
    int storage = find_word(*state->words, (const char *const[]){"pixel", "table", "uniform",
                                                                 "texels", "spill", "steps", NULL});
    if (storage >= 0) {
        take(state);
        char *name = take(state);
        g_hash_table_insert(state->variables, name,
                            rw_ir_variable_create(state->builder.module, stem_of(state, name),
                                                  (rw_ir_storage)storage,
                                                  take_attribute(state, "")));
    } else if (**state->words == '}' && state->builder.region) {
        rw_ir_node *construct = state->builder.region->owner;
        state->builder.region =
            state->words[1] ? &construct->construct->regions[1] : construct->region;
    } else {
        read_node(state);
    }
}

rw_ir_module *read_ir(rw_arena *arena, const char *text) {
    g_autoptr(GHashTable) nodes = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    reader state = {.builder.module = rw_ir_module_create(arena),
                    .nodes = nodes,
                    .variables = rw_arena_table(arena, g_str_hash, g_str_equal),
                    .functions = rw_arena_table(arena, g_str_hash, g_str_equal)};
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    for (char **line = lines; *line; line++) {
        (*line)[strcspn(*line, ";")] = '\0';
        g_auto(GStrv) words =
            g_regex_split_simple(" +", g_strstrip(g_strdelimit(*line, ",(){", ' ')), 0, 0);
        state.words = words;
        if (*words && **words) {
            read_line(&state);
        }
    }
    return state.builder.module;
}
