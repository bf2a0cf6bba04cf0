// Reads a user's JSON file.
#ifndef RW_LOAD_JSON_H
#define RW_LOAD_JSON_H

#include "base/log.h"

#include <jansson.h>

// The value lives as long as the arena of the sources. A fault gets a caret.
json_t *rw_parse_json(rw_sources *sources, const rw_source *source, rw_log *log);

#endif
