// The start of a NumPy file.
#ifndef RW_MEDIA_NPY_H
#define RW_MEDIA_NPY_H

#include <glib.h>

#define RW_NPY_SIGNATURE "\x93NUMPY"

// For a type such as "f4" and a shape such as "(2, 3)". Its length is a multiple of 64.
GString *rw_npy_header(const char *type, const char *shape);

#endif
