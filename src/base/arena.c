#include "base/arena.h"

#include <stdalign.h>
#include <string.h>

// Under AddressSanitizer a poisoned gap follows every piece, so that overruns are seen.
#ifdef RW_SANITIZED
#include <sanitizer/asan_interface.h>
enum {
    BLOCK_SIZE = 32 * 1024,
    GAP = 32
};
#else
#define ASAN_POISON_MEMORY_REGION(start, size)
#define ASAN_UNPOISON_MEMORY_REGION(start, size)
enum {
    BLOCK_SIZE = 128 * 1024,
    GAP = 0
};
#endif

typedef struct {
    void *object;
    GDestroyNotify destroy;
} possession;

struct rw_arena {
    GArray *possessions;
    char *free;
    size_t room;
};

rw_arena *rw_arena_create(void) {
    rw_arena *arena = g_new0(rw_arena, 1);
    arena->possessions = g_array_new(FALSE, FALSE, sizeof(possession));
    return arena;
}

void rw_arena_destroy(rw_arena *arena) {
    if (!arena) {
        return;
    }
    for (guint i = arena->possessions->len; i-- > 0;) {
        possession owned = g_array_index(arena->possessions, possession, i);
        owned.destroy(owned.object);
    }
    g_array_free(arena->possessions, TRUE);
    g_free(arena);
}

void *rw_arena_adopt(rw_arena *arena, void *object, GDestroyNotify destroy) {
    possession owned = {object, destroy};
    g_array_append_val(arena->possessions, owned);
    return object;
}

void *rw_arena_allocate(rw_arena *arena, size_t size) {
    size = MAX(size, 1);
    if (size > BLOCK_SIZE / 8) {
        return rw_arena_adopt(arena, g_malloc0(size), g_free);
    }
    size_t step = (size + GAP + alignof(double) - 1) / alignof(double) * alignof(double);
    if (step > arena->room) {
        arena->free = rw_arena_adopt(arena, g_malloc0(BLOCK_SIZE), g_free);
        arena->room = BLOCK_SIZE;
        ASAN_POISON_MEMORY_REGION(arena->free, BLOCK_SIZE);
    }
    char *piece = arena->free;
    ASAN_UNPOISON_MEMORY_REGION(piece, size);
    arena->free += step;
    arena->room -= step;
    return piece;
}

char *rw_arena_text(rw_arena *arena, const char *text, size_t length) {
    return memcpy(rw_arena_allocate(arena, length + 1), text, length);
}

char *rw_arena_printf(rw_arena *arena, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return rw_arena_adopt(arena, text, g_free);
}

GHashTable *rw_arena_table(rw_arena *arena, GHashFunc hash, GEqualFunc equal) {
    return rw_arena_adopt(arena, g_hash_table_new(hash, equal), (GDestroyNotify)g_hash_table_unref);
}

void *rw_arena_grow(rw_arena *arena, const void *items, uint32_t *capacity, size_t item_size) {
    size_t used = *capacity * item_size;
    *capacity = MAX(2 * *capacity, 2);
    void *larger = rw_arena_allocate(arena, *capacity * item_size);
    return used ? memcpy(larger, items, used) : larger;
}

void *rw_arena_copy(rw_arena *arena, const void *bytes, size_t size) {
    return bytes ? memcpy(rw_arena_allocate(arena, size), bytes, size) : NULL;
}

const char *rw_arena_copy_text(rw_arena *arena, const char *text) {
    return text ? rw_arena_text(arena, text, strlen(text)) : NULL;
}

const char *const *rw_arena_copy_texts(rw_arena *arena, const char *const *texts) {
    RW_LIST(const char *) copies = {0};
    for (; texts && *texts; texts++) {
        RW_PUSH(arena, copies, rw_arena_copy_text(arena, *texts));
    }
    RW_PUSH(arena, copies, NULL);
    return copies.items;
}
