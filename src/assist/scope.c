// Finds what the names at a place stand for.
//
// Scopes are taken from the tokens, since a statement of the tree does not say where it ends.
#include "assist/document.h"

#include <string.h>

typedef struct {
    rw_arena *arena;
    GHashTable *declared; // from a token to the entity that it declares
    rw_entities globals, locals;
    RW_LIST(uint32_t) blocks; // how many locals there were before each
    uint32_t brackets;
    // Parameters and a loop's variable belong to the block or statement after them.
    bool has_head;
    uint32_t before_head;
} walk;

// A parameter is mentioned where it is declared, but without its symbol.
static GHashTable *list_parameters(rw_arena *arena, const rw_tree *tree) {
    GHashTable *parameters = rw_arena_table(arena, NULL, NULL);
    RW_EACH (function, tree->unit->functions) {
        RW_EACH (parameter, function->parameters) {
            g_hash_table_insert(parameters, GUINT_TO_POINTER(parameter->location.at), parameter);
        }
    }
    return parameters;
}

static rw_entity entity_of(rw_mention mention, GHashTable *parameters) {
    rw_entity entity = {.symbol = mention.symbol, .function = mention.function};
    if (!entity.symbol && !entity.function && mention.declares) {
        entity.symbol =
            g_hash_table_lookup(parameters, GUINT_TO_POINTER(mention.token->location.at));
    }
    bool is_known = mention.token->name && (entity.symbol || entity.function);
    entity.name = is_known ? mention.token->name->text : NULL;
    return entity;
}

static GHashTable *list_declarations(rw_arena *arena, const rw_tree *tree) {
    GHashTable *parameters = list_parameters(arena, tree);
    GHashTable *declared = rw_arena_table(arena, NULL, NULL);
    RW_EACH (mention, tree->mentions) {
        rw_entity entity = mention.declares ? entity_of(mention, parameters) : (rw_entity){0};
        if (entity.name) {
            g_hash_table_insert(declared, (gpointer)mention.token,
                                rw_arena_copy(arena, &entity, sizeof entity));
        }
    }
    return declared;
}

static void declare(walk *state, const rw_entity *entity) {
    if (entity->function || entity->symbol->is_global ||
        (!state->blocks.count && !state->has_head)) {
        RW_PUSH(state->arena, state->globals, *entity);
    } else {
        RW_PUSH(state->arena, state->locals, *entity);
    }
}

static void open_head(walk *state) {
    state->before_head = state->has_head ? state->before_head : state->locals.count;
    state->has_head = true;
}

static void step(walk *state, const rw_token *token) {
    const rw_entity *entity = g_hash_table_lookup(state->declared, token);
    if (entity) {
        declare(state, entity);
    }
    if ((entity && entity->function) ||
        (token->kind == RW_TOKEN_NAME && token->name->keyword == RW_KEYWORD_FOR)) {
        open_head(state);
    } else if (token->kind == RW_TOKEN_OPEN_PAREN) {
        state->brackets++;
    } else if (token->kind == RW_TOKEN_CLOSE_PAREN) {
        state->brackets -= state->brackets > 0;
    } else if (token->kind == RW_TOKEN_OPEN_BRACE) {
        RW_PUSH(state->arena, state->blocks,
                state->has_head ? state->before_head : state->locals.count);
        state->has_head = false;
        state->brackets = 0;
    } else if (token->kind == RW_TOKEN_CLOSE_BRACE && state->blocks.count) {
        state->locals.count = state->blocks.items[--state->blocks.count];
        state->has_head = false;
        state->brackets = 0;
    } else if (token->kind == RW_TOKEN_SEMICOLON && !state->brackets && state->has_head) {
        state->locals.count = state->before_head;
        state->has_head = false;
    }
}

// The number of the first piece that is not wholly before the position.
static uint32_t piece_at(const rw_analysis *known, rw_position position) {
    for (uint32_t i = 0; i < known->tree->pieces.count; i++) {
        const rw_piece *piece = &known->tree->pieces.items[i];
        if (piece->source == known->source &&
            (piece->end > position || piece->kind == RW_PIECE_END)) {
            return i + 1;
        }
    }
    return UINT32_MAX;
}

// Our library is read after the shader but checked before it, so only the user's tokens end this.
// The items' tokens have been mended, and the runs' have not. A token that was put in shares the
// piece of the one before it, and stands for something that the user has yet to type.
static void walk_up_to(walk *state, const rw_tree *tree, uint32_t last_piece) {
    RW_EACH (item, tree->items) {
        for (const rw_token *token = item.first; token < item.end && token->piece; token++) {
            const rw_piece *piece = rw_piece_of(tree, token);
            bool is_put_in = piece->kind == RW_PIECE_TOKEN && token > item.first &&
                             token[-1].piece == token->piece;
            if (token->piece + is_put_in >= last_piece && !piece->source->is_builtin) {
                return;
            }
            step(state, token);
        }
    }
}

static void add_macros(walk *state, const rw_tree *tree, uint32_t last_piece) {
    for (uint32_t i = 0; i < tree->pieces.count; i++) {
        const rw_piece *piece = &tree->pieces.items[i];
        if (piece->defined && (i < last_piece || piece->source->is_builtin)) {
            RW_PUSH(state->arena, state->globals,
                    (rw_entity){.name = piece->defined->text, .macro = piece});
        }
    }
}

rw_entities rw_names_in_scope(const rw_document *document, size_t offset) {
    const rw_tree *tree = document->known->tree;
    walk state = {.arena = document->scratch,
                  .declared = list_declarations(document->scratch, tree)};
    GHashTableIter names;
    g_hash_table_iter_init(&names, tree->names);
    for (rw_name *name; g_hash_table_iter_next(&names, NULL, (gpointer *)&name);) {
        if (name->builtin) {
            RW_PUSH(state.arena, state.globals,
                    (rw_entity){.name = name->text, .builtin = name->builtin});
        }
    }
    uint32_t piece = piece_at(document->known, rw_position_of(document, offset));
    walk_up_to(&state, tree, piece);
    RW_EACH (local, state.locals) {
        RW_PUSH(state.arena, state.globals, local);
    }
    add_macros(&state, tree, piece);
    return state.globals;
}

rw_entity rw_look_up(const rw_entities *scope, const char *name) {
    for (uint32_t i = scope->count; i-- > 0;) {
        if (g_str_equal(scope->items[i].name, name)) {
            return scope->items[i];
        }
    }
    return (rw_entity){0};
}

rw_entity rw_entity_at(const rw_document *document, rw_text_span word) {
    const rw_tree *tree = document->known->tree;
    const char *name = rw_text_of(document, word);
    rw_entities scope = rw_names_in_scope(document, word.begin);
    rw_entity found = rw_look_up(&scope, name);
    if (found.macro && !found.macro->source->is_builtin) {
        return found;
    }
    if (rw_follows_dot(document, word.begin)) {
        const rw_type *owner = rw_type_before_dot(document, &scope, word.begin);
        const rw_type *part = rw_type_of_part(owner, name);
        return (rw_entity){.name = part ? name : NULL, .member = part, .owner = owner};
    }
    rw_position position = rw_position_of(document, word.begin);
    RW_EACH (mention, tree->mentions) {
        const rw_token *token = mention.token;
        if ((token->location.at == position || token->location.in_macro == position) &&
            token->name && g_str_equal(token->name->text, name)) {
            return entity_of(mention, list_parameters(document->scratch, tree));
        }
    }
    return found;
}
