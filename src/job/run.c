// Runs a job of each kind.
#include "base/float_mode.h"
#include "base/io.h"
#include "base/limits.h"
#include "job/job.h"
#include "render/renderer.h"

#include <errno.h>
#include <math.h>
#include <unistd.h>

void rw_job_report(rw_job *job, rw_job_stage stage, double done, int64_t total) {
    const rw_job_listener *listener = &job->desc.listener;
    bool goes_on =
        !listener->report ||
        listener->report(listener->listener,
                         &(rw_job_progress){.stage = stage, .done = done, .total = total});
    job->is_stopped |= !goes_on && job->info.kind != RW_JOB_STILL;
}

bool rw_job_is_clean(rw_job *job) {
    bool is_clean = true;
    for (; job->heard < rw_log_count(job->log); job->heard++) {
        rw_severity severity = rw_log_entry(job->log, job->heard)->severity;
        is_clean &= severity == RW_SEVERITY_NOTE ||
                    (severity == RW_SEVERITY_WARNING && !job->desc.is_strict);
    }
    rw_job_report(job, RW_JOB_PREPARING, 0, 0);
    return is_clean;
}

// The Sound pass need not have the uniforms that the pictures do.
rw_renderer *rw_open_companion(rw_job *job, rw_renderer_desc desc) {
    rw_log *log = rw_log_create();
    rw_purpose purpose = {.skips_unknown_settings = desc.pass == RW_PASS_SOUND};
    rw_renderer *renderer = rw_make_renderer(&desc, purpose, log);
    rw_log_copy_errors(job->log, log);
    rw_log_destroy(log);
    return renderer;
}

static rw_output *open_file(rw_job *job, rw_output_desc file) {
    return rw_may_write(job, file.path) ? rw_open_file(job, file, job->log) : NULL;
}

static bool write_still(rw_job *job) {
    bool is_ready = !(job->is_in_batch && rw_is_stamped_still(job)) || rw_prepare_still(job);
    if (!is_ready || job->only_looks) {
        return is_ready;
    }
    if (job->sheet) {
        return rw_write_sheet(job);
    }
    rw_output *output = NULL;
    bool is_written = (!job->path || (output = open_file(job, job->file))) &&
                      rw_draw_frames(job, output, &(int32_t){0}) &&
                      (!output || rw_finish_file(job, output, job->path));
    rw_close_file(job, output);
    return is_written;
}

static bool write_wave(rw_job *job, const char *path, uint32_t count) {
    rw_output *output = open_file(
        job, (rw_output_desc){.path = path, .format = RW_FORMAT_WAV, .sample_count = count});
    bool is_written =
        output && rw_write_soundtrack(job, output, count) && rw_finish_file(job, output, path);
    rw_close_file(job, output);
    return is_written;
}

static bool write_sound(rw_job *job) {
    double seconds = job->desc.duration;
    return write_wave(job, job->path,
                      seconds > 0 ? (uint32_t)MAX(round(seconds * RW_SAMPLE_RATE), 1)
                                  : rw_count_samples(job, job->frames.end - job->frames.first));
}

static bool write_film(rw_job *job) {
    const rw_renderer_info *info = rw_renderer_describe(job->info.renderer);
    const rw_format_info *format = rw_format_describe(job->file.format);
    if (format && format->has_sound && (info->has_sound || info->music)) {
        job->file.sample_count = rw_count_samples(job, job->frames.end - job->frames.first);
    }
    job->file.frame_count = (uint32_t)(job->frames.end - job->frames.first);
    rw_output *output = open_file(job, job->file);
    bool is_well =
        output && rw_job_is_clean(job) &&
        (!job->file.sample_count || rw_write_soundtrack(job, output, job->file.sample_count));
    int32_t count = 0;
    if (is_well) {
        is_well = rw_draw_frames(job, output, &count);
        is_well &= rw_finish_film(job, output, count);
    }
    rw_close_file(job, output);
    return is_well;
}

static bool only_compare(rw_job *job) {
    int32_t count = 0;
    bool is_well = rw_draw_frames(job, NULL, &count);
    int32_t left = job->own.end - job->own.first - count;
    if (is_well && left) {
        rw_log_error(job->log, RW_CODE_CANCELLED, job->desc.expected,
                     "interrupted with %d frames to go", left);
    }
    return is_well && !left;
}

// The first shard writes the sound of them all.
static bool write_sequence(rw_job *job) {
    if (!job->path) {
        return only_compare(job);
    }
    g_autofree char *sound = rw_sound_path(&job->pattern, job->frames);
    if (!rw_prepare_sequence(job) ||
        (job->stamp.has_sound && job->desc.shard == 0 &&
         !write_wave(job, sound, rw_count_samples(job, job->frames.end - job->frames.first)))) {
        return false;
    }
    int32_t count = 0;
    bool is_well = rw_draw_frames(job, NULL, &count);
    int32_t left = job->own.end - job->own.first - (int32_t)job->info.kept_count - count;
    const char *advice =
        rw_format_describe(job->file.format)->is_raw ? "" : "; with `resumes` it goes on from here";
    if (is_well && left) {
        rw_log_error(job->log, RW_CODE_CANCELLED, job->path, "interrupted with %d frames to go%s",
                     left, advice);
    } else if (left && count) {
        rw_log_note(job->log, RW_CODE_MISSING_FRAMES, job->path, "there are %d frames to go%s",
                    left, advice);
    }
    return is_well && !left;
}

// A film may compile its shader more than once.
static bool hold_piped_shader(rw_job *job) {
    rw_shader_desc *shader = &job->shader.shader;
    if (shader->text || g_strcmp0(shader->path, "-") != 0) {
        return true;
    }
    shader->path = "<stdin>";
    g_autoptr(GBytes) text = rw_read_descriptor(STDIN_FILENO, RW_MAX_JSON_BYTES + 1, job->budget);
    if (text) {
        shader->text_size = g_bytes_get_size(text);
        shader->text = rw_arena_text(job->arena, g_bytes_get_data(text, NULL), shader->text_size);
    } else if (rw_budget_check(job->budget, job->log)) {
        rw_log_error(job->log, RW_CODE_CANNOT_READ, shader->path, "cannot read the shader: %s",
                     g_strerror(errno));
    }
    return text != NULL;
}

// A scene that hits nothing has been told so, and a picture that is compared may be meant to be
// flat.
static void note_flatness(rw_job *job) {
    const rw_renderer *renderer = job->info.renderer;
    job->info.is_flat = rw_is_flat(&job->flatness);
    if (job->info.is_flat && !job->desc.expected && !renderer->stage.has_warned_of_nothing) {
        rw_log_note(job->log, RW_CODE_FLAT, renderer->graph.project->name,
                    "the picture is one flat colour, %s; `rw_find_mistakes` looks for the cause",
                    rw_name_flat_colour(job->arena, &job->flatness));
    }
}

static bool draw(rw_job *job) {
    static bool (*const writers[])(rw_job *) = {[RW_JOB_STILL] = write_still,
                                                [RW_JOB_SEQUENCE] = write_sequence,
                                                [RW_JOB_FILM] = write_film,
                                                [RW_JOB_SOUND] = write_sound};
    if (job->desc.sheet && !rw_prepare_sheet(job)) {
        return false;
    }
    job->info.renderer = hold_piped_shader(job) ? rw_renderer_create(&job->shader, job->log) : NULL;
    if (!rw_job_is_clean(job) || !job->info.renderer) {
        g_clear_pointer(&job->info.renderer, rw_renderer_destroy);
        return false;
    }
    if (!rw_finish_plan(job)) {
        return false;
    }
    bool is_done = (!job->desc.expected || rw_begin_comparing(job)) && writers[job->info.kind](job);
    is_done &= !job->desc.expected || rw_end_comparing(job);
    if (is_done) {
        note_flatness(job);
    }
    return is_done;
}

bool rw_job_run(rw_job *job, rw_log *log) {
    RW_USE_DEFAULT_FLOATS();
    if (!RW_IS_GIVEN(job, log)) {
        return false;
    }
    if (job->has_run) {
        rw_log_error(log, RW_CODE_USAGE, NULL, "a job runs only once");
        return false;
    }
    rw_log *own = log ? NULL : rw_log_create();
    job->has_run = true;
    job->log = log ? log : own;
    job->heard = rw_log_count(job->log);
    const rw_format_info *format = rw_format_describe(job->file.format);
    if (format && job->file.quality && !format->has_quality) {
        rw_log_warning(job->log, RW_CODE_NO_EFFECT, NULL,
                       "%s is not compressed with loss, so `quality` does nothing", format->name);
    }
    bool is_done = job->joined ? rw_join_frames(job) : draw(job);
    is_done &= rw_job_is_clean(job);
    rw_log_destroy(own);
    return is_done;
}
