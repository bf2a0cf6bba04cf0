// Reads a user's text file, and refuses what is not one.
#ifndef RW_LOAD_FILE_H
#define RW_LOAD_FILE_H

#include "base/source.h"
#include "raywalk/render.h"

// The path "-" is standard input. On failure, gives NULL and says why.
const rw_source *rw_read_source(rw_sources *sources, const char *path, const char **problem);
// The same, but if one of the overlays is for that file, its text is taken.
const rw_source *rw_read_overlaid(rw_sources *sources, const rw_overlay *overlays, const char *path,
                                  const char **problem);
// The same for text that is already in memory, which is copied.
const rw_source *rw_copy_source(rw_sources *sources, const char *name, const char *text,
                                size_t size, const char **problem);

// Gives NULL for NULL.
const rw_overlay *rw_copy_overlays(rw_arena *arena, const rw_overlay *overlays);
// Whether two paths are spelled alike or lead to one file.
bool rw_is_same_file(const char *first, const char *second);

// By how it starts, since no GLSL starts so.
bool rw_looks_like_json(const char *text, size_t size);

#endif
