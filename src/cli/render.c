// raywalk render and raywalk join
#include "cli/interrupt.h"
#include "cli/json.h"
#include "cli/paths.h"
#include "cli/progress.h"
#include "cli/watchdog.h"

typedef struct {
    cli_context *context;
    rw_job *job;
    bool has_listed;
    cli_progress progress;
} follower;

static bool follow(void *listener, const rw_job_progress *progress) {
    static const char *const tasks[] = {[RW_JOB_EARLIER_FRAMES] = "earlier frames",
                                        [RW_JOB_DRAWING] = "drawing",
                                        [RW_JOB_JOINING] = "joining"};
    follower *state = listener;
    const rw_job_info *info = rw_job_describe(state->job);
    if (info->renderer && !state->has_listed) {
        (void)fputs(rw_renderer_describe(info->renderer)->listing, stderr);
        state->has_listed = true;
    }
    cli_report(state->context);
    if (progress->stage != RW_JOB_PREPARING && progress->done == 0) {
        state->progress =
            cli_begin_progress(state->context, tasks[progress->stage], progress->total);
        if (info->kind != RW_JOB_STILL) {
            cli_be_patient();
        }
    } else if (progress->stage != RW_JOB_PREPARING) {
        cli_show_progress(&state->progress, progress->done);
    }
    if (info->kind == RW_JOB_FILM && progress->stage == RW_JOB_DRAWING && progress->done >= 1) {
        cli_extend_watchdog();
    }
    return !cli_is_interrupted();
}

rw_job_desc cli_describe_job(const cli_options *options, const char *path) {
    rw_job_desc desc = options->job.desc;
    desc.output.path = path;
    desc.output.ffmpeg_options = (const char *const *)options->job.ffmpeg_options->pdata;
    desc.output.fps = options->has_fps ? options->renderer.fps : 0;
    desc.frame = options->has_frame ? &options->frame.number : NULL;
    desc.time = options->has_time ? &options->frame.time : NULL;
    desc.mouse = options->frame.mouse;
    desc.expected = options->job.expected;
    desc.is_strict = options->is_strict;
    return desc;
}

static rw_job_desc describe_job(follower *state, const char *path) {
    rw_job_desc desc = cli_describe_job(&state->context->options, path);
    desc.listener = (rw_job_listener){follow, state};
    return desc;
}

static cli_status run(follower *state) {
    cli_context *context = state->context;
    if (!state->job) {
        return CLI_BAD_USAGE;
    }
    cli_guard_job(state->job);
    bool is_done = rw_job_run(state->job, context->log);
    cli_clear_bar(context);
    if (context->options.wants_json) {
        cli_print_json(cli_job_as_json(context, state->job, is_done));
    }
    cli_guard_job(NULL);
    rw_job_destroy(state->job);
    return is_done ? CLI_DONE : CLI_FAILED;
}

cli_status cli_render(cli_context *context) {
    const cli_options *options = &context->options;
    g_autofree char *path =
        options->output ? g_strdup(options->output) : cli_default_output(options);
    g_autofree char *difference = rw_format_of_path(path) ? cli_with_extension(path, ".diff.png")
                                                          : cli_default_path(options, ".diff.png");
    follower state = {.context = context};
    // With no -o, `--expect shader.png` or that of many frames wants only the comparison.
    const rw_job_desc *asked = &options->job.desc;
    bool has_many = asked->frames.end || asked->duration > 0 || asked->is_looped;
    bool only_compares = !options->output && options->job.expected &&
                         (has_many || cli_is_same_file(path, options->job.expected));
    rw_job_desc desc = describe_job(&state, only_compares ? NULL : path);
    desc.difference_path = difference;
    desc.is_literal = !options->output;
    state.job = rw_job_create(&options->renderer, &desc, context->log);
    return run(&state);
}

cli_status cli_join(cli_context *context) {
    follower state = {.context = context};
    const rw_job_desc desc = describe_job(&state, context->options.output);
    state.job = rw_job_create_join(context->options.files[0], &desc, context->log);
    return run(&state);
}
