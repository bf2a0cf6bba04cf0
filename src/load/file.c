#include "load/file.h"

#include "base/io.h"
#include "base/limits.h"
#include "base/text.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static size_t skip_blanks(const char *text, size_t size, size_t at) {
    while (at < size && text[at] && strchr(RW_BYTE_ORDER_MARK " \t\r\n", text[at])) {
        at++;
    }
    return at;
}

bool rw_looks_like_json(const char *text, size_t size) {
    size_t first = skip_blanks(text, size, 0);
    size_t second = skip_blanks(text, size, first + 1);
    return second < size && (text[first] == '[' || (text[first] == '{' && text[second] == '"'));
}

static const char *find_fault(rw_arena *arena, const char *text, size_t size) {
    bool is_json = rw_looks_like_json(text, size);
    if (size > (is_json ? RW_MAX_JSON_BYTES : RW_MAX_SOURCE_BYTES)) {
        return rw_arena_printf(arena, "it is larger than the limit of %d MiB of %s",
                               (is_json ? RW_MAX_JSON_BYTES : RW_MAX_SOURCE_BYTES) / RW_MEBIBYTE,
                               is_json ? "JSON" : "source");
    }
    bool has_mark =
        size >= 2 && (memcmp(text, "\xFF\xFE", 2) == 0 || memcmp(text, "\xFE\xFF", 2) == 0);
    bool alternates =
        size >= 4 && !text[0] != !text[1] && !text[0] == !text[2] && !text[1] == !text[3];
    if (has_mark || alternates) {
        return "it is UTF-16 text; save it as UTF-8";
    }
    return memchr(text, '\0', size) ? "it is a binary file, not text" : NULL;
}

static const rw_source *add_copy(rw_sources *sources, const char *name, const char *text,
                                 size_t size, bool is_file, const char **problem) {
    rw_arena *arena = sources->arena;
    *problem = find_fault(arena, text, size);
    if (*problem) {
        return NULL;
    }
    return rw_sources_add(sources, (rw_source){.name = rw_arena_text(arena, name, strlen(name)),
                                               .text = rw_arena_text(arena, text, size),
                                               .size = (uint32_t)size,
                                               .is_file = is_file,
                                               .is_given = true});
}

const rw_source *rw_copy_source(rw_sources *sources, const char *name, const char *text,
                                size_t size, const char **problem) {
    return add_copy(sources, name, text, size, false, problem);
}

// Reads one byte past the limit and no more, since the file may be a pipe without an end.
const rw_source *rw_read_source(rw_sources *sources, const char *path, const char **problem) {
    bool is_piped = strcmp(path, "-") == 0;
    g_autoptr(GBytes) text =
        is_piped ? rw_read_descriptor(STDIN_FILENO, RW_MAX_JSON_BYTES + 1, sources->budget)
                 : rw_read_file(path, RW_MAX_JSON_BYTES + 1, sources->budget);
    if (!text) {
        *problem = g_strerror(errno);
        return NULL;
    }
    return add_copy(sources, is_piped ? "<stdin>" : path, g_bytes_get_data(text, NULL),
                    g_bytes_get_size(text), !is_piped, problem);
}

bool rw_is_same_file(const char *first, const char *second) {
    struct stat one;
    struct stat other;
    return g_str_equal(first, second) || (stat(first, &one) == 0 && stat(second, &other) == 0 &&
                                          one.st_dev == other.st_dev && one.st_ino == other.st_ino);
}

const rw_source *rw_read_overlaid(rw_sources *sources, const rw_overlay *overlays, const char *path,
                                  const char **problem) {
    for (const rw_overlay *overlay = overlays; overlay && overlay->path; overlay++) {
        if (rw_is_same_file(overlay->path, path)) {
            return add_copy(sources, path, overlay->text, overlay->size, true, problem);
        }
    }
    return rw_read_source(sources, path, problem);
}

const rw_overlay *rw_copy_overlays(rw_arena *arena, const rw_overlay *overlays) {
    if (!overlays) {
        return NULL;
    }
    size_t count = 0;
    while (overlays[count].path) {
        count++;
    }
    rw_overlay *copies = RW_NEW_ARRAY(arena, rw_overlay, count + 1);
    for (size_t i = 0; i < count; i++) {
        size_t size = overlays[i].text ? overlays[i].size : 0;
        copies[i] = (rw_overlay){rw_arena_copy_text(arena, overlays[i].path),
                                 rw_arena_text(arena, size ? overlays[i].text : "", size), size};
    }
    return copies;
}
