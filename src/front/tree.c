#include "front/tree.h"

void rw_keep_run(rw_front *front, rw_tokens tokens) {
    rw_tree *tree = front->program->tree;
    if (!tree) {
        return;
    }
    RW_PUSH(front->arena, tree->runs, tokens);
    for (const rw_token *token = tokens.items; token->kind != RW_TOKEN_END; token++) {
        rw_tokens *given = &tree->pieces.items[token->piece - 1].tokens;
        given->items = given->count++ ? given->items : token;
    }
}

void rw_keep_item(rw_front *front, rw_item item) {
    if (front->program->tree) {
        RW_PUSH(front->arena, front->program->tree->items, item);
    }
}

void rw_keep_mention(rw_front *front, rw_mention mention) {
    if (front->program->tree && mention.token) {
        RW_PUSH(front->arena, front->program->tree->mentions, mention);
    }
}
