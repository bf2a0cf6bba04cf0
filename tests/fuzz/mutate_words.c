// How libFuzzer changes GLSL.
#include <glib.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t room);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned int seed);

static bool is_word(uint8_t byte) {
    return g_ascii_isalnum(byte) || byte == '_';
}

typedef struct {
    size_t begin, end;
} span;

static bool is_boundary(const uint8_t *data, size_t size, size_t at, bool whole_lines) {
    return at == 0 || at == size ||
           (whole_lines ? data[at - 1] == '\n' : !is_word(data[at - 1]) || !is_word(data[at]));
}

static span random_span(GRand *random, const uint8_t *data, size_t size, bool whole_lines) {
    size_t at = (size_t)g_rand_int_range(random, 0, (gint32)size);
    while (!whole_lines && at + 1 < size && !is_word(data[at])) {
        at++;
    }
    span found = {at, at + 1};
    while (!is_boundary(data, size, found.begin, whole_lines)) {
        found.begin--;
    }
    while (!is_boundary(data, size, found.end, whole_lines)) {
        found.end++;
    }
    return found;
}

// Changed bytes seldom get past the parser, so most changes move whole words or lines.
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned int seed) {
    if (size == 0 || seed % 4 == 0) {
        return LLVMFuzzerMutate(data, size, room);
    }
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    bool whole_lines = seed % 4 == 1;
    span from = random_span(random, data, size, whole_lines);
    span to = random_span(random, data, size, whole_lines);
    g_autoptr(GString) text = g_string_new_len((const char *)data, (gssize)size);
    g_string_erase(text, (gssize)to.begin,
                   whole_lines && g_rand_boolean(random) ? 0 : (gssize)(to.end - to.begin));
    g_string_insert_len(text, (gssize)to.begin, (const char *)data + from.begin,
                        (gssize)(from.end - from.begin));
    memcpy(data, text->str, MIN(text->len, room));
    return MIN(text->len, room);
}
