// Finds the entry, and all the functions, globals and types that it needs.
#include "export/exporter.h"

typedef struct {
    const rw_token *first, *end;
} stretch;

typedef struct {
    rw_exporter *state;
    RW_LIST(stretch) pending;
} search;

bool rw_is_reached(const rw_exporter *state, const void *thing) {
    return g_hash_table_contains(state->reached, thing);
}

static bool mark(const search *work, const void *thing) {
    return g_hash_table_add(work->state->reached, (gpointer)thing);
}

bool rw_is_redeclared(const rw_exporter *state, const rw_item *item) {
    const rw_declaration *declaration = item->statement->declaration;
    if (item->function || !declaration) {
        return false;
    }
    return declaration->qualifiers > RW_QUALIFIER_CONST ||
           (rw_is_ours(state, item->first->location) && !declaration->qualifiers &&
            !declaration->type.members.count);
}

static void list_variables(const rw_exporter *state, const rw_declaration *declaration,
                           rw_symbols *symbols) {
    RW_EACH (declarator, declaration->declarators) {
        if (declarator->symbol) {
            RW_PUSH(state->arena, *symbols, declarator->symbol);
        }
    }
    if (declaration->is_block && !declaration->declarators.count) {
        RW_EACH (member, declaration->type.members) {
            list_variables(state, member, symbols);
        }
    }
}

rw_symbols rw_variables_of(const rw_exporter *state, const rw_item *item) {
    rw_symbols symbols = {0};
    if (!item->function && item->statement->declaration) {
        list_variables(state, item->statement->declaration, &symbols);
    }
    return symbols;
}

static void index_item(rw_exporter *state, const rw_item *item) {
    if (item->function && item->statement->body) {
        g_hash_table_insert(state->homes, (gpointer)item->function, (gpointer)item);
    }
    for (const rw_token *token = item->first; !item->function && token < item->end; token++) {
        const rw_mention *mention = g_hash_table_lookup(state->mentions, token);
        if (mention && mention->declares && mention->symbol) {
            g_hash_table_insert(state->homes, (gpointer)mention->symbol, (gpointer)item);
        }
    }
}

static void index_tree(rw_exporter *state) {
    const rw_tree *tree = state->tree;
    for (uint32_t i = 0; i < tree->mentions.count; i++) {
        const rw_mention *mention = &tree->mentions.items[i];
        const rw_symbol *symbol = mention->symbol;
        g_hash_table_insert(state->mentions, (gpointer)mention->token, (gpointer)mention);
        if (mention->declares && symbol && symbol->kind == RW_SYMBOL_TYPE) {
            g_hash_table_insert(state->structs, (gpointer)symbol->type, (gpointer)symbol);
        }
    }
    for (uint32_t i = 0; i < tree->items.count; i++) {
        index_item(state, &tree->items.items[i]);
    }
}

static void reach_item(search *work, const rw_item *item) {
    if (item && mark(work, item) && !rw_is_redeclared(work->state, item)) {
        RW_PUSH(work->state->arena, work->pending, (stretch){item->first, item->end});
    }
}

static void reach_function(search *work, const rw_glsl_function *function) {
    if (mark(work, function)) {
        reach_item(work, g_hash_table_lookup(work->state->homes, function));
    }
}

static void reach_value(search *work, const rw_expression *value) {
    if (mark(work, value)) {
        RW_PUSH(work->state->arena, work->state->values, value);
        RW_PUSH(work->state->arena, work->pending, (stretch){value->first, value->end});
    }
}

static void reach_symbol(search *work, const rw_symbol *symbol);

static void reach_type(search *work, const rw_type *type) {
    while (type->element) {
        type = type->element;
    }
    const rw_symbol *symbol = g_hash_table_lookup(work->state->structs, type);
    if (symbol) {
        reach_symbol(work, symbol);
    }
}

static void reach_parts_of_channel(search *work, const rw_symbol *symbol) {
    if (symbol->type->members.count && symbol->initializer) {
        RW_EACH (part, symbol->initializer->operands) {
            if (!part->type->has_sampler) {
                reach_value(work, part);
            }
        }
    }
}

static void reach_symbol(search *work, const rw_symbol *symbol) {
    rw_exporter *state = work->state;
    const rw_item *home = g_hash_table_lookup(state->homes, symbol);
    if (!home || rw_stand_in(state, symbol) || !mark(work, symbol)) {
        return;
    }
    if (symbol->kind == RW_SYMBOL_VARIABLE && symbol->type->has_sampler) {
        reach_parts_of_channel(work, symbol);
        return;
    }
    reach_item(work, home);
    if (!rw_is_redeclared(state, home)) {
        return;
    }
    if (symbol->kind == RW_SYMBOL_TYPE) {
        RW_EACH (member, symbol->type->members) {
            reach_type(work, member.type);
        }
        return;
    }
    reach_type(work, symbol->type);
    const rw_symbol *feeder = rw_feeder_of(state, symbol);
    const rw_expression *value = rw_first_value(state, feeder ? feeder : symbol);
    if (value) {
        reach_value(work, value);
    } else if (feeder) {
        reach_symbol(work, feeder);
    }
}

static void follow_pending(search *work) {
    while (work->pending.count) {
        stretch next = work->pending.items[--work->pending.count];
        for (const rw_token *token = next.first; token < next.end; token++) {
            const rw_mention *mention = g_hash_table_lookup(work->state->mentions, token);
            if (mention && mention->function) {
                reach_function(work, mention->function);
            } else if (mention && mention->symbol) {
                reach_symbol(work, mention->symbol);
            }
        }
    }
}

static const rw_glsl_function *our_function(const rw_exporter *state, const char *name) {
    RW_EACH (function, state->tree->unit->functions) {
        if (g_str_equal(function->name->text, name) && rw_is_ours(state, function->location)) {
            return function;
        }
    }
    return NULL;
}

// All that the wrapper's main adds to mainImage is the colour of a failed assertion.
static const rw_glsl_function *find_entry(search *work) {
    rw_exporter *state = work->state;
    const rw_glsl_function *main = state->tree->unit->main;
    if (state->renderer->info.is_scene || !rw_is_ours(state, main->location)) {
        return main;
    }
    const rw_glsl_function *image = main->calls.items[0].callee;
    reach_function(work, image);
    follow_pending(work);
    RW_EACH (function, state->tree->unit->functions) {
        if (g_str_equal(function->name->text, "st_assert") && rw_is_reached(state, function) &&
            rw_is_ours(state, function->location)) {
            return main;
        }
    }
    return image;
}

void rw_find_reach(rw_exporter *state) {
    const rw_tree *tree = state->tree;
    search work = {.state = state};
    index_tree(state);
    for (uint32_t i = 0; i < tree->items.count; i++) {
        const rw_item *item = &tree->items.items[i];
        if (item->statement->kind == RW_STATEMENT_DECLARATION &&
            !rw_is_ours(state, item->first->location) && !rw_is_redeclared(state, item)) {
            reach_item(&work, item);
        }
    }
    state->entry = find_entry(&work);
    reach_function(&work, state->entry);
    if (state->entry == tree->unit->main) {
        reach_symbol(&work, tree->unit->output);
    }
    if (state->is_traced) {
        state->develop = our_function(state, "rw_develop");
        reach_function(&work, state->develop);
    }
    follow_pending(&work);
    // A prototype names only types that its definition does. The entry needs none of ours.
    for (uint32_t i = 0; i < tree->items.count; i++) {
        const rw_item *item = &tree->items.items[i];
        if (item->function && rw_is_reached(state, item->function) &&
            (item->function != state->entry || !rw_is_ours(state, item->first->location))) {
            mark(&work, item);
        }
    }
}
