// raywalk render
#include "cli/expect.h"
#include "cli/interrupt.h"
#include "cli/job.h"

#include <math.h>

static rw_output *open_file(cli_job *job, rw_output_desc file) {
    return cli_spares_inputs(job->context, rw_renderer_describe(job->renderer), file.path)
               ? cli_open_output(file, job->context->log)
               : NULL;
}

static bool write_still(cli_job *job) {
    cli_context *context = job->context;
    const rw_renderer_info *info = rw_renderer_describe(job->renderer);
    bool is_beside = job->path && rw_format_of_path(job->path);
    g_autofree char *difference = is_beside ? cli_with_extension(job->path, ".diff.png")
                                            : cli_default_path(&context->options, ".diff.png");
    cli_comparison comparison = {0};
    rw_output *output = NULL;
    bool is_right = (!context->options.expected || cli_spares_inputs(context, info, difference)) &&
                    cli_begin_comparison(context, info, &comparison) &&
                    (!job->path || (output = open_file(job, job->file))) &&
                    cli_draw_frames(job, output, &comparison, &(int32_t){0}) &&
                    (!output || cli_finish_file(job, output, job->path)) &&
                    cli_judge(context, &comparison, difference);
    cli_close_output(output);
    rw_picture_destroy(comparison.picture);
    return is_right;
}

static bool write_wave(cli_job *job, const char *path, uint32_t count) {
    rw_output *output = open_file(
        job, (rw_output_desc){.path = path, .format = RW_FORMAT_WAV, .sample_count = count});
    bool is_written =
        output && cli_write_soundtrack(job, output, count) && cli_finish_file(job, output, path);
    cli_close_output(output);
    return is_written;
}

static bool write_sound(cli_job *job) {
    double seconds = job->context->options.duration;
    return write_wave(job, job->path,
                      seconds > 0 ? (uint32_t)MAX(round(seconds * RW_SAMPLE_RATE), 1)
                                  : cli_count_samples(job, job->frames.end - job->frames.first));
}

static bool write_film(cli_job *job) {
    const rw_renderer_info *info = rw_renderer_describe(job->renderer);
    const rw_format_info *format = rw_format_describe(job->file.format);
    if (format && format->has_sound && (info->has_sound || info->music)) {
        job->file.sample_count = cli_count_samples(job, job->frames.end - job->frames.first);
    }
    rw_output *output = open_file(job, job->file);
    bool is_well =
        output && cli_report(job->context) &&
        (!job->file.sample_count || cli_write_soundtrack(job, output, job->file.sample_count));
    int32_t count = 0;
    cli_be_patient();
    if (is_well) {
        is_well = cli_draw_frames(job, output, &(cli_comparison){0}, &count);
        is_well &= cli_finish_film(job, output, count);
    }
    cli_close_output(output);
    return is_well;
}

// The first shard writes the sound of them all.
static bool write_sequence(cli_job *job) {
    g_autofree char *sound = cli_sound_path(&job->pattern, job->frames);
    if (!cli_prepare_sequence(job) ||
        (job->stamp.has_sound && job->context->options.shard == 0 &&
         !write_wave(job, sound, cli_count_samples(job, job->frames.end - job->frames.first)))) {
        return false;
    }
    int32_t count = 0;
    cli_be_patient();
    bool is_well = cli_draw_frames(job, NULL, &(cli_comparison){0}, &count);
    int32_t left = job->own.end - job->own.first - (int32_t)g_hash_table_size(job->kept) - count;
    if (is_well && left) {
        rw_log_error(job->context->log, RW_CODE_CANCELLED, job->path,
                     "interrupted with %d frames to go; --resume goes on from here", left);
    } else if (left && count) {
        rw_log_note(job->context->log, RW_CODE_MISSING_FRAMES, job->path,
                    "there are %d frames to go; --resume goes on from here", left);
    }
    return is_well && !left;
}

static void describe_renderer(const cli_job *job, rw_renderer_desc *desc) {
    desc->pass = job->kind == CLI_SOUND ? RW_PASS_SOUND : desc->pass;
    desc->values = job->kind == CLI_SOUND ? RW_VALUES_BYTES : rw_output_values(&job->file);
    desc->keeps_alpha = job->file.has_alpha;
    desc->frame_count = (uint32_t)MAX(job->own.end - job->own.first, 1);
}

cli_status cli_render(cli_context *context) {
    static bool (*const writers[])(cli_job *) = {[CLI_STILL] = write_still,
                                                 [CLI_SEQUENCE] = write_sequence,
                                                 [CLI_FILM] = write_film,
                                                 [CLI_SOUND] = write_sound};
    cli_options *options = &context->options;
    cli_job job = {0};
    if (!cli_plan_file(context, &job) || !cli_plan_frames(&job)) {
        cli_free_job(&job);
        return CLI_BAD_USAGE;
    }
    describe_renderer(&job, &options->renderer);
    // With `--expect shader.png` and no -o, only the comparison is wanted.
    if (!options->output && cli_is_same_file(job.path, options->expected)) {
        g_clear_pointer(&job.path, g_free);
    }
    if (job.kind != CLI_STILL) {
        cli_hold_piped_shader(options);
    }
    job.renderer = cli_open_renderer(context);
    if (job.renderer) {
        job.file.width = rw_renderer_describe(job.renderer)->width;
        job.file.height = rw_renderer_describe(job.renderer)->height;
    }
    bool is_done = job.renderer && writers[job.kind](&job);
    is_done &= cli_report(context);
    if (options->wants_json) {
        cli_print_result(&job, is_done);
    }
    cli_free_job(&job);
    return is_done ? CLI_DONE : CLI_FAILED;
}
