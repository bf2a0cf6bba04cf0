// Reads files and obeys their directives.
#include "front/preprocess/preprocess.h"

#include "base/limits.h"
#include "front/tuning.h"
#include "front/watch.h"

#include <string.h>

static rw_lexer *lexer_of(const rw_preprocessor *state) {
    return &RW_LAST(state->files).lexer;
}

static bool is_active(const rw_preprocessor *state) {
    return !state->conditionals.count || RW_LAST(state->conditionals).is_active;
}

rw_token rw_next_in_line(rw_preprocessor *state) {
    rw_lexer before = *lexer_of(state);
    rw_token token = rw_lex(lexer_of(state));
    if (token.kind == RW_TOKEN_NEWLINE) {
        *lexer_of(state) = before;
        token.kind = RW_TOKEN_END;
    }
    return token;
}

static rw_token expect_name(rw_preprocessor *state, const char *what) {
    rw_token token = rw_next_in_line(state);
    if (token.kind != RW_TOKEN_NAME) {
        rw_fail(state->front, RW_CODE_PREPROCESSOR, token.location, "expected the name of %s",
                what);
    }
    return token;
}

static void read_parameters(rw_preprocessor *state, rw_macro *macro, GHashTable *numbers) {
    rw_token token = rw_next_in_line(state);
    while (token.kind != RW_TOKEN_CLOSE_PAREN) {
        if (macro->parameters.count) {
            if (token.kind != RW_TOKEN_COMMA) {
                rw_fail(state->front, RW_CODE_PREPROCESSOR, token.location,
                        "expected ',' or ')' after a macro's parameter");
            }
            token = rw_next_in_line(state);
        }
        if (token.kind == RW_TOKEN_CLOSE_PAREN) {
            return; // browsers allow a last comma
        }
        if (token.kind != RW_TOKEN_NAME) {
            rw_fail(state->front, RW_CODE_PREPROCESSOR, token.location,
                    "expected the name of a macro's parameter");
        }
        RW_PUSH(state->front->arena, macro->parameters, token.name);
        if (!g_hash_table_insert(numbers, token.name, GUINT_TO_POINTER(macro->parameters.count))) {
            rw_fail(state->front, RW_CODE_PREPROCESSOR, token.location,
                    "this macro has two parameters named '%s'", token.name->text);
        }
        token = rw_next_in_line(state);
    }
}

static bool same_macro(const rw_macro *a, const rw_macro *b) {
    bool same = a->kind == b->kind && a->parameters.count == b->parameters.count &&
                a->body.count == b->body.count;
    for (uint32_t i = 0; same && i < a->body.count; i++) {
        same = a->body.items[i].kind == b->body.items[i].kind &&
               a->body.items[i].name == b->body.items[i].name;
    }
    return same;
}

static void check_redefinition(rw_preprocessor *state, const rw_macro *macro) {
    rw_front *front = state->front;
    const rw_token *name = &macro->name;
    const rw_macro *earlier = name->name->macro;
    if (strcmp(name->name->text, "defined") == 0 ||
        (earlier && earlier->kind > RW_MACRO_FUNCTION)) {
        rw_fail(front, RW_CODE_PREPROCESSOR, name->location, "'%s' cannot be defined as a macro",
                name->name->text);
    }
    if (!earlier || same_macro(earlier, macro) || rw_is_builtin(front, earlier->name.location)) {
        return;
    }
    const rw_source *source = rw_sources_find(front->desc->sources, earlier->name.location.at);
    if (strcmp(source->name, "-D") == 0) {
        rw_warn(front, RW_CODE_PREPROCESSOR, name->location,
                "this replaces the '%s' of `defines`; put it inside #ifndef %s to let that win",
                name->name->text, name->name->text);
        return;
    }
    rw_fail(front, RW_CODE_PREPROCESSOR, name->location,
            "the macro '%s' is already defined differently, on %s", name->name->text,
            rw_describe_place(front, earlier->name.location, name->location));
}

static void obey_define(rw_preprocessor *state, rw_location directive) {
    rw_arena *arena = state->front->arena;
    rw_macro *macro = RW_NEW(arena, rw_macro);
    macro->name = expect_name(state, "a macro");
    g_hash_table_remove_all(state->parameter_numbers);
    rw_token token = rw_next_in_line(state);
    if (token.kind == RW_TOKEN_OPEN_PAREN && !token.follows_space) {
        macro->kind = RW_MACRO_FUNCTION;
        read_parameters(state, macro, state->parameter_numbers);
        token = rw_next_in_line(state);
    }
    for (; token.kind != RW_TOKEN_END; token = rw_next_in_line(state)) {
        RW_PUSH(arena, macro->body, token);
        RW_PUSH(arena, macro->body_parameters,
                GPOINTER_TO_UINT(g_hash_table_lookup(state->parameter_numbers, token.name)));
    }
    if (macro->body.count && (macro->body.items[0].kind == RW_TOKEN_PASTE ||
                              RW_LAST(macro->body).kind == RW_TOKEN_PASTE)) {
        rw_fail(state->front, RW_CODE_PREPROCESSOR, directive,
                "'##' needs something on both sides");
    }
    rw_tune_macro(state->front, macro);
    check_redefinition(state, macro);
    macro->name.name->macro = macro;
    if (state->directive) {
        rw_piece_numbered(state, state->directive)->defined = macro->name.name;
    }
    RW_PUSH(arena, state->defined_names, macro->name.name);
}

static void obey_undef(rw_preprocessor *state, G_GNUC_UNUSED rw_location directive) {
    expect_name(state, "a macro").name->macro = NULL;
}

static void begin_reading_line(rw_preprocessor *state) {
    GArray *line = rw_take_buffer(state);
    for (rw_token token = rw_next_in_line(state); token.kind != RW_TOKEN_END;
         token = rw_next_in_line(state)) {
        g_array_append_val(line, token);
    }
    rw_begin_reading(state, line);
}

static bool line_is_true(rw_preprocessor *state, rw_location directive) {
    begin_reading_line(state);
    bool holds = rw_evaluate_condition(state, directive);
    rw_end_reading(state);
    return holds;
}

static void open_conditional(rw_preprocessor *state, rw_location directive, bool holds) {
    RW_PUSH(state->front->arena, state->conditionals,
            (rw_conditional){directive, holds, holds || !is_active(state), false});
}

static bool is_defined(rw_preprocessor *state) {
    const rw_name *name = expect_name(state, "a macro").name;
    rw_note_lookup(state, name);
    return name->macro != NULL;
}

static void obey_if(rw_preprocessor *state, rw_location directive) {
    open_conditional(state, directive, is_active(state) && line_is_true(state, directive));
}
static void obey_ifdef(rw_preprocessor *state, rw_location directive) {
    open_conditional(state, directive, is_active(state) && is_defined(state));
}
static void obey_ifndef(rw_preprocessor *state, rw_location directive) {
    open_conditional(state, directive, is_active(state) && !is_defined(state));
}

static rw_conditional *open_branch(rw_preprocessor *state, rw_location directive,
                                   const char *name) {
    if (state->conditionals.count == RW_LAST(state->files).outer_conditionals) {
        rw_fail(state->front, RW_CODE_PREPROCESSOR, directive, "this #%s has no #if", name);
    }
    rw_conditional *conditional = &RW_LAST(state->conditionals);
    if (conditional->has_else && strcmp(name, "endif") != 0) {
        rw_fail(state->front, RW_CODE_PREPROCESSOR, directive, "this #%s comes after an #else",
                name);
    }
    return conditional;
}

static void obey_elif(rw_preprocessor *state, rw_location directive) {
    rw_conditional *conditional = open_branch(state, directive, "elif");
    conditional->is_active = !conditional->was_taken && line_is_true(state, directive);
    conditional->was_taken |= conditional->is_active;
}

static void obey_else(rw_preprocessor *state, rw_location directive) {
    rw_conditional *conditional = open_branch(state, directive, "else");
    conditional->is_active = !conditional->was_taken;
    conditional->has_else = true;
}

static void obey_endif(rw_preprocessor *state, rw_location directive) {
    open_branch(state, directive, "endif");
    state->conditionals.count--;
}

static void obey_error(rw_preprocessor *state, rw_location directive) {
    rw_fail(state->front, RW_CODE_PREPROCESSOR, directive, "#error%s",
            rw_lex_until(lexer_of(state), '\n'));
}

static uint32_t expect_integer(rw_preprocessor *state, rw_token token, rw_location directive) {
    if (token.kind != RW_TOKEN_NUMBER ||
        rw_read_number(state->front, &token).base == RW_BASE_FLOAT) {
        rw_fail(state->front, RW_CODE_PREPROCESSOR, directive,
                "this directive needs a whole number");
    }
    return rw_read_number(state->front, &token).value.u;
}

// Messages still count the lines of the file as it is.
static void obey_line(rw_preprocessor *state, rw_location directive) {
    begin_reading_line(state);
    lexer_of(state)->line = expect_integer(state, rw_next_expanded(state), directive) - 1;
    rw_end_reading(state);
}

static void obey_version(rw_preprocessor *state, rw_location directive) {
    state->declared_version = expect_integer(state, rw_next_in_line(state), directive);
    state->version_location = directive;
    rw_token profile = rw_next_in_line(state);
    state->is_desktop_version = state->declared_version > RW_VERSION_100 &&
                                state->declared_version != RW_VERSION_300 &&
                                !g_str_equal(rw_token_spelling(&profile), "es");
    if (state->is_desktop_version && !state->keeps_gl_es) {
        rw_intern(state->front, "GL_ES")->macro = NULL;
    }
}

// It has the tokens as they are written, so that a number keeps its sign and a path its slashes.
static void keep_pragma(rw_preprocessor *state, rw_location directive) {
    rw_arena *arena = state->front->desc->sources->arena;
    g_autoptr(GString) text = g_string_new(NULL);
    for (rw_token token = rw_next_in_line(state); token.kind != RW_TOKEN_END;
         token = rw_next_in_line(state)) {
        const char *spelling = rw_token_spelling(&token);
        g_string_append_printf(text, "%s%s", token.follows_space ? " " : "", spelling);
        const char *quoted = *spelling == '"' ? rw_lex_until(lexer_of(state), '"') : NULL;
        if (quoted) {
            g_string_append_printf(text, "%s\"", quoted);
        }
    }
    RW_PUSH(arena, state->front->pragmas,
            (rw_pragma){rw_arena_copy_text(arena, text->str), directive});
}

static void obey_pragma(rw_preprocessor *state, rw_location directive) {
    rw_token word = rw_next_in_line(state);
    if (strcmp(rw_token_spelling(&word), "glslify") == 0) {
        rw_advise(state->front, RW_CODE_UNSUPPORTED, directive,
                  "raywalk does not run glslify; run it first, or #include the module's file");
    }
    if (strcmp(rw_token_spelling(&word), "raywalk") == 0) {
        keep_pragma(state, directive);
    }
    if (strcmp(rw_token_spelling(&word), "once") == 0) {
        g_hash_table_add(state->read_once, GUINT_TO_POINTER(lexer_of(state)->source->start));
    }
}

static void obey_extension(rw_preprocessor *state, G_GNUC_UNUSED rw_location directive) {
    expect_name(state, "an extension");
}

// The loader has read these lines already.
static void obey_nothing(G_GNUC_UNUSED rw_preprocessor *state,
                         G_GNUC_UNUSED rw_location directive) {
}

// The wrapper always has what these ask for.
static void obey_vscode(rw_preprocessor *state, G_GNUC_UNUSED rw_location directive) {
    state->has_vscode_directive = true;
}

static void obey_vertex(rw_preprocessor *state, rw_location directive) {
    rw_fail(state->front, RW_CODE_UNSUPPORTED, directive,
            "this shader needs a mesh, which its vertex shader makes; raywalk draws only shaders "
            "that fill the picture");
}

static void open_file(rw_preprocessor *state, const rw_source *source, rw_location directive) {
    state->bytes_read += source->is_builtin ? 0 : source->size;
    if (state->bytes_read > RW_MAX_SOURCE_BYTES) {
        rw_fail(state->front, RW_CODE_LIMIT, directive,
                "with its includes the source passes the limit of %d MiB",
                RW_MAX_SOURCE_BYTES / RW_MEBIBYTE);
    }
    RW_PUSH(state->front->arena, state->files,
            (rw_open_file){{state->front, source, 0, 1}, state->conditionals.count, 0});
    state->at_line_start = true;
}

static void skip_line(rw_preprocessor *state) {
    while (rw_next_in_line(state).kind != RW_TOKEN_END) {
    }
}

static void check_include_depth(rw_preprocessor *state, const rw_source *source,
                                rw_location where) {
    if (state->files.count <= RW_MAX_INCLUDE_DEPTH) {
        return;
    }
    RW_EACH (file, state->files) {
        if (file.lexer.source == source) {
            rw_fail(state->front, RW_CODE_PREPROCESSOR, where,
                    "an include cycle: '%s' ends up including itself", source->name);
        }
    }
    rw_fail(state->front, RW_CODE_LIMIT, where, "includes are nested past the limit of %d",
            RW_MAX_INCLUDE_DEPTH);
}

static void add_library(rw_preprocessor *state, const rw_source *library) {
    RW_EACH (known, state->libraries) {
        if (known == library) {
            return;
        }
    }
    RW_PUSH(state->front->arena, state->libraries, library);
}

// A name with no quotes goes up to a blank, and is looked for as one in quotes is.
static const char *read_included_name(rw_preprocessor *state, rw_lexer before, rw_token opening) {
    if (opening.kind == RW_TOKEN_LESS || g_str_equal(rw_token_spelling(&opening), "\"")) {
        return rw_lex_until(lexer_of(state), opening.kind == RW_TOKEN_LESS ? '>' : '"');
    }
    *lexer_of(state) = before;
    const char *name = rw_lex_until(lexer_of(state), '\n');
    name += strspn(name, " \t");
    return rw_arena_text(state->front->arena, name, strcspn(name, " \t;"));
}

static void obey_include(rw_preprocessor *state, rw_location directive) {
    rw_lexer before = *lexer_of(state);
    rw_token opening = rw_next_in_line(state);
    bool is_quoted = opening.kind != RW_TOKEN_LESS;
    const char *name =
        opening.kind == RW_TOKEN_END ? NULL : read_included_name(state, before, opening);
    if (!name || !*name) {
        rw_fail(state->front, RW_CODE_PREPROCESSOR, opening.location,
                "expected \"file\" or <file> after #include");
    }
    const char *problem = NULL;
    rw_includer *includer = state->front->desc->includer;
    const rw_source *source =
        includer->find(includer, lexer_of(state)->source, name, is_quoted, &problem);
    if (!source) {
        rw_fail(state->front, RW_CODE_PREPROCESSOR, opening.location, "cannot include '%s': %s",
                name, problem);
    }
    rw_be_lenient(state->front, directive, "browsers have no #include");
    skip_line(state);
    if (source->is_builtin && !lexer_of(state)->source->is_builtin) {
        add_library(state, source);
    } else if (!g_hash_table_contains(state->read_once, GUINT_TO_POINTER(source->start))) {
        check_include_depth(state, source, opening.location);
        open_file(state, source, opening.location);
    }
}

static const struct {
    const char *name;
    void (*obey)(rw_preprocessor *state, rw_location directive);
    bool even_when_skipping;
} directives[] = {
    {"define", obey_define, false},
    {"if", obey_if, true},
    {"ifdef", obey_ifdef, true},
    {"ifndef", obey_ifndef, true},
    {"elif", obey_elif, true},
    {"else", obey_else, true},
    {"endif", obey_endif, true},
    {"undef", obey_undef, false},
    {"include", obey_include, false},
    {"error", obey_error, false},
    {"line", obey_line, false},
    {"version", obey_version, false},
    {"pragma", obey_pragma, false},
    {"extension", obey_extension, false},
    {"iUniform", rw_obey_uniform, false},
    {"iChannel0", obey_nothing, false},
    {"iChannel1", obey_nothing, false},
    {"iChannel2", obey_nothing, false},
    {"iChannel3", obey_nothing, false},
    {"iOrder", obey_nothing, false},
    {"iConfined", obey_nothing, false},
    {"iChannel4", obey_vscode, false},
    {"iChannel5", obey_vscode, false},
    {"iChannel6", obey_vscode, false},
    {"iChannel7", obey_vscode, false},
    {"iChannel8", obey_vscode, false},
    {"iChannel9", obey_vscode, false},
    {"iKeyboard", obey_vscode, false},
    {"iFirstPersonControls", obey_vscode, false},
    {"StrictCompatibility", obey_vscode, false},
    {"iVertex", obey_vertex, false},
};

static void mark_tested_names(const rw_preprocessor *state) {
    rw_lexer ahead = *lexer_of(state);
    for (rw_token token = rw_lex(&ahead);
         token.kind != RW_TOKEN_NEWLINE && token.kind != RW_TOKEN_END; token = rw_lex(&ahead)) {
        if (token.kind == RW_TOKEN_NAME && !ahead.source->is_builtin) {
            token.name->is_tested = true;
        }
    }
}

static void obey_directive(rw_preprocessor *state, rw_location hash) {
    rw_token word = rw_next_in_line(state);
    rw_suggestion nearest = {.word = rw_token_spelling(&word)};
    if (state->directive) {
        rw_piece_numbered(state, state->directive)->word = nearest.word;
    }
    for (size_t i = 0; i < G_N_ELEMENTS(directives); i++) {
        if (strcmp(nearest.word, directives[i].name) == 0) {
            if (directives[i].even_when_skipping) {
                mark_tested_names(state);
            }
            if (is_active(state) || directives[i].even_when_skipping) {
                directives[i].obey(state, hash);
            }
            return;
        }
    }
    if (is_active(state) && word.kind != RW_TOKEN_END) {
        for (size_t i = 0; i < G_N_ELEMENTS(directives); i++) {
            rw_suggestion_offer(&nearest, directives[i].name);
        }
        rw_fail(state->front, RW_CODE_PREPROCESSOR, word.location, "there is no directive '#%s'%s",
                nearest.word, rw_suggestion_text(state->front->arena, &nearest));
    }
}

static void read_directive(rw_preprocessor *state, rw_location hash) {
    uint32_t depth = state->files.count;
    bool was_active = is_active(state);
    rw_pass_watches(state, lexer_of(state)->source, hash.at);
    state->directive = rw_add_piece(state, RW_PIECE_DIRECTIVE, hash.at);
    obey_directive(state, hash);
    if (!state->at_line_start) {
        skip_line(state);
    }
    rw_end_piece(state, state->directive, depth);
    rw_piece *piece = rw_piece_numbered(state, state->directive);
    if (piece) {
        piece->follows_skipped = !was_active;
        piece->precedes_skipped = !is_active(state);
    }
    state->directive = 0;
}

rw_token rw_next_in_file(rw_preprocessor *state) {
    for (;;) {
        if (state->queued_read < state->queued.count) {
            return state->queued.items[state->queued_read++];
        }
        rw_token token = rw_lex(lexer_of(state));
        bool starts_line = state->at_line_start;
        state->at_line_start = token.kind == RW_TOKEN_NEWLINE;
        if (token.kind == RW_TOKEN_END) {
            if (state->conditionals.count > RW_LAST(state->files).outer_conditionals) {
                rw_fail(state->front, RW_CODE_PREPROCESSOR, RW_LAST(state->conditionals).location,
                        "this #if has no #endif");
            }
            const rw_source *source = lexer_of(state)->source;
            rw_pass_watches(state, source, source->start + source->size);
            rw_add_piece(state, RW_PIECE_END, token.location.at);
            if (state->files.count == 1) {
                return token;
            }
            state->files.count--;
        } else if (token.kind == RW_TOKEN_HASH && starts_line) {
            read_directive(state, token.location);
        } else if (token.kind != RW_TOKEN_NEWLINE && is_active(state)) {
            token.piece = rw_add_piece(state, RW_PIECE_TOKEN, token.location.at);
            return token;
        }
    }
}

static void define_special(rw_front *front, const char *name, rw_macro_kind kind) {
    rw_macro *macro = RW_NEW(front->arena, rw_macro);
    macro->kind = kind;
    rw_intern(front, name)->macro = macro;
}

rw_preprocessor *rw_preprocessor_create(rw_front *front) {
    rw_preprocessor *state = RW_NEW(front->arena, rw_preprocessor);
    state->front = front;
    state->read_once = rw_arena_table(front->arena, NULL, NULL);
    state->parameter_numbers = rw_arena_table(front->arena, NULL, NULL);
    define_special(front, "__LINE__", RW_MACRO_LINE);
    define_special(front, "__VERSION__", RW_MACRO_VERSION);
    return state;
}

void rw_forget_macros(rw_preprocessor *state) {
    RW_EACH (name, state->defined_names) {
        if (name->macro && !rw_is_builtin(state->front, name->macro->name.location)) {
            name->macro = NULL;
        }
    }
}

rw_tokens rw_preprocess(rw_preprocessor *state, const rw_source *source) {
    GArray *tokens = rw_take_buffer(state);
    open_file(state, source, (rw_location){0});
    rw_token token;
    do {
        token = rw_next_expanded(state);
        token.piece = state->piece;
        state->bytes_made += source->is_builtin ? 0 : rw_token_length(&token);
        if (state->bytes_made > RW_MAX_SOURCE_BYTES) {
            rw_fail(state->front, RW_CODE_LIMIT, token.location,
                    "with its macros expanded the source passes the limit of %d MiB",
                    RW_MAX_SOURCE_BYTES / RW_MEBIBYTE);
        }
        g_array_append_val(tokens, token);
    } while (token.kind != RW_TOKEN_END);
    state->files.count--;
    return (rw_tokens){&g_array_index(tokens, rw_token, 0), tokens->len};
}
