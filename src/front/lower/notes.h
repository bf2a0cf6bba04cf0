// Writes the NOTEs that let the probe speak in the shader's own terms. Each of these does nothing
// unless notes are asked for, and nothing in our own GLSL.
#ifndef RW_FRONT_LOWER_NOTES_H
#define RW_FRONT_LOWER_NOTES_H

#include "front/lower/lower.h"

void rw_note_value(rw_lowerer *lowerer, rw_ir_note_kind kind, rw_location location,
                   const char *name, rw_value value);
// After an assignment to `target`, which is at `place`.
void rw_note_write(rw_lowerer *lowerer, const rw_expression *target, rw_value place);
void rw_note_call(rw_lowerer *lowerer, const rw_expression *call, const rw_value *arguments,
                  rw_value result);
void rw_note_index(rw_lowerer *lowerer, rw_value whole, rw_value index, rw_ir_node *clamped);

// Makes it the innermost loop, until rw_note_end.
void rw_note_loop(rw_lowerer *lowerer, rw_location location);
void rw_note_turn(rw_lowerer *lowerer);
void rw_note_break(rw_lowerer *lowerer);
// Leaves all the function's loops.
void rw_note_return(rw_lowerer *lowerer);
void rw_note_end(rw_lowerer *lowerer);

// Makes the variable for the expression that is shown, if there is one.
void rw_begin_showing(rw_lowerer *lowerer);
// Keeps the value of a planted expression to be shown, or notes it.
void rw_lower_watch(rw_lowerer *lowerer, const rw_statement *statement);

#endif
