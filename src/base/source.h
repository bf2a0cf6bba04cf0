// The texts of one compilation, and places in them.
#ifndef RW_BASE_SOURCE_H
#define RW_BASE_SOURCE_H

#include "base/budget.h"

// The sources lie end to end in one range of positions, so that one number names a file and a
// byte in it. Position 0 is nowhere.
typedef uint32_t rw_position;

typedef struct rw_location {
    rw_position at;       // for text out of a macro, where the macro was used
    rw_position in_macro; // and where that text stands in the macro's definition
} rw_location;

typedef struct rw_source {
    const char *name; // as messages show it; for a file, its path
    const char *text; // bytes in any encoding that extends ASCII
    uint32_t size;
    bool is_builtin; // ours, not the user's
    bool is_file;
    bool is_given; // as a file or a text by the user, and not made from one
    rw_position start;
} rw_source;

typedef struct rw_sources {
    rw_arena *arena;
    rw_budget *budget; // of whatever reads and compiles them
    RW_LIST(rw_source *) all;
} rw_sources;

// The text is not copied.
const rw_source *rw_sources_add(rw_sources *sources, rw_source source);
const rw_source *rw_sources_find(const rw_sources *sources, rw_position position);

typedef struct rw_includer rw_includer;

struct rw_includer {
    // The source that an #include names, the same one each time. If there is none, says why.
    const rw_source *(*find)(rw_includer *includer, const rw_source *from, const char *name,
                             bool is_quoted, const char **problem);
};

typedef struct rw_line {
    uint32_t number;     // from 1
    uint32_t begin, end; // offsets in the source, without the line's ending
} rw_line;

rw_line rw_source_line(const rw_source *source, rw_position position);

// How many bytes at `offset` end a line: 2 for CR LF, 1 for CR or LF, or 0.
static inline uint32_t rw_source_line_ending(const rw_source *source, uint32_t offset) {
    if (offset >= source->size) {
        return 0;
    }
    if (source->text[offset] == '\r') {
        return offset + 1 < source->size && source->text[offset + 1] == '\n' ? 2 : 1;
    }
    return source->text[offset] == '\n';
}

#endif
