// Reads the expressions that are shown or watched, and says what is wrong with them.
#include "front/watch.h"

#include "front/parse/parse.h"

#include <string.h>

static const char *setting_of(const rw_front *front) {
    return front->desc->shows_watch ? "show" : "watch";
}

static bool ends_path(const char *path, const char *name) {
    size_t length = strlen(path);
    size_t start = length - MIN(length, strlen(name));
    return !g_ascii_strcasecmp(path + start, name) && (!start || strchr("/: ", path[start - 1]));
}

// A file may be named without its folders, and a tab without ".glsl".
static bool is_file_of(const rw_front *front, const rw_watch *watch, const rw_source *source) {
    if (!watch->file) {
        return source == front->desc->source;
    }
    const char *name = watch->file + (g_str_has_prefix(watch->file, "./") ? 2 : 0);
    g_autofree char *tab = g_strconcat(name, ".glsl", NULL);
    return !source->is_builtin && (ends_path(source->name, name) || ends_path(source->name, tab));
}

static void find_line(rw_planting *planting, const rw_source *source) {
    uint32_t number = 1;
    planting->has_file = true;
    for (uint32_t begin = 0, end = 0; begin < source->size; begin = end, number++) {
        while (end < source->size && !rw_source_line_ending(source, end)) {
            end++;
        }
        if (number == planting->watch->line) {
            planting->begin = source->start + begin;
            planting->end = source->start + end;
            return;
        }
        end += rw_source_line_ending(source, end);
    }
}

static void expand(rw_preprocessor *state, rw_planting *planting) {
    rw_front *front = state->front;
    rw_sources *sources = front->desc->sources;
    char *text = rw_arena_printf(sources->arena, "%s", planting->watch->text);
    planting->source = (rw_source *)rw_sources_add(
        sources, (rw_source){.name = rw_arena_printf(sources->arena, "--%s", setting_of(front)),
                             .text = g_strdelimit(text, "\r\n", ' '),
                             .size = (uint32_t)strlen(text)});
    rw_lexer lexer = {front, planting->source, 0, planting->watch->line};
    GArray *written = rw_take_buffer(state);
    rw_token last = rw_lex(&lexer);
    for (; last.kind != RW_TOKEN_END; last = rw_lex(&lexer)) {
        g_array_append_val(written, last);
    }
    RW_LIST(rw_token) tokens = {0};
    rw_begin_reading(state, written);
    for (rw_token token = rw_next_expanded(state); token.kind != RW_TOKEN_END;
         token = rw_next_expanded(state)) {
        RW_PUSH(front->arena, tokens, token);
    }
    rw_end_reading(state);
    RW_PUSH(front->arena, tokens, last);
    planting->tokens = (rw_tokens){tokens.items, tokens.count};
}

static void list_names(rw_front *front, rw_planting *planting) {
    const rw_token *first = planting->tokens.items;
    for (const rw_token *token = first; token->kind != RW_TOKEN_END; token++) {
        if (rw_punctuators[token->kind].assigns_with != RW_TOKEN_END ||
            token->kind == RW_TOKEN_INCREMENT || token->kind == RW_TOKEN_DECREMENT) {
            rw_fail(front, RW_CODE_USAGE, token->location,
                    "`%s` cannot take '%s', which would change a variable", setting_of(front),
                    planting->watch->text);
        }
        if (!rw_is_identifier(token) || (token > first && token[-1].kind == RW_TOKEN_DOT)) {
            continue;
        }
        if (token[1].kind == RW_TOKEN_OPEN_PAREN) {
            RW_PUSH(front->arena, planting->callees, token->name);
        } else {
            RW_PUSH(front->arena, planting->names, token->name);
        }
    }
}

void rw_pass_watches(rw_preprocessor *state, const rw_source *source, rw_position at) {
    rw_front *front = state->front;
    rw_watches watches = front->desc->watches;
    if (watches.count && !front->program->plantings) {
        front->program->plantings = RW_NEW_ARRAY(front->arena, rw_planting, watches.count);
    }
    bool is_last = source == front->desc->source && at >= source->start + source->size;
    for (uint32_t i = 0; i < watches.count; i++) {
        rw_planting *planting = &front->program->plantings[i];
        planting->watch = &watches.items[i];
        bool is_here = planting->watch->line && is_file_of(front, planting->watch, source);
        if (is_here && !planting->has_file) {
            find_line(planting, source);
        }
        if (!planting->source && (is_last || (is_here && at >= planting->end))) {
            expand(state, planting);
            list_names(front, planting);
        }
    }
}

// The label, which otherwise only a case has, tells which expression it is.
rw_statement *rw_new_watch_statement(rw_front *front, rw_planting *planting, rw_location location) {
    rw_parser parser = {
        .front = front, .first = planting->tokens.items, .token = planting->tokens.items};
    rw_statement *statement = rw_new_statement(&parser, RW_STATEMENT_EXPRESSION);
    statement->expression = rw_parse_assignment(&parser);
    if (parser.token->kind != RW_TOKEN_END) {
        rw_fail(front, RW_CODE_SYNTAX, parser.token->location,
                "`%s` takes one expression, and this comes after its end", setting_of(front));
    }
    statement->location = location;
    statement->label = (uint32_t)(planting - front->program->plantings) + 1;
    RW_PUSH(front->arena, planting->planted, statement);
    return statement;
}

const rw_watch *rw_watch_of(const rw_front *front, const rw_statement *statement) {
    return statement->kind == RW_STATEMENT_EXPRESSION && statement->label
               ? &front->desc->watches.items[statement->label - 1]
               : NULL;
}

static const char *why_unplanted(rw_front *front, const rw_planting *planting) {
    const rw_watch *watch = planting->watch;
    if (!watch->line) {
        return front->desc->shows_watch
                   ? "the entry point is not a function of the shader's; choose a place with `line`"
                   : "none of its variables is written where all its names are in scope; choose a "
                     "place with `line`";
    }
    if (!planting->has_file) {
        return rw_arena_printf(front->arena,
                               "this pass reads no file '%s'; `pass` chooses a buffer's tab",
                               watch->file);
    }
    return rw_arena_printf(front->arena, "line %u%s%s has no statement of a function", watch->line,
                           watch->file ? " of " : "", watch->file ? watch->file : "");
}

static void check_type(rw_front *front, const rw_planting *planting,
                       const rw_statement *statement) {
    const rw_type *type = rw_watch_of(front, statement) ? statement->expression->type : NULL;
    bool shows = front->desc->shows_watch;
    if (!type || !type->size || type->has_sampler || type->size > RW_MOST_NOTED_WORDS ||
        (shows && (!rw_is_numeric(type) || rw_is_matrix(type)))) {
        rw_fail(front, RW_CODE_TYPE, planting->tokens.items->location,
                "`%s` takes %s, and '%s' is %s", setting_of(front),
                shows ? "a number, a bool or a vector" : "a value of up to 32 numbers",
                planting->watch->text, type ? rw_a_type(front, type) : "a type");
    }
    front->program->shown_size = type->size;
    front->program->shown_base = type->base;
}

void rw_finish_watches(rw_front *front) {
    for (uint32_t i = 0; i < front->desc->watches.count; i++) {
        rw_planting *planting = &front->program->plantings[i];
        if (!planting->place_count) {
            rw_fail(front, RW_CODE_USAGE, (rw_location){0}, "`%s` has no place for '%s': %s",
                    setting_of(front), planting->watch->text, why_unplanted(front, planting));
        }
        RW_EACH (statement, planting->planted) {
            check_type(front, planting, statement);
        }
        front->program->watch_place_count += planting->place_count;
        // No message can point into it now, and the probe must not list it as the shader's text.
        planting->source->is_builtin = true;
    }
}
