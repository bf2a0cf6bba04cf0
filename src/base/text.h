// Small questions about the text of a file or its name.
#ifndef RW_BASE_TEXT_H
#define RW_BASE_TEXT_H

#include <glib.h>
#include <stdbool.h>
#include <string.h>

#define RW_BYTE_ORDER_MARK "\xEF\xBB\xBF"

static inline const char *rw_after_mark(const char *text) {
    return text + (g_str_has_prefix(text, RW_BYTE_ORDER_MARK) ? strlen(RW_BYTE_ORDER_MARK) : 0);
}

// In any letter case. The extension starts with its dot.
static inline bool rw_has_extension(const char *path, const char *extension) {
    const char *own = strrchr(path, '.');
    return own && g_ascii_strcasecmp(own, extension) == 0;
}

#endif
