// After an error, each small change near it is tried: a token put in, taken out or replaced. The
// one after which the parser gets furthest is kept. If none helps, the statement is dropped. Either
// way the checker keeps quiet about that statement, since it may not be what was meant.
#include "front/parse/repair.h"

#include <string.h>

enum {
    MOST_SPLICES = 400,
    LOOK_BACK = 48,
    LOOK_AHEAD = 60, // a trial that gets this far past the error has done all that it can
    MOST_EFFORT = 1 << 22
};

typedef struct {
    uint32_t at, removed;
    rw_token_kind kind;
} change;

void rw_splice(rw_mender *mender, uint32_t at, uint32_t removed, rw_token_kind kind) {
    rw_front *front = mender->parser.front;
    uint32_t added = kind != RW_TOKEN_END;
    if (mender->count + added > mender->capacity) {
        rw_give_up(front);
    }
    rw_token token = mender->tokens[at - (at > 0 && !removed)];
    token.kind = kind;
    token.name = kind == RW_TOKEN_NAME ? rw_intern(front, "_") : NULL;
    memmove(mender->tokens + at + added, mender->tokens + at + removed,
            (mender->count - at - removed) * sizeof token);
    memcpy(mender->tokens + at, &token, added * sizeof token);
    mender->count += added - removed;
    for (uint32_t i = 0; i < mender->slips.count; i++) {
        uint32_t *later = &mender->slips.items[i].token;
        *later = *later > at ? MAX(*later, at + removed) + added - removed : *later;
    }
}

rw_mender *rw_begin_mending(rw_front *front, rw_tokens tokens) {
    rw_mender *mender = RW_NEW(front->arena, rw_mender);
    mender->count = tokens.count;
    mender->capacity = tokens.count + MOST_SPLICES;
    mender->tokens = RW_NEW_ARRAY(front->arena, rw_token, mender->capacity);
    memcpy(mender->tokens, tokens.items, tokens.count * sizeof *tokens.items);
    mender->parser = (rw_parser){front, mender->tokens, mender->tokens, 0};
    // A trial must add no name, since its memory goes.
    for (const char *const *name = (const char *const[]){"_", "void", "length", "main", NULL};
         *name; name++) {
        rw_intern(front, *name)->is_spoilt |= **name == '_';
    }
    rw_mend_braces(mender);
    return mender;
}

// False if it fails, and the parser is then at the token that it could not take.
static bool try_parsing(rw_parser *parser, rw_item_parser *parse, rw_statement **item) {
    rw_front *front = parser->front;
    jmp_buf catcher;
    jmp_buf *outer = front->catcher;
    if (setjmp(catcher)) {
        front->catcher = outer;
        return false;
    }
    front->catcher = &catcher;
    *item = parse(parser);
    front->catcher = outer;
    return true;
}

// In a copy of the front end that reports nothing, and whose arena the caller destroys.
static rw_front begin_trial(const rw_mender *mender) {
    rw_front trial = *mender->parser.front;
    trial.arena = rw_arena_create();
    trial.program = RW_NEW(trial.arena, rw_program);
    trial.log = NULL;
    trial.is_trial = true;
    return trial;
}

// How far the parser gets with a change, counted in the tokens as they are. A piece of them is
// copied, from the start of the item.
static uint32_t try_change(rw_mender *mender, rw_item_parser *parse, uint32_t end, change tried) {
    uint32_t start = (uint32_t)(mender->parser.token - mender->tokens);
    rw_front trial = begin_trial(mender);
    rw_mender piece = {
        .parser.front = &trial, .count = end - start + 1, .capacity = end - start + 2};
    piece.tokens = RW_NEW_ARRAY(trial.arena, rw_token, piece.capacity);
    memcpy(piece.tokens, mender->parser.token, piece.count * sizeof *piece.tokens);
    piece.tokens[piece.count - 1] = mender->tokens[mender->count - 1];
    rw_splice(&piece, tried.at - start, tried.removed, tried.kind);
    rw_parser parser = {&trial, piece.tokens, piece.tokens, 0};
    rw_statement *item = NULL;
    while (try_parsing(&parser, parse, &item) && item && parser.token->kind != RW_TOKEN_END) {
        item = NULL;
    }
    bool is_whole = parser.token->kind == RW_TOKEN_END && (item || end + 1 < mender->count);
    uint32_t stop = start + (uint32_t)(parser.token - piece.tokens);
    uint32_t reached =
        stop > tried.at ? stop + tried.removed - (tried.kind != RW_TOKEN_END) + is_whole : 0;
    mender->effort += piece.count;
    rw_arena_destroy(trial.arena);
    return reached;
}

static bool parts_statements(const rw_token *token) {
    return token->kind == RW_TOKEN_SEMICOLON || token->kind == RW_TOKEN_OPEN_BRACE ||
           token->kind == RW_TOKEN_CLOSE_BRACE || token->kind == RW_TOKEN_END;
}

static uint32_t start_of_statement(const rw_mender *mender, uint32_t at) {
    while (mender->tokens + at > mender->parser.token &&
           !parts_statements(&mender->tokens[at - 1])) {
        at--;
    }
    return at;
}

static uint32_t end_of_statement(const rw_mender *mender, uint32_t at) {
    while (!parts_statements(&mender->tokens[at])) {
        at++;
    }
    return at;
}

// Of equals the first is kept, so the likeliest come first, and the nearest. Braces that pair up
// are left alone.
static bool find_change(rw_mender *mender, rw_item_parser *parse, uint32_t failed, change *best) {
    static const change kinds[] = {
        {0, 0, RW_TOKEN_SEMICOLON},     {0, 0, RW_TOKEN_CLOSE_PAREN}, {0, 0, RW_TOKEN_COMMA},
        {0, 0, RW_TOKEN_CLOSE_BRACKET}, {0, 1, RW_TOKEN_END},         {0, 0, RW_TOKEN_NAME},
        {0, 1, RW_TOKEN_SEMICOLON},     {0, 0, RW_TOKEN_OPEN_PAREN},  {0, 1, RW_TOKEN_CLOSE_PAREN},
        {0, 1, RW_TOKEN_COMMA},         {0, 1, RW_TOKEN_NAME},        {0, 0, RW_TOKEN_ASSIGN},
        {0, 0, RW_TOKEN_COLON},         {0, 0, RW_TOKEN_CLOSE_BRACE}, {0, 0, RW_TOKEN_OPEN_BRACE}};
    uint32_t end = MIN(end_of_statement(mender, failed) + LOOK_AHEAD, mender->count - 1);
    uint32_t first =
        MAX((uint32_t)(mender->parser.token - mender->tokens), failed - MIN(failed, LOOK_BACK));
    uint32_t furthest = 0;
    for (uint32_t at = failed + 1;
         at-- > first && furthest <= end && mender->effort < MOST_EFFORT;) {
        rw_token_kind there = mender->tokens[at].kind;
        for (size_t i = 0; i < G_N_ELEMENTS(kinds) && furthest <= end; i++) {
            change tried = {at, kinds[i].removed, kinds[i].kind};
            bool is_brace = there == RW_TOKEN_OPEN_BRACE || there == RW_TOKEN_CLOSE_BRACE;
            uint32_t reached = tried.removed && (there == RW_TOKEN_END || (is_brace && at < failed))
                                   ? 0
                                   : try_change(mender, parse, end, tried);
            *best = reached > furthest ? tried : *best;
            furthest = MAX(furthest, reached);
        }
    }
    // Another error may follow, on the next line or even sooner.
    return furthest > MIN(end_of_statement(mender, failed), failed + 3) +
                          (best->removed && best->at == failed);
}

// Any name in it may have been declared there.
static void distrust(rw_mender *mender, uint32_t first, uint32_t end, bool spoils_names) {
    rw_front *front = mender->parser.front;
    rw_stretch stretch = {UINT32_MAX, 0};
    for (const rw_token *token = mender->tokens + first; token <= mender->tokens + end; token++) {
        stretch = (rw_stretch){MIN(stretch.first, token->location.at),
                               MAX(stretch.last, token->location.at)};
        if (spoils_names && token->kind == RW_TOKEN_NAME) {
            token->name->is_spoilt = true;
        }
    }
    RW_PUSH(front->arena, front->mended, stretch);
}

static void mend(rw_mender *mender, rw_item_parser *parse, uint32_t failed) {
    change best = {0};
    if (find_change(mender, parse, failed, &best)) {
        bool ends_statement = best.kind == RW_TOKEN_SEMICOLON && !best.removed && best.at == failed;
        uint32_t first = start_of_statement(mender, best.at);
        distrust(mender, first,
                 ends_statement ? MAX(failed, 1) - 1 : end_of_statement(mender, failed),
                 !ends_statement);
        rw_splice(mender, best.at, best.removed, best.kind);
        return;
    }
    uint32_t first = start_of_statement(mender, failed);
    uint32_t end = end_of_statement(mender, failed);
    if (mender->tokens[end].kind == RW_TOKEN_END) {
        first = (uint32_t)(mender->parser.token - mender->tokens);
    }
    distrust(mender, first, end, true);
    end += first == end && mender->tokens[end].kind != RW_TOKEN_END;
    rw_splice(mender, first, end - first, RW_TOKEN_END);
}

// Those that the parser passes before it comes to its next error.
static void report_slips(rw_mender *mender, rw_item_parser *parse) {
    if (!mender->slips.count) {
        return;
    }
    rw_front trial = begin_trial(mender);
    rw_parser parser = mender->parser;
    parser.front = &trial;
    try_parsing(&parser, parse, &(rw_statement *){NULL});
    rw_arena_destroy(trial.arena);
    uint32_t reached = (uint32_t)(parser.token - mender->tokens);
    for (rw_brace_slip *slip = mender->slips.items;
         slip < mender->slips.items + mender->slips.count; slip++) {
        if (slip->message && slip->token <= reached) {
            rw_complain(mender->parser.front, RW_CODE_SYNTAX, slip->location, "%s", slip->message);
            slip->message = NULL;
        }
    }
}

rw_statement *rw_parse_mending(rw_mender *mender, rw_item_parser *parse) {
    rw_front *front = mender->parser.front;
    for (;;) {
        rw_parser parser = mender->parser;
        rw_statement *item = NULL;
        report_slips(mender, parse);
        if (try_parsing(&parser, parse, &item)) {
            mender->parser = parser;
            return item;
        }
        rw_stop_if_cancelled(front);
        if (front->mended.count >= MOST_SPLICES || mender->effort >= MOST_EFFORT) {
            rw_give_up(front);
        }
        mend(mender, parse, (uint32_t)(parser.token - mender->tokens));
        if (mender->parser.token->kind == RW_TOKEN_END) {
            return NULL;
        }
    }
}
