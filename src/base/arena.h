// Memory that is handed out in pieces and freed at once, and lists that grow inside it.
#ifndef RW_BASE_ARENA_H
#define RW_BASE_ARENA_H

#include "raywalk/api.h"

#include <glib.h>

typedef struct rw_arena rw_arena;

rw_arena *rw_arena_create(void);
void rw_arena_destroy(rw_arena *arena);

// The memory is zeroed.
void *rw_arena_allocate(rw_arena *arena, size_t size) __attribute__((returns_nonnull));
char *rw_arena_text(rw_arena *arena, const char *text, size_t length);
// These three give NULL for NULL, but a list of texts always ends with one.
void *rw_arena_copy(rw_arena *arena, const void *bytes, size_t size);
const char *rw_arena_copy_text(rw_arena *arena, const char *text);
const char *const *rw_arena_copy_texts(rw_arena *arena, const char *const *texts);
char *rw_arena_printf(rw_arena *arena, const char *format, ...) RW_PRINTF(2);

// Makes an object from elsewhere end with the arena, and returns it.
void *rw_arena_adopt(rw_arena *arena, void *object, GDestroyNotify destroy);
GHashTable *rw_arena_table(rw_arena *arena, GHashFunc hash, GEqualFunc equal);

// Returns a copy of a full list's items with room for more.
void *rw_arena_grow(rw_arena *arena, const void *items, uint32_t *capacity, size_t item_size);

#define RW_NEW(arena, type) ((type *)rw_arena_allocate(arena, sizeof(type)))
#define RW_NEW_ARRAY(arena, type, count) ((type *)rw_arena_allocate(arena, sizeof(type) * (count)))

#define RW_LIST(type)                                                                              \
    struct {                                                                                       \
        type *items;                                                                               \
        uint32_t count, capacity;                                                                  \
    }

#define RW_PUSH(arena, list, ...)                                                                  \
    do {                                                                                           \
        if ((list).count == (list).capacity) {                                                     \
            (list).items =                                                                         \
                rw_arena_grow(arena, (list).items, &(list).capacity, sizeof *(list).items);        \
        }                                                                                          \
        (list).items[(list).count] = (__VA_ARGS__);                                                \
        (list).count++;                                                                            \
    } while (0)

#define RW_LAST(list) ((list).items[(list).count - 1])

typedef struct rw_walk {
    uint32_t at;
    bool stopped;
} rw_walk;

// Declares `name` as each item of a list in turn. The list may grow meanwhile.
#define RW_EACH(name, list)                                                                        \
    for (rw_walk name##_walk = {0}; !name##_walk.stopped && name##_walk.at < (list).count;         \
         name##_walk.at++)                                                                         \
        for (__typeof__(*(list).items) name = (list).items[name##_walk.at];                        \
             (name##_walk.stopped = !name##_walk.stopped);)

#endif
