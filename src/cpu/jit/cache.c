// An entry is a file that holds a checksum and then the code. It takes its name only when whole, so
// any number of processes may share the folder.
#include "cpu/jit/cache.h"

#include <glib/gstdio.h>
#include <string.h>
#include <utime.h>

#define SUFFIX ".code"

enum {
    DIGITS = 64
};

typedef struct {
    char *path;
    gint64 used, size;
} entry;

// It covers the key, so a file under another's name fails too.
static char *checksum_of(const char *key, const char *code, size_t size) {
    return g_compute_hmac_for_data(G_CHECKSUM_SHA256, (const guchar *)key, DIGITS,
                                   (const guchar *)code, size);
}

static char *path_of(const char *folder, const char *key) {
    return g_strconcat(folder, G_DIR_SEPARATOR_S, key, SUFFIX, NULL);
}

GBytes *rw_cache_find(const char *folder, const char *key) {
    g_autofree char *path = path_of(folder, key);
    g_autofree char *contents = NULL;
    gsize size = 0;
    if (!g_file_get_contents(path, &contents, &size, NULL) || size <= DIGITS) {
        return NULL;
    }
    g_autofree char *checksum = checksum_of(key, contents + DIGITS, size - DIGITS);
    if (memcmp(checksum, contents, DIGITS) != 0) {
        return NULL;
    }
    g_utime(path, NULL);
    return g_bytes_new(contents + DIGITS, size - DIGITS);
}

static gint newest_first(gconstpointer first, gconstpointer second) {
    gint64 lead = ((const entry *)second)->used - ((const entry *)first)->used;
    return (lead > 0) - (lead < 0);
}

// Only our own files count, finished or not: the folder may hold others.
static void trim(const char *folder) {
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    g_autoptr(GArray) entries = g_array_new(FALSE, FALSE, sizeof(entry));
    for (const char *name = NULL; listing && (name = g_dir_read_name(listing));) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        GStatBuf facts;
        if (strspn(name, "0123456789abcdef") == DIGITS && g_str_has_prefix(name + DIGITS, SUFFIX) &&
            g_stat(path, &facts) == 0) {
            entry found = {g_steal_pointer(&path), facts.st_mtime, facts.st_size};
            g_array_append_val(entries, found);
        }
    }
    g_array_sort(entries, newest_first);
    gint64 total = 0;
    for (guint i = 0; i < entries->len; i++) {
        entry *kept = &g_array_index(entries, entry, i);
        total += kept->size;
        if (total > RW_CACHE_BYTES) {
            g_remove(kept->path);
        }
        g_free(kept->path);
    }
}

void rw_cache_keep(const char *folder, const char *key, GBytes *code) {
    gsize size = 0;
    const char *bytes = g_bytes_get_data(code, &size);
    g_autofree char *path = path_of(folder, key);
    g_autofree char *checksum = checksum_of(key, bytes, size);
    g_autoptr(GString) contents = g_string_append_len(g_string_new(checksum), bytes, (gssize)size);
    if (g_mkdir_with_parents(folder, 0700) == 0 &&
        g_file_set_contents_full(path, contents->str, (gssize)contents->len,
                                 G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_ONLY_EXISTING,
                                 0600, NULL)) {
        trim(folder);
    }
}
