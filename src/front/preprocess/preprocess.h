// The preprocessor. preprocess.c reads files and obeys directives, macro.c expands macros, and
// condition.c works out the expression of an #if. uniform.c reads #iUniform, and pieces.c notes
// what was read.
#ifndef RW_FRONT_PREPROCESS_PREPROCESS_H
#define RW_FRONT_PREPROCESS_PREPROCESS_H

#include "front/preprocess/lexer.h"
#include "front/tree.h"

typedef enum rw_macro_kind {
    RW_MACRO_PLAIN,
    RW_MACRO_FUNCTION,
    RW_MACRO_LINE,
    RW_MACRO_VERSION
} rw_macro_kind;

typedef struct rw_macro {
    rw_macro_kind kind;
    rw_token name;
    RW_LIST(rw_name *) parameters;
    RW_LIST(rw_token) body;
    RW_LIST(uint32_t) body_parameters; // for each token of the body, 1 + its parameter, or 0
    bool is_expanding;
} rw_macro;

// Tokens that are read before the file goes on.
typedef struct rw_expansion {
    GArray *tokens;
    uint32_t next;
    rw_macro *macro; // NULL if nothing after these tokens may be read
} rw_expansion;

typedef struct rw_conditional {
    rw_location location;
    bool is_active, was_taken, has_else;
} rw_conditional;

typedef struct rw_open_file {
    rw_lexer lexer;
    uint32_t outer_conditionals;
    uint32_t pieces_end; // the offset after its last piece
} rw_open_file;

typedef struct rw_preprocessor {
    rw_front *front;
    RW_LIST(rw_open_file) files;
    RW_LIST(rw_conditional) conditionals;
    RW_LIST(rw_expansion) expansions;
    RW_LIST(GArray *) spare_buffers;
    RW_LIST(const rw_source *) libraries; // of ours that the shader includes, which are read apart
    RW_LIST(rw_name *) defined_names;
    RW_LIST(rw_token) queued; // by directives that stand for GLSL
    uint32_t queued_read;
    GHashTable *read_once;         // where the sources with #pragma once start
    GHashTable *parameter_numbers; // of the macro being defined
    rw_token put_back;             // unless it is END
    bool at_line_start;
    uint32_t depth;            // of macros within arguments
    uint32_t declared_version; // by #version, or 0
    rw_location version_location;
    bool is_desktop_version, has_vscode_directive;
    bool keeps_gl_es; // defined after such a version
    size_t bytes_read, bytes_made, tokens_copied;
    // Numbers of pieces: what gives tokens now, the last that it took in, and what is being obeyed.
    uint32_t piece, last_piece, directive;
} rw_preprocessor;

rw_preprocessor *rw_preprocessor_create(rw_front *front);
// The tokens of a source, ending with END. Its macros stay defined for the next one.
rw_tokens rw_preprocess(rw_preprocessor *state, const rw_source *source);

// Undefines the macros of the shader, so that they cannot change our own GLSL.
void rw_forget_macros(rw_preprocessor *state);

// The next token of the open files that is not skipped or part of a directive.
rw_token rw_next_in_file(rw_preprocessor *state);

// Gives END at the end of the line, and again if asked again.
rw_token rw_next_in_line(rw_preprocessor *state);
void rw_obey_uniform(rw_preprocessor *state, rw_location directive);

// The next token before and after expanding macros, from the expansions first.
rw_token rw_next_unexpanded(rw_preprocessor *state);
rw_token rw_next_expanded(rw_preprocessor *state);
// An empty buffer of tokens.
GArray *rw_take_buffer(rw_preprocessor *state);
// Between these two, the tokens read are the buffer's and then END. The buffer is taken back.
void rw_begin_reading(rw_preprocessor *state, GArray *tokens);
void rw_end_reading(rw_preprocessor *state);

// Whether the integer expression up to END is other than 0.
bool rw_evaluate_condition(rw_preprocessor *state, rw_location directive);

// Pieces are numbered from 1. If no tree is kept, every number is 0, which is no piece.
rw_piece *rw_piece_numbered(const rw_preprocessor *state, uint32_t number);
// It ends where the innermost file has been read to.
uint32_t rw_add_piece(rw_preprocessor *state, rw_piece_kind kind, rw_position begin);
// The same for one that has gone on since, in the open file at that depth.
void rw_end_piece(rw_preprocessor *state, uint32_t number, uint32_t depth);
void rw_note_lookup(rw_preprocessor *state, const rw_name *name);
// If the token is new from a file, its piece gives the next tokens, or is part of a macro's use.
void rw_note_start(rw_preprocessor *state, const rw_token *token);
void rw_note_argument(rw_preprocessor *state, const rw_token *token);

#endif
