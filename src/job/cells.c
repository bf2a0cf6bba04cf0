// Draws the cells of a contact sheet: a shader's moments, or the values of one of its settings.
#include "base/budget.h"
#include "job/job.h"

#include <math.h>

enum {
    MOST_FRAMES_ALL_SHOWN = 30,
    DEFAULT_MOMENTS = 20
};

static uint32_t count_cells(const rw_job *job) {
    const rw_job_sheet *wish = job->desc.sheet;
    uint32_t length = (uint32_t)(job->frames.end - job->frames.first);
    if (wish->swept) {
        return wish->count;
    }
    if (wish->count) {
        return MIN(wish->count, length);
    }
    return length <= MOST_FRAMES_ALL_SHOWN ? length : DEFAULT_MOMENTS;
}

// The swept setting comes last, so that it overrules any other of its name.
static void add_swept_setting(rw_job *job) {
    rw_renderer_desc *shader = &job->shader;
    RW_LIST(rw_setting) settings = {0};
    for (size_t i = 0; i < shader->uniform_count; i++) {
        RW_PUSH(job->arena, settings, shader->uniforms[i]);
    }
    job->swept_value = job->desc.sheet->first;
    RW_PUSH(job->arena, settings, ((rw_setting){job->desc.sheet->swept, &job->swept_value, 1}));
    shader->uniforms = settings.items;
    shader->uniform_count = settings.count;
}

bool rw_prepare_sheet(rw_job *job) {
    rw_renderer_desc *shader = &job->shader;
    bool is_panoramic = shader->scene.look && shader->scene.look->is_panoramic;
    shader->width = shader->width ? shader->width : RW_DEFAULT_CELL_WIDTH;
    if (!shader->height) {
        shader->height = is_panoramic ? MAX(shader->width / 2, 1) : RW_DEFAULT_CELL_HEIGHT;
    }
    shader->values = RW_VALUES_BYTES;
    shader->frame_count = count_cells(job);
    if (job->desc.sheet->swept) {
        add_swept_setting(job);
    }
    job->sheet = rw_sheet_create(&(rw_sheet_desc){.count = count_cells(job),
                                                  .cell_width = shader->width,
                                                  .cell_height = shader->height,
                                                  .columns = job->desc.sheet->columns,
                                                  .budget = job->budget},
                                 job->log);
    return job->sheet != NULL;
}

typedef bool setting_lister(const rw_renderer *renderer, size_t index, rw_uniform_info *info);

static bool find_swept(const rw_job *job, setting_lister *list, rw_uniform_info *info) {
    for (size_t i = 0; list(job->info.renderer, i, info); i++) {
        if (g_str_equal(info->name, job->desc.sheet->swept)) {
            return true;
        }
    }
    return false;
}

// The value is the very one that its label spells, so that a setting gives the same picture.
static char *choose_value(rw_job *job, uint32_t index) {
    const rw_job_sheet *wish = job->desc.sheet;
    rw_uniform_info info;
    bool is_whole = (find_swept(job, rw_renderer_uniform, &info) ||
                     find_swept(job, rw_renderer_constant, &info)) &&
                    info.kind != RW_NUMBER_FLOAT && wish->first == round(wish->first) &&
                    wish->last == round(wish->last);
    double steps = MAX(wish->count - 1, 1);
    double value = (wish->first * (steps - index) + wish->last * index) / steps;
    // Where the two ends cancel, what is left is only their rounding.
    value = fabs(value) < 1e-12 * fmax(fabs(wish->first), fabs(wish->last)) && index &&
                    index + 1 < wish->count
                ? 0
                : value;
    char digits[G_ASCII_DTOSTR_BUF_SIZE];
    g_ascii_formatd(digits, sizeof digits, is_whole ? "%.10g" : "%.7g",
                    is_whole ? round(value) + 0.0 : value);
    job->swept_value = g_ascii_strtod(digits, NULL);
    return g_strconcat(wish->swept, "=", digits, NULL);
}

static bool is_framed_by_itself(const rw_renderer *renderer) {
    const rw_scene_desc *scene = rw_renderer_scene(renderer);
    return rw_renderer_describe(renderer)->is_scene && !scene->eye && !scene->camera_path;
}

static bool draw_value(rw_job *job, uint32_t index, const rw_frame *frame, rw_rows rows) {
    rw_renderer *first = job->info.renderer;
    if (index == 0) {
        return rw_renderer_draw(first, frame, rows, job->log);
    }
    if (find_swept(job, rw_renderer_uniform, &(rw_uniform_info){0})) {
        return rw_renderer_set(first, job->desc.sheet->swept, &job->swept_value, 1, job->log) &&
               rw_renderer_draw(first, frame, rows, job->log);
    }
    rw_renderer_desc desc = job->shader;
    desc.frame_count = 1;
    rw_renderer *renderer = rw_open_companion(job, desc);
    // Framed afresh, a part that grows would look the same in every cell.
    rw_frame held = *frame;
    rw_camera camera;
    if (is_framed_by_itself(first) && rw_renderer_camera(first, frame, &camera)) {
        held.camera = &camera;
    }
    bool is_drawn = renderer && rw_renderer_draw(renderer, &held, rows, job->log);
    rw_renderer_destroy(renderer);
    return is_drawn;
}

static char *label_moment(const rw_frame *frame) {
    char digits[G_ASCII_DTOSTR_BUF_SIZE];
    g_ascii_formatd(digits, sizeof digits, "%.10g", round(frame->time * 1000) / 1000 + 0.0);
    return g_strdup_printf("%s s  #%d", digits, frame->number);
}

static bool draw_cell(rw_job *job, uint32_t index, const rw_picture *picture) {
    bool is_swept = job->desc.sheet->swept != NULL;
    int64_t length = job->frames.end - job->frames.first;
    rw_frame frame =
        rw_frame_of(job, job->frames.first + (int32_t)(length * index / count_cells(job)));
    rw_rows rows = {.pixels = picture->pixels, .count = picture->height};
    g_autofree char *label = is_swept ? choose_value(job, index) : label_moment(&frame);
    bool is_drawn = is_swept ? draw_value(job, index, &frame, rows)
                             : rw_renderer_draw(job->info.renderer, &frame, rows, job->log);
    rw_sheet_put(job->sheet, index, is_drawn ? picture : NULL, label);
    if (is_drawn) {
        rw_judge_flatness(&job->flatness, rows, picture->width);
        RW_PUSH(job->arena, job->drawn, frame.number);
        job->info.drawn_count++;
    } else if (!rw_is_cancelled(job->budget)) {
        rw_log_note(job->log, RW_CODE_MISSING_FRAMES, job->path, "the cell '%s' is crossed out",
                    label);
    }
    return is_drawn;
}

// A cell that fails is crossed out, and the rest are drawn. False if the sheet is not worth having.
static bool draw_cells(rw_job *job) {
    rw_picture picture = {.width = job->shader.width, .height = job->shader.height};
    picture.pixels = rw_budget_allocate(
        job->budget, sizeof(rw_pixel) * picture.width * picture.height, "a cell", job->log);
    bool goes_on = picture.pixels != NULL;
    uint32_t count = count_cells(job);
    rw_job_report(job, RW_JOB_DRAWING, 0, count);
    for (uint32_t index = 0; goes_on && index < count; index++) {
        bool is_drawn = draw_cell(job, index, &picture);
        goes_on = rw_job_is_clean(job) ||
                  (!is_drawn && !job->desc.is_strict && !rw_is_cancelled(job->budget));
        rw_job_report(job, RW_JOB_DRAWING, index + 1, count);
    }
    g_free(picture.pixels);
    return goes_on && job->info.drawn_count;
}

bool rw_write_sheet(rw_job *job) {
    const rw_picture *whole = rw_sheet_picture(job->sheet);
    rw_output_desc file = job->file;
    file.width = whole->width;
    file.height = whole->height;
    file.has_alpha = false;
    rw_output *output = rw_may_write(job, job->path) ? rw_open_file(job, file, job->log) : NULL;
    bool is_written =
        output && draw_cells(job) &&
        rw_output_write(output, (rw_rows){.pixels = whole->pixels, .count = whole->height},
                        job->log) &&
        rw_finish_file(job, output, job->path);
    rw_close_file(job, output);
    return is_written && job->info.drawn_count == count_cells(job);
}
