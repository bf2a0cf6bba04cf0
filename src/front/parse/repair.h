// Parses on after a syntax error, by mending the tokens.
#ifndef RW_FRONT_PARSE_REPAIR_H
#define RW_FRONT_PARSE_REPAIR_H

#include "front/parse/parse.h"

typedef struct rw_brace_slip {
    rw_location location;
    const char *message; // NULL once it has been reported
    uint32_t token;      // the first after it
} rw_brace_slip;

// Its parser reads a copy of the tokens, in which only what is not yet parsed ever changes.
typedef struct rw_mender {
    rw_parser parser;
    rw_token *tokens;
    uint32_t count, capacity;
    RW_LIST(rw_brace_slip) slips;
    size_t effort; // in tokens that trials have parsed
} rw_mender;

typedef rw_statement *rw_item_parser(rw_parser *parser);

rw_mender *rw_begin_mending(rw_front *front, rw_tokens tokens);
// As `parse` does, but it reports each error and goes on.
rw_statement *rw_parse_mending(rw_mender *mender, rw_item_parser *parse);

// The rest is shared with braces.c.

// Puts a token of this kind, unless that is END, in place of so many.
void rw_splice(rw_mender *mender, uint32_t at, uint32_t removed, rw_token_kind kind);
// If the braces do not pair up, it goes by the indentation to find the one that is missing.
void rw_mend_braces(rw_mender *mender);

#endif
