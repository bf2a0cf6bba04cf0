// Lays the grid over the solid.
#ifndef RW_MESH_GRID_H
#define RW_MESH_GRID_H

#include "mesh/volume.h"

// About 1/256 of the longest side, with two digits.
double rw_default_cell(rw_box extent);
// Sets the volume's origin, cell, bounds and inset. False if floats cannot hold such a grid.
bool rw_lay_grid(rw_volume *volume, rw_box bounds, double cell, rw_log *log);

#endif
