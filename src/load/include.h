// Finds the files that #include names.
#ifndef RW_LOAD_INCLUDE_H
#define RW_LOAD_INCLUDE_H

#include "load/project.h"

// Looks beside the including file if the name is quoted, then in the folders, a list that ends
// with NULL, then among our own files. It lives in the project's arena.
rw_includer *rw_includer_create(rw_project *project, const char *const *folders);

#endif
