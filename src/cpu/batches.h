// Runs a kernel over arrays.
#ifndef RW_CPU_BATCHES_H
#define RW_CPU_BATCHES_H

#include "cpu/packets.h"

rw_outcome rw_run_batch(const rw_batch *batch);

#endif
