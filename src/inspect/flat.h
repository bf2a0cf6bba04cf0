// Says why a picture is one flat colour.
#ifndef RW_INSPECT_FLAT_H
#define RW_INSPECT_FLAT_H

#include "inspect/census.h"

void rw_explain_flatness(const rw_census *census, rw_log *log);

#endif
