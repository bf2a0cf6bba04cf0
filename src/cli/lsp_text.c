// Goes between the library's offsets and paths and the protocol's positions and URIs.
#include "cli/lsp.h"

#include <glib/gstdio.h>
#include <string.h>

#define BYTE_ORDER_MARK "\xEF\xBB\xBF"

static bool continues(char byte) {
    return ((uint8_t)byte & 0xC0) == 0x80;
}

// A character of four bytes is two units of UTF-16.
static size_t units_of(const lsp_server *server, char byte) {
    if (server->counts_bytes) {
        return 1;
    }
    return continues(byte) ? 0 : 1U + ((uint8_t)byte >= 0xF0);
}

static bool ends_line(const char *text, size_t size, size_t at) {
    return text[at] == '\n' || (text[at] == '\r' && (at + 1 == size || text[at + 1] != '\n'));
}

bool lsp_offset(const lsp_server *server, const GString *text, json_t *position, size_t *offset) {
    json_int_t line = -1;
    json_int_t left = -1;
    if (json_unpack(position, "{s:I, s:I}", "line", &line, "character", &left) != 0 || line < 0 ||
        left < 0) {
        return false;
    }
    size_t at = 0;
    for (; line && at < text->len; at++) {
        line -= ends_line(text->str, text->len, at);
    }
    for (; at < text->len && text->str[at] != '\r' && text->str[at] != '\n'; at++) {
        left -= (json_int_t)units_of(server, text->str[at]);
        if (left < 0) {
            break;
        }
    }
    while (at && continues(text->str[at])) {
        at--;
    }
    *offset = at;
    return true;
}

static const lsp_file *find_by_path(const lsp_server *server, const char *path) {
    GStatBuf wanted;
    bool exists = g_stat(path, &wanted) == 0;
    const lsp_file *alias = NULL;
    for (guint i = 0; i < server->files->len; i++) {
        const lsp_file *file = server->files->pdata[i];
        GStatBuf known;
        if (g_str_equal(file->path, path)) {
            return file;
        }
        if (exists && g_stat(file->path, &known) == 0 && known.st_dev == wanted.st_dev &&
            known.st_ino == wanted.st_ino) {
            alias = file;
        }
    }
    return alias;
}

static json_t *position_of(const lsp_server *server, lsp_cursor *cursor, rw_text_span span,
                           size_t offset) {
    if (cursor->text != span.text || cursor->start > offset) {
        *cursor = (lsp_cursor){.text = span.text};
    }
    size_t character = 0;
    // An editor does not count the mark of a file that it reads from the disk.
    size_t at = cursor->start;
    if (!at && g_str_has_prefix(span.text, BYTE_ORDER_MARK) && !find_by_path(server, span.path)) {
        at = strlen(BYTE_ORDER_MARK);
    }
    for (; at < offset; at++) {
        character += units_of(server, span.text[at]);
        if (ends_line(span.text, span.size, at)) {
            *cursor = (lsp_cursor){span.text, cursor->line + 1, at + 1};
            character = 0;
        }
    }
    return json_pack("{s:I, s:I}", "line", (json_int_t)cursor->line, "character",
                     (json_int_t)character);
}

json_t *lsp_range(const lsp_server *server, lsp_cursor *cursor, rw_text_span span) {
    json_t *start = position_of(server, cursor, span, span.begin);
    lsp_cursor onwards = *cursor;
    return json_pack("{s:o, s:o}", "start", start, "end",
                     position_of(server, &onwards, span, span.end));
}

char *lsp_path_of_uri(const char *uri) {
    g_autofree char *path = g_filename_from_uri(uri, NULL, NULL);
    return path ? g_canonicalize_filename(path, NULL) : g_uri_escape_string(uri, ":", FALSE);
}

char *lsp_uri_of_path(const lsp_server *server, const char *path) {
    const lsp_file *file = find_by_path(server, path);
    g_autofree char *whole = g_canonicalize_filename(path, NULL);
    return file ? g_strdup(file->uri) : g_filename_to_uri(whole, NULL, NULL);
}

// It is made read-only, since to change the copy would change nothing.
static char *write_builtin(const lsp_server *server, rw_text_span span) {
    if (!server->library_folder) {
        return NULL;
    }
    g_autofree char *path = g_build_filename(server->library_folder, span.path, NULL);
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *old = NULL;
    gsize size = 0;
    bool is_there = g_file_get_contents(path, &old, &size, NULL) && size == span.size &&
                    memcmp(old, span.text, size) == 0;
    return is_there || (g_mkdir_with_parents(folder, 0700) == 0 &&
                        g_file_set_contents_full(path, span.text, (gssize)span.size,
                                                 G_FILE_SET_CONTENTS_CONSISTENT, 0444, NULL))
               ? g_steal_pointer(&path)
               : NULL;
}

json_t *lsp_location(const lsp_server *server, rw_text_span span) {
    g_autofree char *path = span.is_builtin ? write_builtin(server, span) : g_strdup(span.path);
    g_autofree char *uri = path ? lsp_uri_of_path(server, path) : NULL;
    return uri ? json_pack("{s:s, s:o}", "uri", uri, "range",
                           lsp_range(server, &(lsp_cursor){0}, span))
               : NULL;
}

void lsp_append_prose(const lsp_server *server, GString *text, const char *prose) {
    for (const char *at = prose; *at; at++) {
        bool starts_line = at == prose || at[-1] == '\n';
        // These are harmless within a line, and some editors show a backslash as it is.
        bool is_plain = !g_ascii_ispunct(*at) || (!starts_line && strchr(".,;:'\"()-+=/?%", *at));
        if (server->shows_markdown && !is_plain) {
            g_string_append_c(text, '\\');
        }
        g_string_append_c(text, *at);
    }
}

json_t *lsp_markup(const lsp_server *server, const char *text) {
    return json_pack("{s:s, s:o}", "kind", server->shows_markdown ? "markdown" : "plaintext",
                     "value", lsp_string(text));
}
