#include "raywalk/api.h"

const char *rw_library_version(void) {
    return RW_VERSION;
}
