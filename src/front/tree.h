// What the front end keeps of a shader's text, for tools that read or rewrite it: the checked tree,
// what each name means, and how the preprocessor made the tokens. It lives in the module's arena.
#ifndef RW_FRONT_TREE_H
#define RW_FRONT_TREE_H

#include "front/ast.h"

typedef enum rw_piece_kind {
    RW_PIECE_TOKEN,
    RW_PIECE_MACRO_USE, // with its arguments, and not within another
    RW_PIECE_ARGUMENT,  // a token of the file that is part of the use before it
    RW_PIECE_DIRECTIVE, // skipped or not
    RW_PIECE_END        // of a file
} rw_piece_kind;

// A name that was expanded or tested.
typedef struct rw_lookup {
    const rw_name *name;
    bool is_defined;
    bool is_ours; // a macro of the wrapper's, or of GLSL's
} rw_lookup;

// A stretch of a file, as the preprocessor read it. Between `gap` and `begin` lie blanks, comments
// and skipped text.
typedef struct rw_piece {
    rw_piece_kind kind;
    const rw_source *source;
    rw_position gap, begin, end;
    uint32_t depth;   // of includes
    rw_tokens tokens; // that it gave
    RW_LIST(rw_lookup) lookups;
    bool has_paste;
    // For a directive.
    const char *word;
    const rw_name *defined;
    bool follows_skipped, precedes_skipped;
} rw_piece;

// A name in the text. A member has neither a symbol nor a function, and nor has a parameter where
// it is declared.
typedef struct rw_mention {
    const rw_token *token;
    const rw_symbol *symbol;
    const rw_glsl_function *function;
    bool declares;
} rw_mention;

// A declaration or a function at the top of a file.
typedef struct rw_item {
    const rw_statement *statement;
    const rw_glsl_function *function; // that it declares or defines
    const rw_token *first, *end;
    bool is_bare; // the body of a main that has no head
} rw_item;

// The lists have our own GLSL as well as the shader's, in the order in which it was read.
typedef struct rw_tree {
    const rw_unit *unit;
    rw_version version;
    GHashTable *names;       // from each spelling to its rw_name
    RW_LIST(rw_tokens) runs; // all that was parsed; each ends with END
    RW_LIST(rw_piece) pieces;
    RW_LIST(rw_item) items;
    RW_LIST(rw_mention) mentions;
} rw_tree;

// The token must be one of a run's, and not its END.
static inline const rw_piece *rw_piece_of(const rw_tree *tree, const rw_token *token) {
    return &tree->pieces.items[token->piece - 1];
}

// The rest is for the front end. They do nothing unless a tree is kept.

void rw_keep_run(rw_front *front, rw_tokens tokens);
void rw_keep_item(rw_front *front, rw_item item);
void rw_keep_mention(rw_front *front, rw_mention mention);

#endif
