// NumPy's .npy format: a signature, a version, the length of a header that is a Python dictionary,
// and then the elements.
#include "eval/points.h"

#include <string.h>

enum {
    VERSION_AT = 6,
    LENGTH_AT = 8
};

#define REFUSE(...)                                                                                \
    (rw_log_error(log, RW_CODE_BAD_ARRAY, points->path, "cannot read the points: " __VA_ARGS__),   \
     false)

// What the pattern's group matches in a key's value, or NULL.
static char *find_value(const char *header, const char *key, const char *pattern) {
    g_autofree char *whole = g_strdup_printf("['\"]%s['\"] *: *%s", key, pattern);
    g_autoptr(GRegex) regex = g_regex_new(whole, G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    return g_regex_match(regex, header, 0, &match) ? g_match_info_fetch(match, 1) : NULL;
}

static bool read_shape(const char *text, rw_shape *shape) {
    g_auto(GStrv) lengths = g_strsplit_set(text, ", L", -1);
    for (char **length = lengths; *length; length++) {
        if (**length && (shape->axis_count == RW_MAX_AXES ||
                         !g_ascii_string_to_unsigned(*length, 10, 0, INT64_MAX,
                                                     &shape->lengths[shape->axis_count], NULL))) {
            return false;
        }
        shape->axis_count += **length != 0;
    }
    return true;
}

static bool read_type(rw_points *points, const char *type, rw_log *log) {
    static const char *const known[] = {"f2", "f4", "f8", "i1", "i2", "i4", "i8",
                                        "u1", "u2", "u4", "u8", "b1", NULL};
    rw_array *array = &points->array;
    if (*type == '[') {
        return REFUSE("the array has named fields; save a plain array of numbers");
    }
    const char *name = type + strspn(type, "<>|=");
    if (*name == 'O') {
        return REFUSE(
            "the array holds pickled Python objects; save it as numbers, with astype(float)");
    }
    if (!g_strv_contains(known, name)) {
        return REFUSE("the array's type '%.20s' is not floats, integers or bools", type);
    }
    array->kind = *name == 'i' ? RW_ELEMENT_SIGNED : RW_ELEMENT_UNSIGNED;
    array->kind = *name == 'f' ? RW_ELEMENT_FLOAT : array->kind;
    array->element_size = (uint32_t)(name[1] - '0');
    array->is_swapped = *type == '>';
    return true;
}

static bool read_header(rw_points *points, const char *header, rw_log *log) {
    g_autofree char *type = find_value(header, "descr", "['\"]?(\\[|[^'\"]+)");
    g_autofree char *order = find_value(header, "fortran_order", "(True|False)");
    g_autofree char *shape = find_value(header, "shape", "\\(([^)]*)\\)");
    if (!type || !order || !shape || !read_shape(shape, &points->array.shape)) {
        return REFUSE("the header of this .npy is damaged");
    }
    points->array.is_fortran = *order == 'T';
    return read_type(points, type, log);
}

bool rw_parse_npy(rw_points *points, GBytes *file, rw_log *log) {
    size_t size = 0;
    const uint8_t *bytes = g_bytes_get_data(file, &size);
    size_t start = LENGTH_AT + (size > VERSION_AT && bytes[VERSION_AT] == 1 ? sizeof(uint16_t)
                                                                            : sizeof(uint32_t));
    size_t length = 0;
    for (size_t at = MIN(start, size); at-- > LENGTH_AT;) {
        length = length << 8 | bytes[at];
    }
    if (memcmp(bytes, RW_NPY_SIGNATURE, MIN(size, VERSION_AT)) != 0) {
        return REFUSE("this is neither a .npy nor CSV");
    }
    if (start + length > size) {
        return REFUSE("the file is cut short, within its header");
    }
    g_autofree char *header = g_strndup((const char *)bytes + start, length);
    if (!read_header(points, header, log)) {
        return false;
    }
    rw_array *array = &points->array;
    uint64_t held = (size - start - length) / array->element_size;
    array->bytes = bytes + start + length;
    return rw_count_elements(&array->shape) <= held ||
           REFUSE("the file is cut short: it has %" G_GUINT64_FORMAT " of its %" G_GUINT64_FORMAT
                  " numbers",
                  held, rw_count_elements(&array->shape));
}
