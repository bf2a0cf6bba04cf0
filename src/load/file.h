// Reads a user's text file, and refuses what is not one.
#ifndef RW_LOAD_FILE_H
#define RW_LOAD_FILE_H

#include "base/source.h"

// The path "-" is standard input. On failure, gives NULL and says why.
const rw_source *rw_read_source(rw_sources *sources, const char *path, const char **problem);
// The same for text that is already in memory, which is copied.
const rw_source *rw_copy_source(rw_sources *sources, const char *name, const char *text,
                                size_t size, const char **problem);

// By how it starts, since no GLSL starts so.
bool rw_looks_like_json(const char *text, size_t size);

#endif
