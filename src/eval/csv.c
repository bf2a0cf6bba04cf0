// Points as text, one on each line, as spreadsheets and scripts write them.
#include "base/text.h"
#include "eval/points.h"

#include <string.h>

typedef struct {
    rw_points *points;
    rw_log *log;
    GArray *numbers;
    uint32_t line;
    const char *separators; // NULL until the first line with fields
    bool has_index;         // pandas writes the rows' numbers in a first column with no name
    uint64_t row_count, row_size;
} reader;

static bool refuse(const reader *state, const char *cause) {
    g_autofree char *message = g_strconcat("cannot read the points: ", cause, NULL);
    rw_log_copy(state->log, &(rw_diagnostic){.code = RW_CODE_BAD_ARRAY,
                                             .message = message,
                                             .file = state->points->path,
                                             .line = state->line,
                                             .column = state->line > 0});
    return false;
}

static const char *choose_separators(const char *line) {
    static const char *const choices[] = {";", "\t", ","};
    for (size_t i = 0; i < G_N_ELEMENTS(choices); i++) {
        if (strstr(line, choices[i])) {
            return choices[i];
        }
    }
    return " ";
}

// Spaces may come in runs, and a line may end with a separator.
static GPtrArray *split_fields(char *line, const char *separators) {
    GPtrArray *fields = g_ptr_array_new();
    for (char *next = line; next;) {
        char *field = next;
        next = strpbrk(field, separators);
        if (next) {
            *next++ = '\0';
        }
        g_strstrip(g_strdelimit(field, "\"", ' '));
        if (*field || *separators != ' ') {
            g_ptr_array_add(fields, field);
        }
    }
    while (fields->len && !*(char *)fields->pdata[fields->len - 1]) {
        g_ptr_array_set_size(fields, (gint)fields->len - 1);
    }
    return fields;
}

// Where commas do not part the fields, one is a decimal point.
static bool read_number(const char *field, double *number) {
    g_autofree char *pointed = strchr(field, ',') ? g_strdelimit(g_strdup(field), ",", '.') : NULL;
    char *end = NULL;
    *number = g_ascii_strtod(pointed ? pointed : field, &end);
    return *field && !*end;
}

static bool is_header(reader *state, const GPtrArray *fields) {
    bool has_number = false;
    for (guint i = 0; i < fields->len; i++) {
        has_number |= read_number(fields->pdata[i], &(double){0});
    }
    state->has_index = !*(const char *)fields->pdata[0];
    return state->has_index || !has_number;
}

static bool read_row(reader *state, const GPtrArray *fields) {
    rw_arena *arena = state->points->arena;
    uint64_t size = fields->len - state->has_index;
    if (state->row_count && size != state->row_size) {
        return refuse(state, rw_arena_printf(arena,
                                             "this line has %" G_GUINT64_FORMAT
                                             " numbers, but those before have %" G_GUINT64_FORMAT,
                                             size, state->row_size));
    }
    for (guint i = state->has_index; i < fields->len; i++) {
        double number = 0;
        if (!read_number(fields->pdata[i], &number)) {
            return refuse(state, rw_arena_printf(arena, "field %u, '%.40s', is not a number", i + 1,
                                                 (const char *)fields->pdata[i]));
        }
        g_array_append_val(state->numbers, number);
    }
    state->row_size = size;
    state->row_count++;
    return true;
}

static bool read_line(reader *state, char *line) {
    if (!line[strspn(line, " \t")] || *line == '#' || g_str_has_prefix(line, "sep=")) {
        return true;
    }
    bool is_first = !state->separators;
    state->separators = is_first ? choose_separators(line) : state->separators;
    g_autoptr(GPtrArray) fields = split_fields(line, state->separators);
    return !fields->len || (is_first && is_header(state, fields)) || read_row(state, fields);
}

static bool read_lines(reader *state, const char *text) {
    g_autoptr(GString) line = g_string_new(NULL);
    while (*text) {
        size_t length = strcspn(text, "\r\n");
        state->line++;
        g_string_append_len(g_string_truncate(line, 0), text, (gssize)length);
        if (!rw_budget_check(state->points->budget, state->log) || !read_line(state, line->str)) {
            return false;
        }
        text += length + (g_str_has_prefix(text + length, "\r\n") ? 2 : text[length] != '\0');
    }
    state->line = 0;
    return state->row_count || refuse(state, "the file has no numbers");
}

bool rw_parse_csv(rw_points *points, GBytes *file, rw_log *log) {
    size_t size = 0;
    const char *bytes = g_bytes_get_data(file, &size);
    reader state = {.points = points,
                    .log = log,
                    .numbers =
                        rw_arena_adopt(points->arena, g_array_new(FALSE, FALSE, sizeof(double)),
                                       (GDestroyNotify)g_array_unref)};
    if (size && memchr(bytes, '\0', size)) {
        return refuse(&state, "this is neither a .npy nor CSV in UTF-8");
    }
    g_autofree char *text = g_strndup(size ? bytes : "", size);
    // A number takes at least two bytes of the text.
    if (!rw_budget_take(points->budget, size / 2 * sizeof(double), points->path, log) ||
        !read_lines(&state, rw_after_mark(text))) {
        return false;
    }
    points->is_text = true;
    points->array = (rw_array){.bytes = (const uint8_t *)state.numbers->data,
                               .shape = {2, {state.row_count, state.row_size}},
                               .element_size = sizeof(double)};
    return true;
}
