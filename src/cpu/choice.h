// Decides which steps of a field are needed, in each of many boxes at once.
//
// Ranges go forwards through the tree. Then each part gets a window, backwards: outside it, the
// part's value cannot show, but only on which side it lies. A step is left out if its term is too
// far to change the kept operand within that window. Running such a step anyway changes nothing, so
// a packet may run all the steps that any of its lanes needs.
#ifndef RW_CPU_CHOICE_H
#define RW_CPU_CHOICE_H

#include "engine/kernel.h"
#include "ir/field.h"

typedef struct rw_choice {
    const rw_ir_field *field;
    const rw_ir_blend *blends; // by part, for the uniforms at hand
    const rw_kernel *terms;
    rw_packet packet; // for that kernel; it has all but its inputs and outputs
    // The lowest and the highest coordinates on each axis in turn, for RW_MAX_LANES boxes.
    const rw_lane_values *boxes;

    // By slot, the boxes that need a step. It starts as all or none: what a box around them needs.
    rw_lanes *needs;
    float work[RW_MAX_LANES]; // of the steps that each box then runs
} rw_choice;

void rw_choose_steps(rw_choice *choice);

#endif
