// Machine code on disk, under a hash of all that made it. Whatever goes wrong is only a miss.
#ifndef RW_CPU_JIT_CACHE_H
#define RW_CPU_JIT_CACHE_H

#include <glib.h>

enum {
    RW_CACHE_BYTES = 256 << 20
};

// A key is a SHA-256 in hexadecimal. Gives NULL for a miss.
GBytes *rw_cache_find(const char *folder, const char *key);
// Then removes the entries that were used longest ago, until at most RW_CACHE_BYTES are left.
void rw_cache_keep(const char *folder, const char *key, GBytes *code);

#endif
