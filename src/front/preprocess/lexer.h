// Cuts bytes into tokens. Nothing is decoded, so comments may be in any encoding.
#ifndef RW_FRONT_PREPROCESS_LEXER_H
#define RW_FRONT_PREPROCESS_LEXER_H

#include "front/context.h"

typedef struct rw_lexer {
    rw_front *front;
    const rw_source *source;
    uint32_t offset;
    uint32_t line; // what __LINE__ gives, which #line can set
} rw_lexer;

rw_token rw_lex(rw_lexer *lexer);
// The bytes up to a closing character, which is skipped, or for '\n' the rest of the line.
// NULL if the line ends first.
const char *rw_lex_until(rw_lexer *lexer, char closing);

typedef struct rw_number {
    rw_base base;
    rw_word value;
} rw_number;

rw_number rw_read_number(rw_front *front, const rw_token *token);

#endif
