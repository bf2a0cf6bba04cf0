// raywalk join
#include "cli/gather.h"
#include "cli/interrupt.h"
#include "cli/job.h"
#include "cli/progress.h"

#include <math.h>

// Writes what one file of sound has for the samples from `done` on, up to its frames' end.
static bool write_sound_part(cli_job *job, rw_output *output, const rw_sound *sound,
                             const cli_pattern *pattern, cli_span frames, uint32_t end,
                             uint32_t *done) {
    int64_t offset =
        llround((double)(job->frames.first - frames.first) * RW_SAMPLE_RATE / job->file.fps);
    // Rounding can leave the last sample out.
    if (offset + end > (int64_t)sound->count + 1) {
        g_autofree char *path = cli_sound_path(pattern, frames);
        rw_log_error(job->context->log, RW_CODE_CUT_SHORT, path,
                     "the frames' sound is cut short: it has %.2f of %.2f s; 'render --resume' "
                     "writes it again",
                     (double)sound->count / RW_SAMPLE_RATE,
                     (double)(offset + end) / RW_SAMPLE_RATE);
        return false;
    }
    bool is_written = true;
    for (uint32_t count = 0; is_written && *done < end; *done += count) {
        int64_t at = offset + *done;
        bool has_some = at >= 0 && (size_t)at < sound->count;
        count = has_some ? (uint32_t)MIN(end - *done, sound->count - (size_t)at) : 1;
        is_written = rw_output_write_sound(output, has_some ? sound->samples + at : &(rw_sample){0},
                                           count, job->context->log);
    }
    return is_written;
}

static bool write_sound(cli_job *job, rw_output *output, const cli_pattern *pattern,
                        const GArray *spans) {
    bool is_written = true;
    uint32_t done = 0;
    for (guint i = 0; is_written && job->file.sample_count && i < spans->len; i++) {
        cli_span frames = g_array_index(spans, cli_span, i);
        int32_t end = i + 1 < spans->len ? MIN(frames.end, job->frames.end) : job->frames.end;
        g_autofree char *path = cli_sound_path(pattern, frames);
        if (!g_file_test(path, G_FILE_TEST_EXISTS)) {
            rw_log_error(job->context->log, RW_CODE_MISSING_FRAMES, path,
                         "the frames' sound is missing; the first shard writes it");
            return false;
        }
        rw_sound *sound = cli_read_sound(job->context, path);
        is_written =
            sound && write_sound_part(job, output, sound, pattern, frames,
                                      cli_count_samples(job, end - job->frames.first), &done);
        rw_sound_destroy(sound);
    }
    return is_written;
}

// The first frame gives the size, and may have more bits than 8.
static rw_output *open_film(cli_job *job, const cli_gathering *found, const rw_picture *first) {
    const rw_format_info *format = rw_format_describe(job->file.format);
    rw_output_desc *file = &job->file;
    file->is_linear = false;
    file->width = first->width;
    file->height = first->height;
    file->bits = first->colours && !file->bits ? 16 : file->bits;
    if (found->sounds->len && format && format->has_sound && file->fps == found->fps) {
        file->sample_count = cli_count_samples(job, job->frames.end - job->frames.first);
    } else if (found->sounds->len && format && format->has_sound) {
        rw_log_warning(job->context->log, RW_CODE_NO_EFFECT, job->path,
                       "the frames were drawn for another rate, so their sound is left out");
    }
    return cli_open_output(*file, job->context->log);
}

static bool has_size(const cli_job *job, const rw_picture *picture, const char *path) {
    if (picture->width != job->file.width || picture->height != job->file.height) {
        rw_log_error(job->context->log, RW_CODE_OTHER_JOB, path,
                     "this is %ux%u, but the first frame is %ux%u", picture->width, picture->height,
                     job->file.width, job->file.height);
        return false;
    }
    return true;
}

static bool write_film(cli_job *job, const cli_pattern *pattern, const cli_gathering *found) {
    cli_context *context = job->context;
    int32_t wanted = job->frames.end - job->frames.first;
    cli_progress progress = cli_begin_progress(context, "joining", wanted);
    rw_output *output = NULL;
    int32_t count = 0;
    bool is_well = true;
    cli_be_patient();
    while (is_well && count < wanted &&
           !(output && (cli_is_interrupted() || rw_output_is_full(output)))) {
        g_autofree char *path = cli_frame_path(pattern, job->frames.first + count);
        rw_picture *picture = rw_picture_read_fully(path, context->log);
        if (picture) {
            picture->is_linear |=
                context->options.is_linear && rw_format_of_path(path) == RW_FORMAT_EXR;
            rw_picture_encode_srgb(picture, job->file.has_alpha);
        }
        if (picture && !output) {
            output = open_film(job, found, picture);
            is_well =
                output && write_sound(job, output, pattern, found->sounds) && cli_report(context);
        }
        is_well = is_well && picture && has_size(job, picture, path) &&
                  rw_output_write(output,
                                  (rw_rows){picture->pixels, picture->colours, 0, picture->height},
                                  context->log);
        rw_picture_destroy(picture);
        cli_show_progress(&progress, ++count);
    }
    cli_clear_bar(context);
    is_well = is_well && cli_finish_film(job, output, count);
    cli_close_output(output);
    return is_well;
}

static cli_status join(cli_job *job, const cli_pattern *pattern) {
    cli_context *context = job->context;
    if (!pattern->before || job->kind != CLI_FILM) {
        rw_log_error(context->log, RW_CODE_USAGE, NULL,
                     "'join' takes the name of numbered frames and that of a film, as in 'raywalk "
                     "join f%%04d.png -o film.mp4'");
        return CLI_BAD_USAGE;
    }
    cli_gathering found;
    bool is_done = cli_gather(context, pattern, &found) && cli_report(context);
    job->frames = found.frames;
    job->file.fps = found.fps > 0 && !context->options.has_fps ? found.fps : job->file.fps;
    is_done = is_done && write_film(job, pattern, &found);
    is_done &= cli_report(context);
    g_array_unref(found.sounds);
    if (context->options.wants_json) {
        cli_print_result(job, is_done);
    }
    return is_done ? CLI_DONE : CLI_FAILED;
}

cli_status cli_join(cli_context *context) {
    cli_job job = {.kind = CLI_FILM};
    cli_pattern pattern = cli_find_pattern(context->options.files[0]);
    cli_status status = cli_plan_file(context, &job) ? join(&job, &pattern) : CLI_BAD_USAGE;
    cli_free_pattern(&pattern);
    cli_free_job(&job);
    return status;
}
