// Reads the IR from the text that rw_ir_print writes. Values and constructs may have any names.
#ifndef RW_TESTS_IR_TEXT_H
#define RW_TESTS_IR_TEXT_H

#include "ir/ir.h"

// The last function is the entry. It fails the test if the text is not understood.
rw_ir_module *read_ir(rw_arena *arena, const char *text);

#endif
