// Evaluates a function at many points, a block at a time, and writes what it gives.
#include "base/float_mode.h"
#include "base/io.h"
#include "base/log.h"
#include "base/text.h"
#include "eval/points.h"
#include "media/destination.h"

#include <errno.h>
#include <math.h>

enum {
    BLOCK_NUMBERS = 1 << 18,
    FEWEST_DIGITS = 6,
    MOST_DIGITS = 9 // which tell any two floats apart
};

typedef union {
    float f;
    int32_t i;
    uint32_t u;
} number;

// The inputs or the outputs of some rows.
typedef struct {
    size_t size;           // of a row
    rw_number_kind *kinds; // of its numbers
    bool is_mixed;
    number *numbers;
} block;

struct rw_table {
    rw_arena *arena;
    rw_function *function;
    const rw_points *points;
    rw_table_listener listener;
    rw_call call;
    rw_shape shape; // of the result, without its last axis
    size_t block_rows;
    block inputs, outputs;
    double *doubles; // for either block
    bool has_file, is_npy;
    rw_destination destination;
};

static void refuse_shape(const rw_table *table, const rw_function_info *info, rw_log *log) {
    const rw_points *points = table->points;
    const rw_shape *shape = &points->array.shape;
    g_autoptr(GString) taken = g_string_new(NULL);
    for (size_t i = 0; i < info->input_count; i++) {
        g_string_append_printf(taken, "%s%s %s", i ? ", " : "", info->inputs[i].type_name,
                               info->inputs[i].name);
    }
    g_autofree char *lengths = rw_spell_shape(shape);
    g_autofree char *given =
        points->path && !points->is_text
            ? g_strdup_printf("the array's shape is %s, not (N, %zu)", lengths, info->input_size)
            : g_strdup_printf("each point has %" G_GUINT64_FORMAT,
                              shape->lengths[shape->axis_count - 1]);
    rw_log_error(log, RW_CODE_BAD_ARRAY, points->path, "'%s(%s)' takes %zu number%s, but %s",
                 info->name, taken->str, info->input_size, info->input_size == 1 ? "" : "s", given);
}

// For a function of one number, an array needs no last axis of 1.
static bool find_shape(rw_table *table, const rw_function_info *info, rw_log *log) {
    rw_shape *shape = &table->shape;
    *shape = table->points->array.shape;
    bool ends_in_point =
        shape->axis_count && shape->lengths[shape->axis_count - 1] == info->input_size;
    bool is_plain = info->input_size == 1 && table->points->path && !table->points->is_text;
    shape->axis_count -= ends_in_point;
    if (!ends_in_point && !is_plain) {
        refuse_shape(table, info, log);
    }
    return ends_in_point || is_plain;
}

static block make_block(const rw_table *table, const rw_value_info *values, size_t count,
                        size_t size) {
    block made = {.kinds = RW_NEW_ARRAY(table->arena, rw_number_kind, size),
                  .numbers = RW_NEW_ARRAY(table->arena, number, size * table->block_rows)};
    for (const rw_value_info *value = values; value < values + count; value++) {
        for (size_t i = 0; i < value->count; i++) {
            made.kinds[made.size++] = value->kind;
        }
        made.is_mixed |= value->kind != values->kind;
    }
    return made;
}

static void make_blocks(rw_table *table, const rw_function_info *info) {
    size_t widest = MAX(info->input_size, info->output_size);
    table->block_rows = CLAMP(rw_count_elements(&table->shape), 1, BLOCK_NUMBERS / widest + 1);
    table->inputs = make_block(table, info->inputs, info->input_count, info->input_size);
    table->outputs = make_block(table, info->outputs, info->output_count, info->output_size);
    table->doubles = RW_NEW_ARRAY(table->arena, double, widest * table->block_rows);
    rw_input_array *inputs = RW_NEW_ARRAY(table->arena, rw_input_array, info->input_count);
    rw_output_array *outputs = RW_NEW_ARRAY(table->arena, rw_output_array, info->output_count);
    for (size_t i = 0, at = 0; i < info->input_count; at += info->inputs[i++].count) {
        inputs[i] =
            (rw_input_array){.uints = &table->inputs.numbers[at].u, .stride = info->input_size};
    }
    for (size_t i = 0, at = 0; i < info->output_count; at += info->outputs[i++].count) {
        outputs[i] =
            (rw_output_array){.uints = &table->outputs.numbers[at].u, .stride = info->output_size};
    }
    table->call = (rw_call){.inputs = inputs,
                            .input_count = info->input_count,
                            .outputs = outputs,
                            .output_count = info->output_count,
                            .frame = table->call.frame};
}

static bool open_file(rw_table *table, const char *path, rw_log *log) {
    table->is_npy = rw_has_extension(path, ".npy");
    if (!table->is_npy && !rw_has_extension(path, ".csv") && !g_str_equal(path, "-")) {
        rw_log_error(log, RW_CODE_USAGE, path, "a table's name must end in .npy or .csv");
        return false;
    }
    table->has_file =
        rw_spares_inputs(path, (const char *const[]){table->points->path, NULL}, log) &&
        rw_spares_inputs(path, rw_function_describe(table->function)->shader->files, log);
    return table->has_file && rw_destination_open(&table->destination, path, log);
}

rw_table *rw_table_open(rw_function *function, const rw_points *points, const rw_table_desc *desc,
                        rw_log *log) {
    if (!RW_IS_GIVEN(function, log) || !RW_IS_GIVEN(points, log) || !RW_IS_GIVEN(desc, log)) {
        return NULL;
    }
    rw_arena *arena = rw_arena_create();
    rw_table *table = RW_NEW(arena, rw_table);
    *table = (rw_table){.arena = arena,
                        .function = function,
                        .points = points,
                        .listener = desc->listener,
                        .call.frame = desc->frame};
    if (!find_shape(table, rw_function_describe(function), log) ||
        (desc->path && !open_file(table, desc->path, log))) {
        rw_table_destroy(table);
        return NULL;
    }
    make_blocks(table, rw_function_describe(function));
    return table;
}

void rw_table_destroy(rw_table *table) {
    if (table && table->has_file) {
        rw_destination_close(&table->destination);
    }
    if (table) {
        rw_arena_destroy(table->arena);
    }
}

const char *rw_table_unfinished_path(const rw_table *table) {
    return table->destination.unfinished;
}

static bool convert_inputs(const rw_table *table, rw_log *log) {
    static const struct {
        const char *name;
        double least, most;
    } ranges[] = {[RW_NUMBER_INT] = {"an int", INT32_MIN, INT32_MAX},
                  [RW_NUMBER_UINT] = {"a uint", 0, UINT32_MAX},
                  [RW_NUMBER_BOOL] = {"a bool", 0, 1}};
    const block *inputs = &table->inputs;
    for (size_t row = 0, at = 0; row < table->call.row_count; row++) {
        for (size_t column = 0; column < inputs->size; column++, at++) {
            rw_number_kind kind = inputs->kinds[column];
            double value = table->doubles[at];
            if (kind == RW_NUMBER_FLOAT) {
                inputs->numbers[at].f = (float)value;
            } else if (value == floor(value) && value >= ranges[kind].least &&
                       value <= ranges[kind].most) {
                inputs->numbers[at].u = (uint32_t)(int64_t)value;
            } else {
                rw_log_error(log, RW_CODE_BAD_ARRAY, table->points->path,
                             "in row %zu, counted from 0, %.10g is given for %s",
                             table->call.first_row + row, value, ranges[kind].name);
                return false;
            }
        }
    }
    return true;
}

static void convert_outputs(const rw_table *table) {
    const block *outputs = &table->outputs;
    for (size_t at = 0; at < table->call.row_count * outputs->size; at++) {
        number given = outputs->numbers[at];
        table->doubles[at] =
            (double[]){given.f, given.i, given.u, given.u}[outputs->kinds[at % outputs->size]];
    }
}

static bool put(const rw_table *table, const void *bytes, size_t size, rw_log *log) {
    return rw_write_fully(table->destination.file, bytes, size) ||
           rw_destination_fail(&table->destination, g_strerror(errno), log);
}

// With the fewest digits that give the same float back.
static void append_float(GString *text, float value) {
    char digits[G_ASCII_DTOSTR_BUF_SIZE] = "nan";
    for (int count = FEWEST_DIGITS; count <= MOST_DIGITS && !isnan(value); count++) {
        g_ascii_formatd(digits, sizeof digits,
                        (const char[]){'%', '.', (char)('0' + count), 'g', '\0'}, value);
        if ((float)g_ascii_strtod(digits, NULL) == value) {
            break;
        }
    }
    g_string_append(text, digits);
}

static bool put_lines(const rw_table *table, rw_log *log) {
    const block *outputs = &table->outputs;
    const char *separator = g_str_equal(table->destination.name, "-") ? " " : ",";
    g_autoptr(GString) text = g_string_new(NULL);
    for (size_t at = 0; at < table->call.row_count * outputs->size; at++) {
        if (outputs->kinds[at % outputs->size] == RW_NUMBER_FLOAT) {
            append_float(text, outputs->numbers[at].f);
        } else {
            g_string_append_printf(text, "%.0f", table->doubles[at]);
        }
        g_string_append(text, (at + 1) % outputs->size ? separator : "\n");
    }
    return put(table, text->str, text->len, log);
}

// Doubles hold floats and integers alike.
static bool put_header(const rw_table *table, rw_log *log) {
    static const char *const types[] = {[RW_NUMBER_FLOAT] = "f4",
                                        [RW_NUMBER_INT] = "i4",
                                        [RW_NUMBER_UINT] = "u4",
                                        [RW_NUMBER_BOOL] = "u4"};
    rw_shape shape = table->shape;
    shape.lengths[shape.axis_count] = table->outputs.size;
    shape.axis_count += table->outputs.size > 1;
    g_autofree char *lengths = rw_spell_shape(&shape);
    g_autoptr(GString) header =
        rw_npy_header(table->outputs.is_mixed ? "f8" : types[*table->outputs.kinds], lengths);
    return put(table, header->str, header->len, log);
}

static bool deliver(const rw_table *table, rw_log *log) {
    size_t size = table->outputs.size;
    size_t count = table->call.row_count * size;
    if (table->listener.take || !table->is_npy || table->outputs.is_mixed) {
        convert_outputs(table);
    }
    for (size_t at = 0; table->listener.take && at < count; at += size) {
        table->listener.take(table->listener.listener, table->doubles + at, size);
    }
    if (!table->is_npy) {
        return !table->has_file || put_lines(table, log);
    }
    return table->outputs.is_mixed
               ? put(table, table->doubles, count * sizeof(double), log)
               : put(table, table->outputs.numbers, count * sizeof(number), log);
}

bool rw_table_fill(rw_table *table, rw_log *log) {
    RW_USE_DEFAULT_FLOATS();
    if (!RW_IS_GIVEN(table, log)) {
        return false;
    }
    rw_call *call = &table->call;
    uint64_t total = rw_count_elements(&table->shape);
    bool is_well = !table->is_npy || put_header(table, log);
    for (call->first_row = 0; is_well && call->first_row < total;
         call->first_row += call->row_count) {
        call->row_count = MIN(total - call->first_row, table->block_rows);
        rw_read_numbers(table->points, call->first_row * table->inputs.size,
                        call->row_count * table->inputs.size, table->doubles);
        is_well = convert_inputs(table, log) && rw_function_call(table->function, call, log) &&
                  deliver(table, log);
    }
    return is_well && (!table->has_file || rw_destination_finish(&table->destination, log));
}
