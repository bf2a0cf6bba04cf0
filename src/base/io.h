// Reading and writing that go on after a signal, which the C library's streams do not. These set
// errno when they fail.
#ifndef RW_BASE_IO_H
#define RW_BASE_IO_H

#include "base/budget.h"

#include <sys/types.h>

int rw_open(const char *path, int flags);
// Fills the memory, or less at the end of the file. Gives the count, or -1. Cancelling ends its
// waiting with ECANCELED.
ssize_t rw_read_fully(int file, void *bytes, size_t size, const rw_budget *budget);
// The same, but gives whatever is at hand, as soon as there is any.
ssize_t rw_read_some(int file, void *bytes, size_t size, const rw_budget *budget);
bool rw_write_fully(int file, const void *bytes, size_t size);

// Up to `most` bytes of a file, since it may be a pipe without an end. A zero byte follows them.
GBytes *rw_read_descriptor(int file, size_t most, const rw_budget *budget);
GBytes *rw_read_file(const char *path, size_t most, const rw_budget *budget);

// Says so if a file that is to be written is one of these, a list that ends with NULL.
bool rw_spares_inputs(const char *path, const char *const *inputs, rw_log *log);

// All of a file of media, counted in the budget. The log says why not.
GBytes *rw_load_file(const char *path, rw_budget *budget, rw_log *log);

#endif
