// Sorts many small pieces of a function by their form. Those of one form share their code, and
// read the constants in which they differ from a table. So a thousand shapes compile like three.
#ifndef RW_IR_PRUNE_FORMS_H
#define RW_IR_PRUNE_FORMS_H

#include "ir/prune/prune.h"

// All that leads from some values to some others.
typedef struct rw_ir_piece {
    rw_ir_nodes inputs, outputs;
    float input_sign, output_sign; // the first of each is this times the value that is passed
} rw_ir_piece;

typedef RW_LIST(rw_ir_piece) rw_ir_pieces;

typedef struct rw_ir_forms rw_ir_forms;

// The pieces must agree in the types of their inputs and of their outputs. They end at the values
// that `is_outside` marks by id, at new ones, and at what `sharers` of them use. If they
// overlap very much, they end at what two use.
rw_ir_forms *rw_ir_sort_pieces(rw_ir_tree *tree, rw_ir_pieces pieces, const bool *is_outside,
                               uint32_t sharers);
uint32_t rw_ir_count_forms(const rw_ir_forms *forms);
// Copies what the pieces share, for another function, whose parameters are the `copy` of this
// one's.
void rw_ir_copy_shared(const rw_ir_forms *forms, rw_ir_builder *builder);
// Runs the piece with this number, and gives its outputs.
rw_ir_nodes rw_ir_write_piece(const rw_ir_forms *forms, rw_ir_builder *builder, rw_ir_node *number,
                              rw_ir_node *const *inputs);

#endif
