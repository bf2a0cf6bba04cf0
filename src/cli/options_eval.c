// The options of `eval`.
#include "cli/options.h"

#include <math.h>

static cli_eval_options *eval_of(const cli_argument *given) {
    return &given->options->eval;
}

static bool parse_function(cli_argument *given) {
    return cli_read_path(given, &eval_of(given)->function);
}

static bool parse_points(cli_argument *given) {
    return cli_read_path(given, &eval_of(given)->points_path);
}

static bool parse_gradient(cli_argument *given) {
    eval_of(given)->has_gradient = true;
    return true;
}

static bool parse_at(cli_argument *given) {
    cli_eval_options *eval = eval_of(given);
    g_autoptr(GArray) numbers = cli_read_list(given->text);
    if (!numbers || !numbers->len) {
        return false;
    }
    if (eval->point_count++ && numbers->len != eval->point_size) {
        given->advice = g_strdup_printf("the point before it has %zu numbers", eval->point_size);
        return false;
    }
    eval->point_size = numbers->len;
    g_array_append_vals(eval->numbers, numbers->data, numbers->len);
    return true;
}

static bool parse_grid(cli_argument *given) {
    rw_grid *grid = &eval_of(given)->grid;
    g_autoptr(GArray) counts = cli_read_list(given->text);
    bool is_valid = counts && counts->len && counts->len <= RW_MAX_GRID_AXES;
    for (grid->axis_count = 0; is_valid && grid->axis_count < counts->len; grid->axis_count++) {
        double count = g_array_index(counts, double, grid->axis_count);
        is_valid = count >= 1 && count <= UINT32_MAX && count == floor(count);
        grid->counts[grid->axis_count] = is_valid ? (uint32_t)count : 0;
    }
    return is_valid;
}

static bool parse_bounds(cli_argument *given) {
    cli_eval_options *eval = eval_of(given);
    g_autoptr(GArray) ends = cli_read_list(given->text);
    bool is_valid = ends && ends->len && ends->len % 2 == 0 && ends->len <= 2 * RW_MAX_GRID_AXES;
    eval->bounded_axes = is_valid ? ends->len / 2 : 0;
    for (uint32_t axis = 0; axis < eval->bounded_axes; axis++) {
        eval->grid.low[axis] = g_array_index(ends, double, axis);
        eval->grid.high[axis] = g_array_index(ends, double, eval->bounded_axes + axis);
    }
    return is_valid;
}

static bool parse_table(cli_argument *given) {
    return g_regex_match_simple("^-$|\\.(npy|csv)$", given->text, G_REGEX_CASELESS | G_REGEX_RAW,
                                0) &&
           cli_parse_output(given);
}

const cli_option cli_eval_table[] = {
    {"function", 0, CLI_EVAL, parse_function, "NAME",
     "Also with its types, as in 'box(vec3,vec3)' (default: the distance function)"},
    {"at", 0, CLI_EVAL, parse_at, "X,Y,Z",
     "One point, with all the numbers that the function takes; may be repeated"},
    {"points", 0, CLI_EVAL, parse_points, "FILE", "Points from a .npy or CSV; - is standard input"},
    {"grid", 0, CLI_EVAL, parse_grid, "NX,NY,NZ",
     "So many points along each axis, indexed [x, y, z]"},
    {"bounds", 0, CLI_EVAL, parse_bounds, "X0,Y0,Z0,X1,Y1,Z1",
     "The first and the last point of the grid"},
    {"gradient", 0, CLI_EVAL, parse_gradient, NULL,
     "Append the exact derivatives by each float that the function takes"},
    {"output", 'o', CLI_EVAL, parse_table, "OUT",
     "A .npy or .csv (default: print a line for each point)"},
    {0},
};
