// raywalk profile
#include "cli/profile.h"

#include "cli/json.h"
#include "cli/paths.h"

#include <stdio.h>
#include <string.h>

enum {
    MOST_LINES = 15,
    MOST_FUNCTIONS = 10,
    LONGEST_LINE = 100
};

static gint by_cost(gconstpointer first, gconstpointer second, gpointer costs) {
    double a = ((const double *)costs)[*(const size_t *)first];
    double b = ((const double *)costs)[*(const size_t *)second];
    return (a < b) - (a > b);
}

GArray *cli_costliest_lines(const rw_profile *profile) {
    GArray *lines = g_array_new(FALSE, FALSE, sizeof(size_t));
    for (size_t i = 0; i < profile->line_count; i++) {
        g_array_append_vals(lines, &i, profile->line_costs[i] > 0);
    }
    g_array_sort_with_data(lines, by_cost, (gpointer)profile->line_costs);
    return g_array_set_size(lines, MIN(lines->len, MOST_LINES));
}

static void print_profile(const rw_profile *profile) {
    printf("A pixel takes %.0f instructions on average.\n\n  share  function\n", profile->cost);
    for (size_t i = 0;
         i < MIN(profile->function_count, MOST_FUNCTIONS) && profile->functions[i].cost > 0; i++) {
        const rw_function_cost *function = &profile->functions[i];
        const rw_listed_line *line = &profile->lines[function->line];
        printf("%5.1f %%  %s, %s:%u\n", cli_percentage(profile, function->cost), function->name,
               line->file, line->number);
    }
    if (cli_percentage(profile, profile->own_cost) >= 1) {
        printf("%5.1f %%  " CLI_OWN_WORK "\n", cli_percentage(profile, profile->own_cost));
    }
    printf("\n  share   line\n");
    g_autoptr(GArray) lines = cli_costliest_lines(profile);
    bool has_one_file =
        !lines->len || profile->lines[0].file == profile->lines[profile->line_count - 1].file;
    for (guint i = 0; i < lines->len; i++) {
        size_t index = g_array_index(lines, size_t, i);
        const rw_listed_line *line = &profile->lines[index];
        const char *text = line->text + strspn(line->text, " ");
        g_autofree char *shown =
            g_utf8_substring(text, 0, MIN(g_utf8_strlen(text, -1), LONGEST_LINE));
        printf("%5.1f %%  %s%s%*u  %s\n", cli_percentage(profile, profile->line_costs[index]),
               has_one_file ? "" : line->file, has_one_file ? "" : ":", has_one_file ? 5 : 1,
               line->number, shown);
    }
}

static json_t *profile_as_json(const rw_profile *profile) {
    json_t *lines = json_array();
    json_t *functions = json_array();
    for (size_t i = 0; i < profile->line_count; i++) {
        if (profile->line_costs[i] > 0) {
            json_t *line = cli_line_as_json(&profile->lines[i]);
            json_object_set_new(line, "cost", json_real(profile->line_costs[i]));
            json_array_append_new(lines, line);
        }
    }
    for (size_t i = 0; i < profile->function_count; i++) {
        const rw_function_cost *function = &profile->functions[i];
        const rw_listed_line *line = &profile->lines[function->line];
        json_array_append_new(
            functions, json_pack("{s:s, s:s, s:I, s:f}", "name", function->name, "file", line->file,
                                 "line", (json_int_t)line->number, "cost", function->cost));
    }
    return json_pack("{s:f, s:f, s:o, s:o}", "cost", profile->cost, "own_cost", profile->own_cost,
                     "lines", lines, "functions", functions);
}

static void write_page(cli_context *context, const rw_profile *profile) {
    const char *path = context->options.output;
    g_autoptr(GString) page =
        cli_make_page(profile, cli_shader_name(&context->options), context->log);
    if (page) {
        rw_save_file(path, page->str, page->len, context->log);
    }
}

cli_status cli_profile(cli_context *context) {
    const cli_options *options = &context->options;
    bool is_piped = g_strcmp0(options->output, "-") == 0;
    if (options->output && !is_piped &&
        !g_regex_match_simple("\\.html?$", options->output, G_REGEX_CASELESS | G_REGEX_RAW, 0)) {
        rw_log_error(context->log, RW_CODE_USAGE, options->output,
                     "the report's name must end in .html");
        return CLI_BAD_USAGE;
    }
    if (options->output && cli_is_same_file(options->output, options->renderer.shader.path)) {
        rw_log_error(
            context->log, RW_CODE_CANNOT_WRITE, options->output,
            "this is one of the inputs, so it is not overwritten; choose another name for -o");
        return CLI_FAILED;
    }
    rw_profile *profile = rw_profile_create(&options->renderer, &options->frame, context->log);
    bool is_done = cli_report(context);
    if (is_done && options->output) {
        write_page(context, profile);
        is_done = cli_report(context);
    }
    if (options->wants_json) {
        json_t *result = cli_verdict_as_json(context, is_done);
        if (profile) {
            json_object_update_new(result, profile_as_json(profile));
        }
        cli_print_json(result);
    } else if (profile && !is_piped) {
        print_profile(profile);
    }
    rw_profile_destroy(profile);
    return is_done ? CLI_DONE : CLI_FAILED;
}
