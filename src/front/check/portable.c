// Most of this is WebGL 1: what GLSL ES 3.00 added, and the limits of 1.00's appendix A.
#include "front/check/portable.h"

#include "front/builtins/builtins.h"

typedef struct {
    rw_front *front;
    bool is_webgl1;
    bool enables_derivatives;
    GHashTable *counters; // of the loops so far
} walker;

static const char *const later_functions[] = {
    "sinh",       "cosh",        "tanh",           "asinh",          "acosh",
    "atanh",      "trunc",       "round",          "roundEven",      "modf",
    "isnan",      "isinf",       "floatBitsToInt", "intBitsToFloat", "outerProduct",
    "transpose",  "determinant", "inverse",        "texture",        "textureProj",
    "textureLod", "textureGrad", "textureOffset",  "textureSize",    "texelFetch",
    NULL};
static const char *const earlier_names[] = {
    "texture2D",         "texture2DProj", "texture2DLodEXT", "textureCube",
    "textureCubeLodEXT", "gl_FragColor",  "iGlobalTime",     NULL};

static void refuse_if(const walker *state, bool holds, rw_location location, const char *what) {
    if (holds) {
        rw_be_lenient(state->front, location, what);
    }
}

static void check_name(const walker *state, const char *name, rw_location location) {
    bool is_refused = g_strv_contains(state->is_webgl1 ? later_functions : earlier_names, name);

    refuse_if(state,
              state->is_webgl1 && (g_str_has_prefix(name, "dFd") || g_str_equal(name, "fwidth")) &&
                  !state->enables_derivatives,
              location,
              "WebGL 1 needs the line '#extension GL_OES_standard_derivatives : enable' for this");
    // twigl defines the older names.
    if (is_refused && state->front->program->dialect != RW_DIALECT_TWIGL) {
        rw_be_lenient(state->front, location,
                      rw_arena_printf(state->front->arena, "WebGL %d has no '%s'",
                                      state->is_webgl1 ? 1 : 2, name));
    }
}

static bool is_later_operator(rw_token_kind operation) {
    return operation == RW_TOKEN_PERCENT || operation == RW_TOKEN_AMPERSAND ||
           operation == RW_TOKEN_BAR || operation == RW_TOKEN_CARET ||
           operation == RW_TOKEN_TILDE || operation == RW_TOKEN_SHIFT_LEFT ||
           operation == RW_TOKEN_SHIFT_RIGHT;
}

static bool is_counted_index(const walker *state, const rw_expression *index) {
    if (index->kind == RW_EXPRESSION_NAME || index->kind == RW_EXPRESSION_CALL) {
        return index->is_constant || g_hash_table_contains(state->counters, index->symbol);
    }
    bool is_counted = true;
    RW_EACH (operand, index->operands) {
        is_counted &= is_counted_index(state, operand);
    }
    return is_counted;
}

static void check_webgl1(const walker *state, const rw_expression *expression) {
    rw_expression_kind kind = expression->kind;
    rw_location location = expression->location;
    const rw_link *link = expression->link;
    refuse_if(state, link && is_later_operator(link->operation), link ? link->location : location,
              "WebGL 1 has no '%', shifts or bitwise operators");
    refuse_if(state,
              (kind == RW_EXPRESSION_ASSIGN || kind == RW_EXPRESSION_PREFIX) &&
                  is_later_operator(expression->operation),
              location, "WebGL 1 has no '%', shifts or bitwise operators");
    refuse_if(state,
              (kind == RW_EXPRESSION_CONSTRUCT || kind == RW_EXPRESSION_LITERAL) &&
                  expression->type->version > RW_VERSION_100,
              location, "WebGL 1 has no such type");
    refuse_if(state,
              kind == RW_EXPRESSION_LENGTH ||
                  (kind != RW_EXPRESSION_NAME && kind != RW_EXPRESSION_MEMBER &&
                   expression->type->kind == RW_KIND_ARRAY),
              location, "WebGL 1 can only index an array");
    refuse_if(state,
              kind == RW_EXPRESSION_INDEX &&
                  !is_counted_index(state, expression->operands.items[1]),
              location, "in WebGL 1 an index is made of constants and the counters of loops");
    refuse_if(state,
              kind == RW_EXPRESSION_BUILTIN && expression->generic &&
                  rw_is_integral(expression->generic) && rw_is_integral(expression->type),
              location, "in WebGL 1 this function takes only floats");
    refuse_if(state,
              expression->has_effects &&
                  (kind == RW_EXPRESSION_PREFIX || kind == RW_EXPRESSION_POSTFIX ||
                   kind == RW_EXPRESSION_ASSIGN) &&
                  expression->operands.items[0]->kind == RW_EXPRESSION_NAME &&
                  g_hash_table_contains(state->counters, expression->operands.items[0]->symbol),
              location, "in WebGL 1 a loop's body may not change its counter");
}

static void walk_expression(const walker *state, const rw_expression *expression) {
    if (!expression) {
        return;
    }
    if (expression->kind == RW_EXPRESSION_BUILTIN) {
        check_name(state, expression->builtin->name, expression->location);
    } else if (expression->kind == RW_EXPRESSION_NAME &&
               rw_is_builtin(state->front, expression->symbol->location)) {
        check_name(state, expression->symbol->name->text, expression->location);
    }
    if (state->is_webgl1) {
        check_webgl1(state, expression);
    }
    RW_EACH (operand, expression->operands) {
        walk_expression(state, operand);
    }
}

static void walk_variable(const walker *state, const rw_symbol *symbol) {
    refuse_if(state, state->is_webgl1 && symbol->type->version > RW_VERSION_100, symbol->location,
              "WebGL 1 has no such type");
    walk_expression(state, symbol->initializer);
}

static bool joins_counter_and_constant(const rw_expression *expression, const rw_symbol *counter) {
    const rw_expression *first =
        expression && expression->operands.count ? expression->operands.items[0] : NULL;
    return first && first->kind == RW_EXPRESSION_NAME && first->symbol == counter &&
           (expression->operands.count == 1 ||
            (expression->operands.count == 2 && expression->operands.items[1]->is_constant));
}

// NULL unless it is like for (int i = 0; i < 9; i++).
static rw_symbol *counter_of(const rw_statement *loop) {
    const rw_declaration *start = loop->start ? loop->start->declaration : NULL;
    rw_symbol *counter =
        start && start->declarators.count == 1 ? start->declarators.items[0]->symbol : NULL;
    if (!counter || !counter->initializer || !counter->initializer->is_constant ||
        !joins_counter_and_constant(loop->expression, counter) ||
        !joins_counter_and_constant(loop->step, counter)) {
        return NULL;
    }
    rw_token_kind step = loop->step->operation;
    return step == RW_TOKEN_PLUS || step == RW_TOKEN_MINUS || step == RW_TOKEN_INCREMENT ||
                   step == RW_TOKEN_DECREMENT
               ? counter
               : NULL;
}

static void walk_statement(const walker *state, const rw_statement *statement) {
    if (!statement) {
        return;
    }
    refuse_if(state, state->is_webgl1 && statement->kind == RW_STATEMENT_SWITCH,
              statement->location, "WebGL 1 has no 'switch'");
    walk_statement(state, statement->start);
    for (uint32_t i = 0; statement->declaration && i < statement->declaration->declarators.count;
         i++) {
        walk_variable(state, statement->declaration->declarators.items[i]->symbol);
    }
    if (statement->kind != RW_STATEMENT_BLOCK) {
        walk_expression(state, statement->expression);
    }
    walk_expression(state, statement->step);
    if (state->is_webgl1 &&
        (statement->kind == RW_STATEMENT_LOOP || statement->kind == RW_STATEMENT_DO)) {
        rw_symbol *counter = counter_of(statement);
        refuse_if(state, !counter, statement->location,
                  "WebGL 1 has only loops like 'for (int i = 0; i < 9; i++)', with constants");
        g_hash_table_add(state->counters, counter);
    }
    RW_EACH (condition, statement->conditions) {
        walk_expression(state, condition);
    }
    RW_EACH (child, statement->children) {
        walk_statement(state, child);
    }
    walk_statement(state, statement->body);
}

static bool speaks_of_precision(rw_tokens tokens) {
    for (size_t i = 0; i < tokens.count; i++) {
        if (tokens.items[i].kind == RW_TOKEN_NAME &&
            g_strv_contains((const char *const[]){"lowp", "mediump", "highp", NULL},
                            tokens.items[i].name->text)) {
            return true;
        }
    }
    return false;
}

void rw_find_leniencies(rw_front *front, const rw_unit *unit, rw_tokens tokens) {
    const rw_program *program = front->program;
    const rw_source *source = front->desc->source;
    walker state = {front, front->version == RW_VERSION_100,
                    g_strstr_len(source->text, source->size, "GL_OES_standard_derivatives") != NULL,
                    rw_arena_table(front->arena, NULL, NULL)};
    rw_location first = tokens.items[0].location;
    refuse_if(&state, program->is_scene, first,
              "a scene has no entry point, so only raywalk draws it");
    refuse_if(&state,
              unit->main && !program->is_scene && !front->host->is_webgl2 &&
                  !speaks_of_precision(tokens),
              first, "browsers want a line such as 'precision highp float;' first");
    state.is_webgl1 &= !program->is_scene && unit->main;
    RW_EACH (symbol, unit->globals) {
        walk_variable(&state, symbol);
    }
    RW_EACH (function, unit->functions) {
        RW_EACH (parameter, function->parameters) {
            walk_variable(&state, parameter);
        }
        walk_statement(&state, function->body);
    }
}
