// Types and values, as GLSL.
#include "export/exporter.h"

#include <float.h>
#include <math.h>

enum {
    LONGEST_VALUE_ON_A_LINE = 72
};

const char *rw_spell_float(const rw_exporter *state, float value) {
    if (!isfinite(value)) {
        return RW_FORMAT(state, "uintBitsToFloat(0x%Xu)", (rw_word){.f = value}.u);
    }
    char digits[G_ASCII_DTOSTR_BUF_SIZE];
    for (int precision = FLT_DIG; precision <= FLT_DECIMAL_DIG; precision++) {
        char format[sizeof "%.9g"] = {'%', '.', (char)('0' + precision), 'g'};
        if ((float)g_ascii_strtod(g_ascii_formatd(digits, sizeof digits, format, value), NULL) ==
            value) {
            break;
        }
    }
    return RW_FORMAT(state, "%s%s", digits, strpbrk(digits, ".e") ? "" : ".0");
}

const char *rw_spell_type(const rw_exporter *state, const rw_type *type) {
    if (type->element) {
        return RW_FORMAT(state, "%s[%u]", rw_spell_type(state, type->element), type->length);
    }
    const rw_symbol *symbol = g_hash_table_lookup(state->structs, type);
    return symbol ? rw_name_of(state, symbol) : type->name;
}

const char *rw_spell_variable(const rw_exporter *state, const rw_type *type, const char *name) {
    if (type->element) {
        return rw_spell_variable(state, type->element,
                                 RW_FORMAT(state, "%s[%u]", name, type->length));
    }
    return RW_FORMAT(state, "%s %s", rw_spell_type(state, type), name);
}

static const char *spell_number(const rw_exporter *state, rw_base base, rw_word word) {
    switch (base) {
    case RW_BASE_FLOAT:
        return rw_spell_float(state, word.f);
    case RW_BASE_INT:
        return RW_FORMAT(state, "%d", word.i);
    case RW_BASE_UINT:
        return RW_FORMAT(state, "%uu", word.u);
    default:
        return word.u ? "true" : "false";
    }
}

const char *rw_spell_value(const rw_exporter *state, const rw_type *type, const rw_word *words) {
    if (rw_is_scalar(type)) {
        return spell_number(state, type->base, words ? *words : (rw_word){0});
    }
    if (rw_is_numeric(type) && !words) {
        return RW_FORMAT(state, "%s(%s)", type->name,
                         spell_number(state, type->base, (rw_word){0}));
    }
    g_autoptr(GString) parts = g_string_new(NULL);
    uint32_t count = type->members.count ? type->members.count : rw_element_count(type);
    size_t line_start = 0;
    for (uint32_t i = 0, offset = 0; i < count; i++) {
        const rw_type *part =
            type->members.count ? type->members.items[i].type : rw_element_type(type);
        if (parts->len - line_start > LONGEST_VALUE_ON_A_LINE) {
            line_start = g_string_append(parts, ",\n   ")->len;
        } else if (i) {
            g_string_append_c(parts, ',');
        }
        g_string_append_printf(parts, "%s%s", i ? " " : "",
                               rw_spell_value(state, part, words ? words + offset : NULL));
        offset += part->size;
    }
    return RW_FORMAT(state, "%s(%s)", rw_spell_type(state, type), parts->str);
}
