#include "base/embedded.h"

#include <string.h>

const rw_source *rw_find_embedded(const char *name) {
    for (const rw_source *file = rw_embedded_files; file->name; file++) {
        if (strcmp(file->name, name) == 0) {
            return file;
        }
    }
    return NULL;
}
