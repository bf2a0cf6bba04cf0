// Works out from the options what is to be written.
#include "cli/job.h"

#include "cli/watchdog.h"

#include <math.h>

enum {
    DEFAULT_SECONDS = 10,
    LEAST_FADES_IN_LOOP = 3
};

#define REFUSE(...) (rw_log_error(job->context->log, RW_CODE_USAGE, NULL, __VA_ARGS__), false)

static bool has_span(const cli_options *options) {
    return options->frames.end || options->duration > 0;
}

// A pipe or a device has no extension to go by.
static rw_format choose_format(const cli_options *options, const char *path, bool is_film) {
    rw_format format = rw_format_of_path(path);
    if (format || !(g_str_equal(path, "-") || g_str_has_prefix(path, "/dev/"))) {
        return format;
    }
    if (options->renderer.pass == RW_PASS_SOUND) {
        return RW_FORMAT_WAV;
    }
    return is_film ? RW_FORMAT_Y4M : RW_FORMAT_PNG;
}

static bool suits_format(cli_job *job, const rw_format_info *format) {
    const cli_options *options = &job->context->options;
    if (options->bits && !(options->bits == 8 ? format->has_8_bits : format->has_16_bits)) {
        return REFUSE("%s cannot have --bits %u; PNG and ProRes have both 8 and 16", format->name,
                      options->bits);
    }
    if (options->has_alpha && !format->has_alpha) {
        return REFUSE("%s cannot keep --alpha; PNG, OpenEXR, WebM, ProRes and GIF can",
                      format->name);
    }
    if (options->ffmpeg_options->len && !format->uses_ffmpeg) {
        return REFUSE("ffmpeg does not write the %s, so --ffmpeg has no use", format->name);
    }
    if (options->quality && !format->has_quality) {
        rw_log_warning(job->context->log, RW_CODE_NO_EFFECT, NULL,
                       "%s is not compressed with loss, so --quality does nothing", format->name);
    }
    return true;
}

bool cli_plan_file(cli_context *context, cli_job *job) {
    static const cli_job_kind kinds[] = {
        [RW_MEDIUM_STILL] = CLI_STILL, [RW_MEDIUM_FILM] = CLI_FILM, [RW_MEDIUM_SOUND] = CLI_SOUND};
    const cli_options *options = &context->options;
    bool is_film = job->kind == CLI_FILM || has_span(options) || options->is_looped;
    char *path =
        options->output
            ? g_strdup(options->output)
            : cli_default_path(options, options->renderer.pass == RW_PASS_SOUND ? ".wav" : ".png");
    *job =
        (cli_job){.context = context,
                  .path = path,
                  .pattern = options->output ? cli_find_pattern(path) : (cli_pattern){0},
                  .file = {.path = path,
                           .format = choose_format(options, path, is_film),
                           .bits = options->bits,
                           .has_alpha = options->has_alpha,
                           .quality = options->quality,
                           .is_linear = options->is_linear,
                           .budget = context->budget,
                           .fps = options->renderer.fps,
                           .ffmpeg_options = (const char *const *)options->ffmpeg_options->pdata},
                  .kept = g_hash_table_new(NULL, NULL),
                  .drawn = g_array_new(FALSE, FALSE, sizeof(int32_t)),
                  .files = g_ptr_array_new_with_free_func(g_free)};
    cli_keep_for_watchdog("files", NULL);
    const rw_format_info *format = rw_format_describe(job->file.format);
    // Opening it will say that there is no such format.
    if (!format) {
        job->kind = is_film ? CLI_FILM : CLI_STILL;
        return true;
    }
    job->kind = job->pattern.before ? CLI_SEQUENCE : kinds[format->medium];
    return suits_format(job, format);
}

static bool suits_kind(cli_job *job) {
    const cli_options *options = &job->context->options;
    bool has_moment = options->has_frame || options->has_time;
    if (options->frames.end && options->duration > 0) {
        return REFUSE("--frames and --duration both give the length; give one of them");
    }
    if (has_moment && (has_span(options) || options->is_looped || job->kind == CLI_FILM)) {
        return REFUSE(
            "--frame and --time choose one still; a film begins at --start, or has --frames A:B");
    }
    if (job->kind != CLI_SEQUENCE && (options->shard_count || options->resumes)) {
        return REFUSE("--shard and --resume need numbered frames, as in '-o f%%04d.png'; 'raywalk "
                      "join' then makes the film");
    }
    if (job->kind == CLI_STILL && (has_span(options) || options->is_looped)) {
        return REFUSE(
            "many frames need a film or numbered frames, as in '-o film.mp4' or '-o f%%04d.png'");
    }
    if (job->kind != CLI_STILL && options->expected) {
        return REFUSE("--expect compares one still");
    }
    if (options->is_linear && job->file.format != RW_FORMAT_EXR) {
        return REFUSE(
            "--linear is for OpenEXR, as in '-o picture.exr'; other files are shown as they are");
    }
    rw_shade shade = options->renderer.scene.shade;
    if (options->is_linear && (shade == RW_SHADE_DEPTH || shade == RW_SHADE_NORMALS)) {
        return REFUSE(
            "in OpenEXR, --shade %s gives numbers, which have no curve for --linear to take off",
            rw_shade_name(shade));
    }
    if (job->kind != CLI_SOUND && options->renderer.pass == RW_PASS_SOUND) {
        return REFUSE("the Sound pass is no picture: the output's name must end in .wav");
    }
    return true;
}

bool cli_plan_frames(cli_job *job) {
    const cli_options *options = &job->context->options;
    if (!suits_kind(job)) {
        return false;
    }
    double seconds = options->duration > 0 ? options->duration : DEFAULT_SECONDS;
    double count = fmax(round(seconds * job->file.fps), 1);
    job->frames =
        options->frames.end ? options->frames : (cli_span){0, (int32_t)fmin(count, INT32_MAX)};
    if (job->kind == CLI_STILL ||
        (job->kind == CLI_SEQUENCE && (options->has_frame || options->has_time))) {
        int32_t number = MIN(options->frame.number, INT32_MAX - 1);
        job->frames = (cli_span){number, number + 1};
    }
    int64_t length = job->frames.end - job->frames.first;
    int64_t shards = MAX(options->shard_count, 1);
    job->own = (cli_span){job->frames.first + (int32_t)(length * options->shard / shards),
                          job->frames.first + (int32_t)(length * (options->shard + 1) / shards)};
    if (options->is_looped) {
        job->fade = (int32_t)fmin(fmax(round(job->file.fps), 2),
                                  ceil((double)length / LEAST_FADES_IN_LOOP));
    }
    return job->fade <= INT32_MAX - job->frames.end ||
           REFUSE("the frames that --loop needs pass the last that iFrame can count");
}

void cli_free_job(cli_job *job) {
    rw_renderer_destroy(job->renderer);
    g_free(job->path);
    cli_free_pattern(&job->pattern);
    g_hash_table_unref(job->kept);
    g_array_unref(job->drawn);
    g_ptr_array_unref(job->files);
}

rw_frame cli_frame_of(const cli_job *job, int32_t number) {
    const cli_options *options = &job->context->options;
    rw_frame frame = options->frame;
    if (number != job->frames.first || !(options->has_time || options->has_frame)) {
        frame.number = number;
        frame.time = options->start + number / job->file.fps;
    }
    return frame;
}
