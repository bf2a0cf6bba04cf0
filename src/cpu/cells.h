// Space, divided for a pruned function. Each cell knows the steps that are needed within it.
//
// It starts as one cell. A cell is divided into 4x4x4 once packets have spent as much time in it as
// dividing it takes. So no bounds are needed, and cells are fine only where rays go. Which cells
// there are depends on timing, but no value depends on that.
#ifndef RW_CPU_CELLS_H
#define RW_CPU_CELLS_H

#include "engine/kernel.h"
#include "ir/field.h"

typedef struct rw_cells rw_cells;
typedef RW_LIST(rw_cells *) rw_cells_list; // by field

// The kernel is of the field's terms. The arena destroys the cells.
rw_cells *rw_cells_create(rw_arena *arena, const rw_ir_field *field, const rw_kernel *terms);
// Starts again if the function has changed. No packet may be running.
void rw_cells_prepare(rw_cells *cells, const rw_word *uniforms);

// Gives a packet its locator and its steps, for one thread. It must have its uniforms.
void rw_begin_locating(rw_packet *packet, rw_cells_list fields);
void rw_end_locating(rw_packet *packet);

#endif
