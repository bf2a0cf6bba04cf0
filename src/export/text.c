// Builds text line by line, and remembers where each line came from.
#include "base/text.h"
#include "export/exporter.h"

// The files of web/, which the build puts into the library. The last has no name.
extern const rw_source rw_web_files[];

static void free_string(gpointer string) {
    g_string_free(string, TRUE);
}

rw_text rw_text_create(rw_arena *arena) {
    return (rw_text){.arena = arena,
                     .bytes = rw_arena_adopt(arena, g_string_new(NULL), free_string)};
}

void rw_put_bytes(rw_text *text, const char *bytes, size_t size) {
    for (size_t i = 0; i < size; i++) {
        bool is_pair = bytes[i] == '\r' && i + 1 < size && bytes[i + 1] == '\n';
        if (is_pair || !bytes[i]) {
            continue;
        }
        g_string_append_c(text->bytes, bytes[i] == '\r' ? '\n' : bytes[i]);
        if (bytes[i] == '\r' || bytes[i] == '\n') {
            RW_PUSH(text->arena, text->lines, text->place);
        }
    }
}

void rw_put(rw_text *text, const char *words) {
    rw_put_bytes(text, words, words ? strlen(words) : 0);
}

void rw_put_format(rw_text *text, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *words = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    rw_put(text, words);
}

void rw_put_text(rw_text *text, const rw_text *more) {
    g_string_append(text->bytes, more->bytes->str);
    RW_EACH (place, more->lines) {
        RW_PUSH(text->arena, text->lines, place);
    }
}

void rw_put_file(rw_text *text, const char *name) {
    const rw_source *file = rw_web_files;
    while (file->name && !g_str_equal(file->name, name)) {
        file++;
    }
    g_assert(file->name);
    rw_put_bytes(text, file->text, file->size);
}

// The byte that lies so far from the end. Before the start there are only line ends.
static char from_end(const rw_text *text, size_t distance) {
    return (char)(distance <= text->bytes->len ? text->bytes->str[text->bytes->len - distance]
                                               : '\n');
}

void rw_trim_line(rw_text *text) {
    while (from_end(text, 1) == ' ' || from_end(text, 1) == '\t') {
        g_string_truncate(text->bytes, text->bytes->len - 1);
    }
}

void rw_end_line(rw_text *text) {
    rw_trim_line(text);
    rw_put(text, from_end(text, 1) == '\n' ? "" : "\n");
}

bool rw_is_between_paragraphs(const rw_text *text) {
    return from_end(text, 1) == '\n' && from_end(text, 2) == '\n';
}

void rw_end_paragraph(rw_text *text) {
    rw_end_line(text);
    rw_put(text, rw_is_between_paragraphs(text) ? "" : "\n");
}

// Only a comment can be in another encoding.
static void append_line(GString *whole, const char *line, size_t size) {
    g_autofree char *converted = NULL;
    if (!g_utf8_validate_len(line, size, NULL)) {
        converted = g_convert(line, (gssize)size, "UTF-8", "CP932", NULL, NULL, NULL);
        converted = converted
                        ? converted
                        : g_convert(line, (gssize)size, "UTF-8", "ISO-8859-1", NULL, NULL, NULL);
    }
    g_string_append_len(whole, converted ? converted : line, converted ? -1 : (gssize)size);
    // After a wide letter raywalk takes this as part of the comment, and a browser would join
    // lines.
    if (whole->len > 1 && whole->str[whole->len - 1] == '\\' && whole->str[whole->len - 2] & 0x80) {
        g_string_append_c(whole, ' ');
    }
    g_string_append_c(whole, '\n');
}

const char *rw_finish_text(const rw_text *text) {
    GString *whole = rw_text_create(text->arena).bytes;
    for (const char *line = text->bytes->str; *line;) {
        size_t size = strcspn(line, "\n");
        append_line(whole, line, size);
        line += size + (line[size] != '\0');
    }
    // The wide blanks that the lexer takes.
    g_string_replace(whole, RW_BYTE_ORDER_MARK, "", 0);
    g_string_replace(whole, "\xC2\xA0", " ", 0);
    g_string_replace(whole, "\xE3\x80\x80", " ", 0);
    while (g_str_has_suffix(whole->str, "\n\n")) {
        g_string_truncate(whole, whole->len - 1);
    }
    return whole->str;
}
