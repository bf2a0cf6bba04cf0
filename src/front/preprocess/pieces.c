// Notes how the files were read, if a tree is kept.
#include "front/preprocess/preprocess.h"

rw_piece *rw_piece_numbered(const rw_preprocessor *state, uint32_t number) {
    return number ? &state->front->program->tree->pieces.items[number - 1] : NULL;
}

void rw_end_piece(rw_preprocessor *state, uint32_t number, uint32_t depth) {
    rw_open_file *file = &state->files.items[depth - 1];
    if (number) {
        rw_piece_numbered(state, number)->end = file->lexer.source->start + file->lexer.offset;
        file->pieces_end = file->lexer.offset;
    }
}

uint32_t rw_add_piece(rw_preprocessor *state, rw_piece_kind kind, rw_position begin) {
    rw_tree *tree = state->front->program->tree;
    if (!tree) {
        return 0;
    }
    const rw_open_file *file = &RW_LAST(state->files);
    RW_PUSH(state->front->arena, tree->pieces,
            (rw_piece){.kind = kind,
                       .source = file->lexer.source,
                       .gap = file->lexer.source->start + file->pieces_end,
                       .begin = begin,
                       .depth = state->files.count});
    rw_end_piece(state, tree->pieces.count, state->files.count);
    return tree->pieces.count;
}

void rw_note_lookup(rw_preprocessor *state, const rw_name *name) {
    rw_piece *piece = rw_piece_numbered(state, state->directive ? state->directive : state->piece);
    if (!piece) {
        return;
    }
    piece->kind = piece->kind == RW_PIECE_TOKEN ? RW_PIECE_MACRO_USE : piece->kind;
    RW_EACH (known, piece->lookups) {
        if (known.name == name) {
            return;
        }
    }
    RW_PUSH(state->front->arena, piece->lookups,
            (rw_lookup){name, name->macro != NULL,
                        name->macro && rw_is_builtin(state->front, name->macro->name.location)});
}

void rw_note_start(rw_preprocessor *state, const rw_token *token) {
    if (token->piece > state->last_piece) {
        state->piece = state->last_piece = token->piece;
    }
}

void rw_note_argument(rw_preprocessor *state, const rw_token *token) {
    if (token->piece > state->last_piece) {
        rw_piece *argument = rw_piece_numbered(state, token->piece);
        rw_piece *use = rw_piece_numbered(state, state->piece);
        argument->kind = argument->kind == RW_PIECE_TOKEN ? RW_PIECE_ARGUMENT : argument->kind;
        use->end = argument->source == use->source ? MAX(use->end, argument->end) : use->end;
        state->last_piece = token->piece;
    }
}
