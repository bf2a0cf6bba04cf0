// Works out from the descriptors what is to be written.
#include "base/float_mode.h"
#include "job/job.h"
#include "render/renderer.h"

#include <math.h>

enum {
    DEFAULT_SECONDS = 10,
    DEFAULT_GIF_FPS = 50, // the most that browsers play
    LEAST_FADES_IN_LOOP = 3
};

#define REFUSE(...) (rw_log_error(job->log, RW_CODE_USAGE, NULL, __VA_ARGS__), false)

static bool has_many(const rw_job_desc *desc) {
    return desc->frames.end || desc->duration > 0 || desc->is_looped;
}

// A pipe or a device has no extension to go by.
static rw_format choose_format(const rw_job *job, bool is_film) {
    const char *path = job->path ? job->path : "-";
    rw_format format = job->file.format ? job->file.format : rw_format_of_path(path);
    if (format || !(g_str_equal(path, "-") || g_str_has_prefix(path, "/dev/"))) {
        return format;
    }
    if (job->shader.pass == RW_PASS_SOUND) {
        return RW_FORMAT_WAV;
    }
    return is_film && job->path ? RW_FORMAT_Y4M : RW_FORMAT_PNG;
}

static bool suits_format(const rw_job *job, const rw_format_info *format) {
    const rw_output_desc *file = &job->file;
    if (file->bits == 32 && !format->has_32_bits) {
        return REFUSE("%s cannot have `bits` 32; OpenEXR, NumPy and RGBA can", format->name);
    }
    if (file->bits && file->bits != 32 &&
        !(file->bits == 8 ? format->has_8_bits : format->has_16_bits)) {
        return REFUSE("%s cannot have `bits` %u; PNG and ProRes have both 8 and 16", format->name,
                      file->bits);
    }
    if (format->is_raw && job->desc.resumes) {
        return REFUSE("%s files do not say what made them, so `resumes` cannot tell which to keep; "
                      "choose with `frames`, or write PNG or OpenEXR",
                      format->name);
    }
    if (file->has_alpha && !format->has_alpha) {
        return REFUSE(
            "%s cannot keep `has_alpha`; PNG, OpenEXR, NumPy, RGBA, WebM, ProRes and GIF can",
            format->name);
    }
    if (*file->ffmpeg_options && !format->uses_ffmpeg) {
        return REFUSE("ffmpeg does not write the %s, so `ffmpeg_options` has no use", format->name);
    }
    return true;
}

static bool plan_file(rw_job *job, double fps) {
    static const rw_job_kind kinds[] = {[RW_MEDIUM_STILL] = RW_JOB_STILL,
                                        [RW_MEDIUM_FILM] = RW_JOB_FILM,
                                        [RW_MEDIUM_SOUND] = RW_JOB_SOUND};
    bool is_film = job->joined || (has_many(&job->desc) && !job->desc.sheet);
    job->pattern =
        job->path && !job->desc.is_literal ? rw_find_pattern(job->path) : (rw_pattern){0};
    job->file.format = choose_format(job, is_film);
    job->file.fps = job->file.format == RW_FORMAT_GIF ? DEFAULT_GIF_FPS : RW_DEFAULT_FPS;
    job->file.fps = fps > 0 ? fps : job->file.fps;
    const rw_format_info *format = rw_format_describe(job->file.format);
    // Opening it will say that there is no such format.
    if (!format) {
        job->info.kind = is_film ? RW_JOB_FILM : RW_JOB_STILL;
        return true;
    }
    job->info.kind = kinds[format->is_raw && is_film ? RW_MEDIUM_FILM : format->medium];
    if (job->pattern.before || (is_film && !job->path)) {
        job->info.kind = RW_JOB_SEQUENCE;
    }
    return suits_format(job, format);
}

static bool has_sane_numbers(const rw_job *job) {
    const rw_job_desc *desc = &job->desc;
    if (desc->frames.first < 0 ||
        (desc->frames.end ? desc->frames.end <= desc->frames.first : desc->frames.first)) {
        return REFUSE("`frames` must start at 0 or later, and end after that");
    }
    if (!(desc->duration >= 0 && isfinite(desc->duration)) ||
        (desc->time && !isfinite(*desc->time)) || (desc->frame && *desc->frame < 0)) {
        return REFUSE("`duration` and `frame` cannot be negative, and `time` must be a number");
    }
    if (!(desc->outliers >= 0 && desc->outliers <= 100)) {
        return REFUSE("`outliers` is a percentage, from 0 to 100");
    }
    return desc->shard < MAX(desc->shard_count, 1) ||
           REFUSE("`shard` counts from 0, so it must be less than their number");
}

static bool is_one_moment(const rw_job *job) {
    const rw_job_desc *desc = &job->desc;
    if (desc->frame || desc->time) {
        return job->info.kind == RW_JOB_STILL || job->info.kind == RW_JOB_SEQUENCE;
    }
    return job->info.kind == RW_JOB_STILL && (!desc->sheet || desc->sheet->swept);
}

static bool suits_sheet(const rw_job *job) {
    const rw_job_desc *desc = &job->desc;
    const rw_job_sheet *sheet = desc->sheet;
    if (job->info.kind != RW_JOB_STILL || !job->path) {
        return REFUSE("a sheet is one picture, with a name such as sheet.png");
    }
    if (desc->is_looped || desc->expected || job->file.is_linear) {
        return REFUSE("a sheet cannot have `is_looped`, `expected` or `is_linear`");
    }
    if (sheet->swept && has_many(desc)) {
        return REFUSE("`sweep` shows one moment, which `time` or `frame` chooses; it cannot have "
                      "`frames` or `duration`");
    }
    return !sheet->swept || isfinite(sheet->last - sheet->first) ||
           REFUSE("the ends of `sweep` must be numbers");
}

// One picture may have a % in its name.
static bool plan_comparison(rw_job *job) {
    const rw_job_desc *desc = &job->desc;
    if (!desc->expected) {
        return desc->outliers == 0 || REFUSE("`outliers` needs `expected`");
    }
    if (!g_file_test(desc->expected, G_FILE_TEST_EXISTS)) {
        job->expectation.pattern = rw_find_pattern(desc->expected);
    }
    if (job->info.kind == RW_JOB_SOUND) {
        return REFUSE("`expected` compares pictures, not sound");
    }
    if (!is_one_moment(job) && !job->expectation.pattern.before) {
        return REFUSE("`expected` compares one still, or many frames if it has a name such as "
                      "good/%%04d.png");
    }
    return !desc->resumes ||
           REFUSE("`expected` compares what is drawn, so it cannot have `resumes`");
}

static bool suits_kind(const rw_job *job) {
    const rw_job_desc *desc = &job->desc;
    rw_job_kind kind = job->info.kind;
    if (desc->frames.end && desc->duration > 0) {
        return REFUSE("`frames` and `duration` both give the length; give one of them");
    }
    if (desc->frame && desc->time) {
        return REFUSE("`time` and `frame` both choose the frame; give one of them");
    }
    if ((desc->frame || desc->time) && (has_many(desc) || kind == RW_JOB_FILM)) {
        return REFUSE(
            "`frame` and `time` choose one still; a film begins at `start`, or has `frames`");
    }
    if (kind != RW_JOB_SEQUENCE && (desc->shard_count || desc->resumes)) {
        return REFUSE("`shard` and `resumes` need numbered frames, with a name such as f%%04d.png; "
                      "they can then be joined into a film");
    }
    if (kind == RW_JOB_STILL && has_many(desc) && !desc->sheet) {
        return REFUSE("many frames need a film or numbered frames, with a name such as film.mp4 or "
                      "f%%04d.png");
    }
    if (!job->path && !desc->expected) {
        return REFUSE("`output` has no path");
    }
    return kind == RW_JOB_SOUND || job->shader.pass != RW_PASS_SOUND ||
           REFUSE("the Sound pass is no picture: the output's name must end in .wav");
}

static bool may_be_linear(const rw_job *job, rw_shade shade) {
    if (job->file.format != RW_FORMAT_EXR) {
        return REFUSE("`is_linear` is for OpenEXR, with a name such as picture.exr; other files "
                      "are shown as they are");
    }
    return (shade != RW_SHADE_DEPTH && shade != RW_SHADE_NORMALS) ||
           REFUSE("in OpenEXR, `shade` %s gives numbers, which have no curve for `is_linear` to "
                  "take off",
                  rw_shade_name(shade));
}

// A time picks the nearest frame.
static int32_t number_of_moment(const rw_job *job) {
    const rw_job_desc *desc = &job->desc;
    double number = desc->frame ? *desc->frame : 0;
    number = desc->time ? round((*desc->time - job->shader.start) * job->file.fps) : number;
    return (int32_t)CLAMP(number, 0, INT32_MAX - 1);
}

// A loop that is one period long needs no fade.
static bool plan_frames(rw_job *job, double period) {
    const rw_job_desc *desc = &job->desc;
    double usual = period > 0 ? period : DEFAULT_SECONDS;
    double seconds = desc->duration > 0 ? desc->duration : usual;
    double count = fmax(round(seconds * job->file.fps), 1);
    job->frames = desc->frames.end ? desc->frames : (rw_span){0, (int32_t)fmin(count, INT32_MAX)};
    if (is_one_moment(job)) {
        job->frames = (rw_span){number_of_moment(job), number_of_moment(job) + 1};
    }
    int64_t length = job->frames.end - job->frames.first;
    int64_t shards = MAX(desc->shard_count, 1);
    job->own = (rw_span){job->frames.first + (int32_t)(length * desc->shard / shards),
                         job->frames.first + (int32_t)(length * (desc->shard + 1) / shards)};
    job->fade = 0;
    if (desc->is_looped && period == 0) {
        job->fade = (int32_t)fmin(fmax(round(job->file.fps), 2),
                                  ceil((double)length / LEAST_FADES_IN_LOOP));
    }
    return job->fade <= INT32_MAX - job->frames.end ||
           REFUSE("the frames that `is_looped` needs pass the last that iFrame can count");
}

bool rw_finish_plan(rw_job *job) {
    const rw_renderer *renderer = job->info.renderer;
    const rw_camera_path *path = renderer->graph.keyed;
    job->file.width = renderer->info.width;
    job->file.height = renderer->info.height;
    job->file.has_depth = job->file.is_linear && renderer->info.is_scene;
    bool is_one_period = job->desc.is_looped && !job->desc.frames.end && job->desc.duration == 0 &&
                         path && path->is_smooth && path->period > 0;
    return (!job->file.is_linear || may_be_linear(job, renderer->settings.scene.shade)) &&
           (!is_one_period || plan_frames(job, path->period));
}

rw_frame rw_frame_of(const rw_job *job, int32_t number) {
    return (rw_frame){.number = number,
                      .time = job->desc.time ? *job->desc.time
                                             : job->shader.start + number / job->file.fps,
                      .mouse = job->desc.mouse};
}

static rw_job *create(const rw_job_desc *desc, rw_budget *budget, rw_log *log) {
    rw_arena *arena = rw_arena_create();
    rw_job *job = RW_NEW(arena, rw_job);
    *job = (rw_job){.arena = arena,
                    .desc = *desc,
                    .budget = rw_budget_part_in(arena, budget),
                    .log = log,
                    .kept = rw_arena_table(arena, NULL, NULL),
                    .files = g_ptr_array_new_with_free_func(g_free)};
    job->desc.frame = rw_arena_copy(arena, desc->frame, sizeof *desc->frame);
    job->desc.time = rw_arena_copy(arena, desc->time, sizeof *desc->time);
    job->desc.expected = rw_arena_copy_text(arena, desc->expected);
    job->desc.difference_path = rw_arena_copy_text(arena, desc->difference_path);
    rw_job_sheet *sheet = rw_arena_copy(arena, desc->sheet, sizeof *sheet);
    if (sheet) {
        sheet->swept = rw_arena_copy_text(arena, sheet->swept);
    }
    job->desc.sheet = sheet;
    job->path = rw_arena_copy_text(arena, desc->output.path);
    job->file =
        (rw_output_desc){.path = job->path,
                         .format = desc->output.format,
                         .bits = desc->output.bits,
                         .has_alpha = desc->output.has_alpha,
                         .quality = desc->output.quality,
                         .ffmpeg_options = rw_arena_copy_texts(arena, desc->output.ffmpeg_options),
                         .is_linear = desc->output.is_linear,
                         .budget = job->budget};
    pthread_mutex_init(&job->outputs_lock, NULL);
    pthread_mutex_init(&job->files_lock, NULL);
    return job;
}

rw_job *rw_job_create(const rw_renderer_desc *shader, const rw_job_desc *desc, rw_log *log) {
    RW_USE_DEFAULT_FLOATS();
    if (!RW_IS_GIVEN(shader, log) || !RW_IS_GIVEN(desc, log) || !rw_has_its_lists(shader, log)) {
        return NULL;
    }
    rw_job *job = create(desc, shader->shader.budget, log);
    job->shader = rw_copy_settings(job->arena, *shader);
    if (!has_sane_numbers(job) || !plan_file(job, shader->fps) ||
        (desc->sheet && !suits_sheet(job)) || !suits_kind(job) || !plan_comparison(job) ||
        (job->file.is_linear && !may_be_linear(job, shader->scene.shade)) || !plan_frames(job, 0)) {
        rw_job_destroy(job);
        return NULL;
    }
    bool is_sound = job->info.kind == RW_JOB_SOUND;
    job->shader.shader.budget = job->budget;
    job->shader.fps = shader->fps != 0 ? shader->fps : job->file.fps;
    job->shader.pass = is_sound ? RW_PASS_SOUND : shader->pass;
    job->shader.values = is_sound ? RW_VALUES_BYTES : rw_output_values(&job->file);
    job->shader.keeps_light = job->shader.measures_depth = job->file.is_linear;
    job->shader.keeps_alpha = job->file.has_alpha;
    job->shader.frame_count = (uint32_t)MAX(job->own.end - job->own.first, 1);
    return job;
}

static bool suits_joining(const rw_job *job) {
    rw_pattern frames = rw_find_pattern(job->joined);
    bool has_number = frames.before != NULL;
    rw_free_pattern(&frames);
    const rw_format_info *format = rw_format_describe(rw_format_of_path(job->joined));
    if (format && format->is_raw) {
        return REFUSE("%s frames cannot be joined; draw them into one file, or as PNG or OpenEXR",
                      format->name);
    }
    return (has_number && job->path && job->info.kind == RW_JOB_FILM) ||
           REFUSE("joining takes the name of numbered frames, such as f%%04d.png, and as `output` "
                  "that of a film");
}

rw_job *rw_job_create_join(const char *pattern, const rw_job_desc *desc, rw_log *log) {
    RW_USE_DEFAULT_FLOATS();
    if (!RW_IS_GIVEN(pattern, log) || !RW_IS_GIVEN(desc, log)) {
        return NULL;
    }
    rw_job *job = create(desc, desc->output.budget, log);
    job->joined = rw_arena_copy_text(job->arena, pattern);
    if (!has_sane_numbers(job) || !plan_file(job, desc->output.fps) || !suits_joining(job)) {
        rw_job_destroy(job);
        return NULL;
    }
    return job;
}

void rw_job_destroy(rw_job *job) {
    if (job) {
        rw_renderer_destroy(job->info.renderer);
        rw_sheet_destroy(job->sheet);
        rw_free_pattern(&job->expectation.pattern);
        rw_free_pattern(&job->pattern);
        g_ptr_array_unref(job->files);
        pthread_mutex_destroy(&job->outputs_lock);
        pthread_mutex_destroy(&job->files_lock);
        rw_arena_destroy(job->arena);
    }
}

const rw_job_info *rw_job_describe(const rw_job *job) {
    return &job->info;
}
