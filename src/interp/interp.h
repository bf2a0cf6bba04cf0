// The interpreter: the plainest way to run the IR, and the oracle for the other back ends.
#ifndef RW_INTERP_INTERP_H
#define RW_INTERP_INTERP_H

#include "engine/kernel.h"
#include "ir/skip/rehearsal.h"

rw_kernel *rw_interp_create(rw_ir_module *module);

// A value, with a mark that goes wherever it is copied. An operation's result starts with none.
typedef struct rw_cell {
    rw_word word;
    uint32_t mark;
} rw_cell;

enum {
    RW_NO_MARK,
    RW_UNSET_MARK, // of a variable's words, until they are written
    RW_FIRST_FREE_MARK
};

typedef struct rw_machine rw_machine;

// One node in one lane.
typedef struct rw_event {
    const rw_machine *machine;
    const rw_ir_node *node;
    uint32_t lane;
    rw_position at;  // the node's place, or if it has none that of the nearest call that has
    rw_cell *result; // for a STORE, the variable's; NULL if there is none
} rw_event;

// It sees an operation after it is run, and any other node before. It may change cells.
typedef struct rw_observer {
    void (*see)(struct rw_observer *observer, const rw_event *event);
} rw_observer;

void rw_interp_observe(const rw_kernel *kernel, rw_packet *packet, rw_observer *observer);
// Runs a packet and adds to the counts. It stops early if they reach their most.
void rw_interp_count(const rw_kernel *kernel, rw_packet *packet, rw_ir_counts *counts);
rw_cell rw_operand_cell(const rw_event *event, uint32_t index);
// Does nothing to a constant.
void rw_change_operand(const rw_event *event, uint32_t index, rw_word word);

// Fills the module's `frame_values` from the other uniforms in the block. The module must have been
// numbered since it last changed.
void rw_interp_run_setup(const rw_ir_module *module, rw_word *uniforms,
                         const rw_word *const *textures);

#endif
