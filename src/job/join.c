// Makes a film of numbered frames.
#include "job/gather.h"
#include "media/reading.h"

#include <math.h>

// Writes what one file of sound has for the samples from `done` on, up to its frames' end.
static bool write_sound_part(rw_job *job, rw_output *output, const rw_sound *sound,
                             const rw_pattern *pattern, rw_span frames, uint32_t end,
                             uint32_t *done) {
    int64_t offset =
        llround((double)(job->frames.first - frames.first) * RW_SAMPLE_RATE / job->file.fps);
    // Rounding can leave the last sample out.
    if (offset + end > (int64_t)sound->count + 1) {
        g_autofree char *path = rw_sound_path(pattern, frames);
        rw_log_error(job->log, RW_CODE_CUT_SHORT, path,
                     "the frames' sound is cut short: it has %.2f of %.2f s; "
                     "drawing with `resumes` writes it again",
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
                                           count, job->log);
    }
    return is_written;
}

static bool write_sound(rw_job *job, rw_output *output, const rw_pattern *pattern,
                        const GArray *spans) {
    bool is_written = true;
    uint32_t done = 0;
    for (guint i = 0; is_written && job->file.sample_count && i < spans->len; i++) {
        rw_span frames = g_array_index(spans, rw_span, i);
        int32_t end = i + 1 < spans->len ? MIN(frames.end, job->frames.end) : job->frames.end;
        g_autofree char *path = rw_sound_path(pattern, frames);
        if (!g_file_test(path, G_FILE_TEST_EXISTS)) {
            rw_log_error(job->log, RW_CODE_MISSING_FRAMES, path,
                         "the frames' sound is missing; the first shard writes it");
            return false;
        }
        rw_sound *sound = (rw_sound *)rw_read_sound(job, path);
        is_written =
            sound && write_sound_part(job, output, sound, pattern, frames,
                                      rw_count_samples(job, end - job->frames.first), &done);
        rw_sound_destroy(sound);
    }
    return is_written;
}

// The first frame gives the size, and may have more bits than 8.
static rw_output *open_film(rw_job *job, const rw_gathering *found, const rw_picture *first) {
    const rw_format_info *format = rw_format_describe(job->file.format);
    rw_output_desc *file = &job->file;
    file->is_linear = false;
    file->width = first->width;
    file->height = first->height;
    file->frame_count = (uint32_t)(job->frames.end - job->frames.first);
    file->bits = first->colours && !file->bits ? 16 : file->bits;
    if (found->sounds->len && format && format->has_sound && file->fps == found->fps) {
        file->sample_count = rw_count_samples(job, job->frames.end - job->frames.first);
    } else if (found->sounds->len && format && format->has_sound) {
        rw_log_warning(job->log, RW_CODE_NO_EFFECT, job->path,
                       "the frames were drawn for another rate, so their sound is left out");
    }
    return rw_open_file(job, *file, job->log);
}

static bool has_size(const rw_job *job, const rw_picture *picture, const char *path) {
    if (picture->width != job->file.width || picture->height != job->file.height) {
        rw_log_error(job->log, RW_CODE_OTHER_JOB, path,
                     "this is %ux%u, but the first frame is %ux%u", picture->width, picture->height,
                     job->file.width, job->file.height);
        return false;
    }
    return true;
}

static bool write_film(rw_job *job, const rw_pattern *pattern, const rw_gathering *found) {
    int32_t wanted = job->frames.end - job->frames.first;
    const rw_frame_reading how = {job->file.has_alpha, job->desc.output.is_linear};
    rw_output *output = NULL;
    int32_t count = 0;
    bool is_well = true;
    rw_job_report(job, RW_JOB_JOINING, 0, wanted);
    while (is_well && count < wanted &&
           !(output && (job->is_stopped || rw_output_is_full(output)))) {
        g_autofree char *path = rw_frame_path(pattern, job->frames.first + count);
        rw_picture *picture = rw_load_frame(path, how, job->log);
        if (picture && !output) {
            output = open_film(job, found, picture);
            is_well =
                output && write_sound(job, output, pattern, found->sounds) && rw_job_is_clean(job);
        }
        is_well = is_well && picture && has_size(job, picture, path) &&
                  rw_output_write(output,
                                  (rw_rows){picture->pixels, picture->colours, 0, picture->height},
                                  job->log);
        rw_picture_destroy(picture);
        rw_job_report(job, RW_JOB_JOINING, ++count, wanted);
    }
    is_well = is_well && rw_finish_film(job, output, count);
    rw_close_file(job, output);
    return is_well;
}

bool rw_join_frames(rw_job *job) {
    rw_pattern pattern = rw_find_pattern(job->joined);
    rw_gathering found;
    bool is_done = rw_gather(job, &pattern, &found) && rw_job_is_clean(job);
    job->frames = found.frames;
    job->file.fps = found.fps > 0 && !(job->desc.output.fps > 0) ? found.fps : job->file.fps;
    is_done = is_done && write_film(job, &pattern, &found);
    g_array_unref(found.sounds);
    rw_free_pattern(&pattern);
    return is_done;
}
