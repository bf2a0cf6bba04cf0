// The files of glsl/, which the build puts into the library.
#ifndef RW_BASE_EMBEDDED_H
#define RW_BASE_EMBEDDED_H

#include "base/source.h"

// Each is named by its path under glsl/. The last has no name.
extern const rw_source rw_embedded_files[];

// NULL if there is no such file.
const rw_source *rw_find_embedded(const char *name);

#endif
