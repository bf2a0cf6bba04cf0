// Finds where in a function an expression is to be worked out: at a line, at the end of the entry
// point, or wherever one of its variables is written.
#include "front/parse/parse.h"
#include "front/watch.h"

// Before or after the statement in a slot, or first within it if it is a body. A slot is a child of
// `block`, unless that is NULL.
typedef struct {
    rw_statement *block;
    rw_statement **slot;
    bool is_after, is_head;
    rw_location location;
    bool sees_names;
    uint32_t depth;
} place;

typedef struct {
    rw_front *front;
    rw_planting *planting;
    RW_LIST(const rw_name *) locals; // in scope
    RW_LIST(place) places;           // in the order of the text
    uint32_t depth;
} search;

static bool sees_names(const search *state) {
    bool sees = true;
    RW_EACH (name, state->planting->names) {
        bool is_known = name->symbol != NULL;
        RW_EACH (local, state->locals) {
            is_known |= local == name;
        }
        sees &= is_known;
    }
    return sees;
}

static bool is_read(const search *state, const rw_name *name) {
    bool is_found = false;
    RW_EACH (read, state->planting->names) {
        is_found |= read == name;
    }
    return is_found;
}

static bool is_part_of_read(const search *state, const rw_expression *target) {
    while (target->kind == RW_EXPRESSION_FIELD || target->kind == RW_EXPRESSION_INDEX) {
        target = target->operands.items[0];
    }
    return target->kind == RW_EXPRESSION_NAME && is_read(state, target->name);
}

static bool may_write_operand(const rw_expression *expression, uint32_t index) {
    if (expression->kind != RW_EXPRESSION_APPLY) {
        return index == 0 && (expression->kind == RW_EXPRESSION_ASSIGN ||
                              expression->operation == RW_TOKEN_INCREMENT ||
                              expression->operation == RW_TOKEN_DECREMENT);
    }
    const rw_symbol *callee = expression->callee->name ? expression->callee->name->symbol : NULL;
    bool may_write = false;
    for (uint32_t i = 0; callee && i < callee->overloads.count; i++) {
        const rw_glsl_function *function = callee->overloads.items[i];
        may_write |= function->parameters.count == expression->operands.count &&
                     (function->parameters.items[index]->qualifiers & RW_QUALIFIER_OUT);
    }
    return may_write;
}

static bool writes(const search *state, const rw_expression *expression) {
    for (uint32_t i = 0; expression && i < expression->operands.count; i++) {
        const rw_expression *operand = expression->operands.items[i];
        if ((may_write_operand(expression, i) && is_part_of_read(state, operand)) ||
            writes(state, operand)) {
            return true;
        }
    }
    return false;
}

// Brings its names into scope, and tells whether it gives a value to a variable that is read.
static bool declare(search *state, const rw_declaration *declaration, bool has_values) {
    bool is_written = false;
    for (uint32_t i = 0; declaration && i < declaration->declarators.count; i++) {
        const rw_declarator *declarator = declaration->declarators.items[i];
        RW_PUSH(state->front->arena, state->locals, declarator->name);
        is_written |=
            ((has_values || declarator->initializer) && is_read(state, declarator->name)) ||
            writes(state, declarator->initializer);
    }
    return is_written;
}

// The place stands for the tokens from `first` to `last`.
static void offer(search *state, place found, const rw_token *first, const rw_token *last,
                  bool is_written) {
    const rw_planting *planting = state->planting;
    found.location = first->location;
    found.sees_names = sees_names(state);
    found.depth = state->depth;
    bool is_on_line = first->location.at < planting->end && last->location.at >= planting->begin;
    if (planting->watch->line ? is_on_line : is_written && found.sees_names) {
        RW_PUSH(state->front->arena, state->places, found);
    }
}

static void visit(search *state, rw_statement *block, rw_statement **slot);

static void visit_body(search *state, rw_statement **slot, const rw_token *head, bool is_written) {
    uint32_t outer = state->locals.count;
    const rw_token *first = (*slot)->first;
    offer(state, (place){.slot = slot, .is_head = true}, head ? head : first,
          head && first->kind != RW_TOKEN_OPEN_BRACE ? first - 1 : first, is_written);
    state->depth++;
    visit(state, NULL, slot);
    state->depth--;
    state->locals.count = outer;
}

static void visit_if(search *state, rw_statement *statement) {
    for (uint32_t i = 0; i < statement->children.count; i++) {
        rw_statement **slot = &statement->children.items[i];
        const rw_expression *test =
            i < statement->conditions.count ? statement->conditions.items[i] : NULL;
        const rw_token *head = (*slot)->first - 1;
        while (test && rw_keyword_of(head) != RW_KEYWORD_IF) {
            head--;
        }
        visit_body(state, slot, head, writes(state, test));
    }
}

static void visit_loop(search *state, rw_statement *loop) {
    uint32_t outer = state->locals.count;
    bool is_written = loop->start && (declare(state, loop->start->declaration, false) ||
                                      writes(state, loop->start->expression));
    is_written |= declare(state, loop->declaration, false);
    is_written |= writes(state, loop->expression) || writes(state, loop->step);
    visit_body(state, &loop->body, loop->first, is_written);
    state->locals.count = outer;
}

static bool is_jump(const rw_statement *statement) {
    return statement->kind == RW_STATEMENT_BREAK || statement->kind == RW_STATEMENT_CONTINUE ||
           statement->kind == RW_STATEMENT_RETURN || statement->kind == RW_STATEMENT_DISCARD;
}

static void visit_simple(search *state, rw_statement *block, rw_statement **slot) {
    const rw_statement *statement = *slot;
    const rw_token *last = statement->first;
    while (statement->kind != RW_STATEMENT_CASE && last->kind != RW_TOKEN_SEMICOLON &&
           last->kind != RW_TOKEN_END) {
        last++;
    }
    bool is_written = declare(state, statement->declaration, false) ||
                      (!is_jump(statement) && writes(state, statement->expression));
    offer(state, (place){.block = block, .slot = slot, .is_after = !is_jump(statement)},
          statement->first, last, is_written);
}

static void visit(search *state, rw_statement *block, rw_statement **slot) {
    rw_statement *statement = *slot;
    uint32_t outer = state->locals.count;
    if (statement->kind == RW_STATEMENT_SWITCH) {
        offer(state, (place){.block = block, .slot = slot}, statement->first, statement->first,
              false);
    }
    if (statement->kind == RW_STATEMENT_BLOCK || statement->kind == RW_STATEMENT_SWITCH) {
        for (uint32_t i = 0; i < statement->children.count; i++) {
            visit(state, statement, &statement->children.items[i]);
        }
        state->locals.count = outer;
    } else if (statement->kind == RW_STATEMENT_IF) {
        visit_if(state, statement);
    } else if (statement->kind == RW_STATEMENT_LOOP || statement->kind == RW_STATEMENT_DO) {
        visit_loop(state, statement);
    } else if (!rw_watch_of(state->front, statement)) {
        visit_simple(state, block, slot);
    }
}

// Of several on one line: one where the names are known, a statement before a head, the outermost
// statement or the innermost head, and then the last.
static place choose(const search *state) {
    place best = state->places.items[0];
    RW_EACH (next, state->places) {
        bool is_better = next.is_head || next.depth <= best.depth;
        is_better = next.is_head == best.is_head ? is_better : best.is_head;
        is_better = next.sees_names == best.sees_names ? is_better : next.sees_names;
        best = is_better ? next : best;
    }
    return best;
}

// A statement of the tree, and where in its children an expression goes.
typedef struct {
    rw_statement *block;
    const rw_statement *neighbour; // NULL for the start
    bool is_after;
    rw_location location;
} spot;

// A lone statement under an `if` or a loop gets braces. No list grows yet, so slots stay valid.
static spot make_room(rw_front *front, place where) {
    rw_statement *statement = *where.slot;
    if (!where.block && statement->kind != RW_STATEMENT_BLOCK) {
        rw_statement *block = RW_NEW(front->arena, rw_statement);
        *block = (rw_statement){
            .kind = RW_STATEMENT_BLOCK, .first = statement->first, .location = statement->location};
        RW_PUSH(front->arena, block->children, statement);
        *where.slot = block;
    }
    rw_statement *block = where.block ? where.block : *where.slot;
    statement = where.block || where.is_head ? statement : block->children.items[0];
    return (spot){block, where.is_head ? NULL : statement, where.is_after, where.location};
}

static void plant(rw_front *front, rw_planting *planting, spot where) {
    const rw_watch *watch = planting->watch;
    uint32_t number = planting->place_count++;
    if (watch->is_wanted && (number >= watch->wanted_count || !watch->is_wanted[number])) {
        return;
    }
    rw_statements *children = &where.block->children;
    uint32_t index = 0;
    while (where.neighbour && children->items[index] != where.neighbour) {
        index++;
    }
    index += where.neighbour && where.is_after;
    while (index < children->count && rw_watch_of(front, children->items[index])) {
        index++;
    }
    rw_statement *statement = rw_new_watch_statement(front, planting, where.location);
    RW_PUSH(front->arena, *children, statement);
    for (uint32_t i = children->count - 1; i > index; i--) {
        children->items[i] = children->items[i - 1];
    }
    children->items[index] = statement;
}

// A shader may have a main that calls its mainImage. The first that knows the names is taken.
static void plant_in_entry(search *state, rw_statement *item) {
    rw_planting *planting = state->planting;
    const char *name = item->declaration->declarators.items[0]->name->text;
    const char *entry = planting->watch->entry;
    if (entry ? !g_str_equal(name, entry) || item->parameters.count != 1
              : !g_str_equal(name, "main") && !g_str_equal(name, "mainImage")) {
        return;
    }
    rw_statements children = item->body->children;
    RW_EACH (child, children) {
        declare(state, child->kind == RW_STATEMENT_DECLARATION ? child->declaration : NULL, false);
    }
    bool has_both = !entry && rw_intern(state->front, "main")->use_count &&
                    rw_intern(state->front, "mainImage")->use_count;
    if (!has_both || planting->entries_seen++ || sees_names(state)) {
        const rw_statement *last = children.count ? RW_LAST(children) : NULL;
        plant(state->front, planting,
              (spot){item->body, last, last && !is_jump(last), item->location});
    }
}

// A function whose names are not yet declared cannot call them.
static bool knows_callees(const search *state) {
    bool knows = true;
    RW_EACH (name, state->planting->callees) {
        knows &= name->symbol || name->builtin;
    }
    return knows;
}

static void plant_in_function(search *state, rw_statement *item, const rw_token *end) {
    rw_planting *planting = state->planting;
    bool is_given = false;
    RW_EACH (parameter, item->parameters) {
        is_given |= declare(state, parameter, parameter->qualifiers != RW_QUALIFIER_OUT);
    }
    if (!planting->watch->line && state->front->desc->shows_watch) {
        plant_in_entry(state, item);
        return;
    }
    bool is_bare = item->first == item->body->first;
    visit_body(state, &item->body, is_bare ? NULL : item->first, is_given);
    if (planting->watch->line && state->places.count) {
        place best = choose(state);
        bool line_goes_on = end->kind != RW_TOKEN_END && end->location.at < planting->end &&
                            end->location.at >= planting->begin;
        state->places.items[0] = best;
        state->places.count = best.sees_names || !line_goes_on;
    } else if (!knows_callees(state)) {
        return;
    }
    RW_LIST(spot) spots = {0};
    RW_EACH (found, state->places) {
        RW_PUSH(state->front->arena, spots, make_room(state->front, found));
    }
    RW_EACH (where, spots) {
        plant(state->front, planting, where);
    }
}

void rw_plant_watches(rw_front *front, rw_statement *item, const rw_token *end) {
    if (!front->desc->watches.count || item->kind != RW_STATEMENT_FUNCTION || !item->body ||
        rw_is_builtin(front, item->location)) {
        return;
    }
    for (uint32_t i = 0; i < front->desc->watches.count; i++) {
        rw_planting *planting = &front->program->plantings[i];
        bool has_one_place = planting->watch->line || front->desc->shows_watch;
        if (!has_one_place || !planting->place_count) {
            plant_in_function(&(search){.front = front, .planting = planting}, item, end);
        }
    }
}
