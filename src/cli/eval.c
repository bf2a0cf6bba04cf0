// raywalk eval
#include "cli/interrupt.h"
#include "cli/json.h"

static const char *find_fault(const cli_eval_options *eval) {
    if ((eval->point_count > 0) + (eval->points_path != NULL) + (eval->grid.axis_count > 0) > 1) {
        return "--at, --points and --grid each give the points; give one of them";
    }
    return eval->grid.axis_count != eval->bounded_axes
               ? "--grid and --bounds go together, with two ends for each axis, as in --grid 9,9,9 "
                 "--bounds -1,-1,-1,1,1,1"
               : NULL;
}

static void add_row(void *rows, const double *numbers, size_t count) {
    json_array_append_new(rows, count == 1 ? cli_number_as_json(*numbers)
                                           : cli_numbers_as_json(numbers, count));
}

static json_t *values_as_json(const rw_value_info *values, size_t count) {
    json_t *list = json_array();
    for (const rw_value_info *value = values; value < values + count; value++) {
        json_array_append_new(list, json_pack("{s:s, s:s, s:I}", "name", value->name, "type",
                                              value->type_name, "count", (json_int_t)value->count));
    }
    return list;
}

static void print_result(const cli_context *context, const rw_function *function, json_t *rows,
                         bool is_done) {
    const char *output = context->options.output;
    json_t *result = cli_verdict_as_json(context, is_done);
    json_object_set_new(result, "files",
                        json_pack("[o*]", is_done && output ? cli_json_text(output) : NULL));
    if (function) {
        const rw_function_info *info = rw_function_describe(function);
        json_object_update_new(result, cli_device_as_json(&info->shader->device));
        json_object_update_new(result,
                               json_pack("{s:s, s:o, s:o, s:O*}", "function", info->name, "inputs",
                                         values_as_json(info->inputs, info->input_count), "outputs",
                                         values_as_json(info->outputs, info->output_count),
                                         "values", is_done && !output ? rows : NULL));
    }
    cli_print_json(result);
}

static bool fill_table(cli_context *context, rw_function *function, const rw_points *points,
                       json_t *rows) {
    const cli_options *options = &context->options;
    rw_table_desc desc = {.path = options->output, .frame = options->frame};
    if (!desc.path && options->wants_json) {
        desc.listener = (rw_table_listener){add_row, rows};
    } else if (!desc.path) {
        desc.path = "-";
    }
    rw_table *table = rw_table_open(function, points, &desc, context->log);
    const char *unfinished = table ? rw_table_unfinished_path(table) : NULL;
    cli_guard_file(unfinished);
    bool is_filled = table && rw_table_fill(table, context->log);
    cli_release_file(unfinished);
    rw_table_destroy(table);
    return is_filled;
}

static bool has_points(cli_context *context, const rw_function *function,
                       const rw_points_desc *given) {
    bool has_them =
        given->path || given->grid || given->numbers || !rw_function_describe(function)->input_size;
    if (!has_them) {
        rw_log_error(context->log, RW_CODE_USAGE, NULL,
                     "the points are needed: give --at, --points, or --grid with --bounds");
    }
    return has_them;
}

cli_status cli_eval(cli_context *context) {
    const cli_eval_options *eval = &context->options.eval;
    if (find_fault(eval)) {
        rw_log_error(context->log, RW_CODE_USAGE, NULL, "%s", find_fault(eval));
        return CLI_BAD_USAGE;
    }
    const rw_points_desc given = {
        .path = eval->points_path,
        .grid = eval->grid.axis_count ? &eval->grid : NULL,
        .numbers = eval->point_count ? &g_array_index(eval->numbers, double, 0) : NULL,
        .point_count = eval->point_count,
        .point_size = eval->point_size,
        .budget = context->budget};
    rw_points *points = rw_points_open(&given, context->log);
    const rw_function_desc desc = {.name = eval->function,
                                   .has_gradient = eval->has_gradient,
                                   .row_count = points ? rw_points_count(points) : 0};
    rw_function *function =
        points ? rw_function_create(&context->options.renderer, &desc, context->log) : NULL;
    if (function) {
        (void)fputs(rw_function_describe(function)->shader->listing, stderr);
    }
    bool is_misused = function && !has_points(context, function, &given);
    json_t *rows = json_array();
    bool is_done = cli_report(context) && fill_table(context, function, points, rows);
    if (context->options.wants_json) {
        cli_report(context);
        print_result(context, function, rows, is_done);
    }
    json_decref(rows);
    rw_function_destroy(function);
    rw_points_destroy(points);
    if (is_misused) {
        return CLI_BAD_USAGE;
    }
    return is_done ? CLI_DONE : CLI_FAILED;
}
