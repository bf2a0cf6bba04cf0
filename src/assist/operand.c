// Works out the type before a dot from the text, reading backwards. The checker has not seen it if
// its statement is unfinished.
#include "assist/document.h"
#include "front/builtins/builtins.h"

#include <string.h>

enum {
    MOST_DEPTH = 64
};

typedef struct {
    const rw_document *document;
    const rw_entities *scope;
    size_t at; // what is read next ends here
    uint32_t depth;
} reader;

static const rw_type *read_operand(reader *state);

const rw_type *rw_type_of_part(const rw_type *whole, const char *name) {
    if (!whole) {
        return NULL;
    }
    RW_EACH (member, whole->members) {
        if (member.name && g_str_equal(member.name->text, name)) {
            return member.type;
        }
    }
    size_t length = strlen(name);
    bool may_be_swizzle = rw_is_numeric(whole) && whole->columns == 1 && length >= 1 && length <= 4;
    for (const char *set = "xyzwrgbastpq"; may_be_swizzle && *set; set += 4) {
        g_autofree char *letters = g_strndup(set, whole->rows);
        if (strspn(name, letters) == length) {
            return rw_numeric_type(whole->base, (uint32_t)length, 1);
        }
    }
    return NULL;
}

bool rw_follows_dot(const rw_document *document, size_t offset) {
    offset = rw_skip_back(document, offset);
    return offset && document->code[offset - 1] == '.';
}

static char peek(reader *state) {
    state->at = rw_skip_back(state->document, state->at);
    return state->at ? state->document->code[state->at - 1] : '\0';
}

static const char *read_word(reader *state) {
    peek(state);
    rw_text_span word = rw_word_at(state->document, state->at);
    word.end = state->at;
    state->at = word.begin;
    return rw_text_of(state->document, word);
}

// Arithmetic on two types gives the one of higher rank: a matrix beats a scalar, and a vector both.
static uint32_t rank_of(const rw_type *type) {
    if (!type) {
        return 0;
    }
    if (rw_is_matrix(type)) {
        return 2;
    }
    return type->rows > 1 ? 1 + type->rows : 1;
}

// Reads from a closing bracket back to its opening one, and gives the type of highest rank in it.
static const rw_type *read_brackets(reader *state) {
    const rw_type *widest = NULL;
    state->at--;
    for (char last; (last = peek(state)) && !strchr("([;{}", last);) {
        size_t before = state->at;
        const rw_type *type = read_operand(state);
        state->at -= state->at == before;
        widest = rank_of(type) > rank_of(widest) ? type : widest;
    }
    state->at -= state->at > 0;
    return widest;
}

static const rw_type *type_of_call(const reader *state, const char *name, const rw_type *widest) {
    for (size_t id = 0; id < RW_TYPE_COUNT; id++) {
        if (g_str_equal(rw_builtin_types[id].name, name)) {
            return &rw_builtin_types[id];
        }
    }
    rw_entity callee = rw_look_up(state->scope, name);
    if (callee.builtin) {
        rw_pattern result = callee.builtin->result;
        bool is_clear = result >= RW_PATTERN_FLOAT || (widest && rw_is_numeric(widest));
        return is_clear ? rw_pattern_type(result, widest) : NULL;
    }
    if (callee.function) {
        return callee.function->result;
    }
    return callee.symbol ? callee.symbol->type : widest;
}

static const rw_type *read_postfix(reader *state) {
    char last = peek(state);
    if (last == ']') {
        read_brackets(state);
        const rw_type *whole = read_operand(state);
        return whole ? rw_element_type(whole) : NULL;
    }
    if (last == ')') {
        const rw_type *widest = read_brackets(state);
        return type_of_call(state, read_word(state), widest);
    }
    const char *name = read_word(state);
    if (!*name || g_ascii_isdigit(*name)) {
        return NULL;
    }
    if (peek(state) == '.') {
        state->at--;
        return rw_type_of_part(read_operand(state), name);
    }
    const rw_symbol *symbol = rw_look_up(state->scope, name).symbol;
    return symbol ? symbol->type : NULL;
}

static const rw_type *read_operand(reader *state) {
    if (state->depth == MOST_DEPTH) {
        return NULL;
    }
    state->depth++;
    const rw_type *type = read_postfix(state);
    state->depth--;
    return type;
}

const rw_type *rw_type_before_dot(const rw_document *document, const rw_entities *scope,
                                  size_t offset) {
    return read_operand(&(reader){document, scope, rw_skip_back(document, offset) - 1, 0});
}
