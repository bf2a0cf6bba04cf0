#include "eval/points.h"

#include "base/float_mode.h"
#include "base/io.h"
#include "base/log.h"

#include <math.h>
#include <string.h>

enum {
    LONGEST_AXIS = 1 << 24
};

#define MOST_GRID_POINTS (UINT64_C(1) << 40)

uint64_t rw_count_elements(const rw_shape *shape) {
    uint64_t count = 1;
    for (uint32_t axis = 0; axis < shape->axis_count; axis++) {
        count = __builtin_mul_overflow(count, shape->lengths[axis], &count) ? UINT64_MAX : count;
    }
    return count;
}

char *rw_spell_shape(const rw_shape *shape) {
    GString *text = g_string_new("(");
    for (uint32_t axis = 0; axis < shape->axis_count; axis++) {
        g_string_append_printf(text, "%s%" G_GUINT64_FORMAT, axis ? ", " : "",
                               shape->lengths[axis]);
    }
    return g_string_free(g_string_append(text, shape->axis_count == 1 ? ",)" : ")"), FALSE);
}

// The places are those of NumPy's linspace.
static const double *lay_axis(rw_arena *arena, uint32_t count, double low, double high) {
    double *places = RW_NEW_ARRAY(arena, double, count);
    for (uint32_t i = 0; i < count; i++) {
        places[i] = i && i + 1 == count ? high : low + i * ((high - low) / MAX(count - 1, 1));
    }
    return places;
}

static bool lay_grid(rw_points *points, const rw_grid *grid, rw_log *log) {
    rw_shape *shape = &points->array.shape;
    bool is_valid = grid->axis_count >= 1 && grid->axis_count <= RW_MAX_GRID_AXES;
    for (uint32_t axis = 0; is_valid && axis < grid->axis_count; axis++) {
        is_valid = grid->counts[axis] >= 1 && grid->counts[axis] <= LONGEST_AXIS &&
                   isfinite(grid->high[axis] - grid->low[axis]);
        shape->lengths[shape->axis_count++] = grid->counts[axis];
    }
    if (!is_valid || rw_count_elements(shape) > MOST_GRID_POINTS) {
        rw_log_error(log, RW_CODE_LIMIT, NULL,
                     "a grid has finite bounds, 1 to %d axes, 1 to %d points on each, and at most "
                     "2^40 in all",
                     RW_MAX_GRID_AXES, LONGEST_AXIS);
        return false;
    }
    for (uint32_t axis = 0; axis < grid->axis_count; axis++) {
        points->axes[axis] =
            lay_axis(points->arena, grid->counts[axis], grid->low[axis], grid->high[axis]);
    }
    shape->lengths[shape->axis_count++] = grid->axis_count;
    return true;
}

static bool starts_with(GBytes *file, const char *signature) {
    return g_bytes_get_size(file) >= strlen(signature) &&
           memcmp(g_bytes_get_data(file, NULL), signature, strlen(signature)) == 0;
}

static bool read_file(rw_points *points, const char *path, rw_log *log) {
    bool is_piped = g_str_equal(path, "-");
    points->path = rw_arena_copy_text(points->arena, is_piped ? "<stdin>" : path);
    GBytes *file = rw_load_file(is_piped ? "/dev/stdin" : path, points->budget, log);
    if (!file) {
        return false;
    }
    rw_arena_adopt(points->arena, file, (GDestroyNotify)g_bytes_unref);
    if (starts_with(file, "\x80") || starts_with(file, "PK\x03\x04")) {
        rw_log_error(log, RW_CODE_BAD_ARRAY, points->path,
                     "cannot read the points: this is %s; save one array with numpy.save",
                     starts_with(file, "\x80") ? "a pickle, which could run any code"
                                               : "a zip archive, as an .npz or a spreadsheet is");
        return false;
    }
    return (starts_with(file, "\x93") ? rw_parse_npy : rw_parse_csv)(points, file, log);
}

static bool take_numbers(rw_points *points, const rw_points_desc *desc, rw_log *log) {
    size_t count = desc->numbers ? desc->point_count : 1;
    points->array = (rw_array){.bytes = rw_arena_copy(points->arena, desc->numbers,
                                                      count * desc->point_size * sizeof(double)),
                               .shape = {2, {count, desc->point_size}},
                               .element_size = sizeof(double)};
    return !desc->point_size || RW_IS_GIVEN(desc->numbers, log);
}

static bool open_points(rw_points *points, const rw_points_desc *desc, rw_log *log) {
    if ((desc->path != NULL) + (desc->grid != NULL) + (desc->numbers != NULL) > 1) {
        rw_log_error(log, RW_CODE_USAGE, NULL, "the points can be given in only one way");
        return false;
    }
    if (desc->path) {
        return read_file(points, desc->path, log);
    }
    return desc->grid ? lay_grid(points, desc->grid, log) : take_numbers(points, desc, log);
}

rw_points *rw_points_open(const rw_points_desc *desc, rw_log *log) {
    RW_USE_DEFAULT_FLOATS();
    if (!RW_IS_GIVEN(desc, log)) {
        return NULL;
    }
    rw_arena *arena = rw_arena_create();
    rw_points *points = RW_NEW(arena, rw_points);
    *points = (rw_points){.arena = arena, .budget = rw_budget_part_in(arena, desc->budget)};
    if (!open_points(points, desc, log)) {
        rw_points_destroy(points);
        return NULL;
    }
    return points;
}

void rw_points_destroy(rw_points *points) {
    if (points) {
        rw_arena_destroy(points->arena);
    }
}

uint64_t rw_points_count(const rw_points *points) {
    rw_shape shape = points->array.shape;
    shape.axis_count -= shape.axis_count > 1;
    return rw_count_elements(&shape);
}

static void read_grid(const rw_points *points, uint64_t first, size_t count, double *numbers) {
    const rw_shape *shape = &points->array.shape;
    uint32_t axes = shape->axis_count - 1;
    uint64_t indices[RW_MAX_GRID_AXES] = {0};
    uint64_t rest = first / axes;
    for (uint32_t axis = axes; axis-- > 0; rest /= shape->lengths[axis]) {
        indices[axis] = rest % shape->lengths[axis];
    }
    for (const double *end = numbers + count; numbers < end;) {
        for (uint32_t axis = 0; axis < axes; axis++) {
            *numbers++ = points->axes[axis][indices[axis]];
        }
        for (uint32_t axis = axes; axis-- > 0;) {
            if (++indices[axis] < shape->lengths[axis]) {
                break;
            }
            indices[axis] = 0;
        }
    }
}

static uint64_t fortran_place(const rw_shape *shape, uint64_t index) {
    uint64_t place = 0;
    for (uint32_t axis = shape->axis_count; axis-- > 0; index /= shape->lengths[axis]) {
        place = place * shape->lengths[axis] + index % shape->lengths[axis];
    }
    return place;
}

static double read_element(const rw_array *array, uint64_t place) {
    union {
        uint8_t bytes[sizeof(uint64_t)];
        uint64_t whole;
        __extension__ _Float16 half;
        float single;
        double real;
    } element = {.whole = 0};
    uint32_t size = array->element_size;
    const uint8_t *bytes = array->bytes + place * size;
    for (uint32_t i = 0; i < size; i++) {
        element.bytes[i] = bytes[array->is_swapped ? size - 1 - i : i];
    }
    if (array->kind == RW_ELEMENT_FLOAT && size == sizeof element.half) {
        return (double)element.half;
    }
    if (array->kind == RW_ELEMENT_FLOAT) {
        return size == sizeof element.single ? element.single : element.real;
    }
    g_assert(size > 0 && size <= sizeof element);
    uint32_t unused = 8 * ((uint32_t)sizeof element - size);
    return array->kind == RW_ELEMENT_SIGNED ? (double)((int64_t)(element.whole << unused) >> unused)
                                            : (double)element.whole;
}

void rw_read_numbers(const rw_points *points, uint64_t first, size_t count, double *numbers) {
    const rw_array *array = &points->array;
    if (points->axes[0]) {
        read_grid(points, first, count, numbers);
        return;
    }
    for (size_t i = 0; i < count; i++) {
        numbers[i] = read_element(array, array->is_fortran ? fortran_place(&array->shape, first + i)
                                                           : first + i);
    }
}
