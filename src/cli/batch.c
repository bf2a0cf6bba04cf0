// raywalk render, for many inputs
#include "cli/interrupt.h"
#include "cli/json.h"
#include "cli/paths.h"
#include "cli/progress.h"

#include <inttypes.h>

typedef struct {
    cli_context *context;
    cli_progress progress;
    int64_t reported, failed;
} follower;

bool cli_is_batch(const cli_options *options) {
    return options->files && (options->files[1] || rw_names_each_input(options->output));
}

static json_t *result_as_json(const cli_context *own, const rw_batch_result *result) {
    json_t *files = json_array();
    for (const char *const *file = result->files; *file; file++) {
        json_array_append_new(files, cli_json_text(*file));
    }
    bool is_drawn = result->is_done && !result->is_kept;
    return json_pack("{s:o, s:b, s:o, s:b, s:o?, s:b, s:o}", "file", cli_json_text(result->input),
                     "ok", result->is_done, "files", files, "kept", result->is_kept, "flat",
                     is_drawn ? json_boolean(result->is_flat) : NULL, "stand_ins",
                     result->has_stand_ins, "diagnostics", cli_diagnostics_as_json(own, 0));
}

static void show_result(follower *state, const rw_batch_result *result) {
    cli_context own = {.options.is_strict = state->context->options.is_strict,
                       .log = (rw_log *)result->log};
    if (rw_log_count(result->log) || state->context->options.wants_json) {
        cli_clear_bar(state->context);
    }
    cli_report(&own);
    if (state->context->options.wants_json) {
        json_t *line = result_as_json(&own, result);
        json_dumpf(line, stdout, 0);
        json_decref(line);
        (void)putchar('\n');
        (void)fflush(stdout);
    }
    state->reported++;
    state->failed += !result->is_done;
}

static bool follow(void *listener, const rw_batch_result *result, const rw_job_progress *progress) {
    follower *state = listener;
    if (!state->progress.context) {
        state->progress = cli_begin_progress(state->context, "drawing", progress->total);
        state->progress.unit = "shader";
        cli_be_patient();
    }
    if (result) {
        show_result(state, result);
    }
    cli_show_progress(&state->progress, progress->done);
    return !cli_is_interrupted();
}

static bool may_write_sheet(const cli_context *context, rw_output_desc output) {
    const rw_format_info *format =
        rw_format_describe(output.format ? output.format : rw_format_of_path(output.path));
    const char *problem = NULL;
    if (context->options.job.sheet.swept) {
        problem = "--sweep takes one input";
    } else if (!format || format->medium != RW_MEDIUM_STILL) {
        problem = "a sheet of inputs is one still, with a name such as sheet.png";
    }
    for (char **file = context->options.files; *file; file++) {
        problem =
            cli_is_same_file(output.path, *file) ? "the sheet would overwrite an input" : problem;
    }
    if (problem) {
        rw_log_error(context->log, RW_CODE_USAGE, NULL, "%s", problem);
        return false;
    }
    output.width = output.height = 1;
    rw_output *trial = g_str_equal(output.path, "-") ? NULL : rw_output_open(&output, context->log);
    rw_output_destroy(trial);
    return !rw_log_count(context->log);
}

// It is written even if some cells have failed.
static bool draw_sheet(follower *state, rw_batch_desc *desc) {
    cli_context *context = state->context;
    const cli_options *options = &context->options;
    rw_output_desc output = desc->job.output;
    output.path = options->output ? options->output : "sheet.png";
    if (!may_write_sheet(context, output)) {
        return false;
    }
    desc->sheet = rw_sheet_create(&(rw_sheet_desc){.count = g_strv_length(options->files),
                                                   .cell_width = options->renderer.width,
                                                   .cell_height = options->renderer.height,
                                                   .columns = options->sheet_columns},
                                  context->log);
    bool are_done = desc->sheet && rw_batch_run(&options->renderer, desc, context->log);
    bool is_written = desc->sheet && !rw_log_count(context->log) &&
                      rw_sheet_write(desc->sheet, &output, context->log);
    rw_sheet_destroy(desc->sheet);
    return are_done && is_written;
}

cli_status cli_render_batch(cli_context *context) {
    const cli_options *options = &context->options;
    g_autofree char *usual = g_strconcat("{name}", cli_default_extension(options), NULL);
    const char *path = options->output ? options->output : usual;
    g_autofree char *difference = cli_with_extension(path, ".diff.png");
    follower state = {.context = context};
    rw_batch_desc desc = {.inputs = (const char *const *)options->files,
                          .job = cli_describe_job(options, path),
                          .limits = options->limits,
                          .listener = {follow, &state}};
    desc.job.difference_path = difference;
    // With {name} in the output, each input gets a sheet of its own.
    bool is_one_sheet = options->wants_sheet && !rw_names_each_input(options->output);
    bool is_done = is_one_sheet ? draw_sheet(&state, &desc)
                                : rw_batch_run(&options->renderer, &desc, context->log);
    cli_clear_bar(context);
    if (state.failed && state.reported > 1) {
        rw_log_note(context->log, RW_CODE_LEFT_OUT, NULL,
                    "%" PRId64 " of the %" PRId64 " inputs failed", state.failed, state.reported);
    }
    if (is_done) {
        return CLI_DONE;
    }
    return state.progress.context ? CLI_FAILED : CLI_BAD_USAGE;
}
